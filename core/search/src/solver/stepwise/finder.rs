//! Runs a stepwise search as a [`Finder`]: a turn at a time, beside the search for a proof.
//!
//! Between turns it keeps the search and its table of states. Its work is added to
//! `meter.stats.expanded`, which is how a turn is measured.

use std::sync::Arc;

use super::{Advance, Measure, Stepwise};
use crate::model::{Halt, Meter};
use crate::solver::context::SearchContext;
use crate::solver::in_table::route_along;
use crate::space::{
    Finder, GuidedSpace, HeuristicFactory, Incumbent, Pick, Prospect, Space, StateRegistry,
};

/// A derived heuristic takes about as long as this many states in a table.
const WORK_PER_DERIVED_ESTIMATE: u64 = 3;

/// A search that waits for its next turn, and the states that it has numbered.
struct Paused<S> {
    search: S,
    states: Box<dyn StateRegistry>,
}

/// It sets nothing up before its first turn.
pub(in crate::solver) struct StepwiseFinder<S> {
    space: Arc<dyn Space>,
    factory: Option<Arc<dyn HeuristicFactory>>,
    /// The puzzle with the heuristic that the `factory` has derived, from the first turn on.
    guided: Option<GuidedSpace>,
    paused: Option<Paused<S>>,
}

impl<S: Stepwise> StepwiseFinder<S> {
    pub fn new(space: &Arc<dyn Space>, factory: Option<Arc<dyn HeuristicFactory>>) -> Self {
        Self { space: Arc::clone(space), factory, guided: None, paused: None }
    }

    fn begin(&mut self, meter: &mut Meter) -> Result<Paused<S>, Halt> {
        if let Some(factory) = &self.factory {
            self.guided = Some(factory.guided_space(0, true, meter)?);
        }
        let has_better_than_closeness = self.guided.is_some() || meter.options.heuristic.is_some();
        let mut context = SearchContext::new(self.searched(), meter)?;
        // Without a measure of its own, a user's puzzle has its heuristic as its closeness.
        let is_users_heuristic = context.facts.has_heuristic && !context.facts.built_in;
        let measure = if has_better_than_closeness || is_users_heuristic {
            Measure::Heuristic
        } else {
            Measure::Closeness
        };
        let search = S::new(measure, &mut context)?;
        Ok(Paused { search, states: context.states })
    }

    /// The context for one turn.
    fn context_over<'a>(
        &self,
        states: Box<dyn StateRegistry>,
        meter: &'a mut Meter,
    ) -> SearchContext<'a> {
        let mut context = SearchContext::over(states, self.searched(), meter);
        context.how.costs = context.facts.weighted;
        context.how.prune = context.facts.can_prune;
        context.has_macro_moves = self.guided.as_ref().is_some_and(|guide| guide.macros.is_some());
        context.audits_heuristic = false;
        context
    }

    fn searched(&self) -> &Arc<dyn Space> {
        self.guided.as_ref().map_or(&self.space, |guided| &guided.space)
    }
}

impl<S: Stepwise> Finder for StepwiseFinder<S> {
    fn run(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        if incumbent.route().is_some() && !S::IMPROVES {
            return Ok(Prospect::NothingLeft);
        }
        let end = meter.stats.expanded + work;
        let Paused { mut search, states } = match self.paused.take() {
            Some(paused) => paused,
            None => self.begin(meter)?,
        };
        let guide = self.guided.as_ref();
        let work_per_child = 1 + if guide.is_some() { WORK_PER_DERIVED_ESTIMATE } else { 0 };
        let mut context = self.context_over(states, meter);

        while context.meter.stats.expanded < end {
            // A step that expands nothing must not be charged for the children of the last.
            context.children.ids.clear();
            let advance = search.step(incumbent.cost(), &mut context)?;
            context.meter.stats.expanded += context.children.ids.len() as u64 * work_per_child;
            match advance {
                Advance::Going => {}
                Advance::Exhausted { .. } => return Ok(Prospect::NothingLeft),
                Advance::Arrived(path) => {
                    context.meter.stats.expanded += path.len() as u64;
                    incumbent.offer(route_along(&path, Pick::Cheapest, guide, &context)?);
                    break;
                }
            }
        }
        self.paused = Some(Paused { search, states: context.states });
        Ok(Prospect::MoreToTry)
    }
}
