//! A flat table that stores each state once and numbers it in order of arrival.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::model::{Halt, Meter};
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory, prefetch};

pub(crate) type Id = u32;
pub(crate) const NONE: Id = Id::MAX;

const MAX_SLOTS: usize = (u32::MAX as usize / 4) * 4;
/// How many slots or states are moved between looks at the budget.
const STRETCH: usize = 1 << 14;
/// A table of up to this many slots lies in the cache, where a second probe costs more than an empty slot.
const SMALL: usize = 1 << 16;

/// A slot holds 32 bits of hash above the state's number plus one, or is zero. The hash alone places
/// the slot, so the table grows in one sequential pass that touches no state.
pub(crate) struct Interner<T> {
    slots: BudgetVec<u64>,
    items: BudgetVec<T>,
    /// It grows before it holds more states than this.
    room: usize,
}

impl<T: Eq + Hash> Interner<T> {
    pub fn new(memory: &MemoryBudget) -> Result<Self, OutOfMemory> {
        Ok(Self { slots: BudgetVec::zeros(memory, 16)?, items: BudgetVec::new(memory), room: 8 })
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// For a caller that has an index of its own.
    pub fn items_mut(&mut self) -> &mut BudgetVec<T> {
        &mut self.items
    }

    #[inline(always)]
    pub fn hash(item: &T) -> u32 {
        (FixedState::default().hash_one(item) >> 32) as u32
    }

    #[inline(always)]
    fn home(slots: &[u64], hash: u32) -> usize {
        ((u64::from(hash) * slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[Self::home(&self.slots, hash)]);
    }

    /// The number of `item`, or the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, hash: u32, item: &T) -> Result<Id, usize> {
        let mut index = Self::home(&self.slots, hash);
        loop {
            let slot = self.slots[index];
            if slot == 0 {
                return Err(index);
            }
            let id = slot as Id - 1;
            if (slot >> 32) as u32 == hash && self.items[id as usize] == *item {
                return Ok(id);
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
    }

    #[inline]
    pub fn find(&self, item: &T) -> Option<Id> {
        self.probe(Self::hash(item), item).ok()
    }

    /// Makes room for `more` calls of [`Self::number`].
    #[inline]
    pub fn reserve(&mut self, more: usize, meter: &mut Meter) -> Result<(), Halt> {
        let wanted = self.items.len() + more;
        if wanted > self.room { self.grow(wanted, meter) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn number(&mut self, hash: u32, item: T) -> Result<Id, OutOfMemory> {
        self.probe(hash, &item).or_else(|index| {
            let id = self.items.len() as Id;
            self.items.push(item)?;
            self.slots[index] = u64::from(hash) << 32 | u64::from(id + 1);
            Ok(id)
        })
    }

    #[inline(always)]
    fn place(slots: &mut [u64], slot: u64) {
        let mut index = Self::home(slots, (slot >> 32) as u32);
        while slots[index] != 0 {
            index = if index + 1 == slots.len() { 0 } else { index + 1 };
        }
        slots[index] = slot;
    }

    #[cold]
    fn grow(&mut self, wanted: usize, meter: &mut Meter) -> Result<(), Halt> {
        let sparse_len = wanted.saturating_mul(12);
        let is_sparse = sparse_len <= SMALL && self.slots.memory().free() >= 1 << 26;
        let len = self.slots.len().saturating_mul(2).max(wanted.saturating_mul(2)).min(MAX_SLOTS);
        let len = if is_sparse { len.max(sparse_len) } else { len };
        let larger = if len > self.slots.len() { BudgetVec::zeros(self.slots.memory(), len) } else { Err(OutOfMemory) };
        let Ok(mut larger) = larger else {
            // A crowded table is slow, but better than giving up.
            return if wanted <= self.slots.len() / 8 * 7 { Ok(()) } else { Err(OutOfMemory.into()) };
        };
        for stretch in self.slots.chunks(STRETCH) {
            for block in stretch.chunks(64) {
                // Gathering the full slots first spares a branch that cannot be predicted.
                let (mut full, mut count) = ([0; 64], 0);
                for &slot in block {
                    full[count % 64] = slot;
                    count += usize::from(slot != 0);
                }
                full[..count].iter().for_each(|&slot| Self::place(&mut larger, slot));
            }
            if stretch.len() == STRETCH {
                meter.poll()?;
            }
        }
        (self.slots, self.room) = (larger, if is_sparse { len / 4 } else { len / 8 * 5 });
        Ok(())
    }

    /// Rebuilds the index after items were removed.
    pub fn reindex(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        for stretch in self.slots.chunks_mut(STRETCH * 64) {
            stretch.fill(0);
            meter.poll()?;
        }
        for (item, id) in self.items.iter().zip(1_u64..) {
            Self::place(&mut self.slots, u64::from(Self::hash(item)) << 32 | id);
            meter.tick(1)?;
        }
        Ok(())
    }
}
