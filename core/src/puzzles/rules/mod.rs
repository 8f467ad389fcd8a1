//! Rule files: a puzzle as patterns that apply anywhere on a board.
//!
//! `file` reads the text, `domains` finds what each cell can ever hold, `placement` lays every rule on
//! every place, `matcher` turns those into tables, and `engine` runs them on packed boards.

mod advance;
mod compiled;
mod definition;
mod domains;
mod engine;
mod examples;
mod family;
mod file;
mod matcher;
mod packing;
mod placement;
mod registration;
mod scene;
mod warnings;

pub(crate) use registration::RulesFamily;
