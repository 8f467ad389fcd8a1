//! A maze as a reader found it, and the rules that find its start and goal.

use std::ops::Range;
use std::sync::Arc;

use super::sketch::Sketch;
use crate::model::{Error, Result};
use crate::puzzles::maze::grid::{Cell, FLOOR, Grid, WALL};
use crate::text::{LineCol, counted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Goal,
}

impl Mark {
    pub fn of(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'S' | 'A' | 'P' | '^' => Some(Self::Start),
            'E' | 'F' | 'G' | 'B' => Some(Self::Goal),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Marks {
    /// The first two are enough.
    starts: Vec<(Cell, LineCol)>,
    goals: Vec<Cell>,
}

impl Marks {
    pub fn start_on_a_goal(&self) -> Option<LineCol> {
        self.starts.iter().find(|(cell, _)| self.goals.contains(cell)).map(|&(_, place)| place)
    }

    pub fn add(&mut self, mark: Mark, cell: Cell, place: LineCol) {
        match mark {
            Mark::Goal => self.goals.push(cell),
            Mark::Start if self.starts.len() < 2 && self.starts.iter().all(|&(known, _)| known != cell) => {
                self.starts.push((cell, place))
            }
            Mark::Start => {}
        }
    }
}

pub(crate) struct Plan {
    pub(crate) grid: Grid,
    pub(super) marks: Marks,
    /// In reading order. `None` for a form that has no border to speak of.
    pub(crate) openings: Option<Vec<Cell>>,
    pub(crate) sketch: Option<Sketch>,
    pub(crate) diagonals: bool,
}

/// The first cell of each run of floor round the edge of a box, in reading order.
pub(crate) fn openings(grid: &Grid, rows: Range<u32>, columns: Range<u32>) -> Vec<Cell> {
    let (top, bottom, left, right) = (rows.start, rows.end - 1, columns.start, columns.end - 1);
    let mut ring: Vec<_> = columns.map(|column| (top, column)).chain(rows.skip(1).map(|row| (row, right))).collect();
    let is_ring = top < bottom && left < right;
    if is_ring {
        ring.extend(
            (left..right).rev().map(|column| (bottom, column)).chain((top + 1..bottom).rev().map(|row| (row, left))),
        );
    }
    let mut ring: Vec<_> = ring.into_iter().map(|(row, column)| row * grid.width + column).collect();
    // A run may go round the corner where the ring begins.
    let first_wall = ring.iter().position(|&cell| is_ring && !grid.is_floor(cell));
    ring.rotate_left(first_wall.unwrap_or(0));
    let mut firsts: Vec<_> =
        ring.split(|&cell| !grid.is_floor(cell)).filter_map(|run| run.iter().copied().min()).collect();
    firsts.sort_unstable();
    firsts
}

impl Plan {
    /// A plan without marks, whose border is the box of these rows and columns.
    pub(crate) fn new(mut grid: Grid, rows: Range<u32>, columns: Range<u32>) -> Self {
        grid.link();
        Self {
            openings: Some(openings(&grid, rows, columns)),
            grid,
            marks: Marks::default(),
            sketch: None,
            diagonals: false,
        }
    }

    /// Cells in reading order, of which those equal to `wall` are walls.
    pub fn from_cells<T: PartialEq>(height: usize, width: usize, cells: &[T], wall: &T) -> Result<Self> {
        let mut grid = Grid::new(height, width)?;
        if cells.len() != height * width {
            return Err(Error::input(format_args!(
                "{height} rows of {width} need {} cells, not {}",
                height * width,
                cells.len()
            )));
        }
        grid.cells.iter_mut().zip(cells).for_each(|(cell, value)| *cell = if value == wall { WALL } else { FLOOR });
        Ok(Self::new(grid, 0..height as u32, 0..width as u32))
    }

    pub(crate) fn ends(&self) -> (Result<Cell>, Result<Arc<[Cell]>>) {
        let Marks { starts, goals } = &self.marks;
        if starts.is_empty() && goals.is_empty() {
            let why = match self.openings.as_deref() {
                Some(&[start, goal]) => return (Ok(start), Ok([goal].into())),
                Some(openings) => format!(
                    "the maze has no marks, and its border has {} instead of two",
                    counted(openings.len() as u64, "opening")
                ),
                None => "a Moving AI map has no marks".into(),
            };
            let missing = |end, flags| Error::input(format_args!("no {end}: {why}; give {flags} ROW,COL"));
            return (Err(missing("start", "--start and --goal as")), Err(missing("goal", "--goal")));
        }
        let start = match starts[..] {
            [(start, _)] => Ok(start),
            [(_, first), (_, second), ..] => Err(second
                .error(format_args!("a second start, after the one at {first}; keep one, or give --start ROW,COL"))),
            [] => Err(Error::input("no start: mark one with S, or give --start ROW,COL")),
        };
        let mut goals = goals.clone();
        goals.sort_unstable();
        goals.dedup();
        (
            start,
            if goals.is_empty() {
                Err(Error::input("no goal: mark one with E, or give --goal ROW,COL"))
            } else {
                Ok(goals.into())
            },
        )
    }
}
