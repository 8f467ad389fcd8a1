//! The ground task of `mice-core`, and all that is done with one. Nothing here names a puzzle.
//!
//! A front end lowers its puzzle to a [`Task`], and keeps its own names in [`Labels`]. A
//! [`PreparedTask`] then gives the search a space for any start. From the bottom up:
//!
//! - `model` defines the task.
//! - `executor` runs any task on packed states.
//! - `inference` proves facts about a task, and relaxes it for the heuristics.
//! - `heuristic` has the lower bounds and dead ends that follow from that relaxation.
//! - `finder` searches for any solution, where a task has a shape that it knows.
//! - `engine` presents a task to the search, by the executor or by a special engine that is faster.
//! - `factory` chooses the heuristics for one start, and `analysis` answers the planner with them.

mod analysis;
mod engine;
mod executor;
mod explanation;
mod factory;
mod finder;
mod heuristic;
mod inference;
mod labels;
mod model;
mod prepared;
#[cfg(test)]
mod random_tasks;

pub use executor::{Executor, Fault, MAX_FIXPOINT_STEPS, MAX_MOVES, MAX_TRAVEL_STEPS, Trace};
pub use explanation::Culprit;
pub use inference::conservation::is_conserved;
pub use labels::{Labels, LazyState};
pub use model::{
    Action, Condition, Effect, Formula, Hints, Hop, Hops, Operator, Repeat, Shift, Source, Spot,
    Stage, Task, Travel, Value, ValueMap, Values, Var, Way,
};
pub use prepared::PreparedTask;
