//! Tests the facts `lost` and `heuristic` against the ways to a goal that the sample holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::false_fact;
use crate::model::{Cost, Halt, Puzzle};
use crate::space::sample::{Edge, Sample};
use crate::space::typed::TypedSpace;

/// An estimate may exceed the true cost by this fraction, as rounding can make it.
const TOLERANCE: f64 = 1e-9;

impl<P: Puzzle> Sample<'_, P> {
    pub(super) fn check_estimates(&self) -> Result<(), Halt> {
        let TypedSpace { puzzle, facts, .. } = &self.space;
        for (index, cost) in self.costs_to_goal()? {
            self.tick()?;
            let state = &self.states[index];
            if facts.declared.lost.as_ref().is_some_and(|is_lost| is_lost(puzzle, state)) {
                let why = format!("a goal can be reached from {}", self.brief(state));
                return false_fact("lost", &why);
            }
            let Some(heuristic) = &facts.declared.heuristic else { continue };
            let estimate = heuristic(puzzle, state);
            if estimate.is_nan() || estimate > cost.as_f64() * (1.0 + TOLERANCE) {
                let state = self.brief(state);
                let why = format!("it gives {estimate} at {state}, where a goal costs only {cost}");
                return false_fact("heuristic", &why);
            }
        }
        Ok(())
    }

    /// Dijkstra's algorithm, backward from the sample's goals: each state's index and cost, the
    /// cheapest first. A way that leaves the sample may be cheaper, so these are upper bounds.
    fn costs_to_goal(&self) -> Result<Vec<(usize, Cost)>, Halt> {
        let TypedSpace { puzzle, facts, .. } = &self.space;
        let mut moves_into = vec![Vec::new(); self.states.len()];
        for Edge { from, name, to } in self.edges()? {
            let cost = facts.declared.exact_cost_of(puzzle, &self.states[from], &name);
            moves_into[to].push((from, cost));
        }

        let mut open = BinaryHeap::new();
        for (index, state) in self.states.iter().enumerate() {
            self.tick()?;
            if puzzle.is_goal(state) {
                open.push(Reverse((Cost::ZERO, index)));
            }
        }
        let mut is_closed = vec![false; self.states.len()];
        let mut costs = Vec::new();
        while let Some(Reverse((cost, index))) = open.pop() {
            if is_closed[index] {
                continue;
            }
            is_closed[index] = true;
            costs.push((index, cost));
            for &(from, step) in &moves_into[index] {
                open.push(Reverse((cost + step, from)));
            }
        }
        Ok(costs)
    }
}
