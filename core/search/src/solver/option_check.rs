//! Refuses options that a puzzle cannot support, before any search begins.

use crate::model::{Error, Heuristic, Options, Result, Strategy, check_tolerance};
use crate::space::{Capabilities, Space};
use crate::text::quoted;

/// An error unless the puzzle can be solved as the options ask.
pub fn supports(space: &dyn Space, options: &Options) -> Result<()> {
    let capabilities = space.capabilities();
    if options.closest && !capabilities.has_closeness {
        return Err(Error::unsupported(
            "closest needs a measure of distance to the goal: give the puzzle a heuristic",
        ));
    }
    require_resolved(options)?;
    supports_tolerance(options, capabilities)?;
    match options.strategy {
        Strategy::Greedy | Strategy::Beam if !has_guidance(space, options) => {
            Err(Error::unsupported(format_args!(
                "strategy {} needs a heuristic, and this puzzle has none",
                options.strategy
            )))
        }
        Strategy::March if options.closest => {
            Err(Error::unsupported("closest needs a search, and strategy march does not search"))
        }
        Strategy::March => space.rule_of_thumb().map(drop),
        Strategy::Bidirectional if !capabilities.runs_backward => Err(Error::unsupported(
            "strategy bidirectional needs a goal that is a whole state, and moves that are \
             reversible or have predecessors",
        )),
        _ => Ok(()),
    }
}

/// The caller has replaced the name of a heuristic by its function, if the puzzle offers it. So a
/// name that is left is an error.
pub(super) fn require_resolved(options: &Options) -> Result<()> {
    let Some(Heuristic::Named(name)) = &options.heuristic else { return Ok(()) };
    Err(Error::input(format_args!("this puzzle offers no heuristic named {}", quoted(name))))
}

/// A strategy that proves nothing of a solution's cost can keep no tolerance but `any`.
fn supports_tolerance(options: &Options, facts: Capabilities) -> Result<()> {
    check_tolerance(options.tolerance)?;
    let proves_a_bound = match options.strategy {
        Strategy::Auto | Strategy::Ucs | Strategy::Astar | Strategy::Idastar => true,
        Strategy::Bfs | Strategy::Bidirectional | Strategy::Iddfs => !facts.weighted,
        Strategy::Dfs | Strategy::Greedy | Strategy::Beam | Strategy::March => false,
    };
    if proves_a_bound || options.tolerance == 0.0 || options.tolerance.is_infinite() {
        return Ok(());
    }
    Err(Error::unsupported(format_args!(
        "strategy {} proves no bound on this puzzle's cost, so it cannot keep a tolerance: use \
         auto or astar",
        options.strategy
    )))
}

/// Whether anything tells which states are nearer to a goal.
fn has_guidance(space: &dyn Space, options: &Options) -> bool {
    options.heuristic.is_some()
        || space.capabilities().has_closeness
        || space.task_analysis().is_some_and(|analysis| analysis.heuristic_factory().is_some())
}
