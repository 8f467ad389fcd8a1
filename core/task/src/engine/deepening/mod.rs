//! The depth-first search of IDA*, with a transposition table, for moves that all cost 1.
//!
//! A *round* searches all ways on which depth plus estimate stays within one *bound*. Threads share
//! it by subtrees, and a subtree's *rank* is its place in move order.
//!
//! **Why it is sound.** The table says at what depth each state was entered. A way that reaches the
//! state later is part of no shortest solution. A way that reaches it at the same depth, and comes
//! later in move order, is no part of the first one. The table may forget, which costs only time.
//!
//! **Source.** Reinefeld and Marsland, "Enhanced iterative-deepening search" (1994).

mod flat;
mod transpositions;

use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::space::{Cursor, Step};

pub(crate) use self::flat::{flat_cursor, has_flat_cursor};
use self::transpositions::{Entry, MAX_DEPTH, Transpositions};

/// The estimate of a state from which no goal can be reached.
pub(super) const LOST: u32 = u32::MAX;

/// A state that is within the bound.
#[derive(Clone, Copy)]
pub(super) struct Child<const BYTES: usize> {
    pub state: [u8; BYTES],
    /// The move that led here, in the expander's own numbering.
    pub made: u32,
    pub estimate: u32,
}

/// A puzzle and its estimate, on states of so many bytes.
pub(super) trait Expander<const BYTES: usize>: Clone + Send + 'static {
    /// One expansion takes about as long as this many steps of the fastest cursor.
    const WORK: u64;

    /// The state to which these moves lead from the start. The search goes on from there.
    fn begin(&mut self, path: &[u32]) -> [u8; BYTES];
    fn estimate_of_start(&self) -> u32;
    fn is_goal(&self, state: [u8; BYTES]) -> bool;
    /// Fills `children`, in move order, with those whose estimate is at most `left`. Returns at
    /// most the least estimate of the others. States come in depth-first order, each with its
    /// `depth`. It may leave out a child to which an earlier or shorter path leads.
    fn expand(
        &mut self,
        parent: Child<BYTES>,
        depth: usize,
        left: u32,
        children: &mut Vec<Child<BYTES>>,
    ) -> u32;
}

/// A state that waits, and how many moves lead to it.
#[derive(Clone, Copy)]
struct Waiting<const BYTES: usize> {
    child: Child<BYTES>,
    depth: u32,
}

/// One thread's depth-first search. Its clones share the table.
#[derive(Clone)]
pub(super) struct TableCursor<E, const BYTES: usize> {
    expander: E,
    table: Arc<Transpositions<BYTES>>,
    /// The next one is last.
    stack: Vec<Waiting<BYTES>>,
    /// Scratch space for one expansion.
    children: Vec<Child<BYTES>>,
    /// The move into each depth on the way to the last state, which is at `depth`.
    path: Vec<u32>,
    depth: usize,
    /// The rank of the subtree that is being searched.
    rank: usize,
    /// At most the least depth plus estimate that passed the bound, or [`LOST`] if none did.
    next_bound: u32,
}

impl<E: Expander<BYTES>, const BYTES: usize> TableCursor<E, BYTES> {
    pub fn boxed(expander: E, meter: &Meter) -> Box<dyn Cursor> {
        Box::new(Self {
            expander,
            table: Arc::new(Transpositions::empty(&meter.memory)),
            stack: Vec::new(),
            children: Vec::new(),
            path: vec![0; MAX_DEPTH as usize + 1],
            depth: 0,
            rank: 0,
            next_bound: LOST,
        })
    }

    #[inline(always)]
    fn expand(&mut self, parent: Child<BYTES>, depth: u32, bound: u32) {
        if depth == bound {
            self.next_bound = self.next_bound.min(bound + 1);
            return;
        }
        self.children.clear();
        let left = bound - depth - 1;
        let beyond = self.expander.expand(parent, depth as usize, left, &mut self.children);
        self.next_bound = self.next_bound.min(beyond.saturating_add(depth + 1));
        for &child in self.children.iter().rev() {
            self.table.prefetch(child.state);
            self.stack.push(Waiting { child, depth: depth + 1 });
        }
    }
}

impl<E: Expander<BYTES>, const BYTES: usize> Cursor for TableCursor<E, BYTES> {
    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(self.clone())
    }

    fn move_cost(&self) -> u32 {
        1
    }

    fn work_per_board(&self) -> u64 {
        E::WORK
    }

    fn estimate(&self) -> Option<u32> {
        let estimate = self.expander.estimate_of_start();
        (estimate != LOST).then_some(estimate)
    }

    fn deepest_remembered(&self) -> Option<u32> {
        Some(MAX_DEPTH)
    }

    fn prepare_round(&mut self, boards: u64, meter: &mut Meter) -> Result<(), Halt> {
        let table = Arc::get_mut(&mut self.table).expect("no fork is left between two rounds");
        table.prepare_round(boards, meter)
    }

    fn set_rank(&mut self, rank: usize) {
        self.rank = rank;
    }

    fn begin(&mut self, path: &[u32]) {
        let state = self.expander.begin(path);
        self.path[1..=path.len()].copy_from_slice(path);
        // The estimate is not known here. With 0, `step` tests whether this is a goal.
        let child = Child { state, made: self.path[path.len()], estimate: 0 };
        self.stack.clear();
        self.stack.push(Waiting { child, depth: path.len() as u32 });
    }

    fn step(&mut self, bound: u32) -> Step {
        while let Some(Waiting { child, depth }) = self.stack.pop() {
            self.path[depth as usize] = child.made;
            if child.estimate == 0 && self.expander.is_goal(child.state) {
                self.depth = depth as usize;
                return Step::Goal;
            }
            if self.table.enter(child.state, Entry::new(depth, self.rank)) {
                self.expand(child, depth, bound);
                break;
            }
        }
        if self.stack.is_empty() { Step::Exhausted } else { Step::More }
    }

    fn path(&self) -> Vec<u32> {
        self.path[1..=self.depth].to_vec()
    }

    fn waiting(&self) -> Vec<u32> {
        self.stack.iter().rev().map(|waiting| waiting.child.made).collect()
    }

    fn take_next_bound(&mut self) -> Option<u32> {
        let bound = self.next_bound;
        self.next_bound = LOST;
        (bound != LOST).then_some(bound)
    }
}
