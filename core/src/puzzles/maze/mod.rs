//! Mazes, in the forms that people save them in.

mod costs;
mod family;
mod grid;
mod instance;
mod puzzle;
mod read;
mod registration;
mod rows;
mod scenario;
mod scene;
mod weighted;

pub(super) use costs::CellCosts;
pub(crate) use grid::check_size;
pub(super) use instance::Maze;
pub use read::Reading;
pub(crate) use registration::MazeFamily;
pub(crate) use rows::text_of_rows;
