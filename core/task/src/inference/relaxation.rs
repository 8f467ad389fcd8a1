//! Relaxes a task to a [`TokenTask`], which the heuristics read. There each value in a state is a
//! *token*, and each operator is a move that only takes tokens from some variables to others. Every
//! move of the task is a series of such moves that costs no more.
//!
//! **Sound because** each solution of the task is then a solution of the relaxation, at no higher
//! cost. An action's cost is put on the operator that it first chooses, all others are free, and
//! guards and forbidden states are dropped.
//!
//! **Needs** a task without shifts, whose operators only rearrange values, and whose one goal only
//! says what variables hold.
//!
//! **Source:** Pearl, "Heuristics", 1984, chapter 4.

use smallvec::SmallVec;

use crate::explanation::{Culprit, Obstacle};
use crate::heuristic::{self, TokenTask, Transfer};
use crate::model::{Operator, Stage, Task, TokenFlow, Value};

/// The relaxed cost of each operator: the least that it pays in any action. An action's cost is
/// paid by the operator that it first chooses. A shift is no operator, so it is an obstacle.
pub(crate) fn operator_costs(task: &Task) -> Result<Vec<u32>, Obstacle> {
    task.require_no_shifts()?;
    let mut costs = vec![task.dearest_cost().unwrap_or(0); task.operators.len()];
    for action in &task.actions {
        let mut unpaid = action.cost;
        for stage in &action.stages {
            let paid = if matches!(stage, Stage::Choose(_)) { unpaid } else { 0 };
            unpaid -= paid;
            for operator in stage.operator_lists().into_iter().flatten() {
                costs[operator] = costs[operator].min(paid);
            }
        }
    }
    Ok(costs)
}

/// How many variables hold each value.
pub(crate) fn count_tokens(task: &Task, state: &[Value]) -> Vec<usize> {
    let mut counts = vec![0; task.value_count()];
    for &value in state {
        counts[usize::from(value)] += 1;
    }
    counts
}

/// The relaxation for states with these counts, if it is a token task.
pub(crate) fn token_task(task: &Task, counts: Vec<usize>) -> Result<TokenTask, Obstacle> {
    let costs = operator_costs(task)?;
    let goals: Vec<_> = task.goal.satisfiable_alternatives().collect();
    let [goal] = goals[..] else {
        return Err(Culprit::Goal.because("is not one picture in one place"));
    };
    let allowed = goal.allowed_values(&task.domains);
    let allowed = allowed.ok_or(Culprit::Goal.because("asks more than what some cells hold"))?;

    let mut operators = Vec::new();
    for (index, (operator, cost)) in task.operators.iter().zip(costs).enumerate() {
        if operator.has_twins() {
            return Err(Culprit::Operator(index).because("asks for two pieces that are alike"));
        }
        let Some(transfers) = transfers(operator) else {
            return Err(Culprit::Operator(index).because("makes, changes or destroys a piece"));
        };
        operators.push(heuristic::Operator { cost, transfers });
    }
    let has_guards = task.operators.iter().any(|operator| operator.guard().is_some());
    let tokens = TokenTask {
        potentials: (0..task.domains.len()).map(|var| task.hints.potentials_of(var)).collect(),
        permutations: task.hints.permutations.clone(),
        operators,
        is_exact: task.is_flat() && !has_guards,
        goal: allowed.into_iter().map(|values| values.0).collect(),
        counts,
    };
    Ok(tokens.tightened())
}

/// Where the operator takes each value. `None` if it makes or destroys one.
fn transfers(operator: &Operator) -> Option<SmallVec<[Transfer; 3]>> {
    let flow = TokenFlow::of(operator);
    let mut transfers = SmallVec::new();
    for condition in operator.conditions() {
        let landing = flow.destination_of(condition.var)?;
        transfers.push(Transfer {
            from: condition.var.try_into().ok()?,
            to: landing.try_into().ok()?,
            symbols: condition.values.0,
        });
    }
    Some(transfers)
}
