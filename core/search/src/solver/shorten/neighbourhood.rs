//! The part of a puzzle's graph that lies near a path.
//!
//! It grows breadth first from all the states of the path at once. They are numbered first, and
//! states are expanded in the order of their numbers, so no queue is needed.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{Halt, Meter, State};
use crate::runtime::BudgetVec;
use crate::solver::paths::{START, path_to};
use crate::solver::queue::{PriorityQueue, Tie};
use crate::space::{Children, Expand, Id, NONE, Space, StateRegistry};

/// A neighbourhood with more states than this gains too little for its memory.
const MAX_STATES: usize = 1 << 20;

/// The states near a path, with the moves of those that have been expanded.
pub(super) struct Neighbourhood {
    pub states: Box<dyn StateRegistry>,
    how: Expand,
    children: Children,
    /// For each expanded state, where its edges end in `targets` and `costs`.
    edge_ends: BudgetVec<usize>,
    targets: BudgetVec<Id>,
    /// Empty if every move costs 1.
    costs: BudgetVec<f64>,
}

impl Neighbourhood {
    pub fn new(space: &Arc<dyn Space>, path: &[State], meter: &mut Meter) -> Result<Self, Halt> {
        let mut states = Arc::clone(space).registry(meter)?;
        states.number_start(meter)?;
        for state in path {
            states.number(state, meter)?;
        }
        let facts = space.capabilities();
        Ok(Self {
            states,
            how: Expand { costs: facts.weighted, prune: facts.can_prune, ..Expand::default() },
            children: Children::default(),
            edge_ends: BudgetVec::new(&meter.memory),
            targets: BudgetVec::new(&meter.memory),
            costs: BudgetVec::new(&meter.memory),
        })
    }

    /// How many states have been expanded.
    pub fn expanded(&self) -> usize {
        self.edge_ends.len()
    }

    /// Whether a state is left to expand, and there is room for its children.
    pub fn can_grow(&self) -> bool {
        self.expanded() < self.states.len() && self.states.len() <= MAX_STATES
    }

    fn edges_of(&self, state: usize) -> Range<usize> {
        let first = if state == 0 { 0 } else { self.edge_ends[state - 1] };
        first..self.edge_ends[state]
    }

    pub fn expand_next(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        meter.tick(1)?;
        self.states.expand(&[self.expanded() as Id], self.how, &mut self.children, meter)?;
        self.targets.extend_from_slice(&self.children.ids)?;
        self.costs.extend_from_slice(&self.children.costs)?;
        self.edge_ends.push(self.targets.len())?;
        meter.stats.expanded += 1 + self.children.ids.len() as u64;
        Ok(())
    }

    /// The cheapest way from the start to a goal through expanded states, by Dijkstra's algorithm.
    pub fn cheapest_path(&self, meter: &mut Meter) -> Result<Option<Vec<Id>>, Halt> {
        let mut costs = BudgetVec::filled(&meter.memory, self.expanded(), f64::INFINITY)?;
        let mut parents = BudgetVec::filled(&meter.memory, self.expanded(), NONE)?;
        let mut is_settled = BudgetVec::filled(&meter.memory, self.expanded(), false)?;
        let mut queue = PriorityQueue::new(&meter.memory);
        costs[START as usize] = 0.0;
        queue.push(START, 0.0, 0.0, Tie::Last)?;
        meter.stats.expanded += self.expanded() as u64;

        while let Some((state, _)) = queue.pop() {
            let index = state as usize;
            if is_settled[index] {
                continue;
            }
            is_settled[index] = true;
            meter.tick(1)?;
            if self.states.is_goal(state) {
                return Ok(Some(path_to(state, &parents)));
            }

            for edge in self.edges_of(index) {
                let next = self.targets[edge];
                let cost = costs[index] + self.costs.get(edge).copied().unwrap_or(1.0);
                if costs.get(next as usize).is_some_and(|&known| cost < known) {
                    costs[next as usize] = cost;
                    parents[next as usize] = state;
                    queue.push(next, cost, cost, Tie::Last)?;
                }
            }
        }
        Ok(None)
    }
}
