//! Solves a puzzle: without search where that can be done, and otherwise by a plan.
//!
//! 1. `find_answer` tries what needs no general search, such as a known construction, and then
//!    `search_by_plan`. The plan's stages are the *proof*, which finds a cheapest solution or shows
//!    that there is none. Under `auto`, *finders* take [turns](super::turns) with it and look for
//!    any solution. Their best is the *incumbent*.
//! 2. `reconcile_with_incumbent` weighs those two results against each other.
//! 3. `verdict_of` makes the result a [`Verdict`].

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Instant;

use super::admissibility::exceeds;
use super::advice::memory_advice;
use super::answer::{Answer, Found};
use super::construct::{construct, play_through, shortcut};
use super::context::Observer;
use super::option_check::supports;
use super::plan::{Plan, Planner};
use super::runner::Runner;
use super::stage::Stage;
use super::store_choice::add_disk_stage;
use super::trial::Trial;
use super::turns::Turns;
use super::{dial, dijkstra, explain};
use crate::model::{Cost, Halt, LowerBound, Meter, MoveCosts, Reason, Result, Stop, Strategy};
use crate::space::{Capabilities, Promise, Route, Space};
use crate::store::Bitmap;

/// How a search ended.
pub enum Verdict {
    Solved { route: Route, optimal: bool },
    Unsolvable,
    Stopped(Stop),
}

/// A verdict, and what else the options asked for.
pub struct Finding {
    pub verdict: Verdict,
    /// Why the puzzle is unsolvable, if its rules show that without a search.
    pub refutation: Option<String>,
    /// The cheapest solution that was found, if the search stopped.
    pub best: Option<Route>,
    /// The way to the nearest state, and its distance from the goal.
    pub closest: Option<(Route, f64)>,
    /// The ranks that were reached.
    pub explored: Option<Bitmap>,
}

impl From<Verdict> for Finding {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, refutation: None, best: None, closest: None, explored: None }
    }
}

/// Searches as the meter's options ask. An `observer` is shown every step.
pub fn solve(
    space: &Arc<dyn Space>,
    meter: &mut Meter,
    observer: Option<&mut Observer<'_>>,
) -> Result<Finding> {
    supports(&**space, &meter.options)?;
    meter.proved = LowerBound::new(move_costs(space.capabilities()));
    let mut runner = Runner::new(space, meter);
    let refutation = LazyCell::new(|| space.task_analysis()?.refutation());
    let answer = find_answer(&mut runner, observer, || refutation.is_some());
    let mut best = runner.turns.take().and_then(Turns::into_best);
    let answer = reconcile_with_incumbent(answer, &mut best, runner.meter);
    let answer = answer.and_then(|found| dijkstra::confirm(space, found, runner.meter));
    let verdict = verdict_of(answer, space, runner.meter)?;
    let refutation = if matches!(verdict, Verdict::Unsolvable) { refutation.clone() } else { None };
    Ok(Finding { verdict, refutation, best, closest: runner.closest, explored: runner.explored })
}

fn move_costs(facts: Capabilities) -> MoveCosts {
    if !facts.weighted {
        MoveCosts::Unit
    } else if facts.dearest_move.is_some() && !facts.scales_costs {
        MoveCosts::Whole
    } else {
        MoveCosts::Any
    }
}

/// `is_refuted` says whether the puzzle's rules show that no goal can be reached.
fn find_answer(
    runner: &mut Runner<'_>,
    observer: Option<&mut Observer<'_>>,
    is_refuted: impl FnOnce() -> bool,
) -> Answer {
    let space = &**runner.space;
    let meter = &mut *runner.meter;
    meter.poll()?;
    if meter.options.explain {
        meter.stats.inferences = explain::inferences(space, meter)?;
    }

    if meter.options.strategy == Strategy::March {
        return play_through(&space.rule_of_thumb()?, meter);
    }
    let is_free_to_choose = meter.options.heuristic.is_none() && observer.is_none();
    if meter.options.strategy == Strategy::Auto && is_free_to_choose {
        if let Some(construction) = shortcut(space, meter) {
            return construct(&construction, meter);
        }
        if dial::suits(space, meter) {
            return dial::solve(space, meter, &mut runner.explored);
        }
        // The nearest state is found only by a search, and one that keeps all states apart.
        if !meter.options.closest {
            return if is_refuted() { Ok(None) } else { search_orbits(runner) };
        }
    }
    search_by_plan(runner, observer)
}

/// Keeps one state of each orbit, if the puzzle has anything that is interchangeable.
fn search_orbits(runner: &mut Runner<'_>) -> Answer {
    let started = Instant::now();
    let interchangeable = match runner.space.task_analysis() {
        Some(analysis) => analysis.interchangeable(runner.meter)?,
        None => None,
    };
    let Some(interchangeable) = interchangeable else { return search_by_plan(runner, None) };
    runner.meter.stats.derived_seconds += started.elapsed().as_secs_f64();

    runner.meter.merges_orbits = true;
    let answer = search_by_plan(runner, None);
    runner.meter.merges_orbits = false;

    let stats = &mut runner.meter.stats;
    stats.derived = Some(match stats.derived.take() {
        Some(estimates) => format!("{interchangeable}, {estimates}"),
        None => interchangeable,
    });
    answer
}

/// Plans the stages of the search, and runs them.
fn search_by_plan(runner: &mut Runner<'_>, observer: Option<&mut Observer<'_>>) -> Answer {
    let space = &**runner.space;
    let asked = runner.meter.options.strategy;
    let takes_heuristic = asked == Strategy::Auto || asked.is_informed();
    if takes_heuristic && runner.meter.options.heuristic.is_none() {
        runner.heuristics = space.task_analysis().and_then(|analysis| analysis.heuristic_factory());
    }

    let mut planner = Planner::new(space, asked, runner.meter);
    planner.is_observed = observer.is_some();
    let derived = runner.heuristics.as_ref().map(|factory| factory.facts());
    let Plan { mut stages, challenger } = planner.plan(derived);

    // Both of these need a table, so their plans have one stage.
    if observer.is_some() {
        return runner.run_stage(stages[0], observer);
    }
    if runner.meter.options.closest {
        return runner.run_for_closest(stages[0]);
    }
    add_disk_stage(&mut stages, space, &runner.meter.options);
    let is_proof_only = runner.meter.options.is_proof_only;
    if asked != Strategy::Auto || (is_proof_only && challenger.is_none()) {
        return runner.run_plan(stages);
    }

    let is_promising = derived.is_some_and(|derived| derived.promise != Promise::Unknown);
    let mut turns = new_turns(runner, challenger, is_promising);
    if is_proof_only {
        // The finders get no turns, but the challenger is still tried.
        turns.finish();
        runner.turns = Some(turns);
        return runner.run_plan(stages);
    }
    runner.turns = Some(turns);
    run_with_last_turn(runner, stages)
}

/// What runs beside the proof: the finders, and trials of the plan's `challenger`. `is_promising`
/// says whether the derived heuristic is expected to beat a blind search.
fn new_turns(runner: &Runner<'_>, challenger: Option<Stage>, is_promising: bool) -> Turns {
    // The puzzle's own measure of nearness guides the finders better than an unproven heuristic.
    let for_finders = if is_promising { runner.heuristics.clone() } else { None };
    let mut turns = Turns::new(runner.space, for_finders, runner.meter);
    if let (Some(stage), Some(factory)) = (challenger, &runner.heuristics) {
        turns.trial = Some(Trial::new(runner.space, Arc::clone(factory), stage));
    }
    turns
}

/// Runs the proof. If it runs out of states or memory, the finders get one more turn.
fn run_with_last_turn(runner: &mut Runner<'_>, stages: Vec<Stage>) -> Answer {
    let answer = runner.run_plan(stages);
    if let Err(Halt::Stop(reason @ (Reason::MaxStates | Reason::MaxMemory))) = answer
        && let Some(turns) = &mut runner.turns
    {
        turns.take_last_turn(reason, runner.meter)?;
    }
    answer
}

/// Weighs the proof's answer against the `best` of the finders, which is left only after a stop.
fn reconcile_with_incumbent(answer: Answer, best: &mut Option<Route>, meter: &mut Meter) -> Answer {
    let Some(route) = best.take() else { return answer };
    // By the proof, no solution costs less than this.
    let claimed = match &answer {
        Ok(Some(found)) => found.route.cost,
        Ok(None) => f64::INFINITY,
        Err(_) => meter.lower_bound(),
    };
    let is_proof_wrong = exceeds(claimed, route.cost);
    if is_proof_wrong && meter.overestimate.is_none() {
        let cost = Cost::from(route.cost);
        meter.overestimate = Some(format!(
            "the heuristic overestimates, or a fact is false: a solution that costs {cost} had \
             been ruled out"
        ));
    }

    match answer {
        Ok(_) if is_proof_wrong => Ok(Some(Found { route, optimal: false })),
        Err(Halt::CloseEnough) => Ok(Some(Found { optimal: route.cost <= claimed, route })),
        Err(Halt::Stop(_)) => {
            *best = Some(route);
            answer
        }
        _ => answer,
    }
}

fn verdict_of(answer: Answer, space: &Arc<dyn Space>, meter: &mut Meter) -> Result<Verdict> {
    // Whatever a search has proved with a heuristic rests on its never overestimating.
    let is_trusted = meter.overestimate.is_none();
    if !is_trusted {
        meter.proved = LowerBound::default();
        meter.no_solution_within = None;
    }

    match answer {
        Ok(Some(Found { route, optimal })) => {
            Ok(Verdict::Solved { route, optimal: optimal && is_trusted })
        }
        Ok(None) => Ok(Verdict::Unsolvable),
        Err(halt) => {
            let is_out_of_memory = matches!(halt, Halt::Stop(Reason::MaxMemory));
            let advice = if is_out_of_memory { memory_advice(space, meter) } else { String::new() };
            meter.explain_halt(halt, &advice).map(Verdict::Stopped)
        }
    }
}
