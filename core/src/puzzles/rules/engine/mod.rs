//! Runs a ground task on packed boards.

mod compiled;
mod matcher;
mod packing;
mod plain;

pub(crate) use compiled::Compiled;
pub(crate) use plain::Engine;
