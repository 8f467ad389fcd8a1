//! Every reachable state and move, in four bytes a move, with each state's distance to a goal.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{Halt, Meter, Reason, Strategy};
use crate::runtime::{BudgetVec, OutOfMemory};
use crate::space::{Children, Expand, Id, NONE, Space, StateRegistry};

/// How much of the graph is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// All of it, past the goals too.
    Whole,
    /// What solutions within the depth limit pass through.
    Solutions,
    /// What the shortest solutions pass through.
    Shortest,
}

struct Edges {
    /// Where each state's targets begin, and where the last one's end.
    starts: BudgetVec<u32>,
    targets: BudgetVec<Id>,
}

impl Edges {
    #[inline]
    fn of(&self, state: Id) -> &[Id] {
        &self.targets[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }

    fn reversed(&self, meter: &mut Meter) -> Result<Self, Halt> {
        let mut starts = BudgetVec::<u32>::zeros(&meter.memory, self.starts.len())?;
        let mut targets = BudgetVec::zeros(&meter.memory, self.targets.len())?;
        for stretch in self.targets.chunks(1024) {
            stretch.iter().for_each(|&target| starts[target as usize] += 1);
            meter.tick(stretch.len())?;
        }
        starts.iter_mut().fold(0, |before, end| {
            *end += before;
            *end
        });
        for state in 0..self.starts.len() as Id - 1 {
            for &target in self.of(state) {
                starts[target as usize] -= 1;
                targets[starts[target as usize] as usize] = state;
            }
            meter.tick(1)?;
        }
        Ok(Self { starts, targets })
    }
}

/// States are numbered in queue order from the start, which is 0.
pub(crate) struct Graph {
    pub states: Box<dyn StateRegistry>,
    forward: Edges,
    /// `None` where it would be the same as `forward`.
    backward: Option<Edges>,
    /// The states at each distance from the start.
    pub layers: BudgetVec<Range<Id>>,
    distances: BudgetVec<u32>,
    /// States lie beyond the depth limit.
    pub is_cut_short: bool,
}

impl Graph {
    pub fn build(space: &Arc<dyn Space>, extent: Extent, meter: &mut Meter) -> Result<Self, Halt> {
        meter.stats.strategy = Strategy::Bfs;
        let mut states = Arc::clone(space).registry(meter)?;
        states.number_start(meter)?;
        let memory = &meter.memory;
        let forward = Edges { starts: BudgetVec::filled(memory, 1, 0)?, targets: BudgetVec::new(memory) };
        let mut graph = Self {
            states,
            forward,
            backward: None,
            layers: BudgetVec::new(memory),
            distances: BudgetVec::new(memory),
            is_cut_short: false,
        };
        let goals = graph.explore(extent, meter)?;
        if extent != Extent::Whole || !space.capabilities().reversible {
            graph.backward = Some(graph.forward.reversed(meter)?);
        }
        graph.measure(goals, meter)?;
        Ok(graph)
    }

    /// Returns the goals.
    fn explore(&mut self, extent: Extent, meter: &mut Meter) -> Result<BudgetVec<Id>, Halt> {
        let (mut goals, mut batch, mut children) = (BudgetVec::new(&meter.memory), Vec::new(), Children::default());
        let mut layer = 0..1;
        meter.reach(1)?;
        while !layer.is_empty() {
            let (depth, known_goals) = (self.layers.len() as u64, goals.len());
            self.layers.push(layer.clone())?;
            meter.frontier(layer.len());
            for state in layer.clone() {
                if self.states.is_goal(state) {
                    goals.push(state)?;
                }
                meter.tick(1)?;
            }
            if goals.is_empty() {
                meter.no_solution_within = Some(depth);
            } else if extent == Extent::Shortest {
                break;
            }
            let how = Expand { look_only: depth == meter.max_depth, ..Expand::default() };
            let mut open = layer
                .clone()
                .filter(|state| extent == Extent::Whole || goals[known_goals..].binary_search(state).is_err());
            loop {
                batch.clear();
                batch.extend(open.by_ref().take(self.states.batch_len().min(meter.stride())));
                if batch.is_empty() {
                    break;
                }
                self.states.expand(&batch, how, &mut children, meter)?;
                self.add_edges(&batch, &children)?;
                if self.is_cut_short && extent == Extent::Whole {
                    return Err(Reason::MaxDepth.into());
                }
                meter.stats.expanded += batch.len() as u64;
                meter.reach(self.states.len() as u64)?;
                meter.tick(batch.len())?;
            }
            layer = layer.end..self.states.len() as Id;
        }
        self.forward.starts.grow_to(self.states.len() + 1, self.forward.targets.len() as u32)?;
        Ok(goals)
    }

    fn add_edges(&mut self, batch: &[Id], children: &Children) -> Result<(), OutOfMemory> {
        let Edges { starts, targets } = &mut self.forward;
        u32::try_from(targets.len() + children.ids.len()).map_err(|_| OutOfMemory)?;
        for (&child, &parent) in children.ids.iter().zip(&children.parents) {
            starts.grow_to(batch[parent as usize] as usize + 1, targets.len() as u32)?;
            if child == NONE {
                self.is_cut_short = true;
            } else {
                targets.push(child)?;
            }
        }
        Ok(())
    }

    fn measure(&mut self, mut queue: BudgetVec<Id>, meter: &mut Meter) -> Result<(), Halt> {
        let mut distances = BudgetVec::filled(&meter.memory, self.states.len(), NONE)?;
        queue.iter().for_each(|&goal| distances[goal as usize] = 0);
        let mut head = 0;
        while let Some(&state) = queue.get(head) {
            let distance = distances[state as usize] + 1;
            for &before in self.predecessors(state) {
                if distances[before as usize] == NONE {
                    distances[before as usize] = distance;
                    queue.push(before)?;
                }
            }
            head += 1;
            meter.tick(1)?;
        }
        self.distances = distances;
        Ok(())
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.distances.len() as Id
    }

    pub fn move_count(&self) -> usize {
        self.forward.targets.len()
    }

    #[inline]
    pub fn successors(&self, state: Id) -> &[Id] {
        self.forward.of(state)
    }

    #[inline]
    pub fn predecessors(&self, state: Id) -> &[Id] {
        self.backward.as_ref().unwrap_or(&self.forward).of(state)
    }

    /// The fewest moves to a goal, or `None` for a doomed state.
    #[inline]
    pub fn distance(&self, state: Id) -> Option<u32> {
        Some(self.distances[state as usize]).filter(|&distance| distance != NONE)
    }

    #[inline]
    pub fn is_goal(&self, state: Id) -> bool {
        self.distances[state as usize] == 0
    }

    /// From a live state that is no goal, to a doomed one.
    #[inline]
    pub fn is_fatal(&self, from: Id, to: Id) -> bool {
        self.distance(from).is_some_and(|distance| distance > 0) && self.distance(to).is_none()
    }

    #[inline]
    pub fn is_nearer(&self, from: Id, to: Id) -> bool {
        self.distance(to).is_some_and(|distance| Some(distance + 1) == self.distance(from))
    }
}
