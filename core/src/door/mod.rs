//! The front door: everything that a program, C or Python can ask. Bindings only convert types.

mod analysis;
mod answer;
mod any;
mod batch;
mod catalogue;
mod census;
mod check;
mod compare;
mod drawing;
mod game;
mod level_file;
mod reader;
mod remarks;
mod report;
mod solution;
mod solutions;
mod trace;

pub use analysis::{Analysis, FirstMove, Prospect, Summary, analyze};
pub use any::AnyPuzzle;
pub use batch::Batch;
pub use catalogue::{Listed, catalogue};
pub use census::{Census, census};
pub use check::{Check, CheckStatus, Checker};
pub use compare::{Comparison, compare};
pub use drawing::{Format, Picture};
pub use game::Game;
#[doc(hidden)]
pub use level_file::{Level, LevelFile, Published};
pub use reader::Reader;
#[doc(hidden)]
pub use reader::{check_maze_size, read_input};
pub use report::{Closest, Report, Show, solve};
pub use solution::{Replay, Solution};
pub use solutions::{Solutions, Which, solutions};
pub use trace::{Step, Trace, trace};
