//! The threads of one table of states, and when they are worth waking.
//!
//! A [`Crew`] is those threads. A [`Chore`] is one thing to do for each state of a batch, such as
//! its goal test. The crew times each chore, and from that works out the [`Shares`] of the next:
//! how many threads it is worth, and how many states make one *task*. A caller goes:
//!
//! 1. `begin`, which gives the shares.
//! 2. `run` the tasks if the chore is shared, and otherwise do it all on its own thread.
//! 3. `end`, which records the time.
//!
//! So the clock decides how a batch is cut. But the results come back in the order of the batch, so
//! neither the clock nor the threads change an answer.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use crate::model::{Halt, Meter};
use crate::runtime::WorkerPool;

/// A task takes about this long, and a thread is woken only for a whole one.
const TASK_TIME: Duration = Duration::from_micros(25);
/// However fast the states have been, later ones may be slow.
const MAX_TASK_LEN: usize = 1024;
/// A search that is over sooner than this would spend its gain on starting the threads.
const WORTH_STARTING: Duration = Duration::from_millis(2);
/// For fewer states than this, the clock is not even read.
const MIN_SHARED_LEN: usize = 8;

/// What is done for each state of a batch.
#[derive(Clone, Copy)]
pub(super) enum Chore {
    Moves,
    GoalTests,
    Estimates,
}

const KINDS_OF_CHORE: usize = 3;

/// How one chore is shared.
pub(super) struct Shares {
    chore: Chore,
    /// The states in all.
    len: usize,
    threads: usize,
    /// The states of one task.
    pub task_len: usize,
    /// `None` if the chore is not timed.
    started: Option<Instant>,
}

impl Shares {
    pub fn is_shared(&self) -> bool {
        self.threads > 1
    }
}

pub(super) struct Crew {
    pool: WorkerPool,
    size: usize,
    /// By chore, the seconds that one state took in the last batch.
    seconds_per_state: [f64; KINDS_OF_CHORE],
    /// The time that all chores have taken, over all threads.
    worked: Duration,
}

impl Crew {
    /// At most `size` threads, with the caller's. None starts before it is needed.
    pub fn new(size: usize) -> Self {
        Self {
            pool: WorkerPool::default(),
            size,
            seconds_per_state: [0.0; KINDS_OF_CHORE],
            worked: Duration::ZERO,
        }
    }

    pub fn alone() -> Self {
        Self::new(1)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Begins a chore for `len` states. Whether it is shared or not, [`Self::end`] must follow.
    #[inline]
    pub fn begin(&self, chore: Chore, len: usize) -> Shares {
        let mut shares = Shares { chore, len, threads: 1, task_len: len, started: None };
        if self.size < 2 || len < MIN_SHARED_LEN {
            return shares;
        }
        shares.started = Some(Instant::now());
        if self.worked >= WORTH_STARTING {
            let task_len =
                (TASK_TIME.as_secs_f64() / self.seconds_per_state[chore as usize]) as usize;
            shares.threads = self.size.min(len / task_len.max(1));
            shares.task_len = task_len.clamp(1, MAX_TASK_LEN);
        }
        shares
    }

    #[inline]
    pub fn end(&mut self, shares: Shares) {
        if let Some(started) = shares.started {
            let work = started.elapsed() * shares.threads.max(1) as u32;
            self.seconds_per_state[shares.chore as usize] = work.as_secs_f64() / shares.len as f64;
            self.worked += work;
        }
    }

    /// Runs the tasks of a chore. Each thread has a meter with the clock and the memory of `meter`.
    pub fn run<T>(
        &mut self,
        shares: &Shares,
        tasks: impl Iterator<Item = T> + Send,
        meter: &mut Meter,
        job: &(dyn Fn(&mut Meter, T) -> Result<(), Halt> + Sync),
    ) -> Result<(), Halt> {
        let mut meters: Vec<_> = (0..self.size).map(|_| meter.for_helper()).collect();
        self.pool.run(|| meter.poll(), &mut meters, shares.threads, tasks, job)
    }

    /// Runs `count` brief tasks that must not be left half done.
    pub fn run_to_the_end<T>(
        &mut self,
        count: usize,
        tasks: impl Iterator<Item = T> + Send,
        job: impl Fn(T) + Sync,
    ) {
        let job = |_: &mut (), task| {
            job(task);
            Ok::<(), Infallible>(())
        };
        let workers = &mut vec![(); self.size.max(1)];
        let Ok(()) = self.pool.run(|| Ok(()), workers, self.size.min(count), tasks, job);
    }
}
