//! Jugs without marks are filled, emptied and poured into each other, until one holds the target.

mod model;
mod picture;
mod registration;
mod step;
mod syntax;
mod task;

pub(crate) use registration::JugsFamily;
