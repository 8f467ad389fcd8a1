//! Shares short tasks among threads, while the calling thread keeps an eye on the budget.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Rounds can be far shorter than it takes to wake a sleeping thread, so the caller waits awake.
const PATIENCE: Duration = Duration::from_micros(300);

/// The threads of one search. They start at the first wide round, and no pool outlives the search,
/// so a process can fork afterwards.
#[derive(Default)]
pub(crate) struct WorkerPool {
    pool: Option<ThreadPool>,
}

/// Calls the round off when the caller's share ends, by a panic too.
struct Dismiss<'a>(&'a AtomicBool);

impl Drop for Dismiss<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl WorkerPool {
    /// Runs `job` on every task, on one thread for each of the first `busy` workers.
    /// The calling thread calls `poll` between its tasks.
    pub fn run<W: Send, T, E: Send>(
        &mut self,
        mut poll: impl FnMut() -> Result<(), E>,
        workers: &mut [W],
        busy: usize,
        mut tasks: impl Iterator<Item = T> + Send,
        job: impl Fn(&mut W, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (own, helpers) = workers.split_first_mut().expect("a pool has a worker");
        let wide = busy > 1;
        if wide && self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(helpers.len()).build().ok();
        }
        let Some(pool) = self.pool.as_ref().filter(|_| wide) else {
            return tasks.try_for_each(|task| job(own, task).and_then(|()| poll()));
        };

        let (helpers, tasks) = (&mut helpers[..busy - 1], Mutex::new(tasks));
        let (called_off, working, failure) =
            (AtomicBool::new(false), AtomicUsize::new(helpers.len()), Mutex::new(None));
        let next = || if called_off.load(Relaxed) { None } else { tasks.lock().ok()?.next() };
        pool.in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(|_| {
                    if let Err(error) = std::iter::from_fn(next).try_for_each(|task| job(helper, task)) {
                        called_off.store(true, Relaxed);
                        *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                    }
                    working.fetch_sub(1, Relaxed);
                });
            }
            let dismiss = Dismiss(&called_off);
            std::iter::from_fn(next).try_for_each(|task| job(own, task).and_then(|()| poll()))?;
            drop(dismiss);
            let waiting = Instant::now();
            while working.load(Relaxed) > 0 && waiting.elapsed() < PATIENCE {
                std::thread::yield_now();
            }
            Ok::<(), E>(())
        })?;
        failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}
