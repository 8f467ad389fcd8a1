//! Pattern databases for any task.
//!
//! **Why it is sound.** An *abstraction* forgets some variables (a projection), or merges some
//! values into one *background* value (a domain abstraction). A step applies to an abstract state
//! if it could apply to any real state that this stands for, so every real solution is an abstract
//! one of no higher cost. A *database* holds the least cost from each abstract state. Where that is
//! infinite, the real state is lost.
//!
//! The largest entry of several databases is a lower bound. So is the sum of their entries under a
//! *cost partitioning*: each database owns other pieces, and pays for a step only the share of the
//! moved pieces that it owns. Of several goals, all databases must reach the same one, so both
//! figures are formed for each goal, and the least is taken.
//!
//! **What it needs.** Some abstraction that is small enough, and in which the goal is not met at
//! once. A database holds the abstract states that can be reached from one start. For any other
//! state it says 0.
//!
//! **Sources.** Culberson and Schaeffer, "Pattern databases" (1998). Hernádvölgyi and Holte,
//! "Experiments with automatically created memory-based heuristics" (2000). Katz and Domshlak,
//! "Optimal admissible composition of abstraction heuristics" (2010).
//!
//! | file | job |
//! | --- | --- |
//! | [`relaxation`] | any task as flat steps |
//! | [`pattern`], [`selection`], [`survey`] | what an abstraction keeps, and which are tried |
//! | [`keys`], [`key_table`] | an abstract state as one word |
//! | [`step`], [`writes`] | one step on abstract states |
//! | [`shortcuts`], [`index`] | all steps of the abstract task, and which to try |
//! | [`space`] | the successors of an abstract state |
//! | [`truth`] | a formula on an abstract state |
//! | [`graph`], [`numbering`], [`adjacency`] | visits the abstract states, and finds their distances |
//! | [`database`], [`collection`] | one table, and the estimate from several |
//! | [`symmetric`] | further look-ups, for mirror images of a state |

mod adjacency;
mod collection;
mod database;
mod graph;
mod index;
mod key_table;
mod keys;
mod numbering;
mod pattern;
mod relaxation;
mod selection;
mod shortcuts;
mod space;
mod step;
mod survey;
mod symmetric;
#[cfg(test)]
mod tests;
mod truth;
mod writes;

pub(super) use collection::Collection;
pub(super) use graph::Effort;
pub(crate) use selection::Selector;
pub(super) use selection::{Method, Patterns};
pub(super) use symmetric::goal_symmetries;
