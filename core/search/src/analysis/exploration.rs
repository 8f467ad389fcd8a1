//! Finds the states and the moves of a graph, as far as an [`Extent`] asks.
//!
//! Usually one breadth-first search numbers the states and records their edges. For the cheapest
//! solutions of a puzzle with costs, Dijkstra's algorithm finds the states first, and the edges are
//! added afterwards.

use std::ops::Range;
use std::sync::Arc;

use super::costs::Costs;
use super::edges::Edges;
use crate::model::{Halt, Meter, Reason, Strategy};
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};
use crate::solver::cheapest_region;
use crate::space::{Children, Expand, Id, NONE, Space, StateRegistry};

/// How much of the graph is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// All of it, past the goals too.
    Whole,
    /// What solutions within the depth limit pass through.
    Solutions,
    /// What the shortest solutions pass through, or with costs the cheapest.
    Shortest,
}

/// A graph before any distance is measured. Its fields become those of [`Graph`](super::Graph).
pub(super) struct Exploration {
    pub states: Box<dyn StateRegistry>,
    pub edges: Edges,
    pub costs: Option<Costs>,
    pub layers: BudgetVec<Range<Id>>,
    /// In ascending order.
    pub goals: BudgetVec<Id>,
    pub is_cut_short: bool,
}

impl Exploration {
    /// Explores as much of the puzzle as `extent` asks for.
    pub fn of(space: &Arc<dyn Space>, extent: Extent, meter: &mut Meter) -> Result<Self, Halt> {
        let is_weighted = space.capabilities().weighted;
        let mut found = if is_weighted && extent == Extent::Shortest {
            Self::of_cheapest_solutions(space, meter)?
        } else {
            Self::by_layers(space, extent, meter)?
        };
        // The states after the last that has a move get empty lists.
        let edge_count = found.edges.targets.len() as u32;
        found.edges.starts.grow_to(found.states.len() + 1, edge_count)?;
        Ok(found)
    }

    fn of_cheapest_solutions(space: &Arc<dyn Space>, meter: &mut Meter) -> Result<Self, Halt> {
        let (states, cheapest) = cheapest_region(space, meter)?;
        let mut found = Self::without_edges(states, &meter.memory)?;
        found.costs = Some(Costs::new(&meter.memory));
        found.connect(cheapest, meter)?;
        Ok(found)
    }

    fn by_layers(space: &Arc<dyn Space>, extent: Extent, meter: &mut Meter) -> Result<Self, Halt> {
        meter.stats.strategy = Strategy::Bfs;
        let states = Arc::clone(space).registry(meter)?;
        let mut found = Self::without_edges(states, &meter.memory)?;
        if space.capabilities().weighted && extent == Extent::Whole {
            found.costs = Some(Costs::new(&meter.memory));
        }
        found.breadth_first(extent, meter)?;
        Ok(found)
    }

    fn without_edges(
        states: Box<dyn StateRegistry>,
        memory: &MemoryBudget,
    ) -> Result<Self, OutOfMemory> {
        let starts = BudgetVec::filled(memory, 1, 0)?;
        Ok(Self {
            states,
            edges: Edges { starts, targets: BudgetVec::new(memory) },
            costs: None,
            layers: BudgetVec::new(memory),
            goals: BudgetVec::new(memory),
            is_cut_short: false,
        })
    }

    /// Adds the moves from the `sources`, which another search has numbered. It finds no new state.
    fn connect(&mut self, mut sources: Vec<Id>, meter: &mut Meter) -> Result<(), Halt> {
        let mut children = Children::default();
        let how = Expand { look_only: true, costs: true, ..Expand::default() };
        sources.sort_unstable();
        for state in sources {
            if self.states.is_goal(state) {
                self.goals.push(state)?;
            } else {
                self.states.expand(&[state], how, &mut children, meter)?;
                self.add_edges(&[state], &children)?;
            }
            meter.tick(1)?;
        }
        Ok(())
    }

    /// States are numbered as they are found, so a layer is a range of numbers.
    fn breadth_first(&mut self, extent: Extent, meter: &mut Meter) -> Result<(), Halt> {
        let mut buffers = Buffers::default();
        self.states.number_start(meter)?;
        meter.record_states(1)?;
        let mut layer = 0..1;
        while !layer.is_empty() {
            let depth = self.layers.len() as u64;
            self.layers.push(layer.clone())?;
            meter.record_frontier(layer.len());

            self.find_goals(layer.clone(), meter)?;
            if self.goals.is_empty() {
                meter.no_solution_within = Some(depth);
            } else if extent == Extent::Shortest {
                break;
            }

            // At the depth limit, moves to known states still count, but no state is added.
            let how = Expand {
                look_only: depth == meter.max_depth,
                costs: self.costs.is_some(),
                ..Expand::default()
            };
            self.expand_layer(layer.clone(), extent, how, &mut buffers, meter)?;
            layer = layer.end..self.states.len() as Id;
        }
        Ok(())
    }

    fn find_goals(&mut self, layer: Range<Id>, meter: &mut Meter) -> Result<(), Halt> {
        for state in layer {
            if self.states.is_goal(state) {
                self.goals.push(state)?;
            }
            meter.tick(1)?;
        }
        Ok(())
    }

    /// Expands the states of a layer, a batch at a time. Only a whole graph goes on from a goal.
    fn expand_layer(
        &mut self,
        mut layer: Range<Id>,
        extent: Extent,
        how: Expand,
        Buffers { batch, children }: &mut Buffers,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let earlier_goals = self.goals.partition_point(|&goal| goal < layer.start);
        loop {
            let goals = &self.goals[earlier_goals..];
            let is_wanted =
                |state: &Id| extent == Extent::Whole || goals.binary_search(state).is_err();
            let batch_len = self.states.batch_len();
            batch.clear();
            batch.extend(layer.by_ref().filter(is_wanted).take(batch_len));
            if batch.is_empty() {
                return Ok(());
            }

            self.states.expand(batch, how, children, meter)?;
            self.add_edges(batch, children)?;
            if self.is_cut_short && extent == Extent::Whole {
                return Err(Reason::MaxDepth.into());
            }
            meter.stats.expanded += batch.len() as u64;
            meter.record_states(self.states.len() as u64)?;
            meter.tick(batch.len())?;
        }
    }

    /// Adds the moves from a `batch` of states to their `children`. States must come in order.
    fn add_edges(&mut self, batch: &[Id], children: &Children) -> Result<(), OutOfMemory> {
        let Edges { starts, targets } = &mut self.edges;
        // An edge's number has 32 bits.
        if targets.len() + children.ids.len() > u32::MAX as usize {
            return Err(OutOfMemory);
        }
        for (index, (&child, &parent)) in children.ids.iter().zip(&children.parents).enumerate() {
            // This begins the list of a new source, and an empty one for each state before it.
            let source = batch[parent as usize];
            starts.grow_to(source as usize + 1, targets.len() as u32)?;
            // A child without a number lies beyond what is explored.
            if child == NONE {
                self.is_cut_short = true;
                continue;
            }
            targets.push(child)?;
            if let Some(costs) = &mut self.costs {
                costs.add_edge(children.costs[index])?;
            }
        }
        Ok(())
    }
}

/// Kept from layer to layer, since a maze has very many small ones.
#[derive(Default)]
struct Buffers {
    batch: Vec<Id>,
    children: Children,
}
