//! The moves of one position that wait to be tried.
//!
//! A position's moves are many, and few are ever tried. So only its best few are kept, as a
//! *batch*. When those are used up, the search lists the moves again and takes the next few.

use std::cmp::Reverse;

use super::moves::{Candidate, Move};

const MOVES_KEPT: usize = 16;

/// Batches compare by their weight, then by the rank of their best move, and then the newest node
/// first. The least is the best.
pub struct Batch {
    /// Of the positions that its moves lead to.
    pub weight: u32,
    pub node: u32,
    /// With their ranks, the best last.
    moves: Vec<(u64, Move)>,
    /// The index among the node's candidates at which its next batch begins. `None` for its last.
    pub continues_at: Option<usize>,
}

impl Batch {
    /// About what one takes on an agenda, which has room to spare.
    pub const BYTES: usize = 2 * size_of::<Self>() + MOVES_KEPT * size_of::<(u64, Move)>();

    /// Takes the node's candidates from the `first` on. `None` if there are no more.
    pub fn new(node: u32, weight: u32, candidates: &[Candidate], first: usize) -> Option<Self> {
        let end = candidates.len().min(first + MOVES_KEPT);
        if first >= end {
            return None;
        }
        let kept = candidates[first..end].iter().rev();
        let moves = kept.map(|candidate| (candidate.rank, candidate.made)).collect();
        let continues_at = (end < candidates.len()).then_some(end);
        Some(Self { weight, node, moves, continues_at })
    }

    /// Takes out the best move.
    pub fn pop(&mut self) -> Option<Move> {
        self.moves.pop().map(|(_, made)| made)
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    fn priority(&self) -> (u32, Option<u64>, Reverse<u32>) {
        (self.weight, self.moves.last().map(|&(rank, _)| rank), Reverse(self.node))
    }
}

impl Ord for Batch {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.priority().cmp(&other.priority())
    }
}

impl PartialOrd for Batch {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        self.priority() == other.priority()
    }
}

impl Eq for Batch {}
