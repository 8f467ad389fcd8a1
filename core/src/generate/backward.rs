//! Levels from a search that starts at the goals.
//!
//! That search gives every state its least cost, so levels can be drawn straight from its map. If
//! the map grows too large before it reaches the costs that are wanted, random walks lead on from
//! its edge, and the end of each is solved.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;
use mice_search::model::{Halt, Meter, State};
use mice_search::space::{Children, Id, Space};

use super::collector::LevelCollector;
use super::cost_map::CostMap;
use super::draw::Draw;
use super::pool::Pool;
use super::solving::solve_into;

/// A search that passes this many states is put aside, and random walks go on from where it got to.
const FIRST_ALLOWANCE: usize = 1 << 21;
/// After so many walks in a row without a new level, the search is taken up again.
const MAX_FRUITLESS_WALKS: usize = 200;
const MAX_STEPS: usize = 1 << 16;
/// The allowance with which tests reach the walks on a small puzzle.
const FORCED_ALLOWANCE: usize = 50;

/// Searches from these goals, or else from those that the puzzle lists.
pub(super) fn fill(
    collector: &mut LevelCollector<'_>,
    space: &Arc<dyn Space>,
    goals: Option<&[State]>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut map = CostMap::of_goals(space, goals, meter)?;
    let allowance = if meter.options.forces("walks") { FORCED_ALLOWANCE } else { FIRST_ALLOWANCE };
    let most = collector.wanted.most as f64;
    let tells_unique = collector.wanted.unique;
    if !map.search_backward(most, allowance, tells_unique, meter)? {
        // Walks begin in the eighth of the states that was numbered last, which is the farthest.
        let searched = map.ids().end;
        let farthest = searched - searched.div_ceil(8)..searched;
        let unfinished = map.cost_reached();
        Draw::new(collector, &mut map, meter)?.all_below(unfinished, meter)?;
        scramble(collector, &mut map, farthest, meter)?;
        if collector.is_full() {
            return Ok(());
        }
        map.search_backward(most, usize::MAX, tells_unique, meter)?;
    }
    Draw::new(collector, &mut map, meter)?.all_below(f64::INFINITY, meter)
}

/// Walks away from the goals and solves from there. Walks grow while they end too near, and shrink
/// while too far.
fn scramble(
    collector: &mut LevelCollector<'_>,
    map: &mut CostMap,
    farthest: Range<Id>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut steps = 1;
    let mut fruitless = 0;
    while fruitless < MAX_FRUITLESS_WALKS
        && let Some(target) = collector.pool.hardest(Pool::lacks)
    {
        let from = collector.random.u32(farthest.clone());
        let end = walk(collector, map, from, steps, meter)?;
        let known = collector.pool.len();
        steps = match solve_into(collector, &map.states.state(end), u64::MAX, meter)? {
            Some(cost) if cost > target => steps - steps.div_ceil(8),
            Some(cost) if cost == target => steps,
            _ => MAX_STEPS.min(steps + steps / 4 + 1),
        };
        fruitless = if collector.pool.len() > known { 0 } else { fruitless + 1 };
    }
    Ok(())
}

/// Takes moves back at random, never to a state that was searched or has been passed.
fn walk(
    collector: &mut LevelCollector<'_>,
    map: &mut CostMap,
    from: Id,
    steps: usize,
    meter: &mut Meter,
) -> Result<Id, Halt> {
    let mut here = from;
    let mut passed = HashSet::default();
    let mut earlier = Children::default();
    for _ in 0..steps {
        passed.insert(here);
        map.predecessors(&[here], &mut earlier, meter)?;
        earlier.ids.retain(|state| map.way(*state).cost.is_infinite() && !passed.contains(state));
        let Some(&before) = collector.random.choice(&earlier.ids) else { break };
        here = before;
    }
    Ok(here)
}
