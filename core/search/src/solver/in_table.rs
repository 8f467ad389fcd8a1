//! Runs a stage that keeps its states in a table, where any strategy can run.
//!
//! It sets up the [`SearchContext`], calls the strategy, and turns the path of numbered states that
//! comes back into a route of the puzzle's moves.

use std::sync::Arc;

use super::answer::{Answer, Found};
use super::astar::{Wanted, Weight};
use super::beam::Beam;
use super::closest::Closest;
use super::context::{Observer, SearchContext, SearchStep};
use super::deepening::Bounded;
use super::greedy::Greedy;
use super::paths::Path;
use super::runner::Runner;
use super::stage::Stage;
use super::{admissibility, astar, bfs, bidirectional, deepening, dfs, stepwise};
use crate::model::{Halt, Strategy};
use crate::space::{GuidedSpace, Id, Pick, Route, Space};
use crate::store::Bitmap;

impl Runner<'_> {
    /// With a `guide`, the search runs on that space, which has a derived heuristic.
    pub(super) fn run_in_table(
        &mut self,
        stage: Stage,
        guide: Option<&GuidedSpace>,
        observer: Option<&mut Observer<'_>>,
    ) -> Answer {
        let wanted = self.path_wanted(guide.is_some());

        // The closure shortens the observer's lifetime to that of the context.
        let mut observer = observer.map(|observer| move |step: SearchStep<'_>| observer(step));
        let space = guide.map_or(self.space, |guide| &guide.space);
        let mut context = SearchContext::new(space, self.meter)?;
        context.how.prune = stage.prune;
        context.observer = observer.as_mut().map(|observer| observer as _);
        if let Some(turns) = &mut self.turns {
            turns.restart_count();
            context.turns = Some(turns);
        }
        if let Some(guide) = guide {
            context.has_macro_moves = guide.macros.is_some();
            context.audits_heuristic = false;
        }
        if context.meter.options.closest {
            context.closest = Some(Closest::new(&*context.states, context.meter)?);
        }

        let outcome = search(stage.strategy, wanted, &mut context);

        if let Some(explored) = explored_ranks(&context) {
            self.explored = Some(explored);
        }
        if let Some(closest) = &context.closest
            && matches!(outcome, Ok(None) | Err(Halt::Stop(_)))
        {
            let route = context.states.route(&closest.path(), pick_for(stage.strategy))?;
            self.closest = Some((route, closest.distance));
        }

        let Some(path) = outcome? else { return Ok(None) };
        found_along(&path, stage.strategy, self.space, guide, &mut context).map(Some)
    }

    /// `auto` promises the first shortest solution in move order, whatever heuristic it has
    /// derived.
    fn path_wanted(&self, is_guided: bool) -> Wanted {
        let is_auto = self.meter.options.strategy == Strategy::Auto;
        if is_guided && is_auto && !self.space.capabilities().weighted {
            Wanted::FirstPath
        } else {
            Wanted::AnyPath
        }
    }
}

/// Which of several moves between the same two states a strategy has taken.
fn pick_for(strategy: Strategy) -> Pick<'static> {
    if strategy.counts_costs() { Pick::Cheapest } else { Pick::First }
}

/// The solution along the `path` that a `strategy` has found. A user's heuristic is checked on it.
fn found_along(
    path: &Path,
    strategy: Strategy,
    space: &Arc<dyn Space>,
    guide: Option<&GuidedSpace>,
    context: &mut SearchContext<'_>,
) -> Result<Found, Halt> {
    let route = route_along(&path.states, pick_for(strategy), guide, context)?;
    if context.has_macro_moves && route.length > context.meter.max_depth {
        // The next stage searches move by move, and so can keep to the depth limit.
        return Err(Halt::AllowanceSpent);
    }
    let relies_on_heuristic = matches!(strategy, Strategy::Astar | Strategy::Idastar);
    if relies_on_heuristic && context.audits_heuristic {
        let steps = move_costs(space, &route);
        admissibility::audit_solution(&path.states, &steps, context)?;
    }
    let meets_bound = context.meter.proved.by_estimates().is_some_and(|bound| bound >= route.cost);
    Ok(Found { route, optimal: path.optimal || meets_bound })
}

fn search(
    strategy: Strategy,
    wanted: Wanted,
    context: &mut SearchContext<'_>,
) -> Result<Option<Path>, Halt> {
    match strategy {
        Strategy::Bfs => bfs::search(context),
        Strategy::Dfs => dfs::search(context),
        Strategy::Bidirectional => bidirectional::search(context),
        Strategy::Iddfs => deepening::search(context, Bounded::Moves),
        Strategy::Idastar => deepening::search(context, Bounded::EstimatedCost),
        Strategy::Ucs => astar::search(context, Weight::Zero, wanted),
        Strategy::Astar => {
            // `auto` proves with plain A*, and leaves a tolerance to its finders.
            let options = &context.meter.options;
            let tolerance =
                if options.strategy == Strategy::Astar { options.tolerance } else { 0.0 };
            astar::search(context, Weight::Times(1.0 + tolerance), wanted)
        }
        Strategy::Greedy => stepwise::search::<Greedy>(context),
        Strategy::Beam => stepwise::search::<Beam>(context),
        Strategy::Auto | Strategy::March => unreachable!("a stage names a search"),
    }
}

fn move_costs(space: &Arc<dyn Space>, route: &Route) -> Vec<f64> {
    let mut replay = Arc::clone(space).replay(Arc::new(route.clone()));
    std::iter::from_fn(|| replay.step()).map(|made| made.cost()).collect()
}

/// The ranks that the search has reached, if they were asked for, are known, and fit the budget.
fn explored_ranks(context: &SearchContext<'_>) -> Option<Bitmap> {
    // A packed puzzle is stored by its keys, which are not its ranks.
    if !context.meter.options.keep_explored || context.facts.packed {
        return None;
    }
    let mut explored = Bitmap::new(&context.meter.memory, context.facts.rank_count?).ok()?;
    for state in 0..context.states.len() as Id {
        explored.insert(context.states.rank(state));
    }
    Some(explored)
}

/// The route through these states, in the puzzle's own moves.
pub(super) fn route_along(
    path: &[Id],
    pick: Pick<'_>,
    guide: Option<&GuidedSpace>,
    context: &SearchContext<'_>,
) -> Result<Route, Halt> {
    if let Some(guide) = guide
        && let Some(macros) = &guide.macros
    {
        let states: Vec<_> = path.iter().map(|&state| context.states.state(state)).collect();
        return Ok(macros.route(&states)?);
    }
    Ok(context.states.route(path, pick)?)
}
