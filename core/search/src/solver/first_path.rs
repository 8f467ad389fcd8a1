//! Finds the first solution in move order among the cheapest, once A* has proved the least cost.
//!
//! A* takes nodes in order of f, so its own solution may be any of the cheapest. This file walks
//! from the start instead, always by the first move after which a goal can still be reached at the
//! least cost. Three things make that quick:
//!
//! - **Pruning.** A way is *viable* if no cheaper way to its state is known, and its f is at most
//!   the least cost. Only such a way can begin a cheapest solution. A* has judged most ways
//!   already.
//! - **Memory.** A depth-first search over viable ways tells whether a move leads to a goal. It
//!   remembers the states that do and those that do not, so each state is entered about once.
//! - **Expanding ahead.** That search needs one state at a time. So that all cores have work, each
//!   is expanded in a batch with those that are likely to be needed next, and their children are
//!   kept.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::context::SearchContext;
use super::nodes::{Node, Nodes};
use super::paths::START;
use crate::model::{Error, Halt};
use crate::runtime::{BudgetVec, Reservation};
use crate::space::{Id, NONE};

/// A state, and the cost of a way to it.
#[derive(Clone, Copy)]
struct Way {
    state: Id,
    cost: f64,
}

/// A way on the stack of the depth-first search, and how many moves it has gone in that search.
#[derive(Clone, Copy)]
struct Waiting {
    way: Way,
    depth: usize,
}

/// The children of a state that was reached at `cost`, without those that are not viable.
struct Expansion {
    cost: f64,
    children: SmallVec<[Way; 2]>,
}

struct FirstPath<'c, 'a> {
    context: &'c mut SearchContext<'a>,
    least_cost: f64,
    /// A node is closed if its f is at most the least cost.
    nodes: Nodes,
    /// Whether each state has been entered at the cost of its node.
    is_entered: BudgetVec<bool>,
    /// The states that are known to lie on a cheapest path.
    on_a_path: HashSet<Id>,
    /// The ways that may soon be entered, the likeliest last.
    upcoming: BudgetVec<Way>,
    /// The children of the states that have been expanded, but not yet entered.
    expanded_ahead: HashMap<Id, Expansion>,
    /// The memory of that map.
    charge: Reservation,
}

/// The closed `nodes` must be those whose f is at most `least_cost`. No move may be free.
pub(super) fn search(
    nodes: Nodes,
    least_cost: f64,
    context: &mut SearchContext<'_>,
) -> Result<Vec<Id>, Halt> {
    // The least cost is proved, so the finders have nothing to add.
    context.turns = None;
    let memory = &context.meter.memory;
    let mut search = FirstPath {
        least_cost,
        nodes,
        is_entered: BudgetVec::new(memory),
        on_a_path: HashSet::default(),
        upcoming: BudgetVec::new(memory),
        expanded_ahead: HashMap::default(),
        charge: Reservation::new(memory),
        context,
    };

    let mut here = Way { state: START, cost: 0.0 };
    let mut path = vec![START];
    while !search.context.states.is_goal(here.state) {
        here = search.first_step(here)?;
        path.push(here.state);
    }
    Ok(path)
}

impl FirstPath<'_, '_> {
    /// The first child that lies on a cheapest path.
    fn first_step(&mut self, parent: Way) -> Result<Way, Halt> {
        self.expand(&[parent])?;
        let children = &self.context.children;
        let mut ways = Vec::new();
        for (index, &state) in children.ids.iter().enumerate() {
            ways.push(Way { state, cost: parent.cost + children.cost(index) });
        }
        for way in ways {
            if self.is_viable(way) && self.reaches_goal(way)? {
                self.context.states.follow(parent.state, way.state)?;
                return Ok(way);
            }
        }
        Err(Error::unsupported("a derived estimate was too high").into())
    }

    /// Whether no better way to the state is known, and its f is low enough.
    fn is_viable(&self, way: Way) -> bool {
        way.cost == self.nodes.cost(way.state) && !self.nodes.is_open(way.state)
    }

    /// Whether a cheapest solution begins with this way.
    fn reaches_goal(&mut self, first: Way) -> Result<bool, Halt> {
        let mut stack =
            BudgetVec::filled(&self.context.meter.memory, 1, Waiting { way: first, depth: 0 })?;
        let mut path = Vec::new();
        while let Some(Waiting { way, depth }) = stack.pop() {
            if !self.is_viable(way) {
                continue;
            }
            path.truncate(depth);
            path.push(way.state);
            let is_goal = way.cost == self.least_cost && self.context.states.is_goal(way.state);
            if is_goal || self.on_a_path.contains(&way.state) {
                self.on_a_path.extend(path);
                return Ok(true);
            }
            // It was entered before and is on no path, so it leads to no goal at the least cost.
            if self.is_entered[way.state as usize] {
                continue;
            }
            self.is_entered[way.state as usize] = true;
            for child in self.take_children(way)?.into_iter().rev() {
                stack.push(Waiting { way: child, depth: depth + 1 })?;
            }
        }
        Ok(false)
    }

    fn is_expanded_ahead(&self, way: Way) -> bool {
        self.expanded_ahead.get(&way.state).is_some_and(|expansion| expansion.cost == way.cost)
    }

    /// The viable children of a state, in move order.
    fn take_children(&mut self, parent: Way) -> Result<SmallVec<[Way; 2]>, Halt> {
        if !self.is_expanded_ahead(parent) {
            self.expand_ahead(parent)?;
        }
        Ok(self.expanded_ahead.remove(&parent.state).expect("it has been expanded").children)
    }

    /// Expands a state, and a batch of those that may be needed after it.
    fn expand_ahead(&mut self, first: Way) -> Result<(), Halt> {
        let batch_len = self.context.best_first_batch_len(self.least_cost);
        let mut batch = Vec::new();
        self.add_to_batch(first, &mut batch);
        while batch.len() < batch_len
            && let Some(way) = self.upcoming.pop()
        {
            let is_done = self.is_entered[way.state as usize] || self.is_expanded_ahead(way);
            if !is_done && self.is_viable(way) {
                self.add_to_batch(way, &mut batch);
            }
        }
        self.charge.set((self.expanded_ahead.capacity() * size_of::<(Id, Expansion)>()) as u64)?;

        self.expand(&batch)?;
        let children = &self.context.children;
        let first_new = self.upcoming.len();
        for (index, &state) in children.ids.iter().enumerate() {
            let parent = batch[children.parents[index] as usize];
            let way = Way { state, cost: parent.cost + children.cost(index) };
            if self.is_viable(way) {
                self.expanded_ahead
                    .entry(parent.state)
                    .and_modify(|expansion| expansion.children.push(way));
                if batch_len > 1 {
                    self.upcoming.push(way)?;
                }
            }
        }
        // The first move's child is the likeliest to be entered next.
        self.upcoming[first_new..].reverse();
        Ok(())
    }

    fn add_to_batch(&mut self, way: Way, batch: &mut Vec<Way>) {
        self.expanded_ahead
            .insert(way.state, Expansion { cost: way.cost, children: SmallVec::new() });
        batch.push(way);
    }

    /// Fills the context's children. Each way to one that is better than any known gets a node,
    /// which is closed if the way is viable.
    fn expand(&mut self, parents: &[Way]) -> Result<(), Halt> {
        let context = &mut *self.context;
        context.expand(&SmallVec::<[Id; 8]>::from_iter(parents.iter().map(|way| way.state)))?;
        self.is_entered.grow_to(context.states.len(), false)?;

        let mut states = SmallVec::<[Id; 16]>::new();
        for (index, &state) in context.children.ids.iter().enumerate() {
            let parent = parents[context.children.parents[index] as usize];
            let cost = parent.cost + context.children.cost(index);
            if self.nodes.admit(state, Node { cost, parent: NONE, depth: 0 })?.is_some() {
                self.is_entered[state as usize] = false;
                states.push(state);
            }
        }
        let mut estimates = Vec::new();
        let costs = states.iter().map(|&state| self.nodes.cost(state));
        context.estimate_all(&states, costs, &mut estimates)?;
        for (state, estimate) in states.into_iter().zip(estimates) {
            if self.nodes.cost(state) + estimate <= self.least_cost {
                self.nodes.close(state);
            }
        }
        context.checkpoint()
    }
}
