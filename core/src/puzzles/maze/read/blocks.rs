//! Mazes with one character or one separated token for each cell: blocks and digits.

use super::heading::is_heading;
use super::legend::{Division, Legend, Meaning, SEPARATORS, legend_of};
use super::page::{Line, check_spacing, is_blank};
use super::plan::{Marks, Plan};
use super::sketch::Sketch;
use crate::model::{Error, Result};
use crate::puzzles::maze::grid::{Cell, FLOOR, Grid, WALL};
use crate::text::offset_in;

fn is_bare_bracket(line: &Line<'_>) -> bool {
    line.text.chars().all(|letter| letter.is_whitespace() || "[](){};,".contains(letter))
        && line.text.contains(['[', ']', '(', ')', '{', '}'])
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
            self.marks.add(mark, cell as Cell, line.place(column()));
        }
    }

    fn finish(self, indent: usize) -> Plan {
        let (rows, columns) = (0..self.grid.height, (indent as u32).min(self.grid.width - 1)..self.grid.width);
        Plan { marks: self.marks, sketch: self.sketch, ..Plan::new(self.grid, rows, columns) }
    }
}

fn ragged(line: &Line<'_>, cells: usize, width: usize) -> Error {
    line.place(0).error(format_args!("this row has {cells} cells, but others have {width}"))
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
                    .place(first + index * step)
                    .error("a tab could stand for any number of cells; use spaces"));
            } else if meaning == Meaning::Unknown {
                return Err(line.place(first + index * step).error(legend.unknown(&letter.to_string())));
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
                Meaning::Unknown => return Err(line.place(column()).error(legend.unknown(token))),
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
    let last = picture[picture.len() - 1];
    if legend == Legend::Digits && !last.has_digit() && last.has_letter() {
        return Err(last.place(0).error("this line below the maze is no row of it; move it above the maze"));
    }
    let division = Division::of(last.text, legend);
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
