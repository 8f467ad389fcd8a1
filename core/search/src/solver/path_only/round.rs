//! One round of IDA*, split into subtrees that threads can search side by side.
//!
//! The top of the search tree is expanded breadth first, until it has enough leaves. Each leaf is
//! the root of a *subtree*, and the subtrees are numbered in move order. A *searcher* is a cursor
//! that claims the next subtree, searches it depth first, and then claims another.
//!
//! The round's answer is the goal in the subtree with the lowest number. Once a searcher finds a
//! goal, all later subtrees are dropped, and the earlier ones are finished. So the answer is the
//! first in move order, on any number of threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::space::{Cursor, Step};

/// No root of a subtree lies more moves than this from the start.
const DEEPEST_SPLIT: usize = 32;

/// The operators that lead from the start to a board.
pub(in crate::solver) type Operators = Vec<u32>;

/// The top of a round's tree.
pub(super) struct Split {
    /// The way to the root of each subtree, in move order.
    pub roots: Vec<Operators>,
    /// How many boards were expanded to find them.
    pub boards: u64,
}

/// Splits the tree within `bound` into at least `wanted` subtrees, if so many lie near the start.
pub(super) fn split(cursor: &mut dyn Cursor, bound: u32, wanted: usize) -> Split {
    let mut boards = 0;
    let mut roots = vec![Operators::new()];
    for _ in 0..DEEPEST_SPLIT {
        if roots.len() >= wanted {
            break;
        }
        boards += roots.len() as u64;
        roots = one_move_deeper(cursor, bound, roots);
    }
    Split { roots, boards }
}

/// Replaces each root by its children. A goal stays as it is, for a searcher to find.
fn one_move_deeper(cursor: &mut dyn Cursor, bound: u32, roots: Vec<Operators>) -> Vec<Operators> {
    let mut deeper = Vec::new();
    for (number, root) in roots.into_iter().enumerate() {
        cursor.set_rank(number);
        cursor.begin(&root);
        if cursor.step(bound) == Step::Goal {
            deeper.push(root);
            continue;
        }
        for operator in cursor.waiting() {
            deeper.push([&root[..], &[operator]].concat());
        }
    }
    deeper
}

/// What the searchers share while they search within one bound.
pub(super) struct Round {
    bound: u32,
    subtrees: Vec<Operators>,
    /// How many subtrees have been handed out.
    claimed: AtomicUsize,
    /// The first subtree in which a goal has been found, or else the number of subtrees.
    first_solved: AtomicUsize,
}

impl Round {
    pub fn new(bound: u32, subtrees: Vec<Operators>) -> Self {
        Self { bound, claimed: 0.into(), first_solved: subtrees.len().into(), subtrees }
    }

    /// Whether this subtree exists, and could hold an earlier solution than any found so far.
    fn matters(&self, subtree: usize) -> bool {
        subtree < self.first_solved.load(Relaxed)
    }

    /// Lets the searchers of one thread expand up to `boards` boards each, one board of each in
    /// turn.
    pub fn work(&self, searchers: &mut [Searcher], boards: u64) {
        for _ in 0..boards {
            for searcher in searchers.iter_mut() {
                searcher.step(self);
            }
            if searchers.iter().all(Searcher::is_idle) {
                break;
            }
        }
    }
}

/// A goal that a searcher has found, and the subtree in which it lies.
pub(super) struct Solution {
    pub subtree: usize,
    pub operators: Operators,
}

/// A cursor, and the subtree that it is in.
pub(super) struct Searcher {
    pub cursor: Box<dyn Cursor>,
    /// `None` once no subtree is left that matters.
    subtree: Option<usize>,
    pub solution: Option<Solution>,
    /// The boards that it has expanded since this count was last taken.
    pub expanded: u64,
}

impl Searcher {
    pub fn new(cursor: Box<dyn Cursor>) -> Self {
        Self { cursor, subtree: None, solution: None, expanded: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.subtree.is_none()
    }

    /// Goes to the root of the next subtree, if one is left that matters.
    #[cold]
    pub fn claim(&mut self, round: &Round) {
        let subtree = round.claimed.fetch_add(1, Relaxed);
        if round.matters(subtree) {
            self.subtree = Some(subtree);
            self.cursor.set_rank(subtree);
            self.cursor.begin(&round.subtrees[subtree]);
        } else {
            self.subtree = None;
        }
    }

    /// Expands one board.
    #[inline(always)]
    fn step(&mut self, round: &Round) {
        let Some(subtree) = self.subtree else { return };
        self.expanded += 1;
        let step = self.cursor.step(round.bound);
        if step == Step::Goal {
            round.first_solved.fetch_min(subtree, Relaxed);
            self.solution = Some(Solution { subtree, operators: self.cursor.path() });
        }
        if step != Step::More || !round.matters(subtree) {
            self.claim(round);
        }
    }
}
