//! Buckets of the index in one allocation, each on a cache line of its own.
//!
//! A vector of an aligned type would be cleared word by word. A vector of plain words gets the
//! system's fresh pages, which are zero already. So the block holds plain words, nearly a bucket
//! more than it needs, and skips those before the first cache line.

use super::shard::Bucket;
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};

const WORDS_PER_BUCKET: usize = size_of::<Bucket>() / size_of::<u32>();

pub(super) struct Block {
    words: BudgetVec<u32>,
    /// The words before the first cache line begins.
    skipped: usize,
}

impl Block {
    /// This many empty buckets.
    pub fn new(memory: &MemoryBudget, buckets: usize) -> Result<Self, OutOfMemory> {
        let most_skipped = WORDS_PER_BUCKET - 1;
        let words = BudgetVec::<u32>::zeros(memory, buckets * WORDS_PER_BUCKET + most_skipped)?;
        let address = words.as_ptr().addr();
        let bytes_to_line = address.next_multiple_of(size_of::<Bucket>()) - address;
        Ok(Self { words, skipped: bytes_to_line / size_of::<u32>() })
    }

    pub fn memory(&self) -> &MemoryBudget {
        self.words.memory()
    }

    /// The words, grouped into the halves of buckets, and those into pairs.
    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket] {
        let (halves, _) = self.words[self.skipped..].as_chunks();
        halves.as_chunks().0
    }

    #[inline(always)]
    pub fn buckets_mut(&mut self) -> &mut [Bucket] {
        let (halves, _) = self.words[self.skipped..].as_chunks_mut();
        halves.as_chunks_mut().0
    }
}
