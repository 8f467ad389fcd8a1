//! What follows from a ground task. Each inference answers "unknown" for what it cannot prove.

mod advance;
mod warnings;

pub(crate) use advance::{Advance, find_advance};
pub(crate) use warnings::find_warnings;
