//! Which family an argument or a file belongs to, and lists of levels.

mod answer;
mod cost_maze;
mod detection;
mod file;
mod json_line;
mod json_object;
mod json_value;
mod level;
mod level_file;
mod level_parser;
mod lines;
mod list_puzzles;
mod reader;
mod rule_values;
mod titles;

pub(crate) use answer::{ANSWER_LIMIT, Answer};
pub use cost_maze::cost_maze;
pub use file::read_file;
pub(crate) use file::read_within;
pub(crate) use json_value::answer_of;
pub use level::Level;
pub use level_file::LevelFile;
pub use reader::Reader;
pub(crate) use titles::{is_comment, reads_as_title};
