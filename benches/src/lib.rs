//! The benchmark cases. Each checks its own answer.

mod cases;
mod fifteen;
mod klotski;
mod mazes;
mod own;
mod peer;
pub mod representations;
mod rush;

pub use cases::{Case, cases};
pub use fifteen::FifteenSolver;
pub use mazes::generate as generate_maze;
pub use rush::{RushSolver, rush_list};
