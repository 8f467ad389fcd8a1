//! The rule files of `mice-core`: a puzzle as patterns that apply anywhere on a board.
//!
//! [`syntax`] reads the text, and `lowering` turns that into a ground task for `mice-task` to run.
//! [`notation`] names the task's states and moves, and `diagnosis` says what is wrong with a file.
//! [`Compiled`] holds all this together.

mod compiled;
mod diagnosis;
mod geometry;
mod lowering;
pub mod notation;
mod owned_task;
pub mod syntax;

pub use compiled::Compiled;
pub use lowering::{RigidPiece, alike_pieces, rigid_pieces};
pub use owned_task::OwnedTask;
