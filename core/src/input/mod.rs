//! Which family an argument or file belongs to; lists of levels; written solutions.

pub(crate) mod answer;
mod file;
mod level_file;
mod reader;
mod remarks;

pub(crate) use answer::Entry;
pub use file::read_file;
pub(crate) use file::{Limit, read_within};
pub use level_file::{Level, LevelFile};
pub use reader::Reader;
