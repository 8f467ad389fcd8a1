//! Removes the duplicates from one shard, with a hash table that fits in the cache.

use super::shard::MAX_SHARD_BITS;
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};
use crate::space::Word;
use crate::store::item::Item;

/// Up to this length, a sparse table for a shard fits in the cache.
const SPARSE_BELOW: usize = 16_384;
/// Greater than the index of any item.
const EMPTY: u32 = u32::MAX;

/// One thread's table, which is used again for every shard.
pub(super) struct Deduplicator {
    /// Open addressing with linear probing. A slot holds the index of an item that is kept.
    table: BudgetVec<u32>,
}

impl Deduplicator {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self { table: BudgetVec::new(memory) }
    }

    /// Keeps each key once, with its least depth.
    ///
    /// New and known keys come at random, so a branch between them would often be mispredicted.
    /// Instead, each item is first copied to the end of those kept, and an empty slot is read as
    /// pointing at that copy. So every probe ends at a `twin` with the same key, and the copy
    /// counts as kept only if the item is its own twin.
    pub fn apply<K: Word>(&mut self, shard: &mut BudgetVec<Item<K>>) -> Result<(), OutOfMemory> {
        let items = &mut shard[..];
        if items.len() < 2 {
            return Ok(());
        }
        // Few collisions matter more than a small table, until the table outgrows the cache.
        let slots_per_item = if items.len() < SPARSE_BELOW { 6 } else { 2 };
        let slot_count = (items.len() * slots_per_item).next_power_of_two();
        self.table.clear();
        self.table.grow_to(slot_count, EMPTY)?;
        let table = &mut self.table[..slot_count];
        let slot_mask = slot_count - 1;
        let hash_shift = 64 - slot_count.ilog2();

        let mut kept = 0;
        for index in 0..items.len() {
            let Item { key, depth } = items[index];
            items[kept] = Item { key, depth };

            // The top bits of the hash chose the shard, so they are alike for all its keys.
            let mut slot = ((key.scatter() << MAX_SHARD_BITS) >> hash_shift) as usize;
            // `EMPTY` is greater than `kept`, so an empty slot gives the copy.
            let mut twin = kept.min(table[slot & slot_mask] as usize);
            // The braces copy the key, since a packed field cannot be borrowed.
            while { items[twin].key } != key {
                slot += 1;
                twin = kept.min(table[slot & slot_mask] as usize);
            }

            table[slot & slot_mask] = twin as u32;
            items[twin].depth = depth.min(items[twin].depth);
            kept += usize::from(twin == kept);
        }
        shard.truncate(kept);
        Ok(())
    }
}
