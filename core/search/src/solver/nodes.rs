//! The search nodes of A*: the best ways known to each state.
//!
//! Usually a state has one node, which has the state's own number. With costs and a depth limit, a
//! dearer way with fewer moves matters too. A state then has a node for each way that no other
//! beats.
//!
//! Each field has a column of its own, so that a search holds only those that it needs.

use super::context::SearchContext;
use super::labels::Labels;
use crate::runtime::{BudgetVec, OutOfMemory};
use crate::space::{Id, NONE};

pub(super) type NodeId = u32;

/// One way to a state.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Its cost so far, g.
    pub cost: f64,
    /// `NONE` at the start, and where parents are not kept.
    pub parent: NodeId,
    /// Its number of moves. It is kept only for a depth limit or an observer, and otherwise 0.
    pub depth: u32,
}

/// The cost of each node. Its sign is the node's flag: positive while it is open, and negative once
/// it is closed. All costs are held as `f32`, until one comes that this would round.
enum Costs {
    Narrow(BudgetVec<f32>),
    Wide(BudgetVec<f64>),
}

impl Costs {
    /// Infinite for a node that has not been reached.
    #[inline]
    fn get(&self, node: NodeId) -> f64 {
        let cost = match self {
            Self::Narrow(costs) => costs.get(node as usize).copied().map(f64::from),
            Self::Wide(costs) => costs.get(node as usize).copied(),
        };
        cost.unwrap_or(f64::INFINITY)
    }

    #[inline]
    fn set(&mut self, node: NodeId, cost: f64) -> Result<(), OutOfMemory> {
        match self {
            Self::Narrow(costs) if f64::from(cost as f32) == cost => {
                put(costs, node, cost as f32, f32::INFINITY)
            }
            Self::Narrow(narrow) => {
                let mut wide = widened(narrow)?;
                put(&mut wide, node, cost, f64::INFINITY)?;
                *self = Self::Wide(wide);
                Ok(())
            }
            Self::Wide(costs) => put(costs, node, cost, f64::INFINITY),
        }
    }

    #[inline]
    fn close(&mut self, node: NodeId) {
        match self {
            Self::Narrow(costs) => costs[node as usize] = -costs[node as usize].abs(),
            Self::Wide(costs) => costs[node as usize] = -costs[node as usize].abs(),
        }
    }
}

#[cold]
fn widened(narrow: &BudgetVec<f32>) -> Result<BudgetVec<f64>, OutOfMemory> {
    let mut wide = BudgetVec::filled(narrow.memory(), narrow.len(), 0.0)?;
    for (wide, &narrow) in wide.iter_mut().zip(narrow.iter()) {
        *wide = narrow.into();
    }
    Ok(wide)
}

/// Writes a node's value. A column that is too short is filled up with `blank`.
#[inline]
fn put<T: Copy>(
    column: &mut BudgetVec<T>,
    node: NodeId,
    value: T,
    blank: T,
) -> Result<(), OutOfMemory> {
    column.grow_to(node as usize + 1, blank)?;
    column[node as usize] = value;
    Ok(())
}

/// What is needed where a state may have several nodes.
struct SeveralWays {
    labels: Labels,
    /// The state of each node.
    states: BudgetVec<Id>,
}

/// The columns, by [`NodeId`]. One that is `None` is not needed.
pub(super) struct Nodes {
    costs: Costs,
    parents: Option<BudgetVec<NodeId>>,
    depths: Option<BudgetVec<u32>>,
    several: Option<SeveralWays>,
}

impl Nodes {
    pub fn one_per_state(context: &SearchContext<'_>) -> Self {
        let memory = &context.meter.memory;
        let needs_depths = context.observer.is_some() || context.meter.max_depth < u64::MAX;
        Self {
            costs: Costs::Narrow(BudgetVec::new(memory)),
            parents: Some(BudgetVec::new(memory)),
            depths: needs_depths.then(|| BudgetVec::new(memory)),
            several: None,
        }
    }

    /// For a search with a depth limit.
    pub fn several_per_state(context: &SearchContext<'_>) -> Self {
        let labels = Labels::by_cost_and_depth(context.meter);
        let several = SeveralWays { labels, states: BudgetVec::new(&context.meter.memory) };
        Self { several: Some(several), ..Self::one_per_state(context) }
    }

    /// For a search that does not ask for a [`Self::path`].
    pub fn without_parents(self) -> Self {
        Self { parents: None, ..self }
    }

    pub fn state(&self, node: NodeId) -> Id {
        match &self.several {
            Some(several) => several.states[node as usize],
            None => node,
        }
    }

    /// Infinite for a node that has not been reached.
    #[inline]
    pub fn cost(&self, node: NodeId) -> f64 {
        self.costs.get(node).abs()
    }

    fn parent(&self, node: NodeId) -> NodeId {
        self.parents.as_ref().map_or(NONE, |parents| parents[node as usize])
    }

    fn depth(&self, node: NodeId) -> u32 {
        self.depths.as_ref().map_or(0, |depths| depths[node as usize])
    }

    /// Adds a way to a state and gives its node, unless a way that is as good is known.
    #[inline]
    pub fn admit(&mut self, state: Id, way: Node) -> Result<Option<NodeId>, OutOfMemory> {
        let mut node = state;
        if let Some(several) = &mut self.several {
            if !several.labels.admit(state, way.cost, way.depth)? {
                return Ok(None);
            }
            node = several.states.len() as NodeId;
            if node == NONE {
                return Err(OutOfMemory);
            }
            several.states.push(state)?;
        } else if self.cost(node) <= way.cost {
            return Ok(None);
        }

        self.costs.set(node, way.cost)?;
        if let Some(parents) = &mut self.parents {
            put(parents, node, way.parent, NONE)?;
        }
        if let Some(depths) = &mut self.depths {
            put(depths, node, way.depth, 0)?;
        }
        Ok(Some(node))
    }

    /// Whether a way to the state is known that is as good as this one.
    pub fn has_way_as_good(&self, state: Id, way: Node) -> bool {
        match &self.several {
            Some(several) => !several.labels.is_open(state, way.cost, way.depth),
            None => self.cost(state) <= way.cost,
        }
    }

    /// Whether any way to the state is known.
    pub fn is_reached(&self, state: Id) -> bool {
        const WORST_WAY: Node = Node { cost: f64::MAX, parent: NONE, depth: u32::MAX - 1 };
        self.has_way_as_good(state, WORST_WAY)
    }

    /// Whether a node that has been reached has been neither closed nor beaten by a later one.
    #[inline]
    pub fn is_open(&self, node: NodeId) -> bool {
        let cost = self.costs.get(node);
        if cost.is_sign_negative() {
            return false;
        }
        match &self.several {
            Some(several) => !several.labels.is_beaten(self.state(node), cost, self.depth(node)),
            None => true,
        }
    }

    /// Marks the node as expanded.
    #[inline]
    pub fn close(&mut self, node: NodeId) {
        self.costs.close(node);
    }

    /// A node that has been reached.
    #[inline]
    pub fn get(&self, node: NodeId) -> Node {
        Node { cost: self.cost(node), parent: self.parent(node), depth: self.depth(node) }
    }

    /// The states from the start to that of this node.
    pub fn path(&self, last: NodeId) -> Vec<Id> {
        let mut path = Vec::new();
        let mut node = last;
        while node != NONE {
            path.push(self.state(node));
            node = self.parent(node);
        }
        path.reverse();
        path
    }
}
