//! What ball sort and Blocks World share: named pieces in stacks, of which the top ones move.
//!
//! A [`Rack`] holds the stacks, and is both the `Syntax` and the `Picture` of such a puzzle.

mod colours;
mod picture;
mod rack;
mod splitting;
mod syntax;
mod written;

pub(super) use rack::{BLANK, Contents, MAX_STACKS, Rack};
pub(super) use written::WrittenStacks;
