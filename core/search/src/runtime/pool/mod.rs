//! Shares short tasks among threads, while the calling thread polls the budget.
//!
//! A *worker* is one thread's own state, such as its buffers. A *round* is one call of
//! [`WorkerPool::run`], in which the threads take tasks from one queue until it is empty.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::threads;

/// Rounds can be far shorter than it takes to wake a sleeping thread, so threads wait awake.
const SPIN_TIME: Duration = Duration::from_micros(300);

/// The threads of one search. They start at the first round that needs them, and have ended once
/// this is dropped.
#[derive(Default)]
pub struct WorkerPool {
    /// `None` before the start, and if no thread could start.
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    has_started: bool,
    /// How many rounds have begun. It also counts the end of the pool.
    rounds: Arc<AtomicUsize>,
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.join();
    }
}

/// What the threads of one round share.
struct Round<I, E> {
    tasks: Mutex<I>,
    /// Once this is set, no further task is handed out.
    is_over: AtomicBool,
    helpers_at_work: AtomicUsize,
    /// The error of a helper's task.
    failure: Mutex<Option<E>>,
}

impl<I: Iterator, E> Round<I, E> {
    fn new(tasks: I, helpers: usize) -> Self {
        Self {
            tasks: Mutex::new(tasks),
            is_over: AtomicBool::new(false),
            helpers_at_work: AtomicUsize::new(helpers),
            failure: Mutex::new(None),
        }
    }

    fn next_task(&self) -> Option<I::Item> {
        if self.is_over.load(Relaxed) {
            return None;
        }
        self.tasks.lock().ok()?.next()
    }

    /// A helper's share of the round.
    fn help(&self, mut job: impl FnMut(I::Item) -> Result<(), E>) {
        while let Some(task) = self.next_task() {
            if let Err(error) = job(task) {
                self.is_over.store(true, Relaxed);
                *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                break;
            }
        }
        self.helpers_at_work.fetch_sub(1, Relaxed);
    }

    /// The calling thread's share. However it ends, by an error or a panic too, the round ends.
    fn lead(&self, mut job: impl FnMut(I::Item) -> Result<(), E>) -> Result<(), E> {
        let _ends_the_round = SetOnDrop(&self.is_over);
        while let Some(task) = self.next_task() {
            job(task)?;
        }
        Ok(())
    }

    fn into_result(self) -> Result<(), E> {
        match self.failure.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

/// Waits without going to sleep, for a short while at most.
fn spin_while(must_wait: impl Fn() -> bool) {
    let since = Instant::now();
    while must_wait() && since.elapsed() < SPIN_TIME {
        std::thread::yield_now();
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl WorkerPool {
    /// Rayon gives up if one thread cannot start, so it is asked again for as many as could.
    fn start(&mut self, wanted: usize) {
        let mut count = threads::affordable(wanted);
        while count > 0 {
            let spawn = |worker: rayon::ThreadBuilder| {
                let thread = Builder::new().spawn(|| worker.run())?;
                self.threads.push(thread);
                Ok(())
            };
            self.pool =
                ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build().ok();
            if self.pool.is_some() {
                break;
            }
            count = self.threads.len().min(count - 1);
            self.join();
        }
        self.has_started = true;
    }

    /// Dropping a rayon pool only tells its threads to end.
    fn join(&mut self) {
        self.rounds.fetch_add(1, Relaxed);
        self.pool = None;
        for thread in self.threads.drain(..) {
            // A job's panic has already come out of its scope.
            thread.join().ok();
        }
    }

    /// Runs `job` on every task, on one thread for each of the first `busy` workers.
    /// The calling thread calls `poll` between its tasks.
    pub fn run<W: Send, T, E: Send>(
        &mut self,
        mut poll: impl FnMut() -> Result<(), E>,
        workers: &mut [W],
        busy: usize,
        tasks: impl Iterator<Item = T> + Send,
        job: impl Fn(&mut W, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (own, helpers) = workers.split_first_mut().expect("a pool has a worker");
        if busy > 1 && !self.has_started {
            self.start(helpers.len());
        }
        let mut own_job = |task| {
            job(own, task)?;
            poll()
        };
        let pool = match &self.pool {
            Some(pool) if busy > 1 => pool,
            _ => {
                for task in tasks {
                    own_job(task)?;
                }
                return Ok(());
            }
        };

        let helpers = &mut helpers[..self.threads.len().min(busy - 1)];
        let round = Round::new(tasks, helpers.len());
        let number = self.rounds.load(Relaxed) + 1;
        pool.in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(|_| {
                    round.help(|task| job(helper, task));
                    // Left to itself, rayon would put this thread to sleep before the next round.
                    let rounds = Arc::clone(&self.rounds);
                    rayon::spawn(move || spin_while(|| rounds.load(Relaxed) <= number));
                });
            }
            self.rounds.store(number, Relaxed);
            round.lead(own_job)?;
            spin_while(|| round.helpers_at_work.load(Relaxed) > 0);
            Ok::<(), E>(())
        })?;
        round.into_result()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::sync::Barrier;

    use super::*;

    struct SlowToEnd(#[expect(dead_code)] Arc<()>);

    impl Drop for SlowToEnd {
        fn drop(&mut self) {
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[test]
    fn the_threads_have_ended_once_the_pool_is_dropped() {
        thread_local!(static HELD: RefCell<Option<SlowToEnd>> = const { RefCell::new(None) });
        let alive = Arc::new(());
        let all_busy = Barrier::new(3);
        let mut pool = WorkerPool::default();
        let job = |_: &mut (), _| {
            HELD.set(Some(SlowToEnd(Arc::clone(&alive))));
            all_busy.wait();
            Ok::<(), ()>(())
        };
        pool.run(|| Ok(()), &mut [(); 3], 3, 0..3, job).unwrap();
        HELD.take();
        assert_eq!(Arc::strong_count(&alive), 3);
        drop(pool);
        assert_eq!(Arc::strong_count(&alive), 1);
    }
}
