//! Searches for any solution that go one step at a time, so that each can be both a strategy
//! and a finder.

use std::sync::Arc;

use super::context::SearchContext;
use super::in_table::route_along;
use super::paths::{Path, START};
use crate::model::{Halt, Meter, Reason};
use crate::space::{
    Finder, GuidedSpace, HeuristicFactory, Id, Incumbent, Pick, Prospect, Space, StateRegistry,
};

/// A derived heuristic takes about as long as this many states in a table.
const WORK_PER_DERIVED_ESTIMATE: u64 = 3;

/// How a search judges which states are promising.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// The heuristic, which is in units of cost, and infinite where no goal can be reached.
    Heuristic,
    /// The puzzle's own measure of nearness to the goal, which promises nothing.
    Closeness,
}

impl Measure {
    /// The heuristic, if there is one.
    pub fn textbook(context: &SearchContext<'_>) -> Self {
        if context.facts.has_heuristic { Self::Heuristic } else { Self::Closeness }
    }

    /// Replaces `distances` by how far from a goal each of the states looks. That is infinite only
    /// if no goal can be reached.
    pub fn of_all(
        self,
        states: &[Id],
        distances: &mut Vec<f64>,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
        if self == Self::Heuristic {
            return context.raw_estimates(states, distances);
        }
        context.states.closeness_all(states, distances, context.meter)?;
        for distance in distances {
            *distance = if distance.is_nan() { 0.0 } else { distance.clamp(0.0, f64::MAX) };
        }
        Ok(())
    }
}

/// What came of one step.
pub(super) enum Advance {
    Going,
    /// The states from the start to a goal.
    Arrived(Vec<Id>),
    /// Nothing is left to try. Unless the depth limit or the upper bound has cut a way off, every
    /// state has been seen.
    Exhausted {
        was_cut_off: bool,
    },
}

pub(super) trait Stepwise: Sized + Send {
    /// Whether it goes on to cheaper solutions once there is one.
    const IMPROVES: bool;

    /// A search in which only the start waits.
    fn new(measure: Measure, context: &mut SearchContext<'_>) -> Result<Self, Halt>;

    /// Expands at most one batch of states. Only solutions that cost less than `upper_bound` are
    /// wanted.
    fn step(&mut self, upper_bound: f64, context: &mut SearchContext<'_>) -> Result<Advance, Halt>;
}

/// Runs a search as a strategy: to its first solution, or `None` if there is no solution.
pub(super) fn search<S: Stepwise>(context: &mut SearchContext<'_>) -> Result<Option<Path>, Halt> {
    context.how.costs = context.facts.weighted;
    // These searches work with any heuristic, so a user's is not taken to be admissible.
    if context.facts.has_heuristic && !context.audits_heuristic {
        let estimate = context.estimate(START, 0.0)?;
        context.rule_out_below(estimate)?;
    }
    context.audits_heuristic = false;

    let mut search = S::new(Measure::textbook(context), context)?;
    loop {
        match search.step(f64::INFINITY, context)? {
            Advance::Going => {}
            Advance::Arrived(states) => {
                return Ok(Some(Path { optimal: states.len() == 1, states }));
            }
            Advance::Exhausted { was_cut_off: false } => return Ok(None),
            Advance::Exhausted { was_cut_off: true } => return Err(Reason::MaxDepth.into()),
        }
    }
}

/// A search that waits for its next turn, and the states that it has numbered.
struct Paused<S> {
    search: S,
    states: Box<dyn StateRegistry>,
}

/// Runs a search as a finder. It sets nothing up before its first turn.
pub(super) struct StepwiseFinder<S> {
    space: Arc<dyn Space>,
    factory: Option<Arc<dyn HeuristicFactory>>,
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
        let mut context = SearchContext::over(states, self.searched(), meter);
        context.how.costs = context.facts.weighted;
        context.how.prune = context.facts.can_prune;
        context.has_macro_moves = guide.is_some_and(|guide| guide.macros.is_some());
        context.audits_heuristic = false;

        while context.meter.stats.expanded < end {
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
