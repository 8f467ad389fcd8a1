//! A bitmap of ranks, laid out for vector instructions.

use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};

/// The words in a cache line, which one AVX-512 instruction handles.
pub(super) const LINE_WORDS: usize = 8;
pub(super) const LINE_BITS: u32 = 64 * LINE_WORDS as u32;

/// The words of one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub [u64; LINE_WORDS]);

/// How many lines a block of this many ranks takes.
pub(super) fn lines_for(block_len: u32) -> usize {
    block_len.div_ceil(LINE_BITS) as usize
}

/// Where the bit of each rank lies in a [`Plane`].
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The ranks in a block.
    block_len: u64,
    /// The words that a block takes, which make whole lines.
    pub block_words: usize,
    pub block_count: u64,
}

impl Layout {
    pub fn new(block_len: u32, rank_count: u64) -> Self {
        Self {
            block_len: block_len.into(),
            block_words: lines_for(block_len) * LINE_WORDS,
            block_count: rank_count.div_ceil(block_len.into()),
        }
    }

    /// An empty plane for all the ranks.
    pub fn new_plane(self, memory: &MemoryBudget) -> Result<Plane, OutOfMemory> {
        Plane::new(memory, self.block_count as usize * self.block_words)
    }

    pub fn block_of(self, rank: u64) -> u32 {
        (rank / self.block_len) as u32
    }

    /// The index of a rank's bit.
    pub fn position(self, rank: u64) -> u64 {
        let block = rank / self.block_len;
        let offset = rank % self.block_len;
        block * self.block_words as u64 * 64 + offset
    }
}

/// A bitmap with each block on whole cache lines. It has a line of zeros at each end, because a
/// shifted read may overhang its block.
pub(super) struct Plane {
    words: BudgetVec<u64>,
    /// The words before the first whole cache line, which are not used.
    skipped: usize,
}

impl Plane {
    /// An empty plane whose blocks take `words` words in all.
    pub fn new(memory: &MemoryBudget, words: usize) -> Result<Self, OutOfMemory> {
        // A line to align in, a line at each end, and a word for the last shifted read.
        let words = BudgetVec::<u64>::zeros(memory, words + 3 * LINE_WORDS + 1)?;
        let skipped = words.as_ptr().align_offset(align_of::<Line>()).min(LINE_WORDS);
        Ok(Self { words, skipped })
    }

    /// The words from the line of zeros before the first block.
    pub fn padded(&self) -> &[u64] {
        &self.words[self.skipped..]
    }

    /// The words from the first block.
    pub fn blocks(&self) -> &[u64] {
        &self.words[self.skipped + LINE_WORDS..]
    }

    pub fn blocks_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.skipped + LINE_WORDS..]
    }

    /// 1 or 0.
    pub fn bit(&self, position: u64) -> u64 {
        (self.blocks()[(position / 64) as usize] >> (position % 64)) & 1
    }

    pub fn set_bit(&mut self, position: u64) {
        self.blocks_mut()[(position / 64) as usize] |= 1 << (position % 64);
    }
}
