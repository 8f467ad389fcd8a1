//! Levels from sampled starts, where moves cannot be taken back from a list of goals.
//!
//! The [`climb`] goes from its [`parents`] to their [`neighbours`]. The [`rater`] has the
//! [`mapper`] search each, and hands the levels that it sees to the collector. This file decides
//! when to stop.

mod climb;
mod map_limit;
mod mapper;
mod neighbours;
mod parents;
mod rater;

use mice_search::model::{Halt, Meter, Reason};

use self::climb::Climb;
use self::rater::Rater;
use super::collector::LevelCollector;
use super::pool::Pool;
use crate::puzzles::Arrangements;

/// After this much work without a new level it gives up, unless it was given a timeout.
const WORK_BEFORE_GIVING_UP: u64 = 1 << 25;
/// Spare candidates are sought for an eighth of the work so far, and this much more.
const WORK_FOR_SPARES: u64 = 1 << 16;

/// An attempt to list every arrangement, which can prove that there are no more levels.
struct Listing {
    /// It is made after this much work without a new level.
    after_work: u64,
    max_steps: usize,
}

const LISTINGS: [Listing; 2] = [
    Listing { after_work: 1 << 14, max_steps: 1 << 19 },
    Listing { after_work: 1 << 19, max_steps: 1 << 24 },
];

/// Adds levels until there are enough, or no more.
pub(super) fn fill(
    collector: &mut LevelCollector<'_>,
    arrangements: &dyn Arrangements,
    meter: &mut Meter,
) -> Result<(), Halt> {
    collector.puzzle.prepared(meter)?;
    let mut climb = Climb::new(Rater::new(collector, arrangements, meter), meter)?;

    let mut listings = LISTINGS.into_iter().peekable();
    while !climb.rater.collector.is_full() {
        climb.step(meter)?;
        let fruitless_work = climb.fruitless_work(meter);
        if let Some(listing) = listings.next_if(|listing| fruitless_work > listing.after_work) {
            if let Some(all) = arrangements.all(listing.max_steps, meter)? {
                return climb.rater.exhaust(all, meter);
            }
        } else if fruitless_work > WORK_BEFORE_GIVING_UP && meter.options.timeout.is_none() {
            return Err(Reason::Stuck.into());
        }
    }
    gather_spare_candidates(&mut climb, meter)
}

/// Once there are enough levels, climbs on for a while, so that there are more to choose from.
fn gather_spare_candidates(climb: &mut Climb<'_, '_>, meter: &mut Meter) -> Result<(), Halt> {
    let most_work = climb.work(meter) * 9 / 8 + WORK_FOR_SPARES;
    // Levels that have to be solved one by one are too dear to have a choice of.
    while climb.rater.makes_maps() && climb.work(meter) < most_work {
        let is_any_wanted = climb.rater.collector.pool.hardest(Pool::wants).is_some();
        if !is_any_wanted {
            break;
        }
        climb.step(meter)?;
    }
    Ok(())
}
