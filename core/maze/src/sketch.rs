//! The text that a maze came from, kept so that a path can be drawn into it.

use std::ops::Range;

use super::marks::{Mark, is_mark};
use super::page::Line;
use crate::grid::{Cell, Grid};

/// A larger maze is not shown as text.
pub const MAX_CELLS: usize = 1 << 20;

/// Where a cell is written: its line, its first column, and how many characters it takes.
#[derive(Clone, Copy, Default)]
struct Span {
    line: u32,
    column: u32,
    len: u32,
}

impl Span {
    /// The characters strictly between two spans, along a straight line.
    fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let steps = self.line.abs_diff(end.line).max(self.column.abs_diff(end.column));
        // The coordinate at `step` of `steps`, rounded to the nearest.
        let along = move |from: u32, to: u32, step: u32| {
            let weighted =
                u64::from(from) * u64::from(steps - step) + u64::from(to) * u64::from(step);
            ((weighted + u64::from(steps / 2)) / u64::from(steps)) as u32
        };
        (1..steps).map(move |step| Self {
            line: along(self.line, end.line, step),
            column: along(self.column, end.column, step),
            len: 1,
        })
    }
}

/// A maze as text, with the place of each cell in it.
pub struct Sketch {
    lines: Vec<String>,
    /// By cell.
    spans: Vec<Span>,
    /// Walls are drawn between the cells, so a path also needs characters between them.
    has_thin_walls: bool,
}

impl Sketch {
    /// `None` for a maze too large for anyone to read as text.
    pub(super) fn of(picture: &[Line<'_>], grid: &Grid) -> Option<Self> {
        if grid.cells.len() > MAX_CELLS {
            return None;
        }
        Some(Self {
            lines: picture.iter().map(|line| line.text.to_owned()).collect(),
            spans: vec![Span::default(); grid.cells.len()],
            has_thin_walls: grid.has_thin_walls,
        })
    }

    /// For a maze that was not text, or whose text has no room for a path.
    pub fn plain(grid: &Grid) -> Option<Self> {
        let mut sketch = Self::of(&[], grid)?;
        if grid.has_thin_walls {
            sketch.draw_rooms(grid);
        } else {
            sketch.draw_blocks(grid);
        }
        Some(sketch)
    }

    fn draw_blocks(&mut self, grid: &Grid) {
        let width = grid.width as usize;
        for row in 0..grid.height as usize {
            let mut line = String::new();
            for column in 0..width {
                let cell = row * width + column;
                line.push(if grid.is_floor(cell as Cell) { ' ' } else { '#' });
                self.place(cell, row, column, 1);
            }
            self.lines.push(line);
        }
    }

    fn draw_rooms(&mut self, grid: &Grid) {
        let width = grid.width as usize;
        self.lines.push("+---".repeat(width) + "+");
        for row in 0..grid.height as usize {
            let mut rooms = String::from("|");
            let mut below = String::from("+");
            for column in 0..width {
                let room = row * width + column;
                let (east, south) = grid.passages(room as Cell);
                rooms += if east { "    " } else { "   |" };
                below += if south { "   +" } else { "---+" };
                self.place(room, 2 * row + 1, 4 * column + 2, 1);
            }
            self.lines.extend([rooms, below]);
        }
    }

    /// The maze as it was written.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// The line on which a cell is written, and its characters there.
    pub fn written_at(&self, cell: Cell) -> (usize, Range<usize>) {
        let Span { line, column, len } = self.spans[cell as usize];
        (line as usize, column as usize..(column + len) as usize)
    }

    /// Records where a cell is written.
    pub(super) fn place(&mut self, cell: usize, line: usize, column: usize, len: usize) {
        self.spans[cell] = Span { line: line as u32, column: column as u32, len: len as u32 };
    }

    /// Among drawn walls the ends will be written in the middle of their rooms. This erases the
    /// marks that stand elsewhere.
    fn erase_stray_marks(&self, lines: &mut [Vec<char>]) {
        for (letters, line) in lines.iter_mut().zip(0..) {
            for (letter, column) in letters.iter_mut().zip(0..) {
                if is_mark(*letter) && !self.is_cell_at(line, column) {
                    *letter = ' ';
                }
            }
        }
    }

    fn is_cell_at(&self, line: u32, column: u32) -> bool {
        self.spans.binary_search_by_key(&(line, column), |span| (span.line, span.column)).is_ok()
    }

    /// A character for the path that the maze itself does not use.
    fn pen(&self) -> char {
        if self.has_thin_walls {
            return '*';
        }
        let is_unused = |&pen: &char| !self.lines.iter().any(|line| line.contains(pen));
        ['o', '+', 'x'].into_iter().find(is_unused).unwrap_or('•')
    }

    /// The text with a path and its ends drawn in.
    pub fn with_path(&self, path: &[Cell], start: Option<Cell>, goals: &[Cell]) -> String {
        let mut lines: Vec<Vec<char>> =
            self.lines.iter().map(|line| line.chars().collect()).collect();
        if self.has_thin_walls {
            self.erase_stray_marks(&mut lines);
        }

        let pen = self.pen();
        for step in path.windows(2) {
            let from = self.spans[step[0] as usize];
            let to = self.spans[step[1] as usize];
            if self.has_thin_walls {
                for between in from.line_to(to) {
                    write(&mut lines, between, pen);
                }
            }
            write(&mut lines, to, pen);
        }
        for &goal in goals {
            write(&mut lines, self.spans[goal as usize], 'E');
        }
        if let Some(start) = start {
            write(&mut lines, self.spans[start as usize], 'S');
        }
        lines.iter().map(|line| format!("{}\n", String::from_iter(line).trim_end())).collect()
    }
}

/// Writes a letter at the end of a span. A mark of the file's own stays, such as `A` for the start,
/// unless the letter marks that cell as the other end.
fn write(lines: &mut [Vec<char>], span: Span, letter: char) {
    let line = &mut lines[span.line as usize];
    let columns = span.column as usize..(span.column + span.len) as usize;
    line.resize(line.len().max(columns.end), ' ');
    let Some((last, before)) = line[columns].split_last_mut() else { return };
    let is_other_end = is_mark(letter) && Mark::of(letter) != Mark::of(*last);
    if !is_mark(*last) || is_other_end {
        before.fill(' ');
        *last = letter;
    }
}
