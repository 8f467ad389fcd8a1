//! The shape of a board: its size, what lies beyond it, and its thin walls.

use std::ops::Range;

use mice_search::model::ParseError;

use super::board::Board;
use super::picture::{Picture, is_symbol};
use super::square::Square;

const NO_WALL: char = '.';
const WALL_ON_THE_RIGHT: char = '|';
const WALL_BELOW: char = '_';
const BOTH_WALLS: char = 'J';

/// What lies beyond the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Edge {
    /// Nothing, so a picture must lie wholly on the board.
    #[default]
    Closed,
    /// This piece on this mark, in every square.
    Filled { piece: char, mark: char },
    /// The other side of the board, which is a torus.
    Wrapped,
}

impl Edge {
    /// The piece in every square beyond the board, if there is one.
    pub fn piece(self) -> Option<char> {
        match self {
            Self::Filled { piece, .. } => Some(piece),
            Self::Closed | Self::Wrapped => None,
        }
    }
}

/// A side of a cell on which a thin wall can be written.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Right,
    Below,
}

/// The thin walls of a board, as they are written.
#[derive(Clone, Debug, PartialEq)]
pub struct Walls {
    pub(super) picture: Picture,
}

impl Walls {
    pub(super) fn read(text: &str, max_cells: usize) -> Result<Self, ParseError> {
        for (offset, letter) in text.char_indices() {
            let is_known = [NO_WALL, WALL_ON_THE_RIGHT, WALL_BELOW, BOTH_WALLS].contains(&letter);
            if !is_known && (is_symbol(letter) || letter == '?') {
                let problem = format!(
                    "`{letter}` is no thin wall; write `|` for one on the right of a cell, \
                     `_` for one below it, `J` for both, or `.` for none"
                );
                return Err(ParseError::new(offset, problem));
            }
        }
        Ok(Self { picture: Picture::read(text, max_cells)? })
    }

    pub fn has(&self, cell: usize, side: Side) -> bool {
        match self.picture.cells[cell] {
            BOTH_WALLS => true,
            WALL_ON_THE_RIGHT => side == Side::Right,
            WALL_BELOW => side == Side::Below,
            _ => false,
        }
    }

    /// What is wrong, if they are drawn for a board of another size.
    pub(super) fn misfit(&self, start: &Picture) -> Option<String> {
        if self.picture.is_shaped_as(start) {
            return None;
        }
        Some(format!(
            "`walls` is {} but the start is {}; make them the same size",
            self.picture.shape(),
            start.shape()
        ))
    }
}

/// Tells which cell of a board a square is, and where a picture can lie.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    height: i32,
    width: i32,
    edge: Edge,
}

/// A rectangle of squares, at each of which the first cell of a picture can lie.
pub(crate) struct Origins {
    rows: Range<i32>,
    columns: Range<i32>,
}

impl Origins {
    pub fn count(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// In reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { rows, columns } = self;
        rows.flat_map(move |row| columns.clone().map(move |column| Square { row, column }))
    }
}

impl Surface {
    pub fn of(board: &Board) -> Self {
        let pieces = &board.pieces;
        Self { height: pieces.height() as i32, width: pieces.width as i32, edge: board.rules.edge }
    }

    /// On a torus, the square of the board that this one stands for. Elsewhere, itself.
    #[inline]
    pub fn wrapped(&self, square: Square) -> Square {
        if self.edge != Edge::Wrapped {
            return square;
        }
        let row = square.row.rem_euclid(self.height);
        let column = square.column.rem_euclid(self.width);
        Square { row, column }
    }

    /// `None` for a square beyond the board.
    #[inline]
    pub fn cell(&self, square: Square) -> Option<usize> {
        let Square { row, column } = self.wrapped(square);
        let is_inside = (0..self.height).contains(&row) && (0..self.width).contains(&column);
        is_inside.then(|| (row * self.width + column) as usize)
    }

    /// Where the first cell of a picture can lie, once that is turned.
    pub fn origins(&self, picture: &Picture, turn: usize) -> Origins {
        let last = picture.square(picture.cells.len() - 1).turned(turn);
        Origins {
            rows: self.origins_on_axis(self.height, last.row),
            columns: self.origins_on_axis(self.width, last.column),
        }
    }

    /// Where a picture's first cell can lie on an axis of this length. Its last cell lies `reach`
    /// further on, which is negative if it is turned to point backward.
    fn origins_on_axis(&self, length: i32, reach: i32) -> Range<i32> {
        let back = (-reach).max(0);
        let ahead = reach.max(0);
        match self.edge {
            Edge::Closed => back..length - ahead,
            // It may hang over the edge, as long as one cell stays on the board.
            Edge::Filled { .. } => -ahead..length + back,
            Edge::Wrapped if reach.abs() < length => 0..length,
            Edge::Wrapped => 0..0,
        }
    }

    /// Whether a thin wall stands between two neighbouring squares. They must not be wrapped yet.
    pub fn is_parted(&self, walls: &Walls, one: Square, other: Square) -> bool {
        let side = if one.row == other.row { Side::Right } else { Side::Below };
        self.cell(one.min(other)).is_some_and(|cell| walls.has(cell, side))
    }
}
