//! Translates solutions between macro moves and the task's own operators.
//!
//! A *macro move* is a shortest series of walks, and then a push or a walk into a goal. A search
//! keeps only the positions between macro moves, so the walks are found again here.

use std::sync::Arc;

use mice_search::model::{Puzzle, Result, State};
use mice_search::space::{MacroMoves, Route};

use super::puzzle::WalkerPuzzle;
use super::tables::Tables;
use super::task::{Action, Position};
use super::walk_tree::WalkTree;
use crate::heuristic::Engine;

/// Turns a path of macro moves into a route of single moves.
struct Expander {
    puzzle: WalkerPuzzle,
    engine: Arc<dyn Engine>,
}

impl MacroMoves for Expander {
    fn route(&self, path: &[State]) -> Result<Route> {
        self.engine.route(&self.puzzle.operators_along(path))
    }
}

impl WalkerPuzzle {
    /// What turns this puzzle's solutions into routes of the `engine`.
    pub(crate) fn expander(&self, engine: Arc<dyn Engine>) -> impl MacroMoves + use<> {
        Expander { puzzle: self.clone(), engine }
    }

    /// Replays the path with the walker in its real cell, and lists every walk and push.
    fn operators_along(&self, path: &[State]) -> Vec<u32> {
        let Tables { walker, index, .. } = &*self.tables;
        // Where walks are free, the path may have its walker elsewhere in the same region, so a
        // last walk can be left to make. For that, the last state is a target twice.
        let targets = path.iter().skip(1).chain(path.last());
        let mut operators = Vec::new();
        let mut position = self.start();
        for target in targets.filter_map(State::downcast_ref::<Position>) {
            if self.is_goal(&position) {
                break;
            }
            let Some(last) = self.last_action_towards(&position, target) else { break };
            operators.extend(WalkTree::new(walker, index, &position).walk_to(last.stand));
            operators.push(last.operator);
            position = Position { walker: last.end, pieces: target.pieces.clone() };
        }
        operators
    }

    /// The last action of the first cheapest macro move from `position` to `target`, or to a goal
    /// with the same pieces.
    fn last_action_towards(&self, position: &Position, target: &Position) -> Option<&Action> {
        let mut least_cost = u64::MAX;
        let mut operator = None;
        self.each_move(position, |action, cost, next| {
            let arrives = next == *target || (next.pieces == target.pieces && self.is_goal(&next));
            if arrives && cost < least_cost {
                least_cost = cost;
                operator = Some(action.operator);
            }
        });
        Some(&self.tables.walker.actions[operator? as usize])
    }

    /// The index of each macro move of a solution, which is given by its pushes alone.
    pub fn choices_of(&self, pushes: &[u32]) -> Vec<u32> {
        let mut choices = Vec::new();
        let mut position = self.start();
        for &push in pushes {
            if self.is_goal(&position) {
                break;
            }
            let mut moves = Vec::new();
            self.each_move(&position, |action, _, next| moves.push((action.operator, next)));
            let choice = moves.iter().position(|&(operator, _)| operator == push);
            let choice = choice.expect("every push of a solution is a macro move");
            choices.push(choice as u32);
            position = moves.swap_remove(choice).1;
        }
        choices
    }
}
