//! Finds the first solution in move order among the cheapest, once A* has proved the least cost.
//!
//! A* takes nodes in order of f, so its own solution may be any of the cheapest. This file builds
//! the path from the start instead, always by the first move after which a goal can still be
//! reached at the least cost. If `left` and `right` both begin a cheapest solution, it takes
//! `left`, and then asks the same of the next state. There are three layers:
//!
//! 1. `first_step` tries a state's moves in order. It skips each *way*, a state with the cost of
//!    getting there, that is not *viable*: a cheaper way to the state is known, or its f exceeds
//!    the least cost. A*'s nodes hold that answer for most states already.
//! 2. `reaches_goal` tests one move, by a depth-first search over viable ways. All these searches
//!    share their results, so each state is visited about once in all.
//! 3. `take_children` gives that search the children of one state. So that all cores have work, the
//!    state is expanded in a batch with those that are likely to be visited next, whose children
//!    are cached. That changes only the speed.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::context::SearchContext;
use super::nodes::{Node, Nodes};
use super::paths::START;
use crate::model::{Error, Halt};
use crate::runtime::{BudgetVec, Reservation};
use crate::space::{Children, Id, NONE};

/// A state, and the cost of a way to it.
#[derive(Clone, Copy)]
struct Way {
    state: Id,
    cost: f64,
}

/// Each of the `children` of these `parents` as a pair (parent, child), in move order.
#[inline]
fn ways_to(children: &Children, parents: &[Way]) -> impl Iterator<Item = (Way, Way)> {
    children.ids.iter().enumerate().map(move |(index, &state)| {
        let parent = parents[children.parents[index] as usize];
        (parent, Way { state, cost: parent.cost + children.cost(index) })
    })
}

/// A way on the stack of the depth-first search, and its number of moves from that search's root.
#[derive(Clone, Copy)]
struct StackEntry {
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
    /// The cheapest way known to each state. Here *closed* means that its f is at most the least
    /// cost, whether or not it has been expanded.
    nodes: Nodes,
    /// Whether a depth-first search has visited each state at the cost of its node.
    is_visited: BudgetVec<bool>,
    /// The states that are known to lie on a cheapest path.
    on_a_path: HashSet<Id>,
    /// The ways that may soon be visited, the likeliest last.
    upcoming: BudgetVec<Way>,
    /// The children of the states that have been expanded, but not yet visited.
    expanded_ahead: HashMap<Id, Expansion>,
    /// What `expanded_ahead` takes from the memory budget.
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
        is_visited: BudgetVec::new(memory),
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
        // They are copied, since `reaches_goal` overwrites the context's children.
        let ways: Vec<Way> =
            ways_to(&self.context.children, &[parent]).map(|(_, way)| way).collect();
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
        let root = StackEntry { way: first, depth: 0 };
        let mut stack = BudgetVec::filled(&self.context.meter.memory, 1, root)?;
        // The states from the root to the one that is being visited.
        let mut path = Vec::new();
        while let Some(StackEntry { way, depth }) = stack.pop() {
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
            // It was visited before and is on no path, so it leads to no goal at the least cost.
            if self.is_visited[way.state as usize] {
                continue;
            }
            self.is_visited[way.state as usize] = true;
            for child in self.take_children(way)?.into_iter().rev() {
                stack.push(StackEntry { way: child, depth: depth + 1 })?;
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

    /// Caches the children of a state, and of a batch of those that may be visited after it.
    fn expand_ahead(&mut self, first: Way) -> Result<(), Halt> {
        let batch_len = self.context.best_first_batch_len(self.least_cost);
        let batch = self.take_batch(first, batch_len)?;
        self.expand(&batch)?;

        let first_new = self.upcoming.len();
        for (parent, way) in ways_to(&self.context.children, &batch) {
            if !self.is_viable(way) {
                continue;
            }
            if let Some(expansion) = self.expanded_ahead.get_mut(&parent.state) {
                expansion.children.push(way);
            }
            if batch_len > 1 {
                self.upcoming.push(way)?;
            }
        }
        // The first move's child is the likeliest to be visited next.
        self.upcoming[first_new..].reverse();
        Ok(())
    }

    /// The `first` way and the likeliest upcoming ones. Each gets an empty entry in the cache.
    fn take_batch(&mut self, first: Way, batch_len: usize) -> Result<Vec<Way>, Halt> {
        let mut batch = Vec::new();
        self.add_to_batch(first, &mut batch);
        while batch.len() < batch_len
            && let Some(way) = self.upcoming.pop()
        {
            let is_done = self.is_visited[way.state as usize] || self.is_expanded_ahead(way);
            if !is_done && self.is_viable(way) {
                self.add_to_batch(way, &mut batch);
            }
        }
        let cache_bytes = self.expanded_ahead.capacity() * size_of::<(Id, Expansion)>();
        self.charge.set(cache_bytes as u64)?;
        Ok(batch)
    }

    fn add_to_batch(&mut self, way: Way, batch: &mut Vec<Way>) {
        let expansion = Expansion { cost: way.cost, children: SmallVec::new() };
        self.expanded_ahead.insert(way.state, expansion);
        batch.push(way);
    }

    /// Fills the context's children, and updates their nodes so that `is_viable` can judge them.
    fn expand(&mut self, parents: &[Way]) -> Result<(), Halt> {
        let states: SmallVec<[Id; 8]> = parents.iter().map(|way| way.state).collect();
        self.context.expand(&states)?;
        self.is_visited.grow_to(self.context.states.len(), false)?;

        // The children that are new, or have been reached more cheaply than before.
        let mut improved = SmallVec::<[Id; 16]>::new();
        for (_, Way { state, cost }) in ways_to(&self.context.children, parents) {
            if self.nodes.admit(state, Node { cost, parent: NONE, depth: 0 })?.is_some() {
                self.is_visited[state as usize] = false;
                improved.push(state);
            }
        }
        self.close_within_least_cost(&improved)?;
        self.context.checkpoint()
    }

    /// Closes those of the states whose f is at most the least cost.
    fn close_within_least_cost(&mut self, states: &[Id]) -> Result<(), Halt> {
        let mut estimates = Vec::new();
        let costs = states.iter().map(|&state| self.nodes.cost(state));
        self.context.estimate_all(states, costs, &mut estimates)?;
        for (&state, estimate) in states.iter().zip(estimates) {
            if self.nodes.cost(state) + estimate <= self.least_cost {
                self.nodes.close(state);
            }
        }
        Ok(())
    }
}
