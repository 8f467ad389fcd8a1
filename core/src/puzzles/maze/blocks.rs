//! Mazes with one character or one separated token for each cell: blocks and digits.

use std::collections::HashSet;

use super::grid::{Cell, FLOOR, Grid, WALL};
use super::page::{Line, check_spacing, is_blank};
use super::plan::{Mark, Marks, Plan};
use super::sketch::Sketch;
use crate::error::{Error, Result};
use crate::text::{offset_in, quoted};

const BLOCK_WALLS: [char; 4] = ['#', '%', '*', '█'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Wall,
    Floor,
    Mark(Mark),
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum Legend<'a> {
    Blocks { dots_are_goals: bool },
    Digits,
    Custom(&'a str),
}

impl Legend<'_> {
    fn of_letter(self, letter: char) -> Meaning {
        match (self, letter) {
            (Self::Custom(walls), _) if walls.contains(letter) => Meaning::Wall,
            (Self::Blocks { .. }, _) if BLOCK_WALLS.contains(&letter) => Meaning::Wall,
            (Self::Blocks { dots_are_goals: true }, '.') => Meaning::Mark(Mark::Goal),
            (Self::Blocks { .. }, _) if letter == '.' || is_blank(letter) => Meaning::Floor,
            (Self::Digits, '1') => Meaning::Wall,
            (Self::Digits, '0') => Meaning::Floor,
            (Self::Custom(_), _) => Mark::of(letter).map_or(Meaning::Floor, Meaning::Mark),
            _ => Mark::of(letter).map_or(Meaning::Unknown, Meaning::Mark),
        }
    }

    fn of_token(self, token: &str) -> Meaning {
        let mut letters = token.chars();
        let single = letters.next().filter(|_| letters.next().is_none());
        let number = || token.parse::<f64>().ok();
        match (self, single) {
            (Self::Custom(wall), _) if token == wall => Meaning::Wall,
            (Self::Custom(wall), _) if wall.parse::<f64>().is_ok() && number().is_some() => {
                if wall.parse().ok() == number() { Meaning::Wall } else { Meaning::Floor }
            }
            (_, Some(letter)) => self.of_letter(letter),
            (Self::Custom(_), None) => Meaning::Floor,
            (Self::Blocks { .. }, None) if token.is_empty() => Meaning::Floor,
            (Self::Digits, None) if number() == Some(1.0) => Meaning::Wall,
            (Self::Digits, None) if number() == Some(0.0) => Meaning::Floor,
            _ => Meaning::Unknown,
        }
    }

    fn unknown(self, text: &str) -> String {
        let known = if self == Self::Digits { "1 is wall, 0 is floor" } else { "# is wall, a space is floor" };
        format!(
            "{} has no meaning in this maze ({known}, S the start and E the goal); --wall can say what is wall",
            quoted(text)
        )
    }
}

/// How a line divides into cells.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    Letters,
    Blanks,
    Separator(char),
}

impl Division {
    /// Judged by the last line, which is never a title.
    fn of(last: &str, legend: Legend<'_>) -> Self {
        let is_wall = |letter| matches!(legend, Legend::Custom(walls) if walls.contains(letter));
        let divides = |&separator: &char| {
            let mut tokens = Self::Separator(separator).tokens(last);
            !is_wall(separator)
                && last.trim_end_matches([',', ';']).contains(separator)
                && tokens.all(|token| Self::is_token(token, legend))
        };
        if let Some(separator) = SEPARATORS.into_iter().find(divides) {
            return Self::Separator(separator);
        }
        let words = || Self::Blanks.tokens(last);
        let is_matrix = match legend {
            Legend::Digits => true,
            Legend::Custom(wall) => {
                let is_word =
                    |word: &str| word.parse::<f64>().is_ok() || word.chars().all(|letter| Mark::of(letter).is_some());
                (wall.parse::<f64>().is_ok()
                    && words().all(is_word)
                    && (wall.len() > 1 || words().any(|word| word.len() == 1)))
                    || (wall.chars().count() > 1
                        && words().any(|word| word == wall)
                        && words().all(|word| word == wall || !word.contains(is_wall)))
            }
            Legend::Blocks { .. } => false,
        };
        if is_matrix && words().nth(1).is_some() { Self::Blanks } else { Self::Letters }
    }

    fn is_token(token: &str, legend: Legend<'_>) -> bool {
        token.chars().nth(1).is_none()
            || token.parse::<f64>().is_ok()
            || matches!(legend, Legend::Custom(wall) if token.chars().count() <= wall.chars().count().max(8))
    }

    /// Lists as programs print them are read too, so brackets and quotes only decorate.
    fn tokens(self, line: &str) -> impl Iterator<Item = &str> {
        let decorates = |letter: char| is_blank(letter) || "[](){}'\"".contains(letter);
        let is_list = line.contains([']', '}', ')']);
        // What comes before the list is code, as in `maze = array([`.
        let line = line.split_once('[').filter(|(code, _)| code.contains(['=', '('])).map_or(line, |(_, list)| list);
        let line = line.trim_end_matches(|letter| is_list && (decorates(letter) || ",;".contains(letter)));
        let parts = line.split(move |letter: char| {
            if let Self::Separator(separator) = self { letter == separator } else { letter.is_whitespace() }
        });
        parts.map(move |part| part.trim_matches(decorates)).filter(move |part| self != Self::Blanks || !part.is_empty())
    }

    fn cell_count(self, line: &str) -> usize {
        if self == Self::Letters { line.chars().count() } else { self.tokens(line).count() }
    }
}

fn is_bare_bracket(line: &Line<'_>) -> bool {
    line.text.chars().all(|letter| letter.is_whitespace() || "[](){};,".contains(letter))
        && line.text.contains(['[', ']', '(', ')', '{', '}'])
}

fn legend_of<'a>(lines: &[Line<'_>], wall: Option<&'a str>) -> Legend<'a> {
    let says_digits = |line: &Line<'_>| match line.text.contains(BLOCK_WALLS) {
        true => Some(false),
        false => (line.text.contains(['0', '1']) && !line.is_prose()).then_some(true),
    };
    match wall {
        Some(wall) => Legend::Custom(wall),
        None if lines.iter().rev().take(lines.len().div_ceil(2)).find_map(says_digits) == Some(true) => Legend::Digits,
        None => Legend::Blocks { dots_are_goals: false },
    }
}

/// Whether numbers make up most of a row here, whatever stands beside them.
fn holds_digit_row(line: &str, division: Division, width: usize) -> bool {
    if division == Division::Letters {
        let runs = || line.split(|letter: char| !letter.is_ascii_digit()).map(str::len);
        return runs().any(|run| run >= width.max(3))
            || (line.chars().count() == width && 2 * runs().sum::<usize>() >= width);
    }
    let numbers = division.tokens(line).filter(|token| token.parse::<f64>().is_ok()).count();
    numbers >= (width * 2 / 3).max(2) && division.cell_count(line) >= width
}

/// Whether the first of these lines is a title or a size, and so no part of the picture.
fn is_heading(lines: &[Line<'_>], legend: Legend<'_>, division: Division) -> bool {
    let (line, below) = (lines[0], &lines[1..]);
    let Some(last) = below.last() else { return false };
    let width = division.cell_count(last.text);
    let parts = line.text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
    if let Some(sizes @ ([_] | [_, _])) =
        parts.take(3).map(|part| part.parse::<usize>().ok()).collect::<Option<Vec<_>>>().as_deref()
    {
        let is_numeric = last.text.contains(|letter: char| letter.is_ascii_digit());
        let rows = below.iter().filter(|line| division.cell_count(line.text) == width).count();
        let says_size = sizes.iter().all(|&size| size == width || size == rows)
            || line.text.contains(|letter| ('2'..='9').contains(&letter));
        let is_divided_otherwise = division == Division::Letters && sizes.len() == 2;
        return !is_numeric || (says_size && (is_divided_otherwise || division.cell_count(line.text) != width));
    }
    let has = |meaning| {
        line.text.chars().any(|letter| legend.of_letter(letter) == meaning && division != Division::Separator(letter))
    };
    match legend {
        Legend::Blocks { .. } => !has(Meaning::Wall) && has(Meaning::Unknown),
        Legend::Digits => {
            let has_words = line.text.contains(|letter: char| letter.is_alphabetic() && Mark::of(letter).is_none());
            (has_words || !line.text.contains(|letter: char| letter.is_alphanumeric() || letter == '^'))
                && !holds_digit_row(line.text, division, width)
        }
        // Any character can be floor here, so a title shows by using one that the picture does not.
        Legend::Custom(wall) => {
            let walled = below.iter().skip_while(|line| !line.text.contains(|letter| wall.contains(letter)));
            let used: HashSet<char> = walled.take(64).flat_map(|line| line.text.chars()).collect();
            let is_foreign =
                |letter: char| letter.is_alphabetic() && Mark::of(letter).is_none() && !used.contains(&letter);
            let fits_as_row = division.cell_count(line.text) == width && !line.text.contains(' ');
            let has_wall = if wall.parse::<f64>().is_ok() {
                holds_digit_row(line.text, division, width)
            } else {
                has(Meaning::Wall)
            };
            line.is_prose() && line.text.contains(is_foreign) && !has_wall && !fits_as_row
        }
    }
}

/// The first column of cells and the step to the next: 2 where every second column is blank.
fn spacing(picture: &[Line<'_>]) -> (usize, usize) {
    let is_spacing = |first| picture.iter().all(|line| line.text.chars().skip(first).step_by(2).all(is_blank));
    if is_spacing(1) {
        (0, 2)
    } else if is_spacing(0) {
        (1, 2)
    } else {
        (0, 1)
    }
}

struct Reader {
    grid: Grid,
    marks: Marks,
    sketch: Option<Sketch>,
}

impl Reader {
    fn new(picture: &[Line<'_>], width: usize) -> Result<Self> {
        let grid = Grid::new(picture.len(), width)?;
        Ok(Self { sketch: Sketch::of(picture, &grid), grid, marks: Marks::default() })
    }

    #[inline(always)]
    fn put(&mut self, cell: usize, meaning: Meaning, line: &Line<'_>, column: impl FnOnce() -> usize) {
        self.grid.cells[cell] = if meaning == Meaning::Wall { WALL } else { FLOOR };
        if let Meaning::Mark(mark) = meaning {
            self.marks.add(mark, cell as Cell, line.spot(column()));
        }
    }

    fn finish(self, indent: usize) -> Plan {
        let (rows, columns) = (0..self.grid.height, (indent as u32).min(self.grid.width - 1)..self.grid.width);
        Plan { marks: self.marks, sketch: self.sketch, ..Plan::new(self.grid, rows, columns) }
    }
}

fn ragged(line: &Line<'_>, cells: usize, width: usize) -> Error {
    line.spot(0).error(format_args!("this row has {cells} cells, but others have {width}"))
}

fn read_letters(picture: &[Line<'_>], legend: Legend<'_>) -> Result<Plan> {
    let indent =
        picture.iter().map(|line| line.text.chars().take_while(|&letter| is_blank(letter)).count()).min().unwrap_or(0);
    let (first, step) = if legend == Legend::Digits { (indent, 1) } else { spacing(picture) };
    let cell_count = |line: &Line<'_>| (line.text.chars().count() - first).div_ceil(step);
    let width = picture.iter().map(cell_count).max().unwrap_or(0);
    let mut reader = Reader::new(picture, width)?;
    let ascii: [_; 128] = std::array::from_fn(|code| legend.of_letter(char::from(code as u8)));
    for (row, line) in picture.iter().enumerate() {
        let cells = row * width..(row + 1) * width;
        reader.grid.cells[cells.clone()].fill(FLOOR);
        for (index, letter) in line.text.chars().skip(first).step_by(step).enumerate() {
            let meaning = ascii.get(letter as usize).copied().unwrap_or_else(|| legend.of_letter(letter));
            if letter == '\t' && meaning != Meaning::Wall {
                return Err(line
                    .spot(first + index * step)
                    .error("a tab could stand for any number of cells; use spaces"));
            } else if meaning == Meaning::Unknown {
                return Err(line.spot(first + index * step).error(legend.unknown(&letter.to_string())));
            }
            reader.put(cells.start + index, meaning, line, || first + index * step);
        }
        if let Some(sketch) = &mut reader.sketch {
            cells.zip((first..).step_by(step)).for_each(|(cell, column)| sketch.place(cell, row, column, 1));
        }
    }
    if let Some(line) = picture.iter().find(|line| legend == Legend::Digits && cell_count(line) != width) {
        return Err(ragged(line, cell_count(line), width));
    }
    Ok(reader.finish((indent - first) / step))
}

fn read_tokens(picture: &[Line<'_>], legend: Legend<'_>, division: Division) -> Result<Plan> {
    // Some programs end every row with a separator, and stripping blanks can take a tab away.
    let ends_bare =
        matches!(division, Division::Separator(separator) if picture.iter().all(|line| line.text.ends_with(separator)));
    let cell_count = |line: &Line<'_>| {
        division.cell_count(line.text) - usize::from(ends_bare && division.tokens(line.text).last() == Some(""))
    };
    let width = picture.iter().map(cell_count).max().unwrap_or(0);
    let mut reader = Reader::new(picture, width)?;
    for (row, line) in picture.iter().enumerate() {
        reader.grid.cells[row * width..][..width].fill(FLOOR);
        for (cell, token) in (row * width..(row + 1) * width).zip(division.tokens(line.text)) {
            let column = || line.text[..offset_in(line.text, token)].chars().count();
            match legend.of_token(token) {
                Meaning::Unknown => return Err(line.spot(column()).error(legend.unknown(token))),
                meaning => reader.put(cell, meaning, line, column),
            }
            if let Some(sketch) = &mut reader.sketch {
                sketch.place(cell, row, column(), token.chars().count());
            }
        }
    }
    match picture.iter().find(|line| !matches!(legend, Legend::Blocks { .. }) && cell_count(line) != width) {
        Some(line) => Err(ragged(line, cell_count(line), width)),
        None => Ok(reader.finish(0)),
    }
}

pub(super) fn read(lines: &[Line<'_>], wall: Option<&str>) -> Result<Plan> {
    let mut picture = lines;
    if let ([first, inner @ .., last], None) =
        (lines, wall.filter(|wall| wall.contains(['[', ']', '(', ')', '{', '}'])))
        && is_bare_bracket(last)
        && !inner.is_empty()
    {
        picture = if is_bare_bracket(first) { inner } else { &lines[..lines.len() - 1] };
    }
    let mut legend = legend_of(picture, wall);
    // A spreadsheet saves its empty rows as separators.
    while let ([rest @ .., last], Legend::Digits) = (picture, legend)
        && last.text.chars().all(|letter| SEPARATORS.contains(&letter))
    {
        picture = rest;
    }
    if let (Legend::Digits, Some(note)) = (
        legend,
        picture.last().filter(|line| {
            !line.text.contains(|letter: char| letter.is_ascii_digit())
                && line.text.contains(|letter: char| letter.is_alphabetic() && Mark::of(letter).is_none())
        }),
    ) {
        return Err(note.spot(0).error("this line below the maze is no row of it; move it above the maze"));
    }
    let division = Division::of(picture[picture.len() - 1].text, legend);
    const MAX_HEADINGS: usize = 100;
    let headings = (0..picture.len().min(MAX_HEADINGS))
        .take_while(|&first| is_heading(&picture[first..], legend, division))
        .count();
    picture = &picture[headings..];
    check_spacing(picture)?;
    if let Legend::Blocks { dots_are_goals } = &mut legend {
        let holds = |letter: char| picture.iter().any(|line| line.text.contains(letter));
        *dots_are_goals = holds('%') && (holds('P') || holds('p'));
    }
    if division == Division::Letters { read_letters(picture, legend) } else { read_tokens(picture, legend, division) }
}
