//! A move of any puzzle, with its type erased.
//!
//! A [`Move`] has a [`Label`], which is how it is written, and a cost. A built-in puzzle may also
//! say which [`Piece`] moves, and between which [`Place`]s.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// Where a piece stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A slot, square or peg, counted from 1.
    Slot(u32),
    /// A row and a column, counted from 0 at the top left.
    Cell(u32, u32),
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slot(slot) => write!(f, "{slot}"),
            Self::Cell(row, column) => write!(f, "{row},{column}"),
        }
    }
}

/// A move between two slots, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub from: u32,
    pub to: u32,
}

impl Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from + 1, self.to + 1)
    }
}

/// What a move moves.
#[derive(Clone, Debug)]
pub enum Piece {
    Symbol(char),
    Number(u32),
    /// It is boxed twice to be one word long, as a move is copied often.
    Name(Arc<String>),
}

/// The name of a move in a user's puzzle.
pub trait OwnMove: Any + Display + Send + Sync {}

impl<T: Any + Display + Send + Sync> OwnMove for T {}

/// How a move is written. The common forms need no allocation.
#[derive(Clone)]
pub enum Label {
    Shift(Shift),
    Compass(&'static str),
    Number(u32),
    Text(Arc<str>),
    Own(Arc<dyn OwnMove>),
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// A move of an [`AnyPuzzle`](crate::AnyPuzzle). It prints in its puzzle's notation.
#[derive(Clone)]
pub struct Move {
    #[doc(hidden)]
    pub label: Label,
    #[doc(hidden)]
    pub piece: Option<Piece>,
    #[doc(hidden)]
    pub places: Option<(Place, Place)>,
    #[doc(hidden)]
    pub cost: f64,
}

impl Move {
    /// A move of one piece between two slots.
    #[inline]
    #[doc(hidden)]
    pub fn shifting(piece: Piece, shift: Shift) -> Self {
        let places = Some((Place::Slot(shift.from + 1), Place::Slot(shift.to + 1)));
        Self { label: Label::Shift(shift), piece: Some(piece), places, cost: 1.0 }
    }

    /// A move of a user's puzzle.
    #[doc(hidden)]
    pub fn own(name: impl OwnMove, cost: f64) -> Self {
        match (&name as &dyn Any).downcast_ref::<Self>() {
            // The puzzle wraps an `AnyPuzzle`.
            Some(erased) => Self { cost, ..erased.clone() },
            None => Self { label: Label::Own(Arc::new(name)), piece: None, places: None, cost },
        }
    }

    /// The two slots, if the move is written as those.
    #[doc(hidden)]
    pub fn shift(&self) -> Option<Shift> {
        if let Label::Shift(shift) = self.label { Some(shift) } else { None }
    }

    /// The piece that moves: `>` or `<`, a coin's size, a rule's symbol, or a block's name.
    pub fn piece(&self) -> Option<String> {
        self.piece.as_ref().map(|piece| match piece {
            Piece::Symbol(symbol) => symbol.to_string(),
            Piece::Number(number) => number.to_string(),
            Piece::Name(name) => name.to_string(),
        })
    }

    /// Why this is not the move that was meant, if it moves another piece than the one named.
    #[doc(hidden)]
    pub fn other_piece_than(&self, named: &str) -> Option<String> {
        let piece = self.piece()?;
        if piece == named {
            return None;
        }
        Some(format!("that would move piece {piece}, not {named}"))
    }

    /// Where the piece comes from.
    pub fn source(&self) -> Option<Place> {
        self.places.map(|(source, _)| source)
    }

    /// Where the piece goes.
    pub fn target(&self) -> Option<Place> {
        self.places.map(|(_, target)| target)
    }

    /// What the move costs: 1 unless the puzzle is weighted.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// For your own puzzle, the move in its own type.
    pub fn downcast_ref<T: 'static>(&self) -> Option<&T> {
        let Label::Own(name) = &self.label else { return None };
        let name: &dyn Any = &**name;
        name.downcast_ref()
    }

    /// The move as the type that the caller's puzzle has: its own, or `Move` itself.
    #[inline]
    #[doc(hidden)]
    pub fn typed<T: Clone + 'static>(&self) -> T {
        let name = (self as &dyn Any).downcast_ref().or_else(|| self.downcast_ref::<T>());
        name.expect("a puzzle yields moves of its own type").clone()
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shift(shift) => Display::fmt(shift, f),
            Self::Compass(direction) => f.write_str(direction),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::Own(name) => name.fmt(f),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() { f.pad(&self.label.to_string()) } else { self.label.fmt(f) }
    }
}

impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Moves are equal if they are written alike.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Move {}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
