//! What all mazes with drawn walls have in common: their cells are the rooms between the walls.
//!
//! A reader makes [`Rooms`] with every way open, closes each wall that it meets, and adds the
//! marks. [`Rooms::finish`] then takes the gaps that are left in the outer wall for the maze's
//! openings.

use mice_search::model::{Error, Result};
use mice_search::text::LineCol;

use super::axis::Axis;
use super::border::Opening;
use super::ends::Clues;
use super::header;
use super::marks::{Mark, Marks};
use super::page::Line;
use super::plan::Plan;
use super::provenance::Provenance;
use super::sketch::Sketch;
use crate::grid::{Cell, EAST, FLOOR, Grid, NORTH, SOUTH, WEST};

// The errors that the readers share.

pub(super) fn no_room(top: &Line<'_>) -> Error {
    top.place(0).error("these drawn walls enclose no room; is the bottom wall missing?")
}

pub(super) fn below_last_wall(line: &Line<'_>) -> Error {
    line.place(0).error("this line lies below the maze's last wall, or the bottom wall is missing")
}

pub(super) fn outside_walls(letter: char, place: LineCol) -> Error {
    place.error(format_args!("`{letter}` lies outside the walls"))
}

pub(super) fn misplaced(letter: char, place: LineCol) -> Error {
    place.error(format_args!("`{letter}` has no meaning at this place among drawn walls"))
}

/// Fails at a mark above the top wall, which is no title.
fn check_above(titles: &[Line<'_>]) -> Result<()> {
    for line in titles {
        if line.text.split_whitespace().all(Mark::is_token) {
            let message = "this mark lies outside the walls; put it in the opening, or in a room";
            return Err(line.place(line.indent()).error(message));
        }
    }
    Ok(())
}

/// One side of a room.
#[derive(Clone, Copy)]
struct Side {
    room: usize,
    /// `NORTH`, `WEST`, `SOUTH` or `EAST`.
    direction: u8,
}

/// A maze of rooms while its walls are being read. At first every way is open.
pub(super) struct Rooms {
    grid: Grid,
    marks: Marks,
    pub rows: Axis,
    pub columns: Axis,
}

impl Rooms {
    pub fn new(rows: Axis, columns: Axis) -> Result<Self> {
        let mut grid = Grid::new(rows.rooms, columns.rooms)?;
        grid.has_thin_walls = true;
        grid.cells.fill(FLOOR | NORTH | WEST | SOUTH | EAST);
        Ok(Self { grid, marks: Marks::default(), rows, columns })
    }

    /// A row or column past the last means the last.
    fn room(&self, row: usize, column: usize) -> usize {
        row.min(self.rows.rooms - 1) * self.columns.rooms + column.min(self.columns.rooms - 1)
    }

    fn is_open(&self, side: Side) -> bool {
        self.grid.cells[side.room] & side.direction != 0
    }

    fn close(&mut self, side: Side) {
        self.grid.cells[side.room] &= !side.direction;
    }

    /// Closes the wall above a room. The row may be one past the last.
    pub fn close_above(&mut self, row: usize, column: usize) {
        if row < self.rows.rooms {
            self.close(Side { room: self.room(row, column), direction: NORTH });
        }
        if row > 0 {
            self.close(Side { room: self.room(row - 1, column), direction: SOUTH });
        }
    }

    /// Closes the wall to the left of a room. The column may be one past the last.
    pub fn close_left(&mut self, row: usize, column: usize) {
        if column < self.columns.rooms {
            self.close(Side { room: self.room(row, column), direction: WEST });
        }
        if column > 0 {
            self.close(Side { room: self.room(row, column - 1), direction: EAST });
        }
    }

    pub fn mark(&mut self, mark: Mark, row: usize, column: usize, place: LineCol) {
        self.marks.add(mark, self.room(row, column) as Cell, place);
    }

    /// The sides along the border, in reading order.
    fn outer_sides(&self) -> Vec<Side> {
        let height = self.rows.rooms;
        let width = self.columns.rooms;
        let side = |row, column, direction| Side { room: self.room(row, column), direction };
        let mut sides: Vec<_> = (0..width).map(|column| side(0, column, NORTH)).collect();
        for row in 0..height {
            sides.push(side(row, 0, WEST));
            sides.push(side(row, width - 1, EAST));
        }
        sides.extend((0..width).map(|column| side(height - 1, column, SOUTH)));
        sides
    }

    /// Whether the side before this one in the same outer wall is open too.
    fn widens_an_opening(&self, side: Side) -> bool {
        let width = self.columns.rooms;
        let is_horizontal = side.direction & (NORTH | SOUTH) != 0;
        let is_first =
            if is_horizontal { side.room.is_multiple_of(width) } else { side.room < width };
        let step = if is_horizontal { 1 } else { width };
        !is_first && self.is_open(Side { room: side.room - step, ..side })
    }

    /// Walls off the border, and returns the rooms behind its openings in reading order.
    fn seal(&mut self) -> Vec<Opening> {
        let mut open = self.outer_sides();
        open.retain(|&side| self.is_open(side));
        // Unless there are just two, openings side by side are one wide opening.
        let firsts = open.iter().filter(|&&side| open.len() <= 2 || !self.widens_an_opening(side));
        let openings = firsts.map(|side| vec![side.room as Cell]).collect();
        for side in open {
            self.close(side);
        }
        openings
    }

    fn sketch(&self, picture: &[Line<'_>]) -> Option<Sketch> {
        let mut sketch = Sketch::of(picture, &self.grid)?;
        for row in 0..self.rows.rooms {
            for column in 0..self.columns.rooms {
                let room = self.room(row, column);
                sketch.place(room, self.rows.middle(row), self.columns.middle(column), 1);
            }
        }
        Some(sketch)
    }

    /// A path will be drawn into the `picture`, which is `None` if it has no room for one. `wall`
    /// is the characters of the walls.
    pub fn finish(
        mut self,
        above: &[Line<'_>],
        picture: Option<&[Line<'_>]>,
        wall: &str,
    ) -> Result<Plan> {
        check_above(above)?;
        if let Some(start) = self.marks.start_on_a_goal() {
            return Err(start.place.error(
                "the start and a goal lie in one room; rooms are divided by posts along the walls",
            ));
        }
        let openings = Some(self.seal());
        let sketch = picture.and_then(|picture| self.sketch(picture));
        let clues = Clues { marks: self.marks, openings, is_walled: true, ..Clues::default() };
        let mut plan = Plan::linked(self.grid, clues, Provenance::new("drawn walls", wall));
        plan.sketch = sketch;
        header::apply(above, &mut plan);
        Ok(plan)
    }
}
