//! Shares the building of a pattern database among threads.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::WorkerPool;

/// A thread is worth starting for this many chunks.
const CHUNKS_PER_THREAD: usize = 4;

/// Runs `job` on each of the `chunks`, with as many threads as they are worth.
pub(super) fn run_in_parallel<T>(
    chunks: impl ExactSizeIterator<Item = T> + Send,
    job: impl Fn(T) + Sync,
    pool: &mut WorkerPool,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let threads = meter.options.thread_count().min(chunks.len().div_ceil(CHUNKS_PER_THREAD));
    let stateless_job = |(): &mut (), chunk| {
        job(chunk);
        Ok(())
    };
    pool.run(|| meter.poll(), &mut vec![(); threads], threads, chunks, stateless_job)
}
