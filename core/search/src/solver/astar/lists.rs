//! The open and closed lists of A*, and the steps that move nodes between them.
//!
//! A *node* is one way to a state. It is *open* while it waits in the queue, and *closed* once it
//! has been taken. A batch of nodes with the same f goes through three steps:
//!
//! 1. `take_batch` closes them, unless it meets a goal.
//! 2. `admit_children` makes a node for each child to which the batch has the best way so far.
//! 3. `queue_admitted` estimates those children all at once, and queues them by f.

use super::{Wanted, Weight};
use crate::model::Halt;
use crate::runtime::BudgetVec;
use crate::solver::admissibility::exceeds;
use crate::solver::context::{SearchContext, Visit};
use crate::solver::first_path;
use crate::solver::nodes::{Node, NodeId, Nodes};
use crate::solver::paths::START;
use crate::solver::queue::{PriorityQueue, Tie};
use crate::space::{Id, NONE};

/// A node that has been taken from the queue.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    id: NodeId,
    pub node: Node,
}

/// A node that waits for its estimate before it can be queued.
#[derive(Clone, Copy)]
struct Admitted {
    id: NodeId,
    cost: f64,
    tie: Tie,
}

pub(super) struct OpenAndClosed {
    weight: Weight,
    nodes: Nodes,
    /// Nodes by f. One that has been opened again is in it twice, and its dearer entry is stale.
    open: PriorityQueue,
    max_depth: u64,
    /// The states to which the depth limit cut off a way, and the least f among those ways.
    cut_off: BudgetVec<Id>,
    pub least_cut_off: f64,
    /// The nodes that are expanded together.
    batch: Vec<Taken>,
    admitted: Vec<Admitted>,
    /// The states of the batch, and later those of the admitted nodes, with their estimates.
    states: Vec<Id>,
    estimates: Vec<f64>,
}

impl OpenAndClosed {
    /// Only the start is open.
    pub fn new(
        weight: Weight,
        wanted: Wanted,
        context: &mut SearchContext<'_>,
    ) -> Result<Self, Halt> {
        let meter = &*context.meter;
        let max_depth = if context.has_macro_moves { u64::MAX } else { meter.max_depth };
        // Under a depth limit, a dearer way with fewer moves may be the only one that fits.
        let nodes = if context.facts.weighted && max_depth < u64::MAX {
            Nodes::several_per_state(context)
        } else if wanted == Wanted::FirstPath && context.observer.is_none() {
            Nodes::one_per_state(context).without_parents()
        } else {
            Nodes::one_per_state(context)
        };
        let mut lists = Self {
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
        lists.nodes.admit(START, Node { cost: 0.0, parent: NONE, depth: 0 })?;
        let estimate = lists.estimate(START, 0.0, context)?;
        if weight != Weight::Times(1.0) {
            // Otherwise the first f that is taken says as much.
            context.rule_out_below(estimate)?;
        }
        lists.open.push(START, weight.applied_to(estimate), 0.0, Tie::First)?;
        Ok(lists)
    }

    #[inline]
    fn estimate(&self, state: Id, cost: f64, context: &mut SearchContext<'_>) -> Result<f64, Halt> {
        match self.weight {
            Weight::Zero => Ok(0.0),
            Weight::Times(_) => context.estimate(state, cost),
        }
    }

    /// The open node of least f, and that f.
    #[inline]
    pub fn pop_open(
        &mut self,
        context: &mut SearchContext<'_>,
    ) -> Result<Option<(NodeId, f64)>, Halt> {
        while let Some((id, estimated_total)) = self.open.pop() {
            if self.nodes.is_open(id) {
                return Ok(Some((id, estimated_total)));
            }
            context.meter.tick(1)?;
        }
        Ok(None)
    }

    /// Closes the `first` node and more of the same f, and makes them the batch. It ends early at a
    /// goal, and gives that.
    #[inline]
    pub fn take_batch(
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

    /// Generates the children of the batch, and opens those that are worth it.
    #[inline]
    pub fn expand_batch(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        context.expand(&self.states)?;
        self.admit_children(context)?;
        self.queue_admitted(context)?;
        self.show(self.batch[0], context)
    }

    /// Admits those children of the batch to which it has the best way so far.
    #[inline]
    fn admit_children(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        self.admitted.clear();
        self.states.clear();
        // Of equal f, uniform-cost search takes the oldest node first, and A* the newest.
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
                self.open.push(id, cost + self.weight.applied_to(estimate), cost, tie)?;
            }
        }
        Ok(())
    }

    /// The states from the start to the `goal` that has been taken.
    pub fn into_path(
        self,
        goal: Taken,
        wanted: Wanted,
        context: &mut SearchContext<'_>,
    ) -> Result<Vec<Id>, Halt> {
        let Self { mut nodes, mut open, .. } = self;
        if wanted == Wanted::AnyPath {
            return Ok(nodes.path(goal.id));
        }
        // The search for the first path needs every node closed whose f is the least cost.
        let least = goal.node.cost;
        while let Some(id) = open.pop_at(least) {
            context.meter.tick(1)?;
            nodes.close(id);
        }
        drop(open);
        first_path::search(nodes, least, context)
    }

    /// Once no node is open: whether each state that the depth limit cut off was reached by another
    /// way, so that the limit hid nothing.
    pub fn has_reached_every_state(&self) -> bool {
        self.cut_off.iter().all(|&state| self.nodes.is_reached(state))
    }

    /// Records a way that has too many moves for the depth limit.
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
    pub fn show(
        &self,
        Taken { id, node }: Taken,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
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
