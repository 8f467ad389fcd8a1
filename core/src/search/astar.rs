//! Cheapest estimate first. A state is opened again whenever a cheaper way to it turns up, so the
//! heuristic need not be consistent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::context::SearchContext;
use super::labels::Labels;
use super::paths::{Path, START, path_to};
use crate::model::Halt;
use crate::runtime::{BudgetVec, OutOfMemory, Reservation};
use crate::space::{Id, NONE};

/// Ordered by estimate, then the furthest along, then the first found. Floats that are not negative
/// order as their bits do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    estimate: Reverse<u64>,
    cost: u64,
    node: Reverse<u32>,
    depth: u32,
}

struct Open {
    heap: BinaryHeap<Waiting>,
    charge: Reservation,
    /// Each node is one way to a state.
    states: BudgetVec<Id>,
    parents: BudgetVec<u32>,
}

impl Open {
    fn push(&mut self, state: Id, parent: u32, cost: f64, depth: u32, remaining: f64) -> Result<(), OutOfMemory> {
        if self.heap.len() == self.heap.capacity() {
            let more = self.heap.len() / 2 + 16;
            self.charge.set(((self.heap.len() + more) * size_of::<Waiting>()) as u64)?;
            self.heap.try_reserve_exact(more).map_err(|_| OutOfMemory)?;
        }
        let node = u32::try_from(self.states.len()).ok().filter(|&node| node != NONE).ok_or(OutOfMemory)?;
        self.heap.push(Waiting {
            estimate: Reverse((cost + remaining).to_bits()),
            cost: cost.to_bits(),
            node: Reverse(node),
            depth,
        });
        self.states.push(state)?;
        self.parents.push(parent)
    }

    fn state(&self, waiting: &Waiting) -> Id {
        self.states[waiting.node.0 as usize]
    }

    fn is_live(&self, waiting: &Waiting, labels: &Labels) -> bool {
        !labels.is_beaten(self.state(waiting), f64::from_bits(waiting.cost), waiting.depth)
    }

    fn in_order(&self, labels: &Labels) -> impl Iterator<Item = Id> {
        let mut heap = self.heap.clone();
        std::iter::from_fn(move || heap.pop())
            .filter(|waiting| self.is_live(waiting, labels))
            .map(|waiting| self.state(&waiting))
    }
}

/// Sets `cheaper_beyond` if the depth limit may have hidden a cheaper solution.
pub(super) fn search(context: &mut SearchContext<'_>, weighted: bool, cheaper_beyond: &mut bool) -> Result<Path, Halt> {
    let memory = &context.meter.memory;
    let mut open = Open {
        heap: BinaryHeap::new(),
        charge: Reservation::new(memory),
        states: BudgetVec::new(memory),
        parents: BudgetVec::new(memory),
    };
    let mut labels = Labels::new(context.meter, weighted);
    let mut least_cut_off = f64::INFINITY;
    context.how.costs = weighted;
    labels.admit(START, 0.0, 0)?;
    open.push(START, NONE, 0.0, 0, context.states.estimate(START, context.meter)?)?;
    while let Some(waiting) = open.heap.pop() {
        if !open.is_live(&waiting, &labels) {
            context.meter.tick(1)?;
            continue;
        }
        let (state, node, cost, depth) =
            (open.state(&waiting), waiting.node.0, f64::from_bits(waiting.cost), waiting.depth);
        if context.states.is_goal(state) {
            context.show(state, depth.into(), open.heap.len(), || open.in_order(&labels))?;
            *cheaper_beyond = least_cut_off < cost;
            return Ok(Some(path_to(node, &open.parents).into_iter().map(|node| open.states[node as usize]).collect()));
        }
        let estimate = f64::from_bits(waiting.estimate.0);
        if !weighted && estimate.is_finite() {
            let proved = (estimate as u64).checked_sub(1).map(|moves| moves.min(context.meter.max_depth));
            context.meter.no_solution_within = context.meter.no_solution_within.max(proved);
        }
        context.expand(&[state])?;
        for (index, &child) in context.children.ids.iter().enumerate() {
            let cost = cost + context.children.costs.get(index).unwrap_or(&1.0);
            if u64::from(depth) < context.meter.max_depth {
                if labels.admit(child, cost, depth + 1)? {
                    open.push(child, node, cost, depth + 1, context.states.estimate(child, context.meter)?)?;
                }
            } else if labels.is_open(child, cost, depth + 1) {
                least_cut_off = least_cut_off.min(cost + context.states.estimate(child, context.meter)?);
            }
        }
        context.show(state, depth.into(), open.heap.len(), || open.in_order(&labels))?;
        context.count_states()?;
    }
    context.exhausted(labels.entered)
}
