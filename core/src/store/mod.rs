//! The fast stores. Each visits the states of a keyed puzzle in order of distance from the start.
//!
//! A census leaves its counts in `layers`; those up to `Meter::no_solution_within` are final even if it stops.
//! A search for a solution returns the canonical one, as the index of each move.

mod bitmap;
pub(crate) mod blocks;
mod descent;
mod layers;
pub(crate) mod levels;
pub(crate) mod ranks;
mod shard;
mod stencil;

pub(crate) use bitmap::Bitmap;
pub(crate) use descent::{descend, missing_move};
pub(crate) use levels::Order;
