//! The edges of a graph, in compressed sparse rows.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, MemoryBudget, prefetch};

use super::numbering::filled;

/// Counting so many edges is one small step of the meter.
const EDGES_PER_TICK: usize = 8;

/// A cost that is too large for an edge is lowered, which keeps every distance a lower bound.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The node at its other end.
    pub other: u32,
    pub cost: u16,
    pub share: u16,
}

/// The edges of each node, in one list.
pub(super) struct Adjacency {
    pub edges: BudgetVec<Edge>,
    /// Where each node's edges begin, and where the last one's end.
    pub starts: BudgetVec<u32>,
}

impl Adjacency {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self { edges: BudgetVec::new(memory), starts: BudgetVec::new(memory) }
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Begins to fetch the edges of the nodes that will soon come off a stack.
    #[inline]
    pub fn prefetch_for(&self, stack: &[u32]) {
        if let [.., later, _, _, _, sooner, _, _, _] = *stack {
            prefetch(&self.starts[later as usize]);
            prefetch(self.of(sooner as usize).as_ptr());
        }
    }

    /// The same edges, by the node that they lead to. This is a counting sort.
    pub fn reversed(&self, meter: &mut Meter) -> Result<Self, Halt> {
        let mut starts = BudgetVec::<u32>::zeros(&meter.memory, self.starts.len())?;
        for edges in self.edges.chunks(EDGES_PER_TICK) {
            for edge in edges {
                starts[edge.other as usize] += 1;
            }
            meter.tick(1)?;
        }
        // Each entry becomes the end of its node's edges. Filling them in moves it to their start.
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        let mut edges = filled(self.edges.len(), Edge::default(), meter)?;
        for node in 0..self.starts.len() - 1 {
            for edge in self.of(node) {
                let start = &mut starts[edge.other as usize];
                *start -= 1;
                edges[*start as usize] = Edge { other: node as u32, ..*edge };
            }
            meter.tick(1)?;
        }
        Ok(Self { edges, starts })
    }
}
