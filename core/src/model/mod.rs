//! What every layer speaks of: puzzles and their facts, options, verdicts and errors.

mod construction;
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

pub(crate) use construction::{Construction, Constructor};
pub use error::{Error, ErrorKind};
pub(crate) use error::{ParseError, Result};
pub(crate) use meter::{Halt, Meter};
pub(crate) use moves::{Label, Piece, Shift};
pub(crate) use puzzle::{Blocks, Notation};
pub(crate) use worded::worded;

pub use moves::{Move, Place};
pub use options::Options;
pub use puzzle::{Facts, Moves, Puzzle};
pub use state::State;
pub use strategy::Strategy;
pub use verdict::{Outcome, Reason, Stats, Status, Stop};
