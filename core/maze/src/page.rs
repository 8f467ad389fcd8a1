//! The lines of a maze's text, before its form is known.
//!
//! A *page* is all the lines that are not blank. The *picture* is those that draw the maze, and any
//! titles stand above it. A *mark* is a letter such as `S` that stands on the start or a goal.

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, grouped, offset_in};

use super::marks::is_mark;
use crate::grid::MAX_SIDE;

/// The most lines above a picture that can be titles.
pub(super) const MAX_TITLES: usize = 100;

/// A maze's text, with what the user says is wall.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    /// There is at least one.
    pub lines: &'a [Line<'a>],
    pub wall: Option<&'a str>,
}

/// How well a page fits a form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// Any page could be meant so.
    Default,
    /// Something on the page is typical of the form.
    Partial,
    /// The last line, which is never a title, is written in the form.
    Good,
    /// A header names the form.
    Declared,
}

/// A line that is not blank, without its trailing blanks.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The characters before it, where one line of the file holds several rows.
    pub offset: usize,
}

impl Line<'_> {
    /// The place of the character with this index.
    pub fn place(&self, index: usize) -> LineCol {
        LineCol { line: self.number, column: self.offset + index + 1 }
    }

    /// How many characters stand before `part`, which must be a slice of its text.
    pub fn column_of(&self, part: &str) -> usize {
        self.text[..offset_in(self.text, part)].chars().count()
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_digit())
    }

    /// Whether it holds a letter that is no mark.
    pub fn has_letter(&self) -> bool {
        self.text.contains(|letter: char| letter.is_alphabetic() && !is_mark(letter))
    }

    /// Its runs of letters.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|letter: char| !letter.is_alphabetic())
    }

    /// Whether it holds a word, and not just marks or one letter over and over: `Maze`, but
    /// neither `SE` nor `XXXX`.
    pub fn is_prose(&self) -> bool {
        self.words().any(|word| {
            let mut others = word.chars().filter(|&letter| !is_mark(letter));
            let Some(first) = others.next() else { return false };
            word.len() >= 3 && others.any(|letter| letter != first)
        })
    }

    /// The indices of the characters that pass a test.
    pub fn columns_of(&self, test: impl Fn(char) -> bool) -> impl Iterator<Item = usize> {
        let letters = self.text.chars().enumerate();
        letters.filter_map(move |(column, letter)| test(letter).then_some(column))
    }

    /// Whether every second character after the indent is blank.
    pub fn is_spaced(&self, indent: usize) -> bool {
        self.text.chars().skip(indent + 1).step_by(2).all(is_blank)
    }

    /// How many blanks and tabs it begins with.
    pub fn indent(&self) -> usize {
        self.text.chars().take_while(|&letter| is_blank(letter) || letter == '\t').count()
    }
}

pub(super) fn is_blank(letter: char) -> bool {
    matches!(letter, ' ' | '\u{a0}')
}

const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];

/// The offsets at which a list begins directly after another has ended.
fn list_joints(line: &str) -> impl Iterator<Item = usize> {
    let starts = line.match_indices(OPENING_BRACKETS).map(|(offset, _)| offset);
    starts.filter(|&offset| line[..offset].trim_end_matches([' ', ',']).ends_with(CLOSING_BRACKETS))
}

/// Whether one line holds a whole list of rows, as in `[[0, 1], [0, 0]]`.
pub fn is_nested_list(line: &str) -> bool {
    let from_bracket = line.find(OPENING_BRACKETS).map_or("", |offset| &line[offset + 1..]);
    from_bracket.trim_start().starts_with(OPENING_BRACKETS) && list_joints(line).next().is_some()
}

/// Each row of a nested list, as a line.
fn inner_lists(list: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    let mut offset = 0;
    list_joints(list.text).chain([list.text.len()]).map(move |end| {
        let text = &list.text[start..end];
        let row = Line { number: list.number, text: text.trim_end(), offset };
        start = end;
        offset += text.chars().count();
        row
    })
}

/// The lines that are not blank. A last line that holds a whole list becomes a line a row.
pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    // Drawn walls take more than one line for a row.
    const MAX_LINES: usize = 4 * MAX_SIDE;
    let numbered = text.lines().zip(1..);
    let all = numbered.map(|(text, number)| Line { number, text: text.trim_end(), offset: 0 });
    let mut lines: Vec<_> = all.filter(|line| !line.text.is_empty()).take(MAX_LINES + 1).collect();
    if let Some(list) = lines.pop_if(|last| is_nested_list(last.text)) {
        lines.extend(inner_lists(list).take(MAX_LINES + 1));
    }
    if lines.len() > MAX_LINES {
        return Err(Error::limit("the maze has too many rows", grouped(MAX_SIDE)));
    }
    if lines.is_empty() { Err(Error::input("the maze is empty")) } else { Ok(lines) }
}

/// Without the code fence that a picture copied from Markdown has round it.
pub(super) fn unfenced<'a, 'b>(lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    match lines {
        [first, inner @ .., last]
            if first.text.starts_with("```") && last.text == "```" && !inner.is_empty() =>
        {
            inner
        }
        _ => lines,
    }
}

/// Fails at an empty line inside the picture, unless every second line is empty.
pub(super) fn check_spacing(picture: &[Line<'_>]) -> Result<()> {
    let distance = |pair: &[Line<'_>]| pair[1].number - pair[0].number;
    if picture.windows(2).all(|pair| distance(pair) == 2) {
        return Ok(());
    }
    let Some(apart) = picture.windows(2).find(|pair| distance(pair) > 1) else { return Ok(()) };
    let empty = LineCol { line: apart[0].number + 1, column: 1 };
    Err(empty.error(
        "an empty line inside the maze is ambiguous: remove it, or write a row of floor with `.`",
    ))
}
