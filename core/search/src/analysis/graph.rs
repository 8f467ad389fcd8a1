//! Every reachable state and move, in four bytes a move, with each state's distance to a goal.

use std::ops::Range;
use std::sync::Arc;

use super::costs::Costs;
use super::edges::Edges;
use super::exploration::{Exploration, Extent};
use crate::model::{Cost, Error, Halt, Meter};
use crate::runtime::BudgetVec;
use crate::space::{Id, NONE, Space, StateRegistry};

/// The number of the start.
pub(super) const START: Id = 0;

/// A state graph. The start is state 0, and in a whole graph the others follow in breadth-first
/// order.
pub struct Graph {
    /// The state that each number stands for.
    pub states: Box<dyn StateRegistry>,
    forward: Edges,
    /// `None` where it would be the same as `forward`.
    backward: Option<Edges>,
    /// For a puzzle with costs, unless all solutions are wanted.
    costs: Option<Costs>,
    /// The states at each distance from the start.
    pub layers: BudgetVec<Range<Id>>,
    /// The fewest moves from each state to a goal, or `NONE`.
    distances: BudgetVec<u32>,
    /// States lie beyond the depth limit.
    pub is_cut_short: bool,
}

impl Graph {
    /// Explores as much of the puzzle as `extent` asks for, and then measures back from its goals.
    pub fn build(space: &Arc<dyn Space>, extent: Extent, meter: &mut Meter) -> Result<Self, Halt> {
        let Exploration { states, edges: forward, mut costs, layers, goals, is_cut_short } =
            Exploration::of(space, extent, meter)?;
        if let Some(costs) = &mut costs {
            costs.make_exact(&**space, &*states, &forward, meter)?;
            costs.measure(&forward, &goals, meter)?;
        }
        // A part of a graph lacks some moves back, even if the puzzle is reversible.
        let is_symmetric = extent == Extent::Whole && space.capabilities().reversible;
        let backward = if is_symmetric { None } else { Some(forward.reversed(meter)?) };
        let distances = distances_from(goals, backward.as_ref().unwrap_or(&forward), meter)?;
        Ok(Self { states, forward, backward, costs, layers, distances, is_cut_short })
    }

    /// The numbers of all the states.
    pub fn ids(&self) -> Range<Id> {
        0..self.distances.len() as Id
    }

    pub fn move_count(&self) -> usize {
        self.forward.targets.len()
    }

    /// The target of each move from `state`, in move order.
    #[inline]
    pub fn successors(&self, state: Id) -> &[Id] {
        self.forward.of(state)
    }

    /// The source of each move into `state`.
    #[inline]
    pub fn predecessors(&self, state: Id) -> &[Id] {
        self.backward.as_ref().unwrap_or(&self.forward).of(state)
    }

    /// The fewest moves to a goal, or `None` for a doomed state.
    #[inline]
    pub fn distance(&self, state: Id) -> Option<u32> {
        match self.distances[state as usize] {
            NONE => None,
            distance => Some(distance),
        }
    }

    #[inline]
    pub fn is_goal(&self, state: Id) -> bool {
        self.distances[state as usize] == 0
    }

    /// Whether a move leads from a live state that is no goal to a doomed one.
    #[inline]
    pub fn is_fatal(&self, from: Id, to: Id) -> bool {
        self.distance(from).is_some_and(|distance| distance > 0) && self.distance(to).is_none()
    }

    /// Whether a move begins a shortest solution.
    #[inline]
    pub fn is_nearer(&self, from: Id, to: Id) -> bool {
        self.distance(to).is_some_and(|distance| Some(distance + 1) == self.distance(from))
    }

    /// Whether the move with this index is known to begin no cheapest solution.
    pub fn is_dearer(&self, from: Id, index: usize) -> bool {
        let Some(costs) = &self.costs else { return false };
        let edge = self.forward.span(from).start + index;
        let to = self.successors(from)[index];
        self.distance(to).is_none()
            || costs.through(edge, to).cost.exceeds(costs.remaining(from).cost)
    }

    /// The moves of the best solution from a live state: the cheapest, and of those the shortest.
    pub fn moves_left(&self, state: Id) -> Option<u32> {
        let distance = self.distance(state)?;
        match &self.costs {
            Some(costs) => Some(costs.remaining(state).moves),
            None => Some(distance),
        }
    }

    /// The index of the first move that begins a best solution.
    pub fn best_move(&self, from: Id) -> Option<usize> {
        let left_after = self.moves_left(from)?.checked_sub(1)?;
        let mut moves = self.successors(from).iter().enumerate();
        moves.position(|(index, &to)| {
            self.moves_left(to) == Some(left_after) && !self.is_dearer(from, index)
        })
    }

    /// The cost of the best solution, as the puzzle's moves give it.
    pub fn least_cost(&self, space: &dyn Space) -> Result<Option<Cost>, Error> {
        let Some(distance) = self.distance(START) else { return Ok(None) };
        if self.costs.is_none() {
            return Ok(Some(u64::from(distance).into()));
        }
        let mut state = START;
        let mut cost = Cost::ZERO;
        while let Some(index) = self.best_move(state) {
            let from = self.states.state(state);
            let moves = space.successors(&from)?;
            let Some((made, _)) = moves.get(index) else { return Ok(None) };
            cost = cost + space.exact_cost(&from, made);
            state = self.successors(state)[index];
        }
        Ok(Some(cost))
    }
}

/// Breadth-first search along `edges`, from all the `sources` at once.
fn distances_from(
    sources: BudgetVec<Id>,
    edges: &Edges,
    meter: &mut Meter,
) -> Result<BudgetVec<u32>, Halt> {
    let mut distances = BudgetVec::filled(&meter.memory, edges.state_count(), NONE)?;
    for &source in sources.iter() {
        distances[source as usize] = 0;
    }
    let mut queue = sources;
    let mut head = 0;
    while let Some(&state) = queue.get(head) {
        let distance = distances[state as usize] + 1;
        for &next in edges.of(state) {
            if distances[next as usize] == NONE {
                distances[next as usize] = distance;
                queue.push(next)?;
            }
        }
        head += 1;
        meter.tick(1)?;
    }
    Ok(distances)
}
