//! The symmetries of a task.
//!
//! - `hinted` proves the few turns and mirrors that keep one start, for the layered stores.
//! - `parts` proves that groups of variables are interchangeable, as tubes are. `colouring`
//!   proposes those groups, from the task's `constraints`.
//! - `values` finds the values that nothing tells apart, such as robots that no goal names.

mod automorphism;
mod colouring;
mod constraints;
mod hinted;
mod parts;
mod values;

pub(crate) use automorphism::Automorphism;
pub(crate) use hinted::{may_have_symmetries, symmetries};
pub(crate) use parts::{Parts, interchangeable_parts};
pub(crate) use values::{equally_frequent, indistinguishable_values};
