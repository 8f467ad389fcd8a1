//! Additive pattern databases, for tasks in which every operator slides one tile into a gap.
//!
//! **Why it is sound.** The tiles are partitioned into *patterns*. A pattern's database holds the
//! fewest moves that its own tiles must make to get home, if the other tiles were all alike and
//! moved for free. Each move is of one tile, so no move is counted in two databases, and their
//! entries add up. A symmetry that keeps the moves and the goal keeps all distances, so the sum for
//! the reflected board is a lower bound too.
//!
//! **What it needs.** An exact task of at most 64 cells, in which every operator swaps a tile with
//! a gap and costs something, and most tiles have few twins. [`SlidingTask::new`] checks that.
//!
//! **Source.** Korf and Felner, "Disjoint pattern database heuristics" (2002).
//!
//! | file | job |
//! | --- | --- |
//! | [`task`] | sees a token task as tiles that slide |
//! | [`partition`] | chooses the patterns |
//! | [`shapes`], [`orders`] | a pattern's state: which cells it holds, and which tile is where |
//! | [`distances`] | the breadth-first search over those states |
//! | [`database`] | one pattern database |
//! | [`additive`] | the sum of a partition's databases |
//! | [`tier`], [`parallel`] | build the databases for one size of pattern |
//! | [`escalation`] | decides when larger databases are worth building |
//! | [`cursor`], [`node`], [`slides`], [`tables`] | IDA* with look-ups that are updated move by move |

mod additive;
mod cursor;
mod database;
mod distances;
mod escalation;
mod node;
mod orders;
mod parallel;
mod partition;
mod shapes;
mod slides;
mod tables;
mod task;
mod tier;

pub(super) use cursor::gap_cursor;
pub(super) use escalation::Escalation;
pub(super) use task::SlidingTask;
