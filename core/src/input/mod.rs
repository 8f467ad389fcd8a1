//! Which family an argument or file belongs to; lists of levels; written solutions.

mod answer;
mod answer_line;
mod claim;
mod cost_maze;
mod excerpt;
mod file;
mod json_line;
mod level_file;
mod reader;
mod remarks;
mod rule_values;
mod stated;
mod titles;

pub(crate) use answer::read_answer;
pub(crate) use answer_line::Entry;
pub(crate) use claim::claims_none;
pub use cost_maze::cost_maze;
pub(crate) use excerpt::Excerpt;
pub use file::read_file;
pub(crate) use file::{Limit, read_within};
pub use level_file::{Level, LevelFile};
pub use reader::Reader;
