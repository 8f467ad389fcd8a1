//! Reads the cells of a maze of blocks or digits, a row at a time.
//!
//! A row is either *letters*, as in `#.S#`, whose cells [`Columns`] locates, or separated *tokens*,
//! as in `1,0,S,1`. The [`Legend`] says what each means.

use mice_search::model::Result;
use mice_search::text::LineCol;

use super::border::Rect;
use super::columns::Columns;
use super::legend::{Legend, Meaning};
use super::marks::Marks;
use super::page::Line;
use super::plan::Plan;
use super::provenance::Provenance;
use super::sketch::Sketch;
use crate::grid::{Cell, FLOOR, Grid, WALL};

/// A maze while its cells are being read.
pub(super) struct Draft {
    grid: Grid,
    marks: Marks,
    /// `None` for a maze that is too large to show as text.
    sketch: Option<Sketch>,
    /// The column of cells at which the maze begins, after any indent.
    pub indent_cells: usize,
}

impl Draft {
    pub fn new(picture: &[Line<'_>], width: usize) -> Result<Self> {
        let grid = Grid::new(picture.len(), width)?;
        let sketch = Sketch::of(picture, &grid);
        Ok(Self { grid, marks: Marks::default(), sketch, indent_cells: 0 })
    }

    /// `place` is asked only for a mark, since it may have to count characters.
    #[inline(always)]
    fn put(&mut self, cell: usize, meaning: Meaning, place: impl FnOnce() -> LineCol) {
        self.grid.cells[cell] = if meaning == Meaning::Wall { WALL } else { FLOOR };
        if let Meaning::Mark(mark) = meaning {
            self.marks.add(mark, cell as Cell, place());
        }
    }

    /// Reads a row without separators. `ascii` holds the legend's meaning of each such character.
    pub fn put_letters(
        &mut self,
        row: usize,
        line: &Line<'_>,
        columns: &Columns,
        legend: Legend<'_>,
        ascii: &[Meaning; 128],
    ) -> Result<()> {
        let width = self.grid.width as usize;
        let row_start = row * width;
        // Cells past the end of a short line are floor. The indent stays wall unless it is floor
        // too.
        let first_floor = if columns.is_indent_floor { 0 } else { self.indent_cells };
        self.grid.cells[row_start + first_floor..row_start + width].fill(FLOOR);

        // Of a doubled cell both characters are read, since a mark may be either.
        let is_doubled = columns.span == 2;
        let stride = if is_doubled { 1 } else { columns.step };
        let first_cell = row_start + self.indent_cells;
        let first_column = columns.first + self.indent_cells * columns.step;
        for (index, letter) in line.text.chars().skip(first_column).step_by(stride).enumerate() {
            let place = || line.place(first_column + index * stride);
            let meaning = match ascii.get(letter as usize) {
                Some(&meaning) => meaning,
                None => legend.of_letter(letter),
            };
            if letter == '\t' && meaning != Meaning::Wall {
                return Err(place().error("a tab could stand for any number of cells; use spaces"));
            }
            if meaning == Meaning::Unknown {
                return Err(place().error(legend.unknown(&letter.to_string())));
            }
            let cells_before = if is_doubled { index / 2 } else { index };
            self.put(first_cell + cells_before, meaning, place);
        }

        self.sketch_letters(row, columns);
        Ok(())
    }

    /// Records where the cells of a row without separators are written.
    fn sketch_letters(&mut self, row: usize, columns: &Columns) {
        let Some(sketch) = &mut self.sketch else { return };
        let width = self.grid.width as usize;
        for index in 0..width {
            let column = columns.first + index * columns.step;
            sketch.place(row * width + index, row, column, columns.span);
        }
    }

    /// Reads a row whose cells are these parts of its line.
    pub fn put_tokens<'a>(
        &mut self,
        row: usize,
        line: &Line<'_>,
        tokens: impl Iterator<Item = &'a str>,
        legend: Legend<'_>,
    ) -> Result<()> {
        let width = self.grid.width as usize;
        let cells = row * width..(row + 1) * width;
        self.grid.cells[cells.clone()].fill(FLOOR);
        for (cell, token) in cells.zip(tokens) {
            let place = || line.place(line.column_of(token));
            let meaning = legend.of_token(token);
            if meaning == Meaning::Unknown {
                return Err(place().error(legend.unknown(token)));
            }
            self.put(cell, meaning, place);
            if let Some(sketch) = &mut self.sketch {
                sketch.place(cell, row, line.column_of(token), token.chars().count());
            }
        }
        Ok(())
    }

    pub fn into_plan(self, provenance: Provenance) -> Plan {
        let mut border = Rect::whole(&self.grid);
        border.columns.start = self.indent_cells.min(border.columns.end - 1);
        let mut plan = Plan::new(self.grid, &border, provenance);
        plan.sketch = self.sketch;
        plan.clues.marks = self.marks;
        plan
    }
}
