//! The graph of all that a walker can do before its next move that is no walk.
//!
//! A *node* is a state that walks alone lead to, so there is one for each cell that the walker can
//! reach. An *edge* is a move from a node: a walk to another node, or an exit from the region. The
//! graph is built breadth first, so the edges that first reach each node form a tree of shortest
//! walks.

use std::ops::Range;

use mice_search::model::Result;

use crate::model::Var;

struct Node<S> {
    /// The walker's. `None` if there is no walker left, and then this is the only node.
    cell: Option<Var>,
    state: S,
    /// How many walks lead here from the first node.
    distance: u64,
    /// The last of those walks.
    reached_by: Option<Choice>,
    /// Its moves, in move order.
    edges: Range<usize>,
}

enum Edge<S> {
    Walk { to: usize },
    Exit { cost: u32, next: S },
}

/// Names an edge: its node, and its index among the moves from there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Choice {
    node: usize,
    index: usize,
}

pub(super) struct Region<S> {
    nodes: Vec<Node<S>>,
    edges: Vec<Edge<S>>,
    /// For each cell, the node that has the walker there.
    node_in: Vec<Option<usize>>,
    /// How many nodes have been opened. New edges belong to the last of those.
    opened: usize,
}

impl<S: Clone> Region<S> {
    /// It has only its first node, with the walker in `cell`.
    pub fn new(state: S, cell: Option<Var>, cell_count: usize) -> Self {
        let mut node_in = vec![None; cell_count];
        if let Some(cell) = cell {
            node_in[cell] = Some(0);
        }
        let first = Node { cell, state, distance: 0, reached_by: None, edges: 0..0 };
        Self { nodes: vec![first], edges: Vec::new(), node_in, opened: 0 }
    }

    /// The walker's cell and the state of the next node, whose moves are then to be added in order.
    /// `None` once the region is complete.
    pub fn open_next(&mut self) -> Option<(Option<Var>, S)> {
        let node = self.nodes.get_mut(self.opened)?;
        self.opened += 1;
        node.edges = self.edges.len()..self.edges.len();
        Some((node.cell, node.state.clone()))
    }

    /// Adds a walk that ends in `cell`, and gives this state.
    pub fn add_walk(&mut self, cell: Var, state: S) {
        let to = *self.node_in[cell].get_or_insert(self.nodes.len());
        if to == self.nodes.len() {
            let from = &self.nodes[self.opened - 1];
            let distance = from.distance + 1;
            let reached_by = Some(Choice { node: self.opened - 1, index: from.edges.len() });
            self.nodes.push(Node { cell: Some(cell), state, distance, reached_by, edges: 0..0 });
        }
        self.add_edge(Edge::Walk { to });
    }

    /// Adds a move that is no walk.
    pub fn add_exit(&mut self, cost: u32, next: S) {
        self.add_edge(Edge::Exit { cost, next });
    }

    fn add_edge(&mut self, edge: Edge<S>) {
        self.edges.push(edge);
        self.nodes[self.opened - 1].edges.end += 1;
    }

    fn edges_of(&self, node: usize) -> &[Edge<S>] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    fn walks_from(&self, node: usize) -> impl Iterator<Item = usize> {
        self.edges_of(node).iter().filter_map(|edge| match edge {
            Edge::Walk { to } => Some(*to),
            Edge::Exit { .. } => None,
        })
    }

    pub fn can_undo_every_walk(&self) -> bool {
        let leads_back = |from, to| self.walks_from(to).any(|back| back == from);
        (0..self.nodes.len()).all(|from| self.walks_from(from).all(|to| leads_back(from, to)))
    }

    /// The state that has the walker in the lowest cell.
    pub fn lowest_state(&self) -> &S {
        let lowest = self.nodes.iter().min_by_key(|node| node.cell);
        &lowest.expect("there is a first node").state
    }

    /// Visits each macro move with its last edge, its cost and the state that it gives.
    ///
    /// It goes through the tree of shortest walks depth first. So macro moves come in the order of
    /// their steps, and the first cheapest solution is the one that a plain search would find.
    pub fn each_macro_move(
        &self,
        walk_cost: u32,
        is_goal: impl Fn(&S) -> bool,
        mut visit: impl FnMut(Choice, u64, &S) -> Result<()>,
    ) -> Result<()> {
        let cost_to = |node: usize| self.nodes[node].distance * u64::from(walk_cost);
        let mut stack = vec![Choice { node: 0, index: 0 }];
        while let Some(choice) = stack.pop() {
            let Some(edge) = self.edges_of(choice.node).get(choice.index) else { continue };
            // The node's next edge waits until all that lies behind this one is done.
            stack.push(Choice { index: choice.index + 1, ..choice });
            match *edge {
                Edge::Exit { cost, ref next } => {
                    visit(choice, cost_to(choice.node) + u64::from(cost), next)?;
                }
                Edge::Walk { to } if self.nodes[to].reached_by == Some(choice) => {
                    let state = &self.nodes[to].state;
                    if is_goal(state) {
                        visit(choice, cost_to(to), state)?;
                    }
                    stack.push(Choice { node: to, index: 0 });
                }
                // It is not in the tree.
                Edge::Walk { .. } => {}
            }
        }
        Ok(())
    }

    /// The index of each move on the way from the first node, up to and with `last`.
    pub fn choices_to(&self, last: Choice) -> Vec<u32> {
        let backward = std::iter::successors(Some(last), |made| self.nodes[made.node].reached_by);
        let mut choices = Vec::from_iter(backward.map(|made| made.index as u32));
        choices.reverse();
        choices
    }
}
