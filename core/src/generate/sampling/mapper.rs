//! Maps several samples at once, each on one core.
//!
//! A map depends only on its own job, so the threads change no answer. That is why a job comes
//! with its space: samples share their compiled tasks, and which one serves depends on their order.

use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::WorkerPool;
use mice_search::space::Space;

use crate::generate::cost_map::{CostMap, Extent, Filled};

/// A sample to map.
pub(super) struct MapJob {
    pub space: Arc<dyn Space>,
    pub extent: Extent,
}

impl MapJob {
    pub fn run(&self, meter: &mut Meter) -> Result<Filled, Halt> {
        CostMap::of_start(&self.space, meter)?.fill_forward(self.extent, meter)
    }
}

/// Gives the outcomes in the order of the jobs, and counts the states of all on the meter.
pub(super) fn run_all(
    jobs: &[MapJob],
    workers: &mut WorkerPool,
    meter: &mut Meter,
) -> Result<Vec<Filled>, Halt> {
    if jobs.len() < 2 {
        // One map alone can use all cores itself.
        return jobs.iter().map(|job| job.run(meter)).collect();
    }
    let mut outcomes: Vec<_> = jobs.iter().map(|_| None).collect();
    let tasks = jobs.iter().zip(&mut outcomes);
    let mut parts = meter.divide();
    let ended = workers.run(
        || meter.poll(),
        &mut parts,
        jobs.len(),
        tasks,
        |part, (job, outcome)| {
            *outcome = Some(job.run(part)?);
            Ok(())
        },
    );
    let counted = meter.add_up(&parts);
    ended?;
    counted?;
    Ok(outcomes.into_iter().flatten().collect())
}
