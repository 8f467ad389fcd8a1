//! From the ranks of states to their numbers, in place of a hashed index.

use super::interner::{Id, NONE};
use crate::runtime::{BudgetVec, MemoryBudget};

/// A slot holds its number plus one, so that untouched pages stand for no number and cost nothing.
pub(super) struct RankIndex(BudgetVec<Id>);

impl RankIndex {
    /// `None` if `count` ranks would take more than a quarter of the free memory.
    pub fn new(count: u64, memory: &MemoryBudget) -> Option<Self> {
        if count >= u64::from(NONE) || count * size_of::<Id>() as u64 > memory.free() / 4 {
            return None;
        }
        BudgetVec::sparse_zeros(memory, count).ok().map(Self)
    }

    /// `NONE` for a rank that has no number, and `None` for one that is out of range.
    #[inline(always)]
    pub fn get(&self, rank: u64) -> Option<Id> {
        Some(self.0.get(rank as usize)?.wrapping_sub(1))
    }

    /// `NONE` takes the rank's number away.
    #[inline(always)]
    pub fn set(&mut self, rank: u64, id: Id) {
        self.0[rank as usize] = id.wrapping_add(1);
    }
}
