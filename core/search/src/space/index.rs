//! The hash index of a table of states: from the hash of a state to its number.
//!
//! The low bits of a hash choose a [shard](super::shard), so threads can work on different ones. A
//! small index is one shard, which grows. A large one doubles by splitting every shard in place, as
//! in linear hashing (Litwin, 1980). That touches no state, and never holds two copies.
//!
//! ```text
//! low bits of the hash    00  01  10  11
//! shard, of 2              0   1   0   1
//! shard, of 3              0   1   2   1    shard 0 has been split, and shard 1 not yet
//! shard, of 4              0   1   2   3
//! ```
//!
//! Each doubling allocates its new shards as one [`Block`], so no shard ever moves.

use super::bucket_block::Block;
use super::interner::NONE;
use super::parallel::Crew;
use super::shard::{self, BUCKET_LEN, Bucket};
use crate::model::{Halt, Meter};
use crate::runtime::{MemoryBudget, OutOfMemory};

/// An index begins with this many buckets, or with the second figure under a tiny budget.
const FIRST_BUCKETS: usize = 32;
const FEWEST_BUCKETS: usize = 2;
/// The first shard grows until it has this many buckets.
const SHARD_BUCKETS: usize = 1 << 14;
const MAX_BUCKETS: usize = NONE as usize / BUCKET_LEN + 1;
/// The index grows once its buckets hold this many states on average.
const USUAL_LOAD: usize = 6;
/// Where it cannot grow, they may hold this many.
const GREATEST_LOAD: usize = 7;
/// While there is one shard, growing often costs more than empty slots do. So it grows eightfold,
/// and not twofold, if this much memory is free.
const AMPLE_MEMORY: u64 = 1 << 26;
/// How many shards are split between two looks at the budget.
const SPLITS_PER_ROUND: usize = 16;

/// Where a shard other than the first lies.
struct Location {
    /// The index in `Index::later`.
    block: usize,
    first_bucket: usize,
}

pub(super) struct Index {
    /// Shard 0.
    first: Block,
    /// A block for each doubling: shard 1, then shards 2 and 3, then 4 to 7, and so on.
    later: Vec<Block>,
    /// How many buckets each shard has.
    shard_len: usize,
    /// How many shards are in use. It is a power of two, unless a doubling has been interrupted.
    shards: usize,
    /// How many states it takes before it grows.
    capacity: usize,
}

impl Index {
    pub fn new(memory: &MemoryBudget) -> Result<Self, OutOfMemory> {
        Self::of_one_shard(memory, FIRST_BUCKETS)
            .or_else(|_| Self::of_one_shard(memory, FEWEST_BUCKETS))
    }

    fn of_one_shard(memory: &MemoryBudget, shard_len: usize) -> Result<Self, OutOfMemory> {
        let first = Block::new(memory, shard_len)?;
        let capacity = shard_len * USUAL_LOAD;
        Ok(Self { first, later: Vec::new(), shard_len, shards: 1, capacity })
    }

    pub fn shard_count(&self) -> usize {
        self.shards
    }

    /// The number of the shard that holds this hash. Each doubling adds one low bit to it.
    #[inline(always)]
    fn shard_number(&self, hash: u32) -> usize {
        let mask = (1 << self.later.len()) - 1;
        let shard = hash as usize & mask;
        // Where a doubling has not come to this shard yet, its states are still in the old one.
        if shard < self.shards { shard } else { shard & (mask >> 1) }
    }

    /// `None` for shard 0.
    #[inline(always)]
    fn locate(&self, hash: u32) -> Option<Location> {
        let shard = self.shard_number(hash);
        let block = shard.checked_ilog2()? as usize;
        let first_of_block = 1 << block;
        Some(Location { block, first_bucket: (shard - first_of_block) * self.shard_len })
    }

    #[inline(always)]
    pub fn shard(&self, hash: u32) -> &[Bucket] {
        match self.locate(hash) {
            Some(at) => &self.later[at.block].buckets()[at.first_bucket..][..self.shard_len],
            None => self.first.buckets(),
        }
    }

    #[inline(always)]
    pub fn shard_mut(&mut self, hash: u32) -> &mut [Bucket] {
        match self.locate(hash) {
            Some(at) => {
                &mut self.later[at.block].buckets_mut()[at.first_bucket..][..self.shard_len]
            }
            None => self.first.buckets_mut(),
        }
    }

    /// Begins to fetch the bucket for this hash into the cache.
    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        shard::prefetch_home(self.shard(hash), hash);
    }

    /// The one shard of a small index.
    #[inline(always)]
    pub fn only_shard(&mut self) -> Option<&mut [Bucket]> {
        if self.later.is_empty() { Some(self.first.buckets_mut()) } else { None }
    }

    /// All shards, in the order of the low bits that choose them.
    pub fn shards_mut(&mut self) -> Vec<&mut [Bucket]> {
        let blocks = std::iter::once(&mut self.first).chain(&mut self.later);
        blocks.flat_map(|block| block.buckets_mut().chunks_exact_mut(self.shard_len)).collect()
    }

    /// Makes room for this many states in all.
    #[inline]
    pub fn reserve(
        &mut self,
        wanted: usize,
        crew: &mut Crew,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if wanted > self.capacity { self.grow(wanted, crew, meter) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, wanted: usize, crew: &mut Crew, meter: &mut Meter) -> Result<(), Halt> {
        while wanted > self.capacity {
            let grown = if self.shard_len < SHARD_BUCKETS {
                self.enlarge_first_shard().map_err(Halt::from)
            } else {
                self.double_shards(crew, meter)
            };
            // A crowded table is slow, but better than giving up.
            let fits = wanted <= self.shards * self.shard_len * GREATEST_LOAD;
            if grown.is_err() && !self.is_doubling() && fits {
                return Ok(());
            }
            grown?;
        }
        Ok(())
    }

    /// Whether some shards of the last block are not yet in use.
    fn is_doubling(&self) -> bool {
        self.shards < 1 << self.later.len()
    }

    fn enlarge_first_shard(&mut self) -> Result<(), OutOfMemory> {
        let memory = self.first.memory();
        let factor = if memory.free() >= AMPLE_MEMORY { 8 } else { 2 };
        let mut larger = Self::of_one_shard(memory, SHARD_BUCKETS.min(factor * self.shard_len))?;
        shard::copy(self.first.buckets(), larger.first.buckets_mut());
        *self = larger;
        Ok(())
    }

    /// Splits each shard in two. After a halt the index still finds every state, and the next call
    /// goes on from there.
    fn double_shards(&mut self, crew: &mut Crew, meter: &mut Meter) -> Result<(), Halt> {
        if !self.is_doubling() {
            let buckets = self.shards * self.shard_len;
            if 2 * buckets > MAX_BUCKETS {
                return Err(OutOfMemory.into());
            }
            self.later.push(Block::new(self.first.memory(), buckets)?);
            // If this doubling is interrupted, the next `reserve` must come back to finish it.
            self.capacity = 0;
        }

        // The hashes that have this bit move from shard `n` to shard `n + old_count`.
        let bit = self.later.len() as u32 - 1;
        let old_count = 1 << bit;
        while self.is_doubling() {
            meter.poll()?;
            let done = self.shards - old_count;
            let count = SPLITS_PER_ROUND.min(old_count - done);
            let mut shards = self.shards_mut();
            let (old, new) = shards.split_at_mut(old_count);
            let pairs = old.iter_mut().zip(new).skip(done).take(count);
            crew.run_to_the_end(count, pairs, |(old, new)| shard::split(old, new, bit));
            self.shards += count;
        }
        self.capacity = self.shards * self.shard_len * USUAL_LOAD;
        Ok(())
    }

    pub fn clear(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        for shard in self.shards_mut() {
            shard.fill(Bucket::default());
            meter.poll()?;
        }
        Ok(())
    }
}
