//! Shares short tasks among threads, while the calling thread polls the budget.
//!
//! A *worker* is one thread's own state, such as its buffers. A *round* is one call of
//! [`WorkerPool::run`], in which the threads take tasks from one queue until it is empty.

mod round;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::round::Round;
use super::threads;

/// Rounds can be far shorter than it takes to wake a sleeping thread, so threads wait awake.
const SPIN_TIME: Duration = Duration::from_micros(300);
/// While a helper has a long task, the calling thread still polls this often.
const WAIT_BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// The threads of one search. They start at the first round that needs them, and have ended once
/// this is dropped.
#[derive(Default)]
pub struct WorkerPool {
    /// `None` before the start, and if no thread could start.
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    has_started: bool,
    /// How many rounds have begun. Idle threads spin until it rises, so it is also raised when the
    /// pool ends.
    rounds: Arc<AtomicUsize>,
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.join();
    }
}

/// Waits without going to sleep, for a short while at most.
fn spin_while(must_wait: impl Fn() -> bool) {
    let since = Instant::now();
    while must_wait() && since.elapsed() < SPIN_TIME {
        std::thread::yield_now();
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
    /// The calling thread calls `poll` between its tasks, and while it waits for the others.
    pub fn run<W: Send, T, E: Send>(
        &mut self,
        mut poll: impl FnMut() -> Result<(), E>,
        workers: &mut [W],
        busy: usize,
        mut tasks: impl Iterator<Item = T> + Send,
        job: impl Fn(&mut W, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (own, helpers) = workers.split_first_mut().expect("a pool has a worker");
        if busy > 1 && !self.has_started {
            self.start(helpers.len());
        }
        let pool = match &self.pool {
            Some(pool) if busy > 1 => pool,
            _ => return tasks.try_for_each(|task| job(own, task).and_then(|()| poll())),
        };

        let helpers = &mut helpers[..self.threads.len().min(busy - 1)];
        let round = Round::new(tasks, helpers.len());
        let number = self.rounds.load(Relaxed) + 1;
        pool.in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(|_| {
                    round.help(|task| job(helper, task));
                    self.stay_awake_after(number);
                });
            }
            self.rounds.store(number, Relaxed);
            round.lead(|task| job(own, task).and_then(|()| poll()))?;
            spin_while(|| round.has_helpers_at_work());
            while round.has_helpers_at_work() {
                poll()?;
                std::thread::park_timeout(WAIT_BETWEEN_POLLS);
            }
            Ok::<(), E>(())
        })?;
        round.into_result()
    }

    /// Keeps a thread of the pool spinning until the round after this one begins, or for a short
    /// while. Left to itself, rayon would put the thread to sleep.
    fn stay_awake_after(&self, round: usize) {
        let rounds = Arc::clone(&self.rounds);
        rayon::spawn(move || spin_while(|| rounds.load(Relaxed) <= round));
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
    fn the_caller_polls_while_a_helper_has_a_long_task() {
        let polls = AtomicUsize::new(0);
        let both_busy = Barrier::new(2);
        let poll = || {
            polls.fetch_add(1, Relaxed);
            Ok(())
        };
        let job = |&mut is_helper: &mut bool, _| {
            both_busy.wait();
            let since = Instant::now();
            while is_helper && polls.load(Relaxed) < 3 {
                if since.elapsed() > Duration::from_secs(20) {
                    return Err("nobody polled");
                }
                std::thread::yield_now();
            }
            Ok(())
        };
        assert_eq!(WorkerPool::default().run(poll, &mut [false, true], 2, 0..2, job), Ok(()));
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
