//! Breadth-first search. States are numbered in the order that they are found, so the numbers are
//! the queue, and a layer is a range of them.
//!
//! Each state keeps the first parent that led to it. So the path to a goal is the *canonical*
//! solution: the first in move order among the shortest.

use std::ops::Range;

use super::context::{SearchContext, Visit};
use super::paths::{Path, START, path_to};
use crate::model::{Halt, Reason};
use crate::runtime::BudgetVec;
use crate::space::{Children, Id, NONE};

/// Finds the canonical solution, or `None` if there is no solution.
pub(super) fn search(context: &mut SearchContext<'_>) -> Result<Option<Path>, Halt> {
    if context.states.is_goal(START) {
        return Ok(Some(context.shortest_path(vec![START])));
    }
    let mut parents = context.per_state(NONE)?;
    let mut batch = Vec::with_capacity(context.states.batch_len());
    // The states before `head` have been expanded, and the others wait.
    let mut head = 0;
    let mut depth = 0;
    while head < parents.len() {
        context.rule_out(depth)?;
        let layer_end = parents.len();
        while head < layer_end {
            let batch_end = layer_end.min(head + context.batch_len());
            batch.clear();
            batch.extend(head as Id..batch_end as Id);
            head = batch_end;

            let new_states = expand_batch(&batch, depth, &mut parents, context)?;
            let visit = Visit::counting_moves(batch[0], parents[batch[0] as usize], depth as u32);
            let waiting = head as Id..new_states.end as Id;
            context.show(visit, waiting.len(), || waiting)?;

            if let Some(goal) = first_goal(new_states, context)? {
                return Ok(Some(context.shortest_path(path_to(goal, &parents))));
            }
            context.checkpoint()?;
        }
        depth += 1;
    }
    Ok(None)
}

/// Expands states that lie `depth` moves deep, and returns the numbers of their new children.
#[inline]
fn expand_batch(
    batch: &[Id],
    depth: u64,
    parents: &mut BudgetVec<Id>,
    context: &mut SearchContext<'_>,
) -> Result<Range<usize>, Halt> {
    context.expand_queued(batch, parents)?;
    let new_states = parents.len()..context.states.len();
    if !new_states.is_empty() && depth == context.meter.max_depth {
        return Err(Reason::MaxDepth.into());
    }
    parents.grow_to(new_states.end, NONE)?;
    note_parents(batch, &context.children, new_states.start, parents);
    Ok(new_states)
}

/// The first goal `among` these states that is within the budget. The states after it do not count
/// as reached.
#[inline]
fn first_goal(among: Range<usize>, context: &mut SearchContext<'_>) -> Result<Option<Id>, Halt> {
    let max_states = usize::try_from(context.meter.max_states).unwrap_or(usize::MAX);
    let within_budget = among.start..max_states.clamp(among.start, among.end);
    let goal = context.states.first_goal(within_budget, context.meter)?;
    if let Some(goal) = goal {
        context.meter.record_states_ignoring_allowance(u64::from(goal) + 1)?;
    }
    Ok(goal)
}

/// Gives each new child the first state of the batch that led to it.
#[inline]
fn note_parents(batch: &[Id], children: &Children, first_new: usize, parents: &mut [Id]) {
    // Which children are new is hard to predict. So all old ones write to one slot, without a
    // branch, and that slot is then put back.
    let last_old = first_new - 1;
    let its_parent = parents[last_old];
    // Going backward, the first parent is the last to be written.
    for (&child, &index) in children.ids.iter().zip(&children.parents).rev() {
        parents[last_old.max(child as usize)] = batch[index as usize];
    }
    parents[last_old] = its_parent;
}
