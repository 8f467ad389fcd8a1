//! Moves and starts as people write them.

mod corner;
mod labels;
mod naming;
mod outcome;
mod starts;
mod subject;
mod words;
mod written;

pub use corner::{leading_format_1_move, why_format_1_move_fails};
pub(crate) use labels::RuleLabels;
pub use naming::Naming;
pub use starts::{read_goal, read_start};
pub use words::direction_named;
pub use written::{Written, WrittenRun};
