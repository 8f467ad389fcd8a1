//! Maps several samples at once, each on one core.
//!
//! A map depends only on its own sample, so the threads change no answer.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::WorkerPool;

use crate::generate::cost_map::{CostMap, Extent, Filled};
use crate::puzzles::AnyPuzzle;

/// A sample to map.
pub(super) struct MapJob {
    pub puzzle: AnyPuzzle,
    pub extent: Extent,
}

impl MapJob {
    fn run(&self, meter: &mut Meter) -> Result<Filled, Halt> {
        let space = self.puzzle.prepared(meter)?;
        CostMap::of_start(space, meter)?.fill_forward(self.extent, meter)
    }
}

/// Gives an outcome wherever there is a job, and counts the states of all on the meter.
pub(super) fn run_all(
    jobs: Vec<Option<MapJob>>,
    pool: &mut WorkerPool,
    meter: &mut Meter,
) -> Result<Vec<Option<Filled>>, Halt> {
    let mut outcomes: Vec<_> = jobs.iter().map(|_| None).collect();
    let busy = jobs.len();
    let mut tasks = jobs.into_iter().zip(&mut outcomes);
    let run = |meter: &mut Meter, (job, outcome): (Option<MapJob>, &mut Option<Filled>)| {
        if let Some(job) = job {
            *outcome = Some(job.run(meter)?);
        }
        Ok(())
    };

    if busy < 2 {
        // One map alone can use all cores itself.
        tasks.try_for_each(|task| run(meter, task))?;
    } else {
        let mut parts = meter.divide();
        let ended = pool.run(|| meter.poll(), &mut parts, busy, tasks, run);
        meter.add_up(&parts)?;
        ended?;
    }
    Ok(outcomes)
}
