//! The strategies, one a file, and the plan that picks one. Nothing here names a puzzle.

mod advice;
mod astar;
mod backward;
mod bfs;
mod bidirectional;
mod census;
mod closest;
mod context;
mod deepening;
mod dfs;
mod dial;
mod dijkstra;
mod labels;
mod layered;
mod path_only;
mod paths;
mod plan;
mod queue;
mod runner;
mod solve;
mod spill;

pub(crate) use advice::census_advice;
pub(crate) use backward::BackwardTable;
pub(crate) use census::census;
pub(crate) use context::SearchStep;
pub(crate) use dial::Dial;
pub(crate) use dijkstra::{CostTable, best_states, cheapest_region, least_costs};
pub(crate) use plan::supports;
pub(crate) use queue::PriorityQueue;
pub(crate) use solve::{Finding, Verdict, solve};
