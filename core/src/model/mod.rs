//! What every layer speaks of: puzzles and their facts, options, verdicts and errors.

mod error;
mod facts;
mod meter;
mod moves;
mod options;
mod puzzle;
mod state;
mod strategy;
mod verdict;
mod worded;

pub use error::{Error, ErrorKind};
pub(crate) use error::{ParseError, Result};
pub use facts::Facts;
pub(crate) use facts::{Blocks, Notation};
pub(crate) use meter::{Halt, Meter};
pub(crate) use moves::{Label, Piece, Shift};
pub use moves::{Move, Place};
pub use options::Options;
pub use puzzle::{Moves, Puzzle};
pub(crate) use state::Bound;
pub use state::State;
pub use strategy::Strategy;
pub use verdict::{Outcome, Reason, Stats, Status, Stop};
pub(crate) use worded::worded;
