//! The fast stores: breadth-first searches that keep states more tightly than a hash table can.
//!
//! Each implements `Layers`, and uses some facts about the puzzle:
//!
//! | store | needs | holds |
//! | --- | --- | --- |
//! | `levels` | packed states, and moves that advance or can be undone | a few lists of keys |
//! | `ranks` | a rank for each state | two bits for each rank |
//! | `blocks` | ranks on which reversible moves act a block at a time | two layers, as bitmaps |
//! | `Frontier` | packed states, and a folder | sorted files of keys |
//!
//! A *key* is a state packed into one or two words. A *rank* is a state's number in a dense range,
//! which is a perfect hash. No store keeps links to parents: it finds the solution afterwards, from
//! the depths of the states.

mod bitmap;
pub(crate) mod blocks;
mod descent;
mod disk;
mod item;
mod layers;
pub(crate) mod levels;
mod marks;
mod orbits;
mod order;
pub(crate) mod ranks;
mod shortest_paths;

pub use bitmap::Bitmap;
pub(crate) use descent::missing_move;
pub(crate) use disk::Frontier;
pub(crate) use layers::{Layers, Purpose};
pub(crate) use order::Order;

/// How many parents are expanded in one call. That spreads the cost of the call, and their children
/// still fit in the cache.
const BATCH_LEN: usize = 256;

/// Below this many states, a second thread costs more than it saves.
const PARALLEL_FROM: usize = 4096;
