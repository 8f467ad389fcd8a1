//! Greedy best-first search (Doran and Michie, 1966): the state that looks nearest to a goal is
//! expanded first. No state is expanded twice, and the solution may be far from the cheapest.

use super::context::{Ranking, SearchContext, Visit};
use super::nodes::{Node, Nodes};
use super::paths::START;
use super::queue::{PriorityQueue, Tie};
use super::stepwise::{Advance, Measure, Stepwise};
use crate::model::Halt;
use crate::space::{Id, NONE};

/// A batch has one state for this many in the table, so that little is wasted past a goal.
const STATES_PER_TAKEN: usize = 1 << 11;

/// The textbook's search.
pub(super) type Greedy = BestFirst<false>;
/// Every other state is the oldest that waits, which leads out of the places where the measure
/// misleads. Once it is large it takes a batch at a time, for all cores to expand.
pub(super) type GreedyWithQueue = BestFirst<true>;

/// With `ALTERNATES` it is [`GreedyWithQueue`], and without it [`Greedy`].
pub(super) struct BestFirst<const ALTERNATES: bool> {
    measure: Measure,
    nodes: Nodes,
    open: PriorityQueue,
    /// States are numbered as they are found. Those before this one have been expanded.
    oldest: Id,
    is_oldest_next: bool,
    was_cut_off: bool,
    /// The states that are expanded together, their new children, and how near each of those looks.
    batch: Vec<Id>,
    fresh: Vec<Id>,
    distances: Vec<f64>,
}

impl<const ALTERNATES: bool> BestFirst<ALTERNATES> {
    /// Queues the fresh states, but for those from which no goal can be reached.
    fn open_fresh(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        self.measure.of_all(&self.fresh, &mut self.distances, context)?;
        for (&state, &distance) in self.fresh.iter().zip(&self.distances) {
            if distance.is_finite() {
                self.open.push(state, distance, 0.0, Tie::Last)?;
            } else {
                self.nodes.close(state);
            }
        }
        Ok(())
    }

    /// Closes the next states, and makes them the batch. It ends early at a goal, and gives that.
    fn take_batch(&mut self, context: &SearchContext<'_>) -> Option<Id> {
        let states = context.states.len();
        let wanted = if ALTERNATES { states / STATES_PER_TAKEN } else { 1 };
        let batch_len = wanted.clamp(1, context.batch_len());
        self.batch.clear();
        while self.batch.len() < batch_len {
            let state = self.take_next(states)?;
            self.nodes.close(state);
            self.batch.push(state);
            if context.states.is_goal(state) {
                return Some(state);
            }
        }
        None
    }

    /// The next open state: the one that looks nearest or, every other time, the oldest of the
    /// `numbered` states.
    fn take_next(&mut self, numbered: usize) -> Option<Id> {
        let wants_oldest = self.is_oldest_next;
        self.is_oldest_next = ALTERNATES && !wants_oldest;
        while wants_oldest && (self.oldest as usize) < numbered {
            let state = self.oldest;
            self.oldest += 1;
            if self.nodes.is_reached(state) && self.nodes.is_open(state) {
                return Some(state);
            }
        }
        loop {
            let (state, _) = self.open.pop()?;
            if self.nodes.is_open(state) {
                return Some(state);
            }
        }
    }

    /// Notes the way to each child of the batch that has not been reached before.
    fn admit_children(&mut self, context: &SearchContext<'_>) -> Result<(), Halt> {
        self.fresh.clear();
        for (index, &child) in context.children.ids.iter().enumerate() {
            if self.nodes.is_reached(child) {
                continue;
            }
            let parent = self.batch[context.children.parents[index] as usize];
            let node = self.nodes.get(parent);
            if u64::from(node.depth) >= context.meter.max_depth {
                self.was_cut_off = true;
                continue;
            }
            let cost = node.cost + context.children.cost(index);
            self.nodes.admit(child, Node { cost, parent, depth: node.depth + 1 })?;
            self.fresh.push(child);
        }
        Ok(())
    }
}

impl<const ALTERNATES: bool> Stepwise for BestFirst<ALTERNATES> {
    const IMPROVES: bool = false;

    fn new(measure: Measure, context: &mut SearchContext<'_>) -> Result<Self, Halt> {
        context.ranking = Ranking::ByMeasure(measure);
        let mut search = Self {
            measure,
            nodes: Nodes::one_per_state(context),
            open: PriorityQueue::new(&context.meter.memory),
            oldest: START,
            is_oldest_next: false,
            was_cut_off: false,
            batch: Vec::new(),
            fresh: vec![START],
            distances: Vec::new(),
        };
        search.nodes.admit(START, Node { cost: 0.0, parent: NONE, depth: 0 })?;
        search.open_fresh(context)?;
        Ok(search)
    }

    fn step(&mut self, _: f64, context: &mut SearchContext<'_>) -> Result<Advance, Halt> {
        let goal = self.take_batch(context);
        let Some(&state) = self.batch.last() else {
            return Ok(Advance::Exhausted { was_cut_off: self.was_cut_off });
        };
        if goal.is_none() {
            context.expand(&self.batch)?;
            self.admit_children(context)?;
            self.open_fresh(context)?;
        }

        let node = self.nodes.get(state);
        let visit = Visit { state, parent: node.parent, depth: node.depth, cost: node.cost };
        context.show(visit, self.open.len(), || self.open.in_order())?;
        if goal.is_some() {
            return Ok(Advance::Arrived(self.nodes.path(state)));
        }
        context.checkpoint()?;
        Ok(Advance::Going)
    }
}
