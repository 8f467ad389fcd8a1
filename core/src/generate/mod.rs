//! Makes levels: starts whose cheapest solution costs exactly what was asked.
//!
//! Where moves can be taken back, one search from the goals finds all of them. Elsewhere starts are
//! sampled, and each is searched forward. Work is counted and never timed, so a seed decides the
//! answer.
//!
//! Either way a `pool` gets more candidates than are wanted, and `spread` chooses among them.

mod backward;
mod collector;
mod cost_map;
mod draw;
mod pool;
mod request;
mod sampling;
mod solving;
mod spread;

pub(crate) use collector::LevelCollector;
use mice_search::model::{Error, Halt, Meter, Reason, Strategy};
pub use request::LevelRequest;

const UNSUPPORTED: &str = "levels are made only for a built-in puzzle, maze or rule file whose \
    pieces can be shuffled or whose moves can be run backward";

/// Adds levels until there are enough, or no more.
pub(crate) fn fill(collector: &mut LevelCollector<'_>, meter: &mut Meter) -> Result<(), Halt> {
    meter.stats.strategy = Strategy::Bfs;
    meter.poll()?;
    if collector.wanted.most > meter.max_depth {
        return Err(Reason::MaxDepth.into());
    }
    if let Some(arrangements) = collector.arrangements {
        return match arrangements.all_goals(meter)? {
            Some(all) => backward::fill(collector, &all.space, Some(&all.goals), meter),
            None => sampling::fill(collector, arrangements, meter),
        };
    }
    let space = collector.puzzle.prepared(meter)?;
    if collector.puzzle.family().is_none() || !space.capabilities().runs_backward {
        let why = collector.puzzle.family().and_then(|family| family.why_no_levels());
        return Err(Error::unsupported(why.unwrap_or(UNSUPPORTED)).into());
    }
    backward::fill(collector, space, None, meter)
}
