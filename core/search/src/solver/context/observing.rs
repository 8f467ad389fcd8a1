//! Shows each step of a search to an observer, such as a trace.
//!
//! A strategy ends each step with [`SearchContext::show`]. Without an observer that costs next to
//! nothing: the frontier is not listed, and no estimate is made.

use super::SearchContext;
use crate::model::Halt;
use crate::solver::stepwise::Measure;
use crate::space::{Id, NONE, StateRegistry};

/// One step of a search: the state that it took, and those that wait, the next one first.
pub struct SearchStep<'a> {
    pub states: &'a dyn StateRegistry,
    pub state: Id,
    /// The state from which it was reached, unless the search began at it.
    pub parent: Option<Id>,
    pub depth: u64,
    /// What the way to it cost, the estimate of the rest, and the figure that the search goes by.
    pub g: f64,
    pub h: f64,
    pub f: f64,
    pub frontier: &'a mut dyn Iterator<Item = Id>,
    /// The entries in the frontier, of which some may be out of date.
    pub waiting: usize,
}

/// Is shown each step of a search, and may halt it.
pub type Observer<'a> = dyn FnMut(SearchStep<'_>) -> Result<(), Halt> + 'a;

/// A state that a search has taken, and the way by which it came.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Visit {
    pub state: Id,
    pub parent: Id,
    pub depth: u32,
    pub cost: f64,
}

impl Visit {
    /// For a search that counts moves.
    pub fn counting_moves(state: Id, parent: Id, depth: u32) -> Self {
        Self { state, parent, depth, cost: depth.into() }
    }
}

/// The figure f that a search goes by, for those who watch.
#[derive(Clone, Copy)]
pub(in crate::solver) enum Ranking {
    /// f = g
    Blind,
    /// f = g + weight × h
    ByTotal { weight: f64 },
    /// f = h
    ByMeasure(Measure),
}

impl SearchContext<'_> {
    /// Ends the step that took this `visit`. Now `waiting` states are in the `frontier`, which
    /// lists them with the next one first.
    #[inline]
    pub fn show<I: Iterator<Item = Id>>(
        &mut self,
        visit: Visit,
        waiting: usize,
        frontier: impl FnOnce() -> I,
    ) -> Result<(), Halt> {
        self.meter.record_frontier(waiting);
        if self.observer.is_none() {
            return Ok(());
        }
        self.show_observer(visit, waiting, &mut frontier())
    }

    #[cold]
    fn show_observer(
        &mut self,
        visit: Visit,
        waiting: usize,
        frontier: &mut dyn Iterator<Item = Id>,
    ) -> Result<(), Halt> {
        let Visit { state, parent, depth, cost } = visit;
        let g = if self.how.costs { self.in_true_units(cost) } else { cost };
        let h = match self.ranking {
            Ranking::Blind => 0.0,
            Ranking::ByMeasure(Measure::Closeness) => self.states.closeness(state),
            Ranking::ByTotal { .. } | Ranking::ByMeasure(Measure::Heuristic) => {
                let estimate = self.estimate(state, cost)?;
                self.in_true_units(estimate)
            }
        };
        let f = match self.ranking {
            Ranking::Blind => g,
            Ranking::ByTotal { weight } => g + weight * h,
            Ranking::ByMeasure(_) => h,
        };

        let Some(observer) = &mut self.observer else { return Ok(()) };
        let states = &*self.states;
        let parent = (parent != NONE).then_some(parent);
        observer(SearchStep {
            states,
            state,
            parent,
            depth: depth.into(),
            g,
            h,
            f,
            frontier,
            waiting,
        })
    }
}
