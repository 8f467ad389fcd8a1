//! What each move costs, and the least cost from each state to a goal.

use foldhash::HashMap;

use super::edges::Edges;
use crate::model::{Cost, FIRST_ROUNDED, Halt, Meter};
use crate::runtime::{BudgetVec, MemoryBudget, OutOfMemory};
use crate::solver::{PriorityQueue, Tie};
use crate::space::{Id, Space, StateRegistry};

/// The best way from a state to a goal. Ways compare by cost, and then by moves, so that following
/// the best never goes round a cycle of free moves.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Remaining {
    pub cost: Cost,
    pub moves: u32,
}

const AT_A_GOAL: Remaining = Remaining { cost: Cost::ZERO, moves: 0 };
const DOOMED: Remaining = Remaining { cost: Cost::INFINITE, moves: u32::MAX };

/// The costs of a graph, in the units of the search. A maze with diagonals scales its costs to
/// whole numbers.
pub(super) struct Costs {
    /// By the number of the edge.
    of_edges: BudgetVec<f64>,
    /// The edges whose cost an `f64` may have rounded.
    exact: HashMap<usize, Cost>,
    /// By the number of the state. It is empty until `measure` has run.
    remaining: BudgetVec<Remaining>,
}

impl Costs {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self {
            of_edges: BudgetVec::new(memory),
            exact: HashMap::default(),
            remaining: BudgetVec::new(memory),
        }
    }

    /// Notes the cost of the next edge.
    pub fn add_edge(&mut self, cost: f64) -> Result<(), OutOfMemory> {
        self.of_edges.push(cost)
    }

    fn of(&self, edge: usize) -> Cost {
        match self.exact.get(&edge) {
            Some(&cost) => cost,
            None => Cost::from(self.of_edges[edge]),
        }
    }

    /// Asks the puzzle again for the costs that are too large for an `f64`.
    pub fn make_exact(
        &mut self,
        space: &dyn Space,
        states: &dyn StateRegistry,
        forward: &Edges,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for state in 0..states.len() as Id {
            let edges = forward.span(state);
            if self.of_edges[edges.clone()].iter().any(|&cost| cost >= FIRST_ROUNDED) {
                let from = states.state(state);
                let mut moves = space.successors(&from)?;
                // A move that leaves the graph has no edge.
                moves.retain(|(_, next)| states.find(next).is_some());
                for (edge, (made, _)) in edges.zip(moves) {
                    self.exact.insert(edge, space.exact_cost(&from, &made));
                }
            }
            meter.tick(1)?;
        }
        Ok(())
    }

    /// Dijkstra's algorithm, backward from the goals.
    ///
    /// The queue's order is not exact: it rounds large costs, and may not break ties by moves. So a
    /// state is opened again when a better way turns up.
    pub fn measure(
        &mut self,
        forward: &Edges,
        goals: &[Id],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let sources = forward.reversed(meter)?;
        let edges = forward.reversed_numbers(meter)?;
        let count = forward.state_count();
        let mut queue = PriorityQueue::new(&meter.memory);
        let mut is_open = BudgetVec::filled(&meter.memory, count, true)?;
        self.remaining.grow_to(count, DOOMED)?;
        for &goal in goals {
            self.remaining[goal as usize] = AT_A_GOAL;
            queue.push_whole(goal, 0)?;
        }
        while let Some((state, _)) = queue.pop() {
            meter.tick(1)?;
            // A state is queued once for each improvement, so this entry may be stale.
            if !is_open[state as usize] {
                continue;
            }
            is_open[state as usize] = false;
            for (&before, &edge) in sources.of(state).iter().zip(edges.of(state)) {
                let way = self.through(edge as usize, state);
                if way < self.remaining[before as usize] {
                    self.remaining[before as usize] = way;
                    is_open[before as usize] = true;
                    // Of equal costs, the way with fewer moves should come first.
                    let precedence = f64::from(u32::MAX - way.moves);
                    queue.push(before, way.cost.as_f64(), precedence, Tie::Last)?;
                }
            }
        }
        Ok(())
    }

    /// Meaningful only for a live state.
    pub fn remaining(&self, state: Id) -> Remaining {
        self.remaining[state as usize]
    }

    /// What remains before an edge to a live `target`, if that edge is taken.
    pub fn through(&self, edge: usize, target: Id) -> Remaining {
        let after = self.remaining(target);
        Remaining { cost: after.cost + self.of(edge), moves: after.moves + 1 }
    }
}
