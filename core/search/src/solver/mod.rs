//! The strategies, one a file, and the plan that picks one. Nothing here names a puzzle.
//!
//! Begin with `solve`. It asks `plan` for a list of stages, which `runner` runs: in a table of
//! states (`in_table`), with a derived heuristic (`guided`), or in a fast store (`layered`). Beside
//! a hard proof, `turns` runs the `finders`, which look for any solution.

mod admissibility;
mod advice;
mod answer;
mod astar;
mod backward;
mod beam;
mod bfs;
mod bidirectional;
mod census;
mod closest;
mod construct;
mod context;
mod deepening;
mod dfs;
mod dial;
mod dijkstra;
mod explain;
mod finders;
mod first_path;
mod greedy;
mod guided;
mod heuristic_check;
mod in_table;
mod labels;
mod layered;
mod nodes;
mod option_check;
mod path_only;
mod paths;
mod plan;
mod queue;
mod runner;
mod shorten;
mod solve;
mod stage;
mod stepwise;
mod store_choice;
mod trial;
mod turns;

pub use advice::census_advice;
pub use backward::BackwardTable;
pub use census::{LayerCounts, census};
pub use context::{Observer, SearchStep};
pub use dial::Dial;
pub(crate) use dijkstra::cheapest_region;
pub use dijkstra::{CostTable, best_states, least_costs};
pub use heuristic_check::{Fault, HeuristicFaults, check_heuristic};
pub use option_check::supports;
pub use queue::{PriorityQueue, Tie};
pub use shorten::{Shortener, SpellOut};
pub use solve::{Finding, Verdict, solve};
