//! Numbers a batch of states on several threads, just as one thread would.
//!
//! New states must get their numbers in the order of the batch. That takes three steps:
//!
//! 1. Each thread owns some shards of the index, and looks up the states that belong there. It
//!    enters a new state under a *provisional* number: the count of known states, plus its place in
//!    the batch. Equal states share a shard, so a repeat finds the provisional number of the first.
//! 2. One thread goes through the batch, and hands out the real numbers in order.
//! 3. Each thread writes the real numbers into its shards.
//!
//! With 10 states known, among them `a` as number 3:
//!
//! ```text
//! batch          a   x   x   y
//! provisional    3  11  11  13
//! real           3  10  10  11
//! ```

use super::index::Index;
use super::interner::{Id, PREFETCH_DISTANCE};
use super::parallel::Crew;
use super::shard::{self, Bucket, Probe, Slot};
use crate::runtime::{BudgetVec, OutOfMemory, prefetch};

/// Every thread reads all the hashes, so more than this many gain nothing.
const MAX_THREADS: usize = 8;

/// The states to number, and those that have their numbers.
struct Batch<'a, T> {
    known: &'a [T],
    states: &'a [T],
    hashes: &'a [u32],
    /// The bits of a hash that choose its shard.
    shard_mask: usize,
}

impl<T> Batch<'_, T> {
    /// The state with a real or a provisional number.
    #[inline(always)]
    fn state(&self, id: Id) -> Option<&T> {
        let id = id as usize;
        self.known.get(id).or_else(|| self.states.get(id - self.known.len()))
    }
}

/// A state that has been entered under its provisional number.
struct Entered {
    /// Its place in the batch.
    place: u32,
    /// Counted among the shards of its worker.
    shard: u32,
    slot: Slot,
}

/// What one thread notes. The alignment keeps two threads off one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    /// The places in the batch of the states that belong in its shards, and the number of each.
    places: Vec<u32>,
    ids: Vec<Id>,
    entered: Vec<Entered>,
    /// A shard had no room for a state.
    is_full: bool,
}

impl Worker {
    /// Lists the places of the hashes that belong in its shards.
    fn select_own(&mut self, hashes: &[u32], is_own: impl Fn(u32) -> bool) {
        self.places.resize(hashes.len(), 0);
        let mut count = 0;
        // A branch on the hash would be mispredicted. So every place is written, and the next one
        // overwrites it unless it was counted.
        for (&hash, place) in hashes.iter().zip(0..) {
            self.places[count] = place;
            count += usize::from(is_own(hash));
        }
        self.places.truncate(count);
    }

    /// Step 1. Its `shards` are those from `first_shard` on.
    fn look_up<T: Eq>(
        &mut self,
        batch: &Batch<'_, T>,
        first_shard: usize,
        shards: &mut [&mut [Bucket]],
    ) {
        // For an earlier worker's shard this wraps round, so one comparison tests both ends.
        let shard_of = |hash: u32| (hash as usize & batch.shard_mask).wrapping_sub(first_shard);
        self.select_own(batch.hashes, |hash| shard_of(hash) < shards.len());
        self.ids.clear();
        self.entered.clear();
        self.is_full = false;

        for (nth, &place) in self.places.iter().enumerate() {
            if let Some(&later) = self.places.get(nth + PREFETCH_DISTANCE) {
                let hash = batch.hashes[later as usize];
                let buckets = &*shards[shard_of(hash)];
                prefetch(buckets.as_ptr().wrapping_add(shard::home(buckets, hash)));
            }
            let hash = batch.hashes[place as usize];
            let state = &batch.states[place as usize];
            let buckets = &mut *shards[shard_of(hash)];
            match shard::probe(buckets, hash, |id| batch.state(id) == Some(state)) {
                Probe::Found(id) => self.ids.push(id),
                Probe::Vacant(slot) => {
                    let provisional = batch.known.len() as Id + place;
                    slot.fill(buckets, hash, provisional);
                    self.ids.push(provisional);
                    self.entered.push(Entered { place, shard: shard_of(hash) as u32, slot });
                }
                Probe::Full => self.is_full = true,
            }
        }
    }

    /// Step 3. `ids` has the real number for each place in the batch.
    fn renumber(&self, ids: &[Id], shards: &mut [&mut [Bucket]]) {
        for entered in &self.entered {
            entered.slot.renumber(shards[entered.shard as usize], ids[entered.place as usize]);
        }
    }
}

/// The lists of the threads, which keep their room from batch to batch.
#[derive(Default)]
pub(super) struct Numbering {
    workers: Vec<Worker>,
}

impl Numbering {
    /// Takes all `states`, and adds their numbers to `ids`. The index must have room for them.
    ///
    /// After an error the index may have provisional numbers left. They do no harm, since a number
    /// counts only if its state is equal to the one that is sought.
    #[inline(never)]
    pub fn run<T: Eq + Sync>(
        &mut self,
        (index, items): (&mut Index, &mut BudgetVec<T>),
        states: &mut Vec<T>,
        hashes: &[u32],
        ids: &mut Vec<Id>,
        crew: &mut Crew,
        threads: usize,
    ) -> Result<(), OutOfMemory> {
        let mut shards = index.shards_mut();
        let shards_each = shards.len().div_ceil(threads.min(crew.size()).min(MAX_THREADS));
        let count = shards.len().div_ceil(shards_each);
        self.workers.resize_with(count, Worker::default);

        let batch = Batch { known: items, states, hashes, shard_mask: shards.len() - 1 };
        let tasks = self.workers.iter_mut().zip(shards.chunks_mut(shards_each)).enumerate();
        crew.run_to_the_end(count, tasks, |(nth, (worker, shards))| {
            worker.look_up(&batch, nth * shards_each, shards);
        });
        if self.workers.iter().any(|worker| worker.is_full) {
            return Err(OutOfMemory);
        }

        items.reserve(self.workers.iter().map(|worker| worker.entered.len()).sum())?;
        let first = ids.len();
        ids.resize(first + states.len(), 0);
        let ids = &mut ids[first..];
        self.hand_out_numbers(items, states, ids)?;

        let tasks = self.workers.iter().zip(shards.chunks_mut(shards_each));
        crew.run_to_the_end(count, tasks, |(worker, shards)| worker.renumber(ids, shards));
        Ok(())
    }

    /// Step 2. Moves the new states to the `items` in order, and writes every state's real number.
    fn hand_out_numbers<T>(
        &self,
        items: &mut BudgetVec<T>,
        states: &mut Vec<T>,
        ids: &mut [Id],
    ) -> Result<(), OutOfMemory> {
        for worker in &self.workers {
            for (&place, &id) in worker.places.iter().zip(&worker.ids) {
                ids[place as usize] = id;
            }
        }
        let known = items.len();
        for (place, state) in states.drain(..).enumerate() {
            // A provisional number tells where in the batch its state came first.
            let Some(first_place) = (ids[place] as usize).checked_sub(known) else { continue };
            if first_place == place {
                ids[place] = items.len() as Id;
                items.push(state)?;
            } else {
                ids[place] = ids[first_place];
            }
        }
        Ok(())
    }
}
