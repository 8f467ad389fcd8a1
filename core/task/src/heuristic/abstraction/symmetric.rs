//! Symmetric look-ups: the same databases are also read for mirror images of a state.
//!
//! **Why it is sound.** A renaming of variables and values that keeps the operators, their costs
//! and the goal maps each solution to one of the same cost. So a lower bound for the image of a
//! state is one for the state too. Databases of the rows of a board then serve for its columns.
//!
//! **What it needs.** A flat task whose goals are whole states.
//!
//! **Source.** Culberson and Schaeffer, "Pattern databases" (1998).

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use crate::inference::symmetry::{Automorphism, may_have_symmetries, symmetries};
use crate::model::{Task, Value};

/// The symmetries that keep every distance to the goal, but for the identity.
pub(in crate::heuristic) fn goal_symmetries(task: &Task) -> Vec<Automorphism> {
    if !task.is_flat() || !may_have_symmetries(task) {
        return Vec::new();
    }
    let goals = task.goal_states().unwrap_or_default();
    match goals.first() {
        Some(goal) => symmetries(task, goal, Some(&least_costs(task)), true),
        None => Vec::new(),
    }
}

/// For each operator of a flat task, the cost of the cheapest action that has one like it.
fn least_costs(task: &Task) -> Vec<u32> {
    let mut least = HashMap::default();
    for (operator, action) in task.operators.iter().zip(task.choosing_actions()) {
        let cost = task.actions[action as usize].cost;
        let known = least.entry(operator).or_insert(cost);
        *known = cost.min(*known);
    }
    task.operators.iter().map(|operator| least[operator]).collect()
}

#[inline]
pub(super) fn image_of(state: &[Value], symmetry: &Automorphism) -> SmallVec<[Value; 64]> {
    let mut image = smallvec![0; state.len()];
    let values = &mut image[..];
    for (&value, &var) in state.iter().zip(&symmetry.vars) {
        values[var] = symmetry.value(value);
    }
    image
}
