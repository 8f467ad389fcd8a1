//! What to try after a search has run out of memory.
//!
//! A strategy is named only where it can get further than the one that stopped.

use std::sync::Arc;

use super::context::SearchContext;
use super::layered::Store;
use super::paths::START;
use super::plan::Planner;
use super::stage::Stage;
use super::store_choice::{disk_stage, disk_store};
use crate::model::{Halt, Meter, Options, Strategy};
use crate::space::{Promise, Space};

/// The advice for `solve`, whose search has left its figures in the meter.
pub(super) fn memory_advice(space: &Arc<dyn Space>, meter: &Meter) -> String {
    let mut advice = String::from("Raise --max-memory");
    if idastar_gets_further(space, meter) {
        advice.push_str(", or try --strategy idastar, which gets further in the same memory");
    } else if auto_needs_less(&**space, meter) {
        advice.push_str(", or try --strategy auto, which needs less for this puzzle");
    }
    advice.push('.');

    if meter.options.spill.is_none() && disk_stage(&**space, &meter.options).is_some() {
        advice.push_str(" Or keep the layers on disk with --spill DIR.");
    }
    advice
}

/// The advice for a census.
pub fn census_advice(space: &dyn Space, options: &Options) -> &'static str {
    let can_spill = disk_store(space).is_some();
    let was_asked_to_spill = options.spill.is_some();
    if can_spill && !was_asked_to_spill {
        "Raise --max-memory, or keep the layers on disk with --spill DIR."
    } else if was_asked_to_spill && !can_spill {
        "Raise --max-memory: the states of this puzzle cannot be kept on disk."
    } else {
        "Raise --max-memory, or count only the first layers with --max-depth."
    }
}

/// IDA* goes on where A* had to stop. After a blind search, it helps only if h(start) exceeds the
/// lower bound that the blind search has proved.
fn idastar_gets_further(space: &Arc<dyn Space>, meter: &Meter) -> bool {
    if !space.capabilities().has_heuristic {
        return false;
    }
    let asked = meter.options.strategy;
    let ran = meter.stats.strategy;
    match ran {
        Strategy::Idastar => false,
        // Where `auto` chose A*, it had IDA* to choose too.
        Strategy::Astar => asked == Strategy::Astar,
        _ => {
            let lower_bound = meter.no_solution_within.map_or(0.0, |moves| moves as f64 + 1.0);
            estimate_at_start(space).is_ok_and(|estimate| estimate > lower_bound)
        }
    }
}

fn estimate_at_start(space: &Arc<dyn Space>) -> Result<f64, Halt> {
    let mut meter = Meter::new(&Options::new());
    let context = SearchContext::new(space, &mut meter)?;
    context.states.estimate(START, context.meter)
}

/// Whether `auto` has a way to save memory that the stopped search did not use.
fn auto_needs_less(space: &dyn Space, meter: &Meter) -> bool {
    let asked = meter.options.strategy;
    if asked == Strategy::Auto {
        return false;
    }
    if space.shortcut().is_some() || has_strong_derived_heuristic(space) {
        return true;
    }
    let tried = Planner::new(space, asked, meter).basic_plan();
    let by_auto = Planner::new(space, Strategy::Auto, meter).basic_plan();
    let was_tried = |stage: Stage| tried.iter().any(|other| other.is_same_search(stage));
    by_auto.into_iter().any(|stage| saves_memory(stage) && !was_tried(stage))
}

fn has_strong_derived_heuristic(space: &dyn Space) -> bool {
    let factory = space.task_analysis().and_then(|analysis| analysis.heuristic_factory());
    factory.is_some_and(|factory| factory.facts().promise == Promise::Strong)
}

/// Whether the stage holds less than a plain breadth-first search in a table does.
fn saves_memory(stage: Stage) -> bool {
    stage.prune || stage.strategy == Strategy::Bidirectional || stage.store != Store::Table
}
