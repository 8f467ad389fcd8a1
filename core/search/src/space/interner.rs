//! A flat table that stores each state once and numbers it in order of arrival.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::index::Index;
use super::numbering::Numbering;
use super::parallel::Crew;
use super::shard::{self, Bucket, Probe};
use crate::model::{Halt, Meter};
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};

/// The number of a state.
pub type Id = u32;
/// The number of no state.
pub const NONE: Id = Id::MAX;

/// How many states ahead of the one being numbered a bucket is fetched.
pub(super) const PREFETCH_DISTANCE: usize = 32;
/// A thread is woken only to number this many states.
const STATES_PER_THREAD: usize = 1 << 10;

/// Holds distinct items. An item's number is its place in the order of arrival.
pub struct Interner<T> {
    index: Index,
    items: BudgetVec<T>,
    numbering: Numbering,
}

impl<T: Eq + Hash + Send + Sync> Interner<T> {
    pub fn new(memory: &MemoryBudget) -> Result<Self, OutOfMemory> {
        let numbering = Numbering::default();
        Ok(Self { index: Index::new(memory)?, items: BudgetVec::new(memory), numbering })
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// For a caller that has an index of its own.
    pub fn items_mut(&mut self) -> &mut BudgetVec<T> {
        &mut self.items
    }

    /// Never 0.
    #[inline(always)]
    pub fn hash(item: &T) -> u32 {
        ((FixedState::default().hash_one(item) >> 32) as u32).max(1)
    }

    #[inline]
    pub fn find(&self, item: &T) -> Option<Id> {
        let hash = Self::hash(item);
        let is_wanted = |id| self.items.get(id as usize) == Some(item);
        match shard::probe(self.index.shard(hash), hash, is_wanted) {
            Probe::Found(id) => Some(id),
            Probe::Vacant(_) | Probe::Full => None,
        }
    }

    /// The number of an item. A new item is added.
    #[inline]
    pub fn number(&mut self, item: T, meter: &mut Meter) -> Result<Id, Halt> {
        self.index.reserve(self.items.len() + 1, &mut Crew::alone(), meter)?;
        let hash = Self::hash(&item);
        Ok(number_in(self.index.shard_mut(hash), &mut self.items, hash, item)?)
    }

    /// Takes all of `batch`, which has these [hashes](Self::hash), and adds their numbers to `ids`.
    /// They are the same on any number of threads.
    #[inline]
    pub(super) fn number_all(
        &mut self,
        batch: &mut Vec<T>,
        hashes: &[u32],
        ids: &mut Vec<Id>,
        crew: &mut Crew,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.index.reserve(self.items.len() + batch.len(), crew, meter)?;
        let threads = self.index.shard_count().min(batch.len() / STATES_PER_THREAD);
        if threads > 1 && crew.size() > 1 {
            let table = (&mut self.index, &mut self.items);
            return Ok(self.numbering.run(table, batch, hashes, ids, crew, threads)?);
        }

        if let Some(buckets) = self.index.only_shard() {
            // The same as below, without finding each hash's shard twice.
            let mut ahead = hashes[PREFETCH_DISTANCE.min(hashes.len())..].iter();
            for (item, &hash) in batch.drain(..).zip(hashes) {
                if let Some(&later) = ahead.next() {
                    shard::prefetch_home(buckets, later);
                }
                ids.push(number_in(buckets, &mut self.items, hash, item)?);
            }
            return Ok(());
        }

        // Each state's bucket is fetched while the states before it are looked at.
        let index = &mut self.index;
        let mut ahead = hashes.iter();
        for &hash in ahead.by_ref().take(PREFETCH_DISTANCE) {
            index.prefetch(hash);
        }
        for (item, &hash) in batch.drain(..).zip(hashes) {
            if let Some(&later) = ahead.next() {
                index.prefetch(later);
            }
            ids.push(number_in(index.shard_mut(hash), &mut self.items, hash, item)?);
        }
        Ok(())
    }

    /// Begins to fetch the bucket for this hash into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        self.index.prefetch(hash);
    }

    /// The first item with this hash. It most likely equals the one that was hashed.
    #[inline(always)]
    pub(super) fn first_with(&self, hash: u32) -> Option<&T> {
        match shard::probe(self.index.shard(hash), hash, |_| true) {
            Probe::Found(id) => self.items.get(id as usize),
            Probe::Vacant(_) | Probe::Full => None,
        }
    }

    /// Rebuilds the index after items were removed.
    pub fn reindex(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.index.clear(meter)?;
        for (item, id) in self.items.iter().zip(0..) {
            let hash = Self::hash(item);
            let buckets = self.index.shard_mut(hash);
            if let Probe::Vacant(slot) = shard::probe(buckets, hash, |_| false) {
                slot.fill(buckets, hash, id);
            }
            meter.tick(1)?;
        }
        Ok(())
    }
}

/// The number of an item whose hash belongs in these `buckets`. A new item is added to `items`.
#[inline(always)]
fn number_in<T: Eq>(
    buckets: &mut [Bucket],
    items: &mut BudgetVec<T>,
    hash: u32,
    item: T,
) -> Result<Id, OutOfMemory> {
    match shard::probe(buckets, hash, |id| items.get(id as usize) == Some(&item)) {
        Probe::Found(id) => Ok(id),
        Probe::Vacant(slot) => {
            let id = items.len() as Id;
            items.push(item)?;
            slot.fill(buckets, hash, id);
            Ok(id)
        }
        Probe::Full => Err(OutOfMemory),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Options;
    use crate::runtime::Cancel;

    /// Many of these share a hash.
    #[derive(PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_u32(self.0 / 50);
        }
    }

    #[test]
    fn states_with_one_hash_overflow_their_bucket_and_stay_apart() {
        const COUNT: u32 = 220_000;
        let mut meter = Meter::new(&Options::new());
        let mut table = Interner::new(&meter.memory).unwrap();
        for number in (0..COUNT).chain(0..COUNT) {
            assert_eq!(table.number(Colliding(number), &mut meter).unwrap(), number);
        }
        table.items_mut().retain(|item| item.0 % 2 == 0);
        table.reindex(&mut meter).unwrap();
        for number in (0..COUNT).step_by(2) {
            assert_eq!(table.find(&Colliding(number)), Some(number / 2));
            assert_eq!(table.find(&Colliding(number + 1)), None);
        }
    }

    #[test]
    fn batches_are_numbered_in_order_of_arrival_on_any_threads() {
        for threads in [1, 2, 3] {
            let mut meter = Meter::new(&Options::new());
            let mut crew = Crew::new(threads);
            let mut table = Interner::new(&meter.memory).unwrap();
            let mut expected = foldhash::HashMap::default();
            let mut random = fastrand::Rng::with_seed(22);
            for round in 0..80 {
                let recent = round * 4000..round * 4000 + 8000;
                let mut batch: Vec<_> = (0..8000).map(|_| random.u32(recent.clone())).collect();
                let hashes: Vec<_> = batch.iter().map(Interner::hash).collect();
                let mut wanted = Vec::new();
                for &item in &batch {
                    let next = expected.len() as Id;
                    wanted.push(*expected.entry(item).or_insert(next));
                }
                let mut ids = Vec::new();
                table.number_all(&mut batch, &hashes, &mut ids, &mut crew, &mut meter).unwrap();
                assert_eq!(ids, wanted);
            }
            assert!(expected.iter().all(|(item, &id)| table.find(item) == Some(id)));
        }
    }

    #[test]
    fn a_table_whose_growth_was_cancelled_finds_its_states_and_goes_on() {
        let cancel = Cancel::new();
        cancel.cancel();
        let mut cancelled = Meter::new(&Options::new().cancel_with(&cancel));
        let mut meter = Meter::new(&Options::new());
        let mut table = Interner::new(&meter.memory).unwrap();
        let count = (0..).find(|&item| table.number(item, &mut cancelled).is_err()).unwrap();
        assert!((0..count).all(|item| table.find(&item) == Some(item)));
        assert!((0..2 * count).all(|item| table.number(item, &mut meter).unwrap() == item));
    }
}
