//! One thread's work on a level: it takes a shard, finds the new states in it, and expands them.

use super::history::History;
use super::partitioner::Partitioner;
use super::shard::{self, Level, Shard};
use crate::model::Halt;
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};
use crate::space::{Batch, Entry, Word};
use crate::store::item::Item;
use crate::store::orbits::Orbits;
use crate::store::{BATCH_LEN, Order};

/// What all threads share while they visit one level.
pub(super) struct Round<'a, K> {
    pub orbits: &'a Orbits<K>,
    pub order: Order,
    pub solving: bool,
    /// The number of the level.
    pub level: u64,
    /// States that lie deeper are dropped.
    pub max_depth: u64,
    /// The levels that its moves reach, the nearest first.
    pub ahead: &'a [Level<K>],
}

/// One thread's buffers and findings. It is aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<K> {
    pub partitioner: Partitioner<K>,
    parents: Vec<Entry<K>>,
    /// The size of each parent's orbit.
    orbit_sizes: Vec<u32>,
    batch: Batch<K>,
    /// How many states it has visited in this level.
    pub visited: u64,
    /// Whether it has dropped a state for its depth.
    pub is_cut_short: bool,
    /// In a census, how many states it has visited at each depth.
    pub counts: BudgetVec<u64>,
    /// When solving, the goals that it has visited, as [`Item::to_parent`] gives them.
    pub goals: Vec<Entry<K>>,
    /// When solving, all the states that it has visited.
    pub history: History<K>,
}

impl<K: Word> Worker<K> {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self {
            partitioner: Partitioner::new(memory),
            parents: Vec::new(),
            orbit_sizes: Vec::new(),
            batch: Batch::default(),
            visited: 0,
            is_cut_short: false,
            counts: BudgetVec::new(memory),
            goals: Vec::new(),
            history: History::default(),
        }
    }

    /// Visits the new states of a shard, and empties it.
    pub fn visit(&mut self, shard: &mut Shard<K>, round: &Round<'_, K>) -> Result<(), Halt> {
        self.keep_new_states(shard, round)?;
        for items in shard.chunks(BATCH_LEN) {
            self.parents.clear();
            self.parents.extend(items.iter().map(|item| item.to_parent()));
            self.record_parents(items, round)?;

            let children = round.orbits.expand(&self.parents, &mut self.batch)?;
            self.partitioner.send(children, round.ahead)?;
            if round.order == Order::Reversible {
                self.cancel_ways_back(round)?;
            }
        }
        if round.solving {
            self.history.append(shard)?;
        }
        shard::recycle(shard);
        Ok(())
    }

    /// Drops the duplicates, the states of earlier levels, and those that lie too deep.
    fn keep_new_states(
        &mut self,
        shard: &mut Shard<K>,
        round: &Round<'_, K>,
    ) -> Result<(), OutOfMemory> {
        self.partitioner.deduplicator.apply(shard)?;
        if round.order == Order::Reversible {
            // An old state has its old depth: see `cancel_ways_back`.
            retain_depths(shard, |depth| depth == round.level);
        }
        // No state lies deeper than the number of its level.
        if round.level > round.max_depth {
            let len_before = shard.len();
            retain_depths(shard, |depth| depth <= round.max_depth);
            self.is_cut_short |= shard.len() < len_before;
        }
        Ok(())
    }

    /// Counts the parents, which were made from `items`, and looks for goals among them.
    #[inline]
    fn record_parents(
        &mut self,
        items: &[Item<K>],
        round: &Round<'_, K>,
    ) -> Result<(), OutOfMemory> {
        round.orbits.weigh(&self.parents, &mut self.orbit_sizes);
        self.visited += self.orbit_sizes.iter().copied().map(u64::from).sum::<u64>();
        if round.solving {
            round.orbits.keys.find_goals(&self.parents, &mut self.goals);
        } else {
            self.counts.grow_to(round.level as usize + 1, 0)?;
            let counts = &mut self.counts[..];
            for (item, &size) in items.iter().zip(&self.orbit_sizes) {
                counts[item.depth as usize] += u64::from(size);
            }
        }
        Ok(())
    }

    /// Sends the parents themselves to the next two levels, where moves may lead back to them.
    /// There each meets its duplicates and has the least depth, so `keep_new_states` drops them
    /// all.
    #[inline]
    fn cancel_ways_back(&mut self, round: &Round<'_, K>) -> Result<(), Halt> {
        for step in [1, 2] {
            for parent in &mut self.parents {
                parent.tag = round.level as u32;
                parent.step = step;
            }
            self.partitioner.send(&self.parents, round.ahead)?;
        }
        Ok(())
    }
}

/// Keeps the items whose depth passes `keep`. Unlike `Vec::retain` it has no branch to mispredict:
/// every item is copied down, and counted only if it is kept.
fn retain_depths<K: Word>(shard: &mut Shard<K>, keep: impl Fn(u64) -> bool) {
    let items = &mut shard[..];
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(keep(item.depth.into()));
    }
    shard.truncate(kept);
}
