//! The whole state graph, and what can be read off it.

mod costs;
mod counts;
mod edges;
mod graph;
mod listing;

pub use counts::PathCount;
pub(crate) use counts::{games, shortest_solutions, solutions};
pub(crate) use graph::{Extent, Graph};
pub(crate) use listing::Listing;
