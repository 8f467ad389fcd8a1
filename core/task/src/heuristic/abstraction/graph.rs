//! The abstract states that can be reached from the start, and their distances to a goal.

use std::ops::ControlFlow;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;

use super::adjacency::{Adjacency, Edge};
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
        let mut numbering = Numbering::new(&meter.memory);
        numbering.make_room(1, meter)?;
        numbering.number(Node { key: start, phase: REST })?;

        // The search is breadth first. A node is expanded once `outgoing` has a start for it.
        let mut outgoing = Adjacency::new(&meter.memory);
        let mut batch = Vec::new();
        while outgoing.starts.len() < numbering.nodes.len() {
            if expand_batch(space, &numbering.nodes, &mut outgoing, &mut batch, meter)?.is_break() {
                return Ok(None);
            }
            effort.transitions += batch.len() as u64;
            if batch.iter().any(|transition| transition.to.key == NO_KEY) {
                return Ok(None);
            }
            add_edges(&batch, &mut numbering, &mut outgoing, meter)?;
            let has_too_many_edges = outgoing.edges.len() > EDGES_PER_NODE * max_nodes;
            if numbering.nodes.len() > max_nodes || has_too_many_edges {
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
                        bucket_for(farther, &mut buckets, meter).push(edge.other)?;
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

/// Fills `batch` with the transitions of the next few `nodes`, and notes where the edges of each
/// will begin. It breaks off at a node that has too many.
fn expand_batch(
    space: &mut AbstractSpace<'_>,
    nodes: &[Node],
    outgoing: &mut Adjacency,
    batch: &mut Vec<Transition>,
    meter: &mut Meter,
) -> Result<ControlFlow<()>, Halt> {
    batch.clear();
    while batch.len() < BATCH
        && let Some(&node) = nodes.get(outgoing.starts.len())
    {
        // The start is taken as it is given, even if it is forbidden.
        let is_start = outgoing.starts.is_empty();
        outgoing.starts.push((outgoing.edges.len() + batch.len()) as u32)?;
        let is_barred = node.phase == REST && !is_start && space.is_forbidden(node.key);
        if !is_barred && space.expand(node, batch).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        meter.tick(1)?;
    }
    Ok(ControlFlow::Continue(()))
}

/// Numbers the nodes that a batch of transitions leads to, and appends its edges.
fn add_edges(
    batch: &[Transition],
    numbering: &mut Numbering,
    outgoing: &mut Adjacency,
    meter: &mut Meter,
) -> Result<(), Halt> {
    numbering.make_room(batch.len(), meter)?;
    for transition in batch {
        numbering.prefetch(transition.to);
    }
    for &Transition { to, cost, share } in batch {
        let other = numbering.number(to)?;
        outgoing.edges.push(Edge { other, cost: capped(cost.into()), share: capped(share) })?;
    }
    Ok(())
}

/// The bucket of the nodes at this distance, which is made if need be.
#[inline]
fn bucket_for<'a>(
    distance: u16,
    buckets: &'a mut Vec<BudgetVec<u32>>,
    meter: &Meter,
) -> &'a mut BudgetVec<u32> {
    let index = usize::from(distance);
    if buckets.len() <= index {
        buckets.resize_with(index + 1, || BudgetVec::new(&meter.memory));
    }
    &mut buckets[index]
}

#[inline]
fn capped(cost: u64) -> u16 {
    cost.min(MAX_DISTANCE.into()) as u16
}
