//! The lines of a maze's text, before its form is known.

use super::plan::Mark;
use crate::model::{Error, Result};
use crate::puzzles::maze::grid::MAX_SIDE;
use crate::text::{LineCol, grouped};

/// A line that is not blank, without its trailing blanks.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// The place of the character with this index.
    pub fn place(&self, index: usize) -> LineCol {
        LineCol { line: self.number, column: index + 1 }
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_digit())
    }

    /// Whether it holds a letter that is no mark.
    pub fn has_letter(&self) -> bool {
        self.text.contains(|letter: char| letter.is_alphabetic() && Mark::of(letter).is_none())
    }

    /// Whether it holds a word that is not just marks.
    pub fn is_prose(&self) -> bool {
        let mut words = self.text.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| word.len() >= 3 && word.chars().filter(|&letter| Mark::of(letter).is_none()).count() >= 2)
    }
}

pub(super) fn is_blank(letter: char) -> bool {
    matches!(letter, ' ' | '\u{a0}')
}

pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    // Drawn walls take more than one line for a row.
    const MAX_LINES: usize = 4 * MAX_SIDE;
    let numbered = text.lines().zip(1..).map(|(text, number)| Line { number, text: text.trim_end() });
    let lines: Vec<_> = numbered.filter(|line| !line.text.is_empty()).take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES {
        return Err(Error::limit("the maze has too many rows", grouped(MAX_SIDE)));
    }
    if lines.is_empty() { Err(Error::input("the maze is empty")) } else { Ok(lines) }
}

/// Without the code fence that a picture copied from Markdown has round it.
pub(super) fn unfenced<'a, 'b>(lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    match lines {
        [first, inner @ .., last] if first.text.starts_with("```") && last.text == "```" && !inner.is_empty() => inner,
        _ => lines,
    }
}

/// Fails at an empty line inside the picture, unless every second line is empty.
pub(super) fn check_spacing(picture: &[Line<'_>]) -> Result<()> {
    let steps = || picture.windows(2).map(|pair| (pair[0].number, pair[1].number - pair[0].number));
    match steps().find(|&(_, step)| step > 1) {
        Some((before, _)) if steps().any(|(_, step)| step != 2) => Err(LineCol { line: before + 1, column: 1 }
            .error("an empty line inside the maze is ambiguous: remove it, or write a row of floor with `.`")),
        _ => Ok(()),
    }
}
