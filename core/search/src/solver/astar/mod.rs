//! A* (Hart, Nilsson and Raphael, 1968): the node with the least f = g + h is expanded first.
//!
//! A state is opened again whenever a cheaper way to it turns up, so the heuristic must be
//! admissible but need not be consistent.
//!
//! Uniform-cost search is A* without h. Weighted A* (Pohl, 1970) goes by f = g + w × h. Some node
//! of a cheapest solution always waits with an f of at most w times the least cost, so each f that
//! is taken, divided by w, is a lower bound.
//!
//! The order among nodes of equal f is free. So a large search takes a batch of them, whose moves
//! and estimates are made on all cores. A batch's length depends on neither clock nor threads.

use super::admissibility::exceeds;
use super::context::{Ranking, SearchContext, Visit};
use super::first_path;
use super::nodes::{Node, NodeId, Nodes};
use super::paths::{Path, START};
use super::queue::{PriorityQueue, Tie};
use crate::model::Halt;
use crate::runtime::BudgetVec;
use crate::space::{Id, NONE};

/// Which of the cheapest paths is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Any,
    /// The first in move order. No move may be free.
    First,
}

/// How much of the heuristic goes into f.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    /// None: uniform-cost search.
    Zero,
    /// This many times h, from 1 up.
    Times(f64),
}

/// A node that has been taken from the queue.
#[derive(Clone, Copy)]
struct Taken {
    id: NodeId,
    node: Node,
}

/// A node that waits for its estimate before it can be queued.
#[derive(Clone, Copy)]
struct Admitted {
    id: NodeId,
    cost: f64,
    tie: Tie,
}

struct AStar {
    weight: Weight,
    nodes: Nodes,
    /// Nodes by f. One that has been opened again is in it twice, and its dearer entry is stale.
    open: PriorityQueue,
    max_depth: u64,
    /// The states to which the depth limit cut off a way, and the least f among those ways.
    cut_off: BudgetVec<Id>,
    least_cut_off: f64,
    /// The nodes that are expanded together.
    batch: Vec<Taken>,
    admitted: Vec<Admitted>,
    /// The states of the batch, and later those of the admitted nodes, with their estimates.
    states: Vec<Id>,
    estimates: Vec<f64>,
}

/// Finds a cheapest solution within the depth limit, or `None` if there is no solution at all.
/// With a weight above 1, the solution may cost that many times the least.
pub(super) fn search(
    context: &mut SearchContext<'_>,
    weight: Weight,
    ties: Ties,
) -> Result<Option<Path>, Halt> {
    context.how.costs = context.facts.weighted;
    let mut inflation = 1.0;
    if let Weight::Times(weight) = weight {
        context.ranking = Ranking::ByTotal { weight };
        inflation = weight;
    }
    let mut search = AStar::new(weight, ties, context)?;
    while let Some((first, estimated_total)) = search.open.pop() {
        if !search.nodes.is_open(first) {
            context.meter.tick(1)?;
            continue;
        }
        let lower_bound = (estimated_total / inflation).min(search.least_cut_off);
        // With a weight the next f is usually a lower one, so a batch would be wasted.
        let batch_len =
            if inflation > 1.0 { 1 } else { context.best_first_batch_len(estimated_total) };

        if let Some(goal) = search.take_batch(first, estimated_total, batch_len, context)? {
            search.show(goal, context)?;
            let optimal = lower_bound >= goal.node.cost;
            if !optimal {
                context.rule_out_below(lower_bound)?;
            }
            let states = match ties {
                Ties::Any => search.nodes.path(goal.id),
                Ties::First => search.first_path(goal.node.cost, context)?,
            };
            return Ok(Some(Path { states, optimal }));
        }

        context.rule_out_below(lower_bound)?;
        context.expand(&search.states)?;
        search.admit_children(context)?;
        search.queue_admitted(context)?;
        search.show(search.batch[0], context)?;
        context.checkpoint()?;
    }

    // The depth limit hid nothing if each state that it cut off was reached by another way.
    let has_seen_all = search.cut_off.iter().all(|&state| search.nodes.is_reached(state));
    if has_seen_all { Ok(None) } else { Err(context.meter.cut_short()) }
}

impl AStar {
    /// A search in which only the start is open.
    fn new(weight: Weight, ties: Ties, context: &mut SearchContext<'_>) -> Result<Self, Halt> {
        let meter = &*context.meter;
        let max_depth = if context.has_macro_moves { u64::MAX } else { meter.max_depth };
        // Under a depth limit, a dearer way with fewer moves may be the only one that fits.
        let nodes = if context.facts.weighted && max_depth < u64::MAX {
            Nodes::several_per_state(context)
        } else if ties == Ties::First && context.observer.is_none() {
            Nodes::one_per_state(context).without_parents()
        } else {
            Nodes::one_per_state(context)
        };
        let mut search = Self {
            weight,
            nodes,
            open: PriorityQueue::new(&meter.memory),
            max_depth,
            cut_off: BudgetVec::new(&meter.memory),
            least_cut_off: f64::INFINITY,
            batch: Vec::new(),
            admitted: Vec::new(),
            states: Vec::new(),
            estimates: Vec::new(),
        };
        search.nodes.admit(START, Node { cost: 0.0, parent: NONE, depth: 0 })?;
        let estimate = search.estimate(START, 0.0, context)?;
        if weight != Weight::Times(1.0) {
            // Otherwise the first f that is taken says as much.
            context.rule_out_below(estimate)?;
        }
        search.open.push(START, search.weighted(estimate), 0.0, Tie::First)?;
        Ok(search)
    }

    #[inline]
    fn estimate(&self, state: Id, cost: f64, context: &mut SearchContext<'_>) -> Result<f64, Halt> {
        match self.weight {
            Weight::Zero => Ok(0.0),
            Weight::Times(_) => context.estimate(state, cost),
        }
    }

    #[inline]
    fn weighted(&self, estimate: f64) -> f64 {
        match self.weight {
            Weight::Zero => 0.0,
            Weight::Times(weight) => weight * estimate,
        }
    }

    /// Closes the `first` node and more of the same f, and makes them the batch. It ends early at a
    /// goal, and gives that.
    #[inline]
    fn take_batch(
        &mut self,
        first: NodeId,
        estimated_total: f64,
        batch_len: usize,
        context: &mut SearchContext<'_>,
    ) -> Result<Option<Taken>, Halt> {
        self.batch.clear();
        self.states.clear();
        let mut next = Some(first);
        while let Some(id) = next {
            if self.nodes.is_open(id) {
                let state = self.nodes.state(id);
                let taken = Taken { id, node: self.nodes.get(id) };
                self.nodes.close(id);
                // At a goal h is 0, so most states need no goal test.
                if estimated_total <= taken.node.cost && context.states.is_goal(state) {
                    return Ok(Some(taken));
                }
                self.batch.push(taken);
                self.states.push(state);
            }
            if self.batch.len() == batch_len {
                break;
            }
            context.meter.tick(1)?;
            next = self.open.pop_at(estimated_total);
        }
        Ok(None)
    }

    /// Admits those children of the batch to which it has the best way so far.
    #[inline]
    fn admit_children(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        self.admitted.clear();
        self.states.clear();
        let is_queue = self.weight == Weight::Zero;
        let count = context.children.ids.len();
        for nth in 0..count {
            // Of equally good children the first move's is taken first, so a stack gets it last.
            let index = if is_queue { nth } else { count - 1 - nth };
            let child = context.children.ids[index];
            let step = context.children.cost(index);
            let Taken { id: parent, node } = self.batch[context.children.parents[index] as usize];
            let way = Node { cost: node.cost + step, parent, depth: node.depth + 1 };
            if u64::from(way.depth) > self.max_depth {
                self.note_cut_off(child, way, context)?;
            } else if let Some(id) = self.nodes.admit(child, way)? {
                // The newest node is likely to be the furthest along. But after a free move it
                // waits its turn, so that free moves do not wander.
                let tie = if step == 0.0 || is_queue { Tie::Last } else { Tie::First };
                self.admitted.push(Admitted { id, cost: way.cost, tie });
                self.states.push(child);
            }
        }
        Ok(())
    }

    /// Queues the admitted nodes that could still lead to a solution as cheap as the best known.
    #[inline]
    fn queue_admitted(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        if self.weight == Weight::Zero {
            self.estimates.resize(self.states.len(), 0.0);
        } else {
            let costs = self.admitted.iter().map(|admitted| admitted.cost);
            context.estimate_all(&self.states, costs, &mut self.estimates)?;
        }
        let upper_bound = context.upper_bound();
        for (&Admitted { id, cost, tie }, &estimate) in self.admitted.iter().zip(&self.estimates) {
            // An admissible estimate is infinite only where no goal can be reached.
            if estimate.is_finite() && !exceeds(cost + estimate, upper_bound) {
                self.open.push(id, cost + self.weighted(estimate), cost, tie)?;
            }
        }
        Ok(())
    }

    /// The first path in move order, once a goal has been taken at the `least` cost.
    fn first_path(self, least: f64, context: &mut SearchContext<'_>) -> Result<Vec<Id>, Halt> {
        let Self { mut nodes, mut open, .. } = self;
        while let Some(id) = open.pop_at(least) {
            context.meter.tick(1)?;
            nodes.close(id);
        }
        drop(open);
        first_path::search(nodes, least, context)
    }

    fn note_cut_off(
        &mut self,
        state: Id,
        way: Node,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
        if !self.nodes.has_way_as_good(state, way) {
            self.cut_off.push(state)?;
            let estimated_total = way.cost + self.estimate(state, way.cost, context)?;
            self.least_cut_off = self.least_cut_off.min(estimated_total);
        }
        Ok(())
    }

    #[inline]
    fn show(&self, Taken { id, node }: Taken, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        let state = self.nodes.state(id);
        let parent = if node.parent == NONE { NONE } else { self.nodes.state(node.parent) };
        let visit = Visit { state, parent, depth: node.depth, cost: node.cost };
        context.show(visit, self.open.len(), || {
            let mut listed = foldhash::HashSet::default();
            let waiting = self.open.in_order().filter(|&id| self.nodes.is_open(id));
            waiting.filter(move |&id| listed.insert(id)).map(|id| self.nodes.state(id))
        })
    }
}
