//! The level store: frontier search in memory, with hash-based delayed duplicate detection.
//!
//! **It holds** only the level that is visited next and those that its moves reach, as lists of
//! keys. To find a solution, it also keeps the states that it has visited, but never looks them up.
//!
//! **It needs** states that pack into keys, and one of two kinds of [`Order`]:
//!
//! - Where moves *advance*, a level holds the states of one total advance. Every way to a state
//!   ends in the same level, so its duplicates meet there, and nothing older is needed. A level may
//!   mix depths. Only such a puzzle can be solved here.
//! - Where moves are *reversible*, a level holds one depth. Its states are sent on to the next two
//!   levels, to cancel the moves that lead back to them.
//!
//! **A level is made** without looking any child up. Children are appended to the [`shard`] that
//! their hash picks ([`partitioner`]). When the level's turn comes, each thread takes a shard,
//! drops its duplicates in the cache ([`deduplicator`]), and expands the rest ([`worker`]).
//!
//! See Korf, "Linear-time disk-based implicit graph search" (2008). Here the cache plays the part
//! of his memory, and memory that of his disk.

mod deduplicator;
mod history;
mod partitioner;
mod shard;
mod worker;

use self::history::Bookmark;
use self::shard::Level;
use self::worker::{Round, Worker};
use super::item::Item;
use super::layers::{Layer, Layers, Purpose};
use super::orbits::Orbits;
use super::shortest_paths::{ShortestPaths, nearest_goal};
use super::{BATCH_LEN, Order, PARALLEL_FROM};
use crate::model::{Halt, Meter, Reason};
use crate::runtime::{BudgetVec, OutOfMemory, WorkerPool};
use crate::space::{Entry, KeySpace, Word};

/// The greatest advance that is worth a level for each step.
pub const MAX_ADVANCE: u32 = 32;
/// How many old states a thread takes at a time, on the way back from the goals.
const STATES_PER_TASK: usize = 8 * BATCH_LEN;

/// A search by levels, over keys of type `K`.
pub struct LevelStore<K> {
    orbits: Orbits<K>,
    order: Order,
    solving: bool,
    /// If so, the first level that holds a goal holds every way to it.
    has_one_goal: bool,
    /// The level that is visited next, then those that its moves reach.
    live: Vec<Level<K>>,
    /// The number of the level that is visited next.
    level: u64,
    pool: WorkerPool,
    workers: Vec<Worker<K>>,
    /// When solving, where the levels begin and end in the workers' histories. It is a table with a
    /// column for each worker. Row `n` is where level `n` begins, and so where the one before ends.
    bookmarks: BudgetVec<Bookmark>,
}

impl<K: Word> LevelStore<K> {
    /// To be solved, the puzzle must advance.
    pub fn new(
        keys: Box<dyn KeySpace<K>>,
        order: Order,
        purpose: Purpose,
        meter: &Meter,
    ) -> Result<Self, OutOfMemory> {
        let solving = purpose == Purpose::Solve;
        let threads = meter.options.thread_count();
        let levels_ahead = match order {
            Order::Advancing(longest_step) => longest_step,
            Order::Reversible => 2,
        };
        let live: Vec<_> = (0..=levels_ahead).map(|_| Level::new(&meter.memory)).collect();
        live[0].shard(0).push(Item { key: keys.start(), depth: 0 })?;
        Ok(Self {
            has_one_goal: solving && keys.goals().is_some_and(|goals| goals.len() == 1),
            orbits: Orbits::new(keys, purpose),
            order,
            solving,
            live,
            level: 0,
            pool: WorkerPool::default(),
            workers: (0..threads).map(|_| Worker::new(&meter.memory)).collect(),
            bookmarks: BudgetVec::filled(&meter.memory, threads, Bookmark::default())?,
        })
    }

    /// The goals that have been visited.
    fn goals(&self) -> impl Iterator<Item = &Entry<K>> {
        self.workers.iter().flat_map(|worker| &worker.goals)
    }

    /// The number of *candidates* in all the live levels: states, with their duplicates.
    fn waiting(&mut self) -> usize {
        self.live.iter_mut().map(Level::len).sum()
    }

    /// Visits one level, and returns how many states that is.
    fn visit_level(&mut self, meter: &mut Meter) -> Result<u64, Halt> {
        // The farthest level is still empty. Expect it to grow as large as the others are.
        let candidates = self.live[0].len();
        let farthest = self.live.len() - 1;
        let expected = candidates.max(self.waiting() / farthest);
        self.live[farthest].prepare_for(expected, &meter.memory);

        self.expand_level(candidates, meter)?;
        // The level is now empty, and serves again as the farthest.
        self.live.rotate_left(1);
        self.level += 1;

        let mut width = 0;
        for worker in &mut self.workers {
            width += std::mem::take(&mut worker.visited);
            if self.solving {
                self.bookmarks.push(worker.history.end())?;
            }
        }
        Ok(width)
    }

    /// Shares the shards of the next level, which has this many `candidates`, among the workers.
    fn expand_level(&mut self, candidates: usize, meter: &mut Meter) -> Result<(), Halt> {
        let (current, ahead) = self.live.split_first().expect("a level is live");
        let round = Round {
            orbits: &self.orbits,
            order: self.order,
            solving: self.solving,
            level: self.level,
            // What lies deeper than a known goal is on no shortest solution.
            max_depth: nearest_goal(self.goals()).unwrap_or(meter.max_depth),
            ahead,
        };
        let shard_count = current.shard_count();
        let busy = if candidates < PARALLEL_FROM { 1 } else { self.workers.len().min(shard_count) };

        for worker in &mut self.workers[..busy] {
            worker.partitioner.lay_out(ahead)?;
        }
        let visit = |worker: &mut Worker<K>, index| worker.visit(&mut current.shard(index), &round);
        self.pool.run(|| meter.poll(), &mut self.workers, busy, 0..shard_count, visit)?;
        for worker in &mut self.workers[..busy] {
            worker.partitioner.flush(ahead)?;
        }
        Ok(())
    }

    /// The length of a shortest solution, if that is certain now that every state within `depth`
    /// moves has been visited. Levels mix depths, so a later one may hold a nearer goal.
    fn solution_length(&mut self, depth: u64) -> Option<u64> {
        let length = nearest_goal(self.goals())?;
        let is_certain = self.has_one_goal || length <= depth || self.waiting() == 0;
        is_certain.then_some(length)
    }

    /// Goes back through the visited levels, collecting the states that lie on a shortest solution.
    fn shortest_paths(&mut self, length: u64, meter: &mut Meter) -> Result<ShortestPaths<K>, Halt> {
        let mut paths = ShortestPaths::new(self.goals(), length, meter)?;
        for level in (0..self.level as usize).rev() {
            let slices = states_of_level(level, &self.workers, &self.bookmarks);
            let len = slices.iter().map(|slice| slice.len() as u64).sum();
            let tasks = slices.iter().flat_map(|slice| slice.chunks(STATES_PER_TASK)).map(Ok);
            paths.add_parents(&self.orbits, tasks, len, &mut self.pool, meter)?;
        }
        Ok(paths)
    }
}

/// The states that were visited in one level, as slices of the workers' histories.
fn states_of_level<'a, K: Word>(
    level: usize,
    workers: &'a [Worker<K>],
    bookmarks: &[Bookmark],
) -> Vec<&'a [Item<K>]> {
    let row = |level: usize| &bookmarks[level * workers.len()..];
    let starts = row(level);
    let ends = row(level + 1);
    let mut slices = Vec::new();
    for (index, worker) in workers.iter().enumerate() {
        slices.extend(worker.history.between(starts[index], ends[index]));
    }
    slices
}

impl<K: Word> Layers for LevelStore<K> {
    fn next_layer(&mut self, meter: &mut Meter) -> Result<Option<Layer>, Halt> {
        // An item's depth has 32 bits.
        if self.level == u64::from(u32::MAX) {
            return Err(Reason::MaxDepth.into());
        }
        if self.waiting() == 0 {
            let is_cut_short = self.workers.iter().any(|worker| worker.is_cut_short);
            return if is_cut_short { Err(meter.cut_short()) } else { Ok(None) };
        }
        // A state at depth `d` is in level `d * longest_step` at the latest.
        let depth = (self.level / u64::from(self.order.longest_step())).min(meter.max_depth);
        let width = self.visit_level(meter)?;
        Ok(Some(Layer { width, depth, solution_length: self.solution_length(depth) }))
    }

    fn counts(&mut self) -> Vec<u64> {
        let longest = self.workers.iter().map(|worker| worker.counts.len()).max();
        let mut totals = vec![0; longest.unwrap_or(0)];
        for worker in &self.workers {
            for (total, count) in totals.iter_mut().zip(worker.counts.iter()) {
                *total += count;
            }
        }
        // There may be fewer depths than levels.
        while totals.last() == Some(&0) {
            totals.pop();
        }
        totals
    }

    fn solution(&mut self, length: u64, meter: &mut Meter) -> Result<Vec<u32>, Halt> {
        let paths = self.shortest_paths(length, meter)?;
        paths.descend(&self.orbits, length, meter)
    }
}
