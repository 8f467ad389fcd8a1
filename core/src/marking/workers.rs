//! Work on many answers at once, on all cores.
//!
//! The threads are plain ones, and no `WorkerPool`. The work may start a search with a pool of its
//! own, and a pool's thread that waited for that could take on a second answer within the first.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use mice_search::model::{Meter, Options};
use mice_search::runtime::threads;

/// Fewer answers are marked sooner than a thread starts.
const ITEMS_PER_THREAD: usize = 16;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Does `work` on each item, with options that give it its share of the threads and the memory.
///
/// Only the calling thread reports progress, for that is where Python notices Ctrl-C.
pub(super) fn map_on_all_cores<T: Send, R: Send>(
    items: Vec<T>,
    options: &Options,
    work: impl Fn(T, &Options) -> R + Sync,
) -> Vec<R> {
    let wanted = options.thread_count().min(items.len().div_ceil(ITEMS_PER_THREAD));
    let helpers = threads::affordable(wanted.saturating_sub(1));
    let workers = helpers + 1;
    let own_share = options
        .clone()
        .threads(options.thread_count() / workers)
        .max_memory(options.memory_budget() / workers as u64);
    let mut helpers_share = own_share.clone();
    helpers_share.progress = None;

    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let waiting = Mutex::new(items.into_iter().zip(&mut results));
    // Says whether there was an item left.
    let work_on_next = |options: &Options| {
        let next = waiting.lock().expect("taking an item cannot panic").next();
        let Some((item, result)) = next else { return false };
        *result = Some(work(item, options));
        true
    };
    let caller = thread::current();
    let ended = AtomicUsize::new(0);
    let helper = || {
        let _on_exit = ExitGuard { ended: &ended, caller: &caller };
        while work_on_next(&helpers_share) {}
    };
    threads::with_helpers(std::iter::repeat_n(helper, helpers), |started| {
        // A cancel is for the work itself to notice, so this meter only reports progress.
        let mut watch = Meter::without_timeout(options);
        while work_on_next(&own_share) {
            watch.tick(1).ok();
        }
        while ended.load(Relaxed) < started {
            thread::park_timeout(POLL_INTERVAL);
            watch.poll().ok();
        }
    });
    results.into_iter().flatten().collect()
}

/// Tells the caller that a helper has ended, even by a panic.
struct ExitGuard<'a> {
    ended: &'a AtomicUsize,
    caller: &'a thread::Thread,
}

impl Drop for ExitGuard<'_> {
    fn drop(&mut self) {
        self.ended.fetch_add(1, Relaxed);
        self.caller.unpark();
    }
}
