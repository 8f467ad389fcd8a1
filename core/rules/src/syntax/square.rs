//! Coordinates that may lie beyond a board.

use std::fmt::{self, Display};
use std::ops::Add;

/// A row and a column, or the offset from one square to another.
///
/// Unlike a *cell*, a square may lie beyond the board. Squares compare in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: i32,
    pub column: i32,
}

impl Square {
    /// After so many quarter turns clockwise round the origin.
    pub(crate) fn turned(self, turns: usize) -> Self {
        let Self { row, column } = self;
        match turns % 4 {
            0 => self,
            1 => Self { row: column, column: -row },
            2 => Self { row: -row, column: -column },
            _ => Self { row: -column, column: row },
        }
    }
}

impl Add for Square {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { row: self.row + other.row, column: self.column + other.column }
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}
