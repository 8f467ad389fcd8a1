//! The fast stores. Each visits the states of a keyed puzzle in order of distance from the start.
//!
//! A census leaves its counts in `layers`; those up to `Meter::no_solution_within` are final even if it stops.
//! A search for a solution returns the canonical one, as the index of each move.

mod bitmap;
pub(crate) mod blocks;
mod descent;
pub(crate) mod levels;
pub(crate) mod ranks;
mod shard;
mod stencil;

pub(crate) use bitmap::Bitmap;
pub(crate) use descent::descend;
pub(crate) use levels::Order;

use crate::model::{Halt, Meter, Reason};

/// Accounts for the layer of `width` new states at `depth`, before any goal in it counts as found.
pub(super) fn enter_layer(meter: &mut Meter, depth: u64, width: u64) -> Result<(), Halt> {
    if depth > meter.max_depth {
        return Err(Reason::MaxDepth.into());
    }
    meter.frontier(width as usize);
    meter.reach(meter.stats.states + width)
}
