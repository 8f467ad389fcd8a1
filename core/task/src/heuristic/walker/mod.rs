//! Macro moves, for tasks in which one token walks over empty floor between the moves that matter.
//!
//! A *walk* only takes the walker to an empty cell. Any other operator is called a *push*, whatever
//! it does. One macro move is a shortest series of walks, and then a push or the arrival at a goal.
//!
//! **Why it is sound.** Walks move no piece. So any solution stays one, and gets no dearer, if each
//! series of walks in it is replaced by a shortest one between the same cells. If walks are free
//! and can be undone, all the cells of the walker's region are as good as each other, and one
//! stands for them all. Positions are pruned only where a piece can be proved never to reach the
//! goal: on a dead square of the matching, or in a deadlock that [`regions`] finds.
//!
//! **What it needs.** An exact task with a mover and at least one walk, in which each cell of an
//! operator is either surely empty or surely not. [`WalkerTask::new`] checks that.
//!
//! **Source.** Sokoban solvers search over pushes in this way. See Junghanns and Schaeffer,
//! "Sokoban: Evaluating standard single-agent search techniques in the presence of deadlock"
//! (1998).

mod cell_set;
mod puzzle;
mod regions;
mod solutions;
mod tables;
mod task;
mod walk_tree;

pub(crate) use puzzle::WalkerPuzzle;
pub(crate) use task::{Action, WalkerTask};
