//! Finds which of the hinted permutations are symmetries of the task and of one start.
//!
//! **Sound because** a renaming of variables and values that maps the set of operators onto itself
//! is an automorphism of the state graph. If it fixes the start, the states of an orbit are equally
//! far from that; if it keeps the goal too, they are equally far from a goal.
//!
//! **Needs** a flat task without guards and maps.
//!
//! **Source:** Pochter, Zohar and Rosenschein, "Exploiting problem symmetries in state-based
//! planners", 2011.

use foldhash::HashMap;

use super::automorphism::Automorphism;
use crate::model::{Operator, Source, Task, Value, Var};

/// This work is not metered, so a task with more operators and goals is taken to have no symmetry.
const MAX_WORK: usize = 1 << 13;

/// False where no permutation is hinted at, or the task is too large to try them.
pub(crate) fn may_have_symmetries(task: &Task) -> bool {
    let work = task.operators.len() + task.goal.alternatives().len();
    work <= MAX_WORK && !task.hints.permutations.is_empty()
}

/// The symmetries other than the identity, with which they form a group. `steps` says how far each
/// operator advances, which a symmetry must keep.
pub(crate) fn symmetries(
    task: &Task,
    start: &[Value],
    steps: Option<&[u32]>,
    keeps_goal: bool,
) -> Vec<Automorphism> {
    if !may_have_symmetries(task) {
        return Vec::new();
    }
    if task.operators.iter().any(has_guard_or_map) {
        return Vec::new();
    }
    let candidates = task.hints.permutations.iter();
    candidates
        .filter_map(|vars| keeping_start(start, vars, task))
        .filter(|map| !keeps_goal || map.keeps(&task.goal))
        .filter(|map| keeps_operators(map, task, steps))
        .collect()
}

fn has_guard_or_map(operator: &Operator) -> bool {
    operator.guard().is_some()
        || operator.effects().iter().any(|effect| matches!(effect.source, Source::Map(..)))
}

/// The permutation `vars`, with the renaming of values under which it keeps the start, if there is
/// one. A value that the start lacks keeps its name.
fn keeping_start(start: &[Value], vars: &[Var], task: &Task) -> Option<Automorphism> {
    let mut map = Automorphism::of_variables(vars.to_vec());
    for (var, &image) in vars.iter().enumerate() {
        map.values[usize::from(start[var])] = start[image];
    }
    let keeps_start =
        vars.iter().enumerate().all(|(var, &image)| map.value(start[var]) == start[image]);
    (keeps_start && map.keeps_domains(&task.domains)).then_some(map)
}

fn keeps_operators(map: &Automorphism, task: &Task, steps: Option<&[u32]>) -> bool {
    let mut step_of = HashMap::default();
    for (index, operator) in task.operators.iter().enumerate() {
        step_of.insert(operator, steps.map(|steps| steps[index]));
    }
    step_of.iter().all(|(operator, step)| step_of.get(&map.operator(operator)) == Some(step))
}
