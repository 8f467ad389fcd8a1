//! One function a command, and the report that it returns. Bindings only convert types.

mod adviser;
mod analysis;
mod batch;
mod census;
mod check;
mod compare;
mod conversions;
mod distances;
mod drawing;
mod game;
mod goal;
mod referee;
mod report;
mod rooted;
mod solution;
mod solutions;
mod starts;
mod trace;

pub use adviser::{Adviser, Outlook};
pub use analysis::{Analysis, FirstMove, Prospect, Summary, analyze};
pub use batch::Batch;
pub use census::{Census, census};
pub use check::{Check, CheckStatus, Checker};
pub use compare::{Comparison, compare};
pub use conversions::NoSolution;
pub use distances::{Distances, MazeDistances, best_states, distances, maze_distances};
pub use drawing::{Format, Picture};
pub use game::Game;
pub use report::{Closest, Report, Show, solve};
pub use solution::{Replay, Solution};
pub use solutions::{Solutions, Which, solutions};
pub use starts::Starts;
pub use trace::{Step, Trace, trace};
