//! The fast interpreter.
//!
//! The work of a turn follows what the turn changes, not the size of the level. A [`Program`] is
//! compiled for one level. Each test that its rules make has a bitboard, a *plane*, which every
//! write keeps up to date. So a rule whose plane is empty costs one comparison, and the others are
//! matched 64 cells at a time. The packed state is kept up to date too, and another state is loaded
//! by writing only the slots in which the two differ. Nothing is allocated once the lists of
//! matches have reached their size.

mod bits;
mod code;
mod code_builder;
mod likelihood;
mod matching;
mod movement;
mod packing;
mod planes;
mod program;
mod replacement;
mod runner;
mod scan;
mod segment_builder;
mod turn;
mod world;

pub(crate) use bits::ones;
pub(crate) use packing::Packing;
pub(crate) use program::Program;
pub use runner::Machine;
pub(crate) use runner::Outcome;
