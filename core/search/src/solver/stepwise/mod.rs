//! Searches for any solution that go one step at a time: greedy search and beam search.
//!
//! Since they can pause after any step, each has two uses. [`search`] runs one to its end, as the
//! strategy that a user has named. A [`finder`] runs one in turns, beside the search for a proof.

mod finder;

pub(super) use self::finder::StepwiseFinder;
use super::context::SearchContext;
use super::paths::{Path, START};
use crate::model::{Halt, Reason};
use crate::space::Id;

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
    pub fn preferred(context: &SearchContext<'_>) -> Self {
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

    let mut search = S::new(Measure::preferred(context), context)?;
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
