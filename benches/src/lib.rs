//! The benchmark cases. Each checks its own answer.

mod cases;
mod mazes;
mod own;
mod peer;
pub mod representations;

pub use cases::{Case, cases};
pub use mazes::generate as generate_maze;
