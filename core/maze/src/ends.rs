//! The rules that find a maze's start and goal: marks first, then the header, then the openings.
//!
//! A *mark* is a letter such as `S`, the *header* is a line such as `start 1 1` above the maze, and
//! an *opening* is a gap in the outer wall. A header line that contradicts a mark is an error.

use std::sync::Arc;

use mice_search::model::{Error, Result};
use mice_search::text::counted;

use super::border::Opening;
use super::marks::Marks;
use super::provenance::Origin;
use crate::grid::Cell;

/// What a file says about its ends.
#[derive(Default)]
pub(super) struct Clues {
    pub marks: Marks,
    /// The start as a header line gives it, or why that line is of no use. `None` if there is no
    /// such line, or it only repeats a mark.
    pub stated_start: Option<Result<Cell>>,
    /// The same for the goal.
    pub stated_goal: Option<Result<Cell>>,
    /// In reading order. `None` for a form that has no border to speak of.
    pub openings: Option<Vec<Opening>>,
    /// Whether a wall runs round most of the maze. Without one, a stretch of open edge is no exit.
    pub is_walled: bool,
    /// Why the reading cannot be trusted unless the user gives ends that lie on its floor.
    pub doubt: Option<Error>,
    /// Why no opening can be trusted to be an end: the file seems to mark them in its own way.
    pub unknown_mark: Option<Error>,
}

/// The two openings of a maze that says nothing else about its ends.
struct Doors {
    entrance: Cell,
    exit: Cell,
}

fn fail_on(doubt: &Option<Error>) -> Result<()> {
    match doubt {
        Some(error) => Err(error.clone()),
        None => Ok(()),
    }
}

impl Clues {
    pub fn has_marks(&self) -> bool {
        self.marks.cells().next().is_some()
    }

    /// Whether the file says nothing of either end.
    fn is_silent(&self) -> bool {
        !self.has_marks() && self.stated_start.is_none() && self.stated_goal.is_none()
    }

    pub fn start(&self) -> Result<(Cell, Origin)> {
        fail_on(&self.doubt)?;
        if let Some(stated) = self.stated_start.clone() {
            return Ok((stated?, Origin::Header));
        }
        match &self.marks.starts[..] {
            [start] => Ok((start.cell, Origin::Mark)),
            [first, second, ..] => Err(second.place.error(format_args!(
                "a second start, after the one at {}; keep one, or give --start ROW,COL",
                first.place
            ))),
            [] if self.is_silent() => {
                let doors = self.doors("start", "--start and --goal as")?;
                Ok((doors.entrance, Origin::Opening))
            }
            [] => Err(Error::input("no start: mark one with S, or give --start ROW,COL")),
        }
    }

    /// In ascending order.
    pub fn goals(&self) -> Result<(Arc<[Cell]>, Origin)> {
        fail_on(&self.doubt)?;
        if let Some(stated) = self.stated_goal.clone() {
            return Ok(([stated?].into(), Origin::Header));
        }
        if !self.marks.goals.is_empty() {
            let mut goals = self.marks.goals.clone();
            goals.sort_unstable();
            goals.dedup();
            return Ok((goals.into(), Origin::Mark));
        }
        let exit =
            if self.is_silent() { self.doors("goal", "--goal")?.exit } else { self.only_exit()? };
        Ok(([exit].into(), Origin::Opening))
    }

    /// An error names the `end` that is wanted, and the `flags` that give it.
    fn doors(&self, end: &str, flags: &str) -> Result<Doors> {
        let why = match self.openings.as_deref() {
            Some([entrance, exit]) => {
                fail_on(&self.unknown_mark)?;
                return Ok(Doors { entrance: entrance[0], exit: exit[0] });
            }
            Some(openings) => format!(
                "the maze has no marks, and its border has {} instead of two",
                counted(openings.len() as u64, "opening")
            ),
            None => "a Moving AI map has no marks".into(),
        };
        Err(Error::input(format_args!("no {end}: {why}; give {flags} ROW,COL")))
    }

    /// The one opening, not counting any that the start stands in.
    fn only_exit(&self) -> Result<Cell> {
        let no_goal = || Error::input("no goal: mark one with E, or give --goal ROW,COL");
        let (start, _) = self.start().map_err(|_| no_goal())?;
        let openings = self.openings.iter().flatten();
        let exits: Vec<_> = openings.filter(|opening| !opening.contains(&start)).collect();
        match exits[..] {
            [exit] if self.is_walled => {
                fail_on(&self.unknown_mark)?;
                Ok(exit[0])
            }
            _ => Err(no_goal()),
        }
    }
}
