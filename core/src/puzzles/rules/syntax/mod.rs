//! What a rule file says, and how it is read.

mod definition;
mod file;

pub(crate) use definition::{ANY, DIRECTIONS, Definition, Goal, Picture, Rule, Variant};
pub(crate) use file::read_rule_file;
