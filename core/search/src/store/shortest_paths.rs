//! The states that lie on shortest solutions, found by going back through the levels of a search.
//!
//! The levels have no links to parents, and moves may not be reversible. So each level is expanded
//! once more, the last first. A state is on a shortest solution if it has a child that is on one,
//! and that lies one move deeper.

use super::descent::descend_keys;
use super::item::Item;
use super::orbits::Orbits;
use super::{BATCH_LEN, PARALLEL_FROM};
use crate::model::{Halt, Meter};
use crate::runtime::{BudgetVec, WorkerPool};
use crate::space::{Batch, Entry, Interner, Word};

/// The least depth of any of the `goals`, which are as [`Item::to_parent`] gives them.
pub(super) fn nearest_goal<'a, K: Word>(goals: impl Iterator<Item = &'a Entry<K>>) -> Option<u64> {
    goals.map(|goal| u64::from(Item::from_parent(goal).depth)).min()
}

/// The states on shortest solutions that are known so far.
pub(super) struct ShortestPaths<K> {
    known: ItemSet<K>,
    workers: Vec<Worker<K>>,
}

impl<K: Word> ShortestPaths<K> {
    /// Begins with those `goals` that lie `length` moves deep. They are as [`Item::to_parent`]
    /// gives them.
    pub fn new<'a>(
        goals: impl Iterator<Item = &'a Entry<K>>,
        length: u64,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut known = ItemSet::new(meter)?;
        for goal in goals.map(Item::from_parent) {
            if u64::from(goal.depth) == length {
                known.insert(goal, meter)?;
            }
        }
        let workers = (0..meter.options.thread_count()).map(|_| Worker::default()).collect();
        Ok(Self { known, workers })
    }

    /// Adds those states of one level that have a move onto a shortest solution. The level has
    /// `level_len` states, and comes in `pages`. All later levels must have been added.
    pub fn add_parents(
        &mut self,
        orbits: &Orbits<K>,
        pages: impl Iterator<Item = Result<impl AsRef<[Item<K>]>, Halt>> + Send,
        level_len: u64,
        pool: &mut WorkerPool,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let busy = if level_len < PARALLEL_FROM as u64 { 1 } else { self.workers.len() };
        pool.run(
            || meter.poll(),
            &mut self.workers,
            busy,
            pages,
            |worker, page| worker.find_parents(page?.as_ref(), orbits, &self.known),
        )?;
        for worker in &mut self.workers {
            for parent in worker.found.drain(..) {
                self.known.insert(parent, meter)?;
            }
        }
        Ok(())
    }

    /// The canonical solution, once every level has been added. It is walked over real states, and
    /// not over orbits.
    pub fn descend(
        &self,
        orbits: &Orbits<K>,
        length: u64,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Halt> {
        descend_keys(&*orbits.keys, length, meter, |key, depth| {
            self.known.contains(orbits.orbit_of(key), depth as u32)
        })
    }
}

/// One thread's buffers and findings. It is aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker<K> {
    parents: Vec<Entry<K>>,
    batch: Batch<K>,
    found: Vec<Item<K>>,
}

impl<K: Word> Worker<K> {
    /// Notes each item of the `page` that has a `known` child one move deeper.
    fn find_parents(
        &mut self,
        page: &[Item<K>],
        orbits: &Orbits<K>,
        known: &ItemSet<K>,
    ) -> Result<(), Halt> {
        for items in page.chunks(BATCH_LEN) {
            // Here the tag, which a child inherits, is its parent's index.
            let parents = items.iter().zip(0..).map(|(item, index)| Entry::new(item.key, index));
            self.parents.clear();
            self.parents.extend(parents);
            for child in orbits.expand(&self.parents, &mut self.batch)? {
                let parent = items[child.tag as usize];
                if known.contains(child.key, parent.depth + 1) {
                    self.found.push(parent);
                }
            }
        }
        Ok(())
    }
}

/// Nine bits of a hash choose one of these words.
const FILTER_WORDS: usize = 1 << 9;

/// A set of states with their depths, for look-ups that nearly always fail.
struct ItemSet<K> {
    states: Interner<K>,
    /// By the number that `states` gives.
    depths: BudgetVec<u32>,
    /// A Bloom filter with one hash. It fits in the fastest cache, and most look-ups end there.
    filter: [u64; FILTER_WORDS],
}

impl<K: Word> ItemSet<K> {
    fn new(meter: &Meter) -> Result<Self, Halt> {
        Ok(Self {
            states: Interner::new(&meter.memory)?,
            depths: BudgetVec::new(&meter.memory),
            filter: [0; FILTER_WORDS],
        })
    }

    /// The index of a key's word in the filter, and its bit there: the top 9 bits of its hash, and
    /// the next 6.
    #[inline(always)]
    fn filter_bit(key: K) -> (usize, u64) {
        let hash = key.scatter();
        ((hash >> 55) as usize, 1 << ((hash >> 49) & 63))
    }

    fn insert(&mut self, Item { key, depth }: Item<K>, meter: &mut Meter) -> Result<(), Halt> {
        let (word, bit) = Self::filter_bit(key);
        self.filter[word] |= bit;
        let id = self.states.number(key, meter)?;
        // This adds a depth only if the key is new.
        self.depths.grow_to(id as usize + 1, depth)?;
        meter.tick(1)
    }

    #[inline(always)]
    fn contains(&self, key: K, depth: u32) -> bool {
        let (word, bit) = Self::filter_bit(key);
        if self.filter[word] & bit == 0 {
            return false;
        }
        self.states.find(&key).is_some_and(|id| self.depths[id as usize] == depth)
    }
}
