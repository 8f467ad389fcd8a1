//! What every layer speaks of: puzzles and their facts, options, verdicts and errors.

mod array_graph;
mod bounds;
mod built_in;
mod construction;
mod cost;
mod declared;
mod error;
mod facts;
mod from_fn;
mod halt;
mod heuristic;
mod inference;
mod meter;
mod moves;
mod option_value;
mod options;
mod puzzle;
mod state;
mod strategy;
mod verdict;
mod worded;

pub use array_graph::{ArrayGraph, Edge};
pub(crate) use bounds::{LowerBound, MoveCosts, ROUNDING, check_tolerance, is_within};
pub(crate) use built_in::NewChildren;
pub use built_in::{Notation, Orbits};
pub use construction::{Construction, Constructor, FirstSolution};
pub(crate) use cost::WHOLE_LIMIT;
pub use cost::{Cost, FIRST_ROUNDED};
pub use declared::Blocks;
pub(crate) use declared::{Advance, Ranks};
pub use error::{Error, ErrorKind, ParseError, Result};
pub use facts::Facts;
pub use from_fn::{FromFn, from_fn};
pub use halt::Halt;
pub use heuristic::{EstimateFn, Heuristic};
pub use inference::Inference;
pub use meter::Meter;
pub use moves::{Label, Move, Piece, Place, Shift};
pub use options::Options;
pub use puzzle::{Moves, Puzzle};
pub use state::State;
pub use strategy::Strategy;
pub use verdict::{Outcome, Reason, Stats, Status, Stop};

pub use crate::worded;
