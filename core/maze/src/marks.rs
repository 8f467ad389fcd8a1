//! The letters that mark a start or a goal.

use mice_search::text::LineCol;

use crate::grid::Cell;

/// Which end a letter marks.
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

    /// Whether a token is one mark and nothing else.
    pub fn is_token(token: &str) -> bool {
        token.parse().is_ok_and(is_mark)
    }
}

pub(super) fn is_mark(letter: char) -> bool {
    Mark::of(letter).is_some()
}

/// A cell that is marked as the start, and where its mark stands in the file.
pub(super) struct MarkedStart {
    pub cell: Cell,
    pub place: LineCol,
}

/// The marks found in a maze.
#[derive(Default)]
pub(super) struct Marks {
    /// The first two are enough, since a second is an error.
    pub starts: Vec<MarkedStart>,
    pub goals: Vec<Cell>,
}

impl Marks {
    pub fn add(&mut self, mark: Mark, cell: Cell, place: LineCol) {
        if mark == Mark::Goal {
            self.goals.push(cell);
        } else if self.starts.len() < 2 && self.starts.iter().all(|known| known.cell != cell) {
            self.starts.push(MarkedStart { cell, place });
        }
    }

    pub fn start_on_a_goal(&self) -> Option<&MarkedStart> {
        self.starts.iter().find(|start| self.goals.contains(&start.cell))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.starts.iter().map(|start| start.cell).chain(self.goals.iter().copied())
    }
}
