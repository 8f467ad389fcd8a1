//! Charges a budget with memory that no store knows of, such as what a user's states own on the
//! heap.
//!
//! That memory is estimated as the growth of the whole process, less what the stores have reserved.

use std::time::{Duration, Instant};

use super::machine;
use super::memory::{MemoryBudget, OutOfMemory, Reservation};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(2);

pub(crate) struct MemorySampler {
    /// The size of the process at the first sample.
    baseline: Option<u64>,
    last_sample: Instant,
    charge: Reservation,
}

impl MemorySampler {
    /// For a search that `started` at that time.
    pub fn new(memory: &MemoryBudget, started: Instant) -> Self {
        Self { baseline: None, last_sample: started, charge: Reservation::new(memory) }
    }

    /// Brings the charge up to date, unless that was done a moment ago.
    pub fn sample(&mut self, now: Instant) -> Result<(), OutOfMemory> {
        if now - self.last_sample < SAMPLE_INTERVAL {
            return Ok(());
        }
        self.last_sample = now;
        let resident = machine::resident_bytes();
        let baseline = *self.baseline.get_or_insert(resident);
        let growth = resident.saturating_sub(baseline);
        let in_stores = self.charge.memory().used() - self.charge.bytes();
        self.charge.set(growth.saturating_sub(in_stores))
    }
}
