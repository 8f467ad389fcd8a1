//! What `--explain` says of the estimates.

use std::sync::Arc;

use mice_search::model::{Halt, Meter};

use crate::engine::Instance;
use crate::engine::slides::SlideTask;
use crate::explanation::{Culprit, Explanation, Obstacle};
use crate::heuristic::{Earned, Estimates, Portfolio, Problem, Selector, SharedDatabases};

/// To explain, pattern databases are built that take this much work.
const WORK_TO_EXPLAIN: u64 = 1 << 20;

/// Says which estimates the task allows, and what prevents the others.
pub(crate) fn explain(
    instance: &Instance,
    tokens: Result<&Arc<Estimates>, Obstacle>,
    explanation: &mut Explanation<'_>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    explanation.add("pattern tables", pattern_tables_in_words(instance, meter)?);

    let detail = "each move slides one tile into a gap, so large tables of a few tiles add up";
    let tiles = instance
        .prepared
        .task()
        .require_flat()
        .and(tokens)
        .and_then(|tokens| tokens.require_tiles());
    explanation.add("tables for tiles", tiles.map(|()| detail));

    let detail = "each move parts only a few of the neighbours that the goal wants apart";
    let breakpoints = tokens.and_then(|tokens| tokens.by_breakpoints());
    explanation.add("neighbours that must part", breakpoints.map(|_| detail));

    let detail = "each piece needs as many moves as if it could stop anywhere";
    let slides = SlideTask::new(instance.prepared.task(), &instance.start);
    explanation.add("distances of sliding pieces", slides.map(|_| detail));
    Ok(())
}

/// Builds small databases of its own, so that the search is the same with or without them.
fn pattern_tables_in_words(
    instance: &Instance,
    meter: &mut Meter,
) -> Result<Result<String, Obstacle>, Halt> {
    let Instance { prepared, start, .. } = instance;
    if let Err(obstacle) = Selector::check(prepared.task()) {
        return Ok(Err(obstacle));
    }
    let shared = &SharedDatabases::default();
    let problem = Problem { executor: &prepared.executor, start, shared };
    let mut portfolio = Portfolio::new(Vec::new(), problem, meter)?;
    let Earned { best, owed } = portfolio.best(WORK_TO_EXPLAIN, problem, meter)?;
    if best.description.is_empty() {
        let predicate =
            "is met at once, or needs too large a table, if some symbols or cells are left out";
        return Ok(Err(Culprit::Goal.because(predicate)));
    }
    let cost = best.estimate.estimate(start);
    if cost.is_infinite() {
        return Ok(Ok("a pattern table proves that the start is lost".to_owned()));
    }
    let growth = if owed.is_some() { ", and a hard search builds larger ones" } else { "" };
    Ok(Ok(format!("by {}, a solution costs at least {cost}{growth}", best.description)))
}
