//! Reads the goals of a task as *targets*: cells in which a goal wants a piece of some kind.
//!
//! A goal may ask for more than that, so targets serve only for estimates.

use super::task::SlideTask;
use crate::model::{Formula, Task, Values};

/// With more goals than this, no target is counted, and the estimate is 0.
const MAX_GOALS: usize = 1 << 10;

/// The targets of one goal, by kind.
pub(super) type Targets = Vec<Vec<u8>>;

/// The targets of each goal that the pieces could meet.
pub(super) fn targets_by_goal(task: &Task, slides: &SlideTask) -> Vec<Targets> {
    let goals: Vec<Targets> =
        task.goal.satisfiable_alternatives().filter_map(|goal| targets(goal, slides)).collect();
    if goals.len() > MAX_GOALS { vec![vec![Vec::new(); slides.kinds.len()]] } else { goals }
}

/// If each goal has just one target, and all are for one kind, the index of that kind.
pub(super) fn kind_of_lone_targets(goals: &[Targets]) -> Option<usize> {
    let kind = goals.first()?.iter().position(|own| !own.is_empty())?;
    let is_lone = |goal: &Targets| goal[kind].len() == 1 && goal.iter().flatten().count() == 1;
    goals.iter().all(is_lone).then_some(kind)
}

/// `None` if the pieces can never meet this goal.
fn targets(goal: &Formula, slides: &SlideTask) -> Option<Targets> {
    let present =
        slides.kinds.iter().fold(Values::only(slides.blank), |all, kind| all | kind.values);
    let mut targets = vec![Vec::new(); slides.kinds.len()];
    // A conjunction has at most one `In` for each cell, so no target is listed twice.
    for part in goal.conjuncts() {
        let Formula::In(cell, values) = *part else { continue };
        let wanted = values & present;
        if wanted.is_empty() {
            return None;
        }
        if let Some(kind) = slides.kinds.iter().position(|kind| wanted.is_subset_of(kind.values)) {
            targets[kind].push(cell as u8);
        }
    }
    let has_enough =
        slides.kinds.iter().zip(&targets).all(|(kind, own)| own.len() <= kind.pieces.len());
    has_enough.then_some(targets)
}
