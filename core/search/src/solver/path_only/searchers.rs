//! The threads of a path-only search, and the [searchers](super::round) that each of them runs.
//!
//! A large pattern database misses the cache on most look-ups. So each thread has several
//! searchers, and expands one board of each in turn. The entries for one are fetched while it
//! attends to the others.
//!
//! The work goes in *slices* of a few thousand boards, between which the caller checks its budget.

use super::round::{Operators, Round, Searcher, Split, split};
use crate::model::{Halt, Meter};
use crate::runtime::WorkerPool;
use crate::space::Cursor;

const SEARCHERS_PER_THREAD: usize = 4;
/// Smaller subtrees take longer to find than to search.
const BOARDS_PER_SUBTREE: u64 = 256;
const SUBTREES_PER_SEARCHER: usize = 1024;
const MOST_SUBTREES: usize = 1 << 14;

pub(super) struct Searchers {
    /// The first has the original cursor, and the others have forks of it.
    all: Vec<Searcher>,
    pool: WorkerPool,
}

impl Searchers {
    /// One searcher, on the calling thread.
    pub fn new(cursor: Box<dyn Cursor>) -> Self {
        Self { all: vec![Searcher::new(cursor)], pool: WorkerPool::default() }
    }

    pub fn cursor(&self) -> &dyn Cursor {
        &*self.all[0].cursor
    }

    /// Forks the cursor until there are enough searchers for this many threads.
    pub fn fork_for(&mut self, threads: usize) {
        while self.all.len() < SEARCHERS_PER_THREAD * threads {
            let fork = self.cursor().fork();
            self.all.push(Searcher::new(fork));
        }
    }

    /// Readies the transposition table for a round of about so many boards. The forks share that
    /// table, so they are dropped first.
    pub fn prepare_table(&mut self, boards: u64, meter: &mut Meter) -> Result<(), Halt> {
        self.all.truncate(1);
        self.all[0].cursor.prepare_round(boards, meter)
    }

    /// Splits the tree within `bound` into as many subtrees as suit a round of `expected_boards`.
    /// A lone searcher needs no split.
    pub fn split(&mut self, bound: u32, expected_boards: u64) -> Split {
        let forks = self.all.len() - 1;
        let most = MOST_SUBTREES.min(forks * SUBTREES_PER_SEARCHER);
        let wanted = most.min((expected_boards / BOARDS_PER_SUBTREE) as usize);
        split(&mut *self.all[0].cursor, bound, wanted)
    }

    /// Gives each searcher its first subtree.
    pub fn begin(&mut self, round: &Round) {
        for searcher in &mut self.all {
            searcher.claim(round);
        }
    }

    /// Lets each searcher expand up to `slice` boards, and returns how many they did in all.
    pub fn run_slice(&mut self, round: &Round, slice: u64, meter: &mut Meter) -> Result<u64, Halt> {
        let threads = self.all.len().div_ceil(SEARCHERS_PER_THREAD);
        let tasks = self.all.chunks_mut(SEARCHERS_PER_THREAD);
        let job = |_: &mut (), searchers: &mut [Searcher]| {
            round.work(searchers, slice);
            Ok(())
        };
        self.pool.run(|| meter.poll(), &mut vec![(); threads], threads, tasks, job)?;

        let mut expanded = 0;
        for searcher in &mut self.all {
            expanded += searcher.expanded;
            searcher.expanded = 0;
        }
        Ok(expanded)
    }

    /// Whether the round is over.
    pub fn are_idle(&self) -> bool {
        self.all.iter().all(Searcher::is_idle)
    }

    /// Of the solutions that the round has found, the first in move order.
    pub fn take_first_solution(&mut self) -> Option<Operators> {
        let solutions = self.all.iter_mut().filter_map(|searcher| searcher.solution.take());
        solutions.min_by_key(|solution| solution.subtree).map(|solution| solution.operators)
    }

    /// `None` if the bound cut nothing off, so that no further round could find a goal.
    pub fn take_next_bound(&mut self) -> Option<u32> {
        self.all.iter_mut().filter_map(|searcher| searcher.cursor.take_next_bound()).min()
    }
}
