//! From the ranks of states to their numbers, in place of a hashed index.

use super::interner::{Id, NONE};
use crate::model::Meter;
use crate::runtime::BudgetVec;

/// A slot holds its number plus one, so that untouched pages stand for no number and cost nothing.
pub(super) struct RankIndex(BudgetVec<Id>);

impl RankIndex {
    /// `None` if `count` ranks would take more than a quarter of the free memory.
    pub fn new(count: u64, meter: &Meter) -> Option<Self> {
        // A side search reaches few of the ranks, and makes one table after another.
        if meter.is_of_a_side_search() {
            return None;
        }
        if count >= u64::from(NONE) || count * size_of::<Id>() as u64 > meter.memory.free() / 4 {
            return None;
        }
        BudgetVec::sparse_zeros(&meter.memory, count).ok().map(Self)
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
