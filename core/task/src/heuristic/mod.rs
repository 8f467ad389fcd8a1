//! Estimates, invariants and dead ends that follow from a task, built within the budget.
//!
//! Each file says why it is sound, which tasks it serves, and where it comes from.

mod abstraction;
mod assignment;
mod board;
mod breakpoints;
mod distance_table;
mod estimates;
mod haulage;
mod ladder;
mod matching;
mod measuring;
mod parity;
mod portfolio;
mod sides;
mod sliding;
#[cfg(test)]
mod small_tasks;
#[cfg(test)]
mod soundness;
mod tokens;
mod walker;

pub(crate) use abstraction::Selector;
pub(crate) use estimates::{Engine, Estimates};
pub(crate) use haulage::{HaulageAnalysis, Walks};
pub(crate) use ladder::SharedDatabases;
pub(crate) use measuring::Candidate;
pub(crate) use parity::wrong_parity;
pub(crate) use portfolio::{Earned, Portfolio, Problem};
pub use tokens::{Estimate, Operator, TokenTask, Transfer};
pub(crate) use walker::{Action, WalkerPuzzle, WalkerTask};
