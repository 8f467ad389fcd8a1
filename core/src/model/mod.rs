//! What every layer speaks of: puzzles and their facts, options, verdicts and errors.

mod array_graph;
mod construction;
mod cost;
mod error;
mod facts;
mod from_fn;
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

pub(crate) use array_graph::{ArrayGraph, Edge};
pub use cost::Cost;
pub(crate) use cost::{FIRST_ROUNDED, WHOLE_LIMIT};
pub use from_fn::{FromFn, from_fn};
pub use moves::{Move, Place};
pub use options::Options;
pub use puzzle::{Facts, Moves, Puzzle};
pub use state::State;
pub use strategy::Strategy;
pub use verdict::{Outcome, Reason, Stats, Status, Stop};
