//! Makes levels: starts whose cheapest solution costs exactly what was asked.
//!
//! Where moves can be taken back, one search from the goals finds all of them. Elsewhere starts are sampled, and each
//! is searched forward. It all runs on one thread, so a seed decides the answer.

mod backward;
mod cost_map;
mod harvest;
mod sampling;
mod solving;
mod ways;

pub(crate) use cost_map::CostMap;
pub(crate) use harvest::{Harvest, Wanted};

use crate::model::{Error, Halt, Meter, Reason, Strategy};

/// Adds levels until there are enough, or no more.
pub(crate) fn fill(harvest: &mut Harvest<'_>, meter: &mut Meter) -> Result<(), Halt> {
    meter.stats.strategy = Strategy::Bfs;
    meter.poll()?;
    if harvest.wanted.cost > meter.max_depth {
        return Err(Reason::MaxDepth.into());
    } else if let Some(arrangements) = harvest.arrangements {
        return match arrangements.all_goals(meter)? {
            Some(all) => backward::fill(harvest, &all.space, Some(&all.goals), meter),
            None => sampling::fill(harvest, arrangements, meter),
        };
    }
    let space = harvest.puzzle.prepared(meter)?;
    if harvest.puzzle.family().is_none() || !space.capabilities().runs_backward {
        return Err(Error::unsupported("levels are made only for a built-in puzzle, a maze or a rule file").into());
    }
    backward::fill(harvest, space, None, meter)
}
