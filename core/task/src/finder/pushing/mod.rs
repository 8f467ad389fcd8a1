//! Finds solutions for one walker that takes alike pieces to their targets, by pushes or pulls.
//!
//! The distance that is left says little in such a puzzle. Progress is better told by features: how
//! many targets are filled in a workable order, and how freely the walker can get about.
//!
//! In Sokoban the walker is the player, and the pieces are the boxes. A *shove* is one push or
//! pull, and a *haul* is a series of shoves of one piece. A *region* is a connected set of free
//! cells, and a *position* is the pieces' cells with the walker's region. Each attempt first finds
//! a *packing order*, in which to fill the targets, and then searches over hauls.
//!
//! **What it needs.** A [walker's task](crate::heuristic::WalkerTask) of at most 1,024 cells and
//! 128 pieces, all alike, with a target for each. Walks can be undone, every other operator moves
//! one piece that is next to the walker, and the goal does not care where the walker is.
//!
//! **Source.** Shoham and Schaeffer, "The FESS algorithm: a feature based approach to single-agent
//! search" (2020). Packing orders and PI-corrals were worked out by the authors of Sokoban solvers.
//!
//! | file | job |
//! | --- | --- |
//! | [`finder`] | reads the task, and shortens the solutions that are found |
//! | [`attempts`], [`style`] | which searches to try |
//! | [`floor`], [`problem`] | the graph and its moves; the starts and the targets |
//! | [`flood`], [`blocks`] | where the walker can go |
//! | [`hauls`], [`destinations`] | where one piece can go |
//! | [`freeze`], [`corrals`], [`opener`] | deadlocks |
//! | [`packing`], [`features`], [`terrain`] | the packing order, and all else that is measured of a position |
//! | [`moves`], [`advisors`] | a position's moves, and which of them look good |
//! | [`search`], [`agenda`], [`batch`] | the search itself |

mod advisors;
mod agenda;
mod attempts;
mod batch;
mod blocks;
mod corrals;
mod destinations;
mod features;
mod finder;
mod flood;
mod floor;
mod freeze;
mod hauls;
mod moves;
mod opener;
mod packing;
mod problem;
mod search;
mod style;
mod terrain;
#[cfg(test)]
mod tests;

pub(super) use finder::PushingFinder;
