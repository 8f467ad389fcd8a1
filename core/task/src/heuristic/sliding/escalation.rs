//! Ever larger pattern databases for sliding tiles, each built once the search has done as much
//! work as building it takes.
//!
//! So databases never take much more time than the search would have anyway. There is a [`Tier`] of
//! databases for each size of pattern. A search gets the largest tier that is paid for, and is told
//! how much more work is *owed* for the next. All starts of a batch pay together. *Work* is counted
//! in steps of the search, and not by the clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mice_search::model::{Halt, Meter, Reason};

use super::additive::AdditiveDatabases;
use super::orders::MAX_TILES;
use super::task::SlidingTask;
use super::tier::Tier;

/// A size of pattern is skipped if it gives at most this many full patterns and then one lone tile.
/// Such a partition wastes much of what databases of that size could give.
const FEW_PATTERNS: usize = 3;

/// The tiers of one task, which all its searches share.
pub struct Escalation {
    pub sliding: Arc<SlidingTask>,
    /// The smallest patterns first.
    tiers: Vec<Tier>,
    /// The work of all searches so far.
    work: AtomicU64,
}

impl Escalation {
    pub fn new(sliding: SlidingTask) -> Self {
        let tile_count = sliding.tiles.len();
        let mut tiers = Vec::new();
        for size in 1..=MAX_TILES.min(tile_count) {
            // Patterns of two tiles are so cheap that they are always worth having.
            let leaves_a_lone_tile =
                size > 2 && tile_count % size == 1 && tile_count / size <= FEW_PATTERNS;
            if !leaves_a_lone_tile && let Some(tier) = Tier::new(&sliding, size) {
                tiers.push(tier);
            }
        }
        Self { sliding: Arc::new(sliding), tiers, work: AtomicU64::new(0) }
    }

    /// Counts some work of a search towards larger databases.
    pub fn note_work(&self, work: u64) {
        self.work.fetch_add(work, Relaxed);
    }

    #[cfg(test)]
    pub fn every_size(&self, meter: &mut Meter) -> Vec<AdditiveDatabases> {
        self.tiers.iter().map(|tier| tier.build(&self.sliding, meter).unwrap()).collect()
    }

    /// The best databases that have been paid for and fit the memory, for a search that has done
    /// `own_work`. Also returns the work that is owed for the next better ones, if there are any.
    pub fn best(
        &self,
        own_work: u64,
        meter: &mut Meter,
    ) -> Result<(Arc<AdditiveDatabases>, Option<u64>), Halt> {
        let all_work = self.work.load(Relaxed);
        // A quarter of the free memory is left for the search.
        let room = meter.memory.free() / 4 * 3;
        let mut owed_for_better = None;
        for tier in self.tiers.iter().rev().filter(|tier| tier.bytes <= room) {
            if let Some(built) = tier.built.get() {
                return Ok((Arc::clone(built), owed_for_better));
            }
            let owed = tier.work_owed(own_work, all_work);
            if owed > 0 {
                owed_for_better = Some(owed);
                continue;
            }
            match tier.build(&self.sliding, meter) {
                Ok(databases) => {
                    let built = tier.built.get_or_init(|| Arc::new(databases));
                    return Ok((Arc::clone(built), owed_for_better));
                }
                // A smaller tier may still fit.
                Err(Halt::Stop(Reason::MaxMemory)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Err(Reason::MaxMemory.into())
    }
}
