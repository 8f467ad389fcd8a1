//! Conserved counts: sets of values that the same number of variables hold in every state.
//!
//! **Sound because** a move is a series of operators and shifts. Each operator is checked, and a
//! shift only exchanges values between variables.
//!
//! **Needs** nothing of the task.
//!
//! **Source:** the place invariants of Petri nets (Lautenbach, 1975), with weights of 0 and 1.

use crate::explanation::{Culprit, Obstacle};
use crate::model::{Operator, Source, Task, Value, Values};

/// Whether no move changes how many variables hold one of `counted`.
pub fn is_conserved(task: &Task, counted: Values) -> bool {
    task.operators.iter().all(|operator| conserves(operator, counted))
}

/// The conserved values that take part in every operator, such as a walker or a gap.
pub(crate) fn movers(task: &Task) -> Values {
    if task.operators.is_empty() {
        return Values::default();
    }
    let mut in_every = task.values();
    for operator in task.operators.iter() {
        let conditions = operator.conditions().iter();
        in_every &= conditions.filter_map(|condition| condition.values.single()).collect();
    }
    in_every.iter().filter(|&value| is_conserved(task, Values::only(value))).collect()
}

/// Whether `start` has just one piece of some of the [`movers`].
pub(crate) fn has_lone_mover(movers: Values, start: &[Value]) -> bool {
    movers.iter().any(|value| start.iter().filter(|&&held| held == value).count() == 1)
}

/// Blames an operator that does more than put the same values in other variables.
pub(crate) fn require_rearranging(task: &Task) -> Result<(), Obstacle> {
    for counted in task.values().iter().map(Values::only) {
        if let Some(index) = task.operators.iter().position(|own| !conserves(own, counted)) {
            return Err(Culprit::Operator(index).because("makes, changes or destroys a piece"));
        }
    }
    Ok(())
}

fn conserves(operator: &Operator, counted: Values) -> bool {
    let mut certain_change = 0;
    // A source that may or may not give a counted value must be written as often as overwritten.
    let mut uncertain = Vec::<(Source, i32)>::new();
    for effect in operator.effects() {
        for (source, sign) in [(operator.before(effect.var), -1), (effect.source.clone(), 1)] {
            let values = operator.values_of(&source);
            if values.is_subset_of(counted) {
                certain_change += sign;
            } else if values.intersects(counted) {
                match uncertain.iter_mut().find(|(known, _)| *known == source) {
                    Some((_, change)) => *change += sign,
                    None => uncertain.push((source, sign)),
                }
            }
        }
    }
    certain_change == 0 && uncertain.iter().all(|&(_, change)| change == 0)
}
