//! The places where the goal needs a piece: cells to cover, and holes to fill.
//!
//! Each takes up a piece of its own, which lets `supply` match pieces to them.

use std::collections::BTreeMap;

use super::handling::{Handling, Loss};
use crate::model::{Source, Task, Value, Values, Var};

/// A place that takes up one piece of some value.
pub(super) enum Need {
    /// The goal wants a piece in this cell.
    Cover(Var),
    /// While `cell` holds `blocker`, which the goal does not allow there, one of these operators
    /// must still be applied. Each destroys a piece, as a hole swallows the crate that fills it.
    Fill { cell: Var, blocker: Value, operators: Vec<usize> },
}

impl Need {
    /// Whether it still takes up one of the pieces on the board.
    #[inline]
    pub fn is_open(&self, board: &[Value]) -> bool {
        match *self {
            Self::Cover(_) => true,
            Self::Fill { cell, blocker, .. } => board[cell] == blocker,
        }
    }
}

/// For each variable, the values that it may have in a goal state.
pub(super) fn allowed_by_goal(task: &Task) -> Vec<Values> {
    let mut in_any = vec![Values::NONE; task.domains.len()];
    for alternative in task.goal.satisfiable_alternatives() {
        let mut allowed = task.domains.clone();
        alternative.restrict(&mut allowed);
        for (in_any, allowed) in in_any.iter_mut().zip(allowed) {
            *in_any |= allowed;
        }
    }
    in_any
}

/// The needs for pieces of one value. No piece can meet two of them.
pub(super) fn needs_for(
    piece: Value,
    task: &Task,
    handling: &Handling,
    allowed: &[Values],
) -> Vec<Need> {
    let covered = (0..allowed.len()).filter(|&cell| allowed[cell] == Values::only(piece));
    let mut needs = Vec::from_iter(covered.map(Need::Cover));

    // One piece may clear two cells at once, so an operator counts for only one of them.
    let mut cell_served_by = vec![None; task.operators.len()];
    for ((cell, blocker), operators) in removers(task, allowed) {
        let is_needed_piece = |loss: &Loss| loss.cell != cell && loss.values == Values::only(piece);
        let takes_up_a_piece = |&operator: &usize| {
            let destroys_one = handling.operators[operator].losses.iter().any(is_needed_piece);
            destroys_one && cell_served_by[operator].is_none_or(|other| other == cell)
        };
        if operators.iter().all(takes_up_a_piece) {
            for &operator in &operators {
                cell_served_by[operator] = Some(cell);
            }
            needs.push(Need::Fill { cell, blocker, operators });
        }
    }
    needs
}

/// For each value that the goal does not allow in a cell, the operators that may replace it there.
fn removers(task: &Task, allowed: &[Values]) -> BTreeMap<(Var, Value), Vec<usize>> {
    let mut removers = BTreeMap::<_, Vec<usize>>::new();
    for (index, operator) in task.operators.iter().enumerate() {
        for effect in operator.effects() {
            let cell = effect.var;
            let replaced = operator.values_of(&Source::Copy(cell)) & task.domains[cell];
            for value in (replaced - allowed[cell]).iter() {
                removers.entry((cell, value)).or_default().push(index);
            }
        }
    }
    removers
}
