//! What the layered searches share.

use crate::model::{Halt, Meter, Reason};

/// Accounts for the layer of `width` new states at `depth`, before any goal in it counts as found.
pub(super) fn enter_layer(meter: &mut Meter, depth: u64, width: u64) -> Result<(), Halt> {
    if depth > meter.max_depth {
        return Err(Reason::MaxDepth.into());
    }
    meter.frontier(width as usize);
    meter.reach(meter.stats.states + width)
}
