//! The fast stores. Each visits the states of a keyed puzzle in order of distance from the start.

mod bitmap;
pub(crate) mod blocks;
mod descent;
mod disk;
mod layers;
pub(crate) mod levels;
mod orbits;
pub(crate) mod ranks;
mod shard;
mod shortest_paths;
mod stencil;

pub(crate) use bitmap::Bitmap;
pub(crate) use descent::{descend, missing_move};
pub(crate) use disk::Frontier;
pub(crate) use layers::{Layers, Purpose};
pub(crate) use levels::Order;
