//! The abstract states that can be reached from the start, and their distances to a goal.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, prefetch};

use super::keys::NO_KEY;
use super::numbering::{Numbering, filled};
use super::relaxation::REST;
use super::space::{AbstractSpace, Node, Transition};

/// The distance of a node from which no goal can be reached.
pub(super) const LOST: u16 = u16::MAX;
/// A greater distance is lowered to this, which leaves a database one value to mark unused rows.
pub(super) const MAX_DISTANCE: u16 = LOST - 2;
/// So many transitions are looked up together, and wait for memory only once.
const BATCH: usize = 128;
/// A graph may have this many edges for each node that it may have.
const EDGES_PER_NODE: usize = 16;

/// Which costs the distances add up.
#[derive(Clone, Copy)]
pub(super) enum Costs {
    /// The full cost of each move.
    Whole,
    /// This database's share under the cost partitioning, in parts of a cost.
    Shared,
}

/// A cost that is too large for an edge is lowered, which keeps every distance a lower bound.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The node at its other end.
    other: u32,
    cost: u16,
    share: u16,
}

/// The edges of each node, in one list.
struct Adjacency {
    edges: BudgetVec<Edge>,
    /// Where each node's edges begin, and where the last one's end.
    starts: BudgetVec<u32>,
}

impl Adjacency {
    #[inline]
    fn of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Begins to fetch the edges of the nodes that will soon come off a stack.
    #[inline]
    fn prefetch_for(&self, stack: &[u32]) {
        if let [.., later, _, _, _, sooner, _, _, _] = *stack {
            prefetch(&self.starts[later as usize]);
            prefetch(self.of(sooner as usize).as_ptr());
        }
    }

    /// The same edges, by the node that they lead to.
    fn reversed(&self, meter: &mut Meter) -> Result<Self, Halt> {
        let mut starts = BudgetVec::<u32>::zeros(&meter.memory, self.starts.len())?;
        for edges in self.edges.chunks(BATCH) {
            for edge in edges {
                starts[edge.other as usize] += 1;
            }
            meter.tick(BATCH / 8)?;
        }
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

/// What building some databases took.
#[derive(Default)]
pub(in crate::heuristic) struct Effort {
    /// The abstract transitions that were found. The time for the distances is counted in too, as
    /// the transitions that would take as long.
    pub transitions: u64,
    /// Some abstraction was given up, as too large.
    pub was_cut: bool,
}

pub(super) struct Graph {
    /// The start is the first.
    pub nodes: BudgetVec<Node>,
    incoming: Adjacency,
}

impl Graph {
    /// `None` if it has more than `max_nodes` or far more edges, or if a state has no key or too
    /// many successors.
    pub fn explore(
        space: &mut AbstractSpace<'_>,
        start: u64,
        max_nodes: usize,
        effort: &mut Effort,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        if start == NO_KEY {
            return Ok(None);
        }
        let memory = &meter.memory;
        let mut numbering = Numbering::new(memory);
        let mut outgoing =
            Adjacency { edges: BudgetVec::new(memory), starts: BudgetVec::new(memory) };
        numbering.make_room(1, meter)?;
        numbering.number(Node { key: start, phase: REST })?;

        let mut batch = Vec::<Transition>::new();
        while outgoing.starts.len() < numbering.nodes.len() {
            batch.clear();
            while batch.len() < BATCH
                && let Some(&node) = numbering.nodes.get(outgoing.starts.len())
            {
                outgoing.starts.push((outgoing.edges.len() + batch.len()) as u32)?;
                // The start is taken as it is given.
                let is_start = outgoing.starts.len() == 1;
                let is_barred = node.phase == REST && !is_start && space.is_forbidden(node.key);
                if !is_barred && space.expand(node, &mut batch).is_break() {
                    return Ok(None);
                }
                meter.tick(1)?;
            }

            effort.transitions += batch.len() as u64;
            numbering.make_room(batch.len(), meter)?;
            for transition in &batch {
                numbering.prefetch(transition.to);
            }
            for &Transition { to, cost, share } in &batch {
                if to.key == NO_KEY {
                    return Ok(None);
                }
                let other = numbering.number(to)?;
                outgoing.edges.push(Edge {
                    other,
                    cost: capped(cost.into()),
                    share: capped(share),
                })?;
            }
            if numbering.nodes.len() > max_nodes
                || outgoing.edges.len() > EDGES_PER_NODE * max_nodes
            {
                return Ok(None);
            }
        }
        outgoing.starts.push(outgoing.edges.len() as u32)?;
        let nodes = numbering.into_nodes();
        Ok(Some(Self { nodes, incoming: outgoing.reversed(meter)? }))
    }

    pub fn edge_count(&self) -> usize {
        self.incoming.edges.len()
    }

    /// The least cost from each node to one of the `goals`, by Dijkstra's algorithm on buckets.
    pub fn distances(
        &self,
        goals: &[u32],
        costs: Costs,
        meter: &mut Meter,
    ) -> Result<BudgetVec<u16>, Halt> {
        let mut distances = filled(self.nodes.len(), LOST, meter)?;
        let mut buckets = vec![BudgetVec::new(&meter.memory)];
        for &goal in goals {
            distances[goal as usize] = 0;
            buckets[0].push(goal)?;
        }
        let mut distance = 0;
        while distance < buckets.len() {
            while let Some(node) = buckets[distance].pop() {
                self.incoming.prefetch_for(&buckets[distance]);
                // A node is in a later bucket too if a shorter way to it has turned up since.
                if usize::from(distances[node as usize]) < distance {
                    continue;
                }
                for edge in self.incoming.of(node as usize) {
                    let cost = match costs {
                        Costs::Whole => edge.cost,
                        Costs::Shared => edge.share,
                    };
                    let farther = capped(distance as u64 + u64::from(cost));
                    if farther < distances[edge.other as usize] {
                        distances[edge.other as usize] = farther;
                        if buckets.len() <= farther.into() {
                            buckets.resize_with(usize::from(farther) + 1, || {
                                BudgetVec::new(&meter.memory)
                            });
                        }
                        buckets[usize::from(farther)].push(edge.other)?;
                    }
                }
                meter.tick(1)?;
            }
            buckets[distance] = BudgetVec::new(&meter.memory);
            distance += 1;
        }
        Ok(distances)
    }
}

#[inline]
fn capped(cost: u64) -> u16 {
    cost.min(MAX_DISTANCE.into()) as u16
}
