//! What every strategy that keeps its states in a table works through.
//!
//! A [`SearchContext`] numbers the states and holds the budget, so that a strategy has only its own
//! logic. One step of a strategy goes:
//!
//! 1. `expand` a batch of states, and read their `children`.
//! 2. Ask for their [`estimates`], if it needs any, and record the [`bounds`] that it has proved.
//! 3. `show` the step to any observer ([`observing`]).
//! 4. Call `checkpoint`, which enforces the budget of states.
//!
//! A strategy counts costs in *scaled* units: the user's costs times `facts.cost_scale`. The meter
//! and the observer get the user's own.

mod bounds;
mod estimates;
mod observing;

use std::sync::Arc;

pub use self::observing::{Observer, SearchStep};
pub(super) use self::observing::{Ranking, Visit};
use super::closest::Closest;
use super::paths::Path;
use super::turns::Turns;
use crate::model::{Halt, Meter};
use crate::runtime::{BudgetVec, OutOfMemory};
use crate::space::{Capabilities, Children, Expand, Id, Space, StateRegistry};

/// A best-first search takes one state at a time until it has expanded this many.
const UNBATCHED_EXPANSIONS: u64 = 1 << 13;
/// After that, batches may waste this share of its work.
const WASTE: f64 = 0.1;
/// To work out that waste, a goal is assumed to lie at least this deep.
const MIN_STEPS_TO_A_GOAL: f64 = 32.0;

/// The states of one search, and all that it reports to.
pub(super) struct SearchContext<'a> {
    pub facts: Capabilities,
    /// Every state that has been generated, each under its number.
    pub states: Box<dyn StateRegistry>,
    pub meter: &'a mut Meter,
    /// What the last expansion gave.
    pub children: Children,
    /// Which children an expansion gives, and what it notes of them. The strategy sets this.
    pub how: Expand,
    /// One move here may be many of the puzzle's, so depth says nothing about the depth limit.
    pub has_macro_moves: bool,
    /// The heuristic is a user's, so it is watched for overestimates.
    pub audits_heuristic: bool,
    /// Keeps the state nearest to a goal, if the options ask for that.
    pub closest: Option<Closest>,
    /// Is shown every step, with f worked out as `ranking` says.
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
    /// Among the states whose f is the optimal cost, the search dives to a goal. Each step of that
    /// dive needs one state, and the rest of its batch is wasted. So batches stay short until a
    /// whole dive would waste little beside the work so far.
    pub fn best_first_batch_len(&self, total: f64) -> usize {
        let expanded = self.meter.stats.expanded;
        if expanded < UNBATCHED_EXPANSIONS {
            return 1;
        }
        let steps = (total / self.facts.cost_scale).max(MIN_STEPS_TO_A_GOAL);
        let affordable = (WASTE * expanded as f64 / steps) as usize;
        affordable.clamp(1, self.batch_len())
    }

    /// Replaces `self.children` by those of the `parents`, and numbers the new ones.
    pub fn expand(&mut self, parents: &[Id]) -> Result<(), Halt> {
        self.expand_queued(parents, &[])
    }

    /// The same for a breadth-first search, where `came_from` has each state's first parent.
    /// Children that are known to be old may then be left out.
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

    /// Stops if more states have been generated than the budget allows, and gives the finders any
    /// turn that is due.
    #[inline]
    pub fn checkpoint(&mut self) -> Result<(), Halt> {
        let states = self.states.len() as u64;
        self.meter.record_states(states)?;
        match &mut self.turns {
            Some(turns) => turns.note_count(states, self.meter),
            None => Ok(()),
        }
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
