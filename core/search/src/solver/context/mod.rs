//! What every strategy works through: the numbered states, the meter, and whoever watches.
//!
//! A strategy counts costs in *scaled* units: the user's costs times `facts.cost_scale`. The meter
//! and the observer get the user's own.

use std::sync::Arc;

use super::admissibility;
use super::closest::Closest;
use super::paths::Path;
use super::stepwise::Measure;
use super::turns::Turns;
use crate::model::{Error, Halt, Heuristic, Meter};
use crate::runtime::{BudgetVec, OutOfMemory};
use crate::space::{Capabilities, Children, Expand, Id, NONE, Space, StateRegistry};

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
pub(super) struct Visit {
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
pub(super) enum Ranking {
    /// f = g
    Blind,
    /// f = g + weight × h
    ByTotal { weight: f64 },
    /// f = h
    ByMeasure(Measure),
}

/// Where costs are scaled, the units of one move are rounded by less than this share.
const SCALE_ROUNDING: f64 = 1e-6;

/// A best-first search takes one state at a time for this long.
const TEXTBOOK_EXPANSIONS: u64 = 1 << 13;
/// The share of its work that batches may then waste, and the depth that is assumed at least.
const WASTE: f64 = 0.1;
const MIN_STEPS_TO_A_GOAL: f64 = 32.0;

/// Expands, counts and shows states for a strategy, which then holds only its own logic.
pub(super) struct SearchContext<'a> {
    pub facts: Capabilities,
    pub states: Box<dyn StateRegistry>,
    pub meter: &'a mut Meter,
    /// What the last expansion gave.
    pub children: Children,
    pub how: Expand,
    /// One move here may be many of the puzzle's, so depth says nothing about the depth limit.
    pub has_macro_moves: bool,
    /// The heuristic is a user's, so it is watched for overestimates.
    pub audits_heuristic: bool,
    /// Keeps the state nearest to a goal, if the options ask for that.
    pub closest: Option<Closest>,
    pub observer: Option<&'a mut Observer<'a>>,
    pub ranking: Ranking,
    /// The search for any solution that runs beside this one.
    pub turns: Option<&'a mut Turns>,
}

impl<'a> SearchContext<'a> {
    /// A context that holds the start.
    pub fn new(space: &Arc<dyn Space>, meter: &'a mut Meter) -> Result<Self, Halt> {
        let mut states = Arc::clone(space).registry(meter)?;
        states.number_start(meter)?;
        meter.record_states(1)?;
        Ok(Self::over(states, space, meter))
    }

    /// A context for going on with states that have been numbered.
    pub fn over(
        states: Box<dyn StateRegistry>,
        space: &Arc<dyn Space>,
        meter: &'a mut Meter,
    ) -> Self {
        let mut facts = space.capabilities();
        let is_heuristic_given = meter.options.heuristic.is_some();
        if is_heuristic_given {
            facts.has_heuristic = true;
            meter.poll_often();
        }
        Self {
            facts,
            states,
            meter,
            children: Children::default(),
            how: Expand::default(),
            has_macro_moves: false,
            audits_heuristic: is_heuristic_given || (facts.has_heuristic && !facts.built_in),
            closest: None,
            observer: None,
            ranking: Ranking::Blind,
            turns: None,
        }
    }

    /// How many states to expand at once.
    pub fn batch_len(&self) -> usize {
        if self.observer.is_some() { 1 } else { self.states.batch_len() }
    }

    /// How many states a search by f = g + h may expand at once, where f is `total`.
    ///
    /// In the last layer of f, each step down to a goal may waste a whole batch. So batches stay
    /// short until that is little beside what has been done. A small search is the textbook's.
    pub fn best_first_batch_len(&self, total: f64) -> usize {
        let expanded = self.meter.stats.expanded;
        if expanded < TEXTBOOK_EXPANSIONS {
            return 1;
        }
        let steps = (total / self.facts.cost_scale).max(MIN_STEPS_TO_A_GOAL);
        let affordable = (WASTE * expanded as f64 / steps) as usize;
        affordable.clamp(1, self.batch_len())
    }

    /// Fills `self.children`.
    pub fn expand(&mut self, parents: &[Id]) -> Result<(), Halt> {
        self.expand_queued(parents, &[])
    }

    /// The same for a queue, which knows what each state first `came_from`, and wants only the
    /// children that are new.
    pub fn expand_queued(&mut self, parents: &[Id], came_from: &[Id]) -> Result<(), Halt> {
        self.states.expand_queued(parents, came_from, self.how, &mut self.children, self.meter)?;
        self.meter.stats.expanded += parents.len() as u64;
        if let Some(closest) = &mut self.closest
            && !self.how.backward
        {
            closest.note(parents, &self.children, &*self.states, self.meter)?;
        }
        Ok(())
    }

    /// The heuristic's value, h, for a state that was reached at `cost`.
    #[inline]
    pub fn estimate(&mut self, state: Id, cost: f64) -> Result<f64, Halt> {
        let estimate = self.raw_estimate(state)?;
        if self.audits_heuristic {
            return Ok(admissibility::corrected(estimate, state, cost, self));
        }
        Ok(estimate)
    }

    /// Replaces `estimates` by h for each of the states, which were reached at these costs.
    pub fn estimate_all(
        &mut self,
        states: &[Id],
        costs: impl Iterator<Item = f64>,
        estimates: &mut Vec<f64>,
    ) -> Result<(), Halt> {
        self.raw_estimates(states, estimates)?;
        if self.audits_heuristic {
            for ((&state, cost), estimate) in states.iter().zip(costs).zip(estimates) {
                *estimate = admissibility::corrected(*estimate, state, cost, self);
            }
        }
        Ok(())
    }

    /// Replaces `estimates` by the [raw](Self::raw_estimate) ones of these states.
    pub fn raw_estimates(&mut self, states: &[Id], estimates: &mut Vec<f64>) -> Result<(), Halt> {
        if self.meter.options.heuristic.is_none() {
            return self.states.estimate_all(states, estimates, self.meter);
        }
        // It may be a callback, which must stay on this thread.
        estimates.clear();
        for &state in states {
            estimates.push(self.raw_estimate(state)?);
        }
        Ok(())
    }

    /// What the heuristic says, be that the puzzle's or the one that the options give.
    #[inline]
    pub fn raw_estimate(&mut self, state: Id) -> Result<f64, Halt> {
        let Some(Heuristic::Given(heuristic)) = &self.meter.options.heuristic else {
            return self.states.estimate(state, self.meter);
        };
        let state = self.states.state(state);
        let estimate = heuristic(&state);
        self.meter.tick(1)?;
        if estimate.is_nan() {
            let state = state.brief();
            return Err(Error::input(format_args!("the heuristic is NaN at {state}")).into());
        }
        let rounding = if self.facts.scales_costs { SCALE_ROUNDING } else { 0.0 };
        Ok(estimate.max(0.0) * self.facts.cost_scale * (1.0 - rounding))
    }

    /// No way is worth following whose f exceeds this. A user's heuristic may overestimate, so
    /// nothing is dropped on its word.
    pub fn upper_bound(&self) -> f64 {
        match &self.turns {
            Some(turns) if !self.audits_heuristic => turns.upper_bound() * self.facts.cost_scale,
            _ => f64::INFINITY,
        }
    }

    /// Records that no solution has this many moves or fewer.
    pub fn rule_out(&mut self, moves: u64) -> Result<(), Halt> {
        self.meter.rule_out(moves);
        self.end_if_close()
    }

    /// Records that no solution costs less than `cost`. That also rules out the solutions with too
    /// few moves to cost so much.
    pub fn rule_out_below(&mut self, cost: f64) -> Result<(), Halt> {
        let cost = cost / self.facts.cost_scale;
        let is_known = self.meter.proved.by_estimates().is_some_and(|known| known >= cost);
        if is_known || cost.is_infinite() {
            return Ok(());
        }
        let cost = self.meter.proved.raise(cost);
        if let Some(dearest @ 1..) = self.facts.dearest_move
            && cost >= 1.0
        {
            self.meter.rule_out((cost as u64 - 1) / u64::from(dearest));
        }

        // A search by macro moves can notice the depth limit only here.
        if self.has_macro_moves && self.meter.no_solution_within == Some(self.meter.max_depth) {
            return Err(self.meter.cut_short());
        }
        self.end_if_close()
    }

    fn end_if_close(&self) -> Result<(), Halt> {
        match &self.turns {
            Some(turns) => turns.end_if_close(self.meter),
            None => Ok(()),
        }
    }

    /// Stops if more states have been generated than the budget allows, and gives the finders any
    /// turn that is due.
    #[inline]
    pub fn count_states(&mut self) -> Result<(), Halt> {
        let states = self.states.len() as u64;
        self.meter.record_states(states)?;
        match &mut self.turns {
            Some(turns) => turns.note_count(states, self.meter),
            None => Ok(()),
        }
    }

    /// Ends a step, after which `waiting` states are in the frontier.
    #[inline]
    pub fn show<I: Iterator<Item = Id>>(
        &mut self,
        visit: Visit,
        waiting: usize,
        frontier: impl FnOnce() -> I,
    ) -> Result<(), Halt> {
        self.meter.frontier(waiting);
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

    /// A cost as the user counts it, to the four decimals that scaling leaves true.
    pub fn in_true_units(&self, cost: f64) -> f64 {
        if !self.facts.scales_costs {
            return cost;
        }
        (cost / self.facts.cost_scale * 1e4).round() / 1e4
    }

    /// An array with this value for each state that has been numbered so far.
    pub fn per_state<T: Clone>(&self, value: T) -> Result<BudgetVec<T>, OutOfMemory> {
        BudgetVec::filled(&self.meter.memory, self.states.len(), value)
    }

    /// A solution with the fewest moves. It is optimal unless moves have costs.
    pub fn shortest_path(&self, states: Vec<Id>) -> Path {
        Path { states, optimal: !self.facts.weighted }
    }
}
