//! Which family an argument or file belongs to; lists of levels; written solutions.

pub(crate) mod answer;
mod level_file;
mod reader;
mod remarks;

pub(crate) use answer::Entry;
pub use level_file::{Level, LevelFile};
pub use reader::{Reader, check_maze_size, read_input};
