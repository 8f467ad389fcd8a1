//! Dijkstra's algorithm with exact costs, which goes on until its [`Aim`] is met.
//!
//! It closes states in order of cost, and keeps the parents that the aim needs. Toward a goal it is
//! A*: it follows the heuristic, and opens a state again if a cheaper way to it turns up. If it
//! sees a user's heuristic overestimate, it begins again without.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::parents::{ParentList, Parents};
use crate::model::{Cost, FIRST_ROUNDED, Halt, Meter, Reason, Strategy};
use crate::runtime::{BudgetVec, Reservation};
use crate::solver::admissibility::exceeds;
use crate::solver::context::SearchContext;
use crate::solver::paths::START;
use crate::solver::queue::reserve_one;
use crate::space::{Id, Space};

/// An estimate is an `f64`, which may have been rounded up past the exact cost. This factor takes
/// that back.
const ESTIMATE_MARGIN: f64 = 1.0 - 16.0 * f64::EPSILON;

/// What the search must have closed before it ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    AllStates,
    FirstGoal,
    AllCheapestGoals,
}

/// The cheapest way known to a state.
#[derive(Clone, Copy)]
struct Node {
    cost: Cost,
    depth: u32,
    is_open: bool,
    parents: ParentList,
}

const UNREACHED: Node =
    Node { cost: Cost::INFINITE, depth: 0, is_open: false, parents: ParentList::EMPTY };

/// Ordered by f, and then by which state was found first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    estimated_total: Cost,
    state: Id,
}

pub(super) struct Search<'a> {
    space: &'a dyn Space,
    pub context: SearchContext<'a>,
    aim: Aim,
    uses_heuristic: bool,
    nodes: BudgetVec<Node>,
    parents: Parents,
    /// A state that has been opened again is in it twice, and its dearer entry is stale.
    open: BinaryHeap<Reverse<Waiting>>,
    open_reservation: Reservation,
    /// The states in the order in which they were closed.
    pub closed: BudgetVec<Id>,
    /// The greatest f of a closed state.
    greatest_total: Cost,
    /// The cheapest goals.
    pub goals: BudgetVec<Id>,
    /// The depth limit kept a state from being expanded.
    is_cut_off: bool,
}

impl<'a> Search<'a> {
    pub fn run(space: &'a Arc<dyn Space>, aim: Aim, meter: &'a mut Meter) -> Result<Self, Halt> {
        let mut search = Self::new(space, aim, meter)?;
        search.close_states()?;
        if search.has_seen_overestimate() {
            search.context.meter.overestimate = None;
            search.uses_heuristic = false;
            search.close_states()?;
        }

        // Without costs, what lies within the depth limit is known in spite of it.
        let has_result = aim == Aim::AllStates || !search.goals.is_empty();
        let is_known = has_result && !search.context.facts.weighted;
        if search.is_cut_off && !is_known {
            return Err(Reason::MaxDepth.into());
        }
        Ok(search)
    }

    fn new(space: &'a Arc<dyn Space>, aim: Aim, meter: &'a mut Meter) -> Result<Self, Halt> {
        let memory = meter.memory.clone();
        meter.stats.strategy = Strategy::Astar;
        let mut context = SearchContext::new(space, meter)?;
        let facts = context.facts;
        let seeks_goal = aim != Aim::AllStates;
        context.how.costs = facts.weighted;
        context.how.prune = facts.can_prune && seeks_goal;
        Ok(Self {
            space: &**space,
            context,
            aim,
            uses_heuristic: seeks_goal && !facts.scales_costs,
            nodes: BudgetVec::new(&memory),
            parents: Parents::new(&memory),
            open: BinaryHeap::new(),
            open_reservation: Reservation::new(&memory),
            closed: BudgetVec::new(&memory),
            greatest_total: Cost::ZERO,
            goals: BudgetVec::new(&memory),
            is_cut_off: false,
        })
    }

    /// Leaves only the start open. The states keep their numbers.
    fn reset(&mut self) -> Result<(), Halt> {
        self.nodes.clear();
        self.nodes.grow_to(self.context.states.len(), UNREACHED)?;
        self.parents.clear();
        self.open.clear();
        self.closed.clear();
        self.goals.clear();
        self.is_cut_off = false;
        self.open_state(START, Cost::ZERO, 0)
    }

    /// Searches from the start until the aim is met.
    fn close_states(&mut self) -> Result<(), Halt> {
        self.reset()?;
        let mut goal_cost = Cost::INFINITE;
        let mut edges = Vec::new();
        while let Some(Reverse(Waiting { estimated_total, state })) = self.open.pop()
            && !estimated_total.exceeds(goal_cost)
        {
            self.context.meter.tick(1)?;
            let node = self.nodes[state as usize];
            if !node.is_open {
                continue;
            }
            self.nodes[state as usize].is_open = false;
            self.closed.push(state)?;
            self.greatest_total = self.greatest_total.max(estimated_total);

            if self.aim != Aim::AllStates && self.context.states.is_goal(state) {
                self.goals.push(state)?;
                goal_cost = goal_cost.min(node.cost);
                if self.aim == Aim::FirstGoal {
                    break;
                }
            } else if u64::from(node.depth) < self.context.meter.max_depth {
                self.expand(state, &mut edges)?;
                self.relax(state, node, &edges)?;
            } else {
                self.is_cut_off = true;
            }
        }
        self.goals.retain(|&goal| !self.nodes[goal as usize].cost.exceeds(goal_cost));
        Ok(())
    }

    /// With an admissible heuristic, h is 0 at every goal, and f never passes the cost found.
    fn has_seen_overestimate(&self) -> bool {
        if !self.uses_heuristic || !self.context.audits_heuristic {
            return false;
        }
        let has_passed_cost = self.goals.first().is_some_and(|&goal| {
            exceeds(self.greatest_total.as_f64(), self.cost_of(goal).as_f64())
        });
        has_passed_cost || self.context.meter.overestimate.is_some()
    }

    /// Gives the children of a state, each with the exact cost of the move to it.
    fn expand(&mut self, state: Id, edges: &mut Vec<(Id, Cost)>) -> Result<(), Halt> {
        self.context.expand(&[state])?;
        let SearchContext { states, children, facts, .. } = &self.context;
        self.nodes.grow_to(states.len(), UNREACHED)?;
        edges.clear();

        let may_be_rounded = children.costs.iter().any(|&cost| cost >= FIRST_ROUNDED);
        // The context has costs as `f64`, in the units of the search. Where those are not the true
        // costs, the puzzle is asked again.
        if facts.scales_costs || may_be_rounded {
            let from = states.state(state);
            for (made, next) in self.space.successors(&from)? {
                if let Some(child) = states.find(&next) {
                    edges.push((child, self.space.exact_cost(&from, &made)));
                }
            }
        } else {
            for (index, &child) in children.ids.iter().enumerate() {
                edges.push((child, children.cost(index).into()));
            }
        }
        Ok(())
    }

    /// Offers each child the way through `state`.
    fn relax(&mut self, state: Id, node: Node, edges: &[(Id, Cost)]) -> Result<(), Halt> {
        for &(child, step) in edges {
            let cost = node.cost + step;
            let Node { cost: known, parents, .. } = self.nodes[child as usize];
            if cost < known {
                self.open_state(child, cost, node.depth + 1)?;
                // Ways that are dearer only by rounding are still among the cheapest.
                if self.aim == Aim::AllCheapestGoals && !known.exceeds(cost) {
                    self.nodes[child as usize].parents = parents;
                }
            }
            let is_wanted_parent = match self.aim {
                Aim::AllStates => false,
                Aim::FirstGoal => cost < known,
                Aim::AllCheapestGoals => !cost.exceeds(known),
            };
            if is_wanted_parent {
                self.parents.add(&mut self.nodes[child as usize].parents, state)?;
            }
        }
        self.context.meter.record_frontier(self.open.len());
        self.context.checkpoint()
    }

    /// Records a cheaper way to a state, which drops its parents so far.
    fn open_state(&mut self, state: Id, cost: Cost, depth: u32) -> Result<(), Halt> {
        self.nodes[state as usize] =
            Node { cost, depth, is_open: true, parents: ParentList::EMPTY };
        let estimate =
            if self.uses_heuristic { self.context.estimate(state, cost.as_f64())? } else { 0.0 };
        if estimate.is_finite() {
            let estimated_total = cost + Cost::from(estimate * ESTIMATE_MARGIN);
            reserve_one(&mut self.open, &mut self.open_reservation)?;
            self.open.push(Reverse(Waiting { estimated_total, state }));
        }
        Ok(())
    }

    /// The least cost that is known for a state.
    pub fn cost_of(&self, state: Id) -> Cost {
        self.nodes[state as usize].cost
    }

    /// The parents that the aim needs: none, one, or all on cheapest ways.
    pub fn parents_of(&self, state: Id) -> impl Iterator<Item = Id> {
        self.parents.iter(self.nodes[state as usize].parents)
    }
}
