//! Levels from the solver, where there are too many states to map.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashSet;
use mice_search::model::{Halt, Meter, Options, Puzzle, Reason, State, Strategy};
use mice_search::solver::{self, Verdict};
use mice_search::space::Replay;

use super::collector::LevelCollector;
use super::cost_map::CostMap;
use super::pool::Pool;

/// A cheapest solution.
struct Solved {
    cost: f64,
    replay: Box<dyn Replay>,
}

/// A position on a cheapest solution, and what the rest of that costs.
#[derive(Clone)]
struct Waypoint {
    state: State,
    cost_left: f64,
}

/// Options for one solve, with what is left of the budgets and at most `allowance` states.
fn options_left(meter: &Meter, allowance: u64) -> Options {
    let mut options =
        meter.options.clone().strategy(Strategy::Auto).threads(1).max_memory(meter.memory.free());
    options = options.proof_only();
    let elapsed = Duration::from_secs_f64(meter.stats().seconds);
    options.timeout = options.timeout.map(|timeout| timeout.saturating_sub(elapsed));
    options.max_depth = None;
    if allowance < u64::MAX || meter.max_states < u64::MAX {
        options.max_states = Some(allowance.min(meter.max_states - meter.stats.states));
    }
    options
}

/// `None` if there is no solution, or it takes more than `allowance` states to find.
fn cheapest(
    collector: &LevelCollector<'_>,
    start: &State,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Option<Solved>, Halt> {
    meter.poll()?;
    let Some(puzzle) = collector.puzzle_from(start) else { return Ok(None) };
    let allowance_ends_first = allowance < meter.max_states - meter.stats.states;

    let mut own_meter = Meter::new(&options_left(meter, allowance));
    let space = puzzle.prepared(&mut own_meter)?;
    let verdict = solver::solve(space, &mut own_meter, None)?.verdict;
    meter.stats.expanded += own_meter.stats.expanded;
    let states = meter.stats.states.saturating_add(own_meter.stats.states);
    meter.record_states_ignoring_allowance(states)?;

    match verdict {
        Verdict::Solved { route, optimal: true } => {
            Ok(Some(Solved { cost: route.cost, replay: Arc::clone(space).replay(route.into()) }))
        }
        Verdict::Stopped(stop) if stop.reason == Reason::MaxStates && allowance_ends_first => {
            Ok(None)
        }
        Verdict::Stopped(stop) => Err(stop.reason.into()),
        _ => Ok(None),
    }
}

/// Solves from a position, and gives the least cost.
///
/// The rest of a cheapest solution is a cheapest solution, so a position that is too far gives a
/// level on its way.
pub(super) fn solve_into(
    collector: &mut LevelCollector<'_>,
    start: &State,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Option<f64>, Halt> {
    let Some(Solved { cost, mut replay }) = cheapest(collector, start, allowance, meter)? else {
        return Ok(None);
    };
    let mut cost_left = cost;
    let mut way = Vec::new();
    loop {
        if cost_left <= collector.wanted.most as f64 {
            way.push(Waypoint { state: replay.state(), cost_left });
        }
        let Some(made) = replay.step() else { break };
        cost_left -= made.cost();
        meter.tick(1)?;
    }

    // The hardest position that the pool has a use for, and the hardest that it still needs.
    let pool = &collector.pool;
    let first = |test: fn(&Pool, usize) -> bool| {
        let passes = |bucket| test(pool, bucket);
        way.iter().position(|point| pool.bucket_of(point.cost_left).is_some_and(passes))
    };
    let mut levels = Vec::from_iter([first(Pool::wants), first(Pool::lacks)].into_iter().flatten());
    levels.dedup();
    for level in levels {
        offer(collector, &way[level..], meter)?;
    }
    Ok(Some(cost))
}

/// Takes the first position of a cheapest solution, if it is a start and a new level.
fn offer(
    collector: &mut LevelCollector<'_>,
    way: &[Waypoint],
    meter: &mut Meter,
) -> Result<(), Halt> {
    let level = &way[0];
    let Some(bucket) = collector.pool.bucket_of(level.cost_left) else { return Ok(()) };
    let Some(start) = collector.as_start(level.state.clone()) else { return Ok(()) };
    let Some(puzzle) = collector.puzzle_from(&start) else { return Ok(()) };
    if collector.wanted.unique && !is_unique(collector, level.clone(), meter)? {
        return Ok(());
    }
    // The map is not searched. It only finds where free moves from the start can end.
    let mut map = CostMap::of_start(puzzle.prepared(meter)?, meter)?;
    let stops = map.free_region(0, meter)?.stops;
    if collector.admit(stops.into_iter().map(|stop| map.states.state(stop)), meter)? {
        let half_way = way.partition_point(|point| point.cost_left > level.cost_left / 2.0);
        let later = [half_way.min(way.len() - 1), way.len() - 1];
        collector.add(bucket, start, || later.map(|index| way[index].state.clone()));
    }
    Ok(())
}

/// Whether all cheapest solutions of a level differ only in free moves.
fn is_unique(
    collector: &LevelCollector<'_>,
    mut here: Waypoint,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    while here.cost_left > 0.0 {
        match only_paid_move(collector, &here, meter)? {
            Some(next) => here = next,
            None => return Ok(false),
        }
    }
    Ok(true)
}

/// Where the next paid move of a cheapest solution leads, if it is proved that there is just one.
/// Every paid move that free moves lead up to is solved.
fn only_paid_move(
    collector: &LevelCollector<'_>,
    here: &Waypoint,
    meter: &mut Meter,
) -> Result<Option<Waypoint>, Halt> {
    let Some(puzzle) = collector.puzzle_from(&here.state) else { return Ok(None) };
    let mut reached_for_free = vec![puzzle.start()];
    let mut seen = HashSet::from_iter([here.state.to_string()]);
    let mut only = None;
    while let Some(state) = reached_for_free.pop() {
        for (made, next) in puzzle.successors(&state)? {
            meter.tick(1)?;
            let cost_left = here.cost_left - made.cost();
            if cost_left == here.cost_left {
                if seen.insert(next.to_string()) {
                    reached_for_free.push(next);
                }
                continue;
            }
            // Nothing can be proved of a position that does not read back.
            if collector.puzzle_from(&next).is_none() {
                return Ok(None);
            }
            let solved = cheapest(collector, &next, u64::MAX, meter)?;
            if solved.is_some_and(|solved| solved.cost == cost_left) {
                if only.is_some() {
                    return Ok(None);
                }
                only = Some(Waypoint { state: next, cost_left });
            }
        }
    }
    Ok(only)
}
