//! Breadth first. States are numbered in the order that they are found, so the numbers are the
//! queue.

use super::context::{SearchContext, Visit};
use super::paths::{Path, START, path_to};
use crate::model::{Halt, Reason};
use crate::space::{Children, Id, NONE};

/// Finds the canonical solution, or `None` if there is no solution.
pub(super) fn search(context: &mut SearchContext<'_>) -> Result<Option<Path>, Halt> {
    if context.states.is_goal(START) {
        return Ok(Some(context.shortest_path(vec![START])));
    }
    let max_states = usize::try_from(context.meter.max_states).unwrap_or(usize::MAX);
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
            context.expand_queued(&batch, &parents)?;

            let first_new = parents.len();
            let reached = context.states.len();
            if reached > first_new && depth == context.meter.max_depth {
                return Err(Reason::MaxDepth.into());
            }
            parents.grow_to(reached, NONE)?;
            note_parents(&batch, &context.children, first_new, &mut parents);
            let visit = Visit::counting_moves(batch[0], parents[batch[0] as usize], depth as u32);
            context.show(visit, reached - head, || head as Id..reached as Id)?;

            let within_budget = first_new..reached.min(max_states);
            if let Some(goal) = context.states.first_goal(within_budget, context.meter)? {
                context.meter.count_states(u64::from(goal) + 1)?;
                return Ok(Some(context.shortest_path(path_to(goal, &parents))));
            }
            context.checkpoint()?;
        }
        depth += 1;
    }
    Ok(None)
}

/// Gives each new child the first state of the batch that led to it.
#[inline]
fn note_parents(batch: &[Id], children: &Children, first_new: usize, parents: &mut [Id]) {
    // Going backward, the first parent is the last to be written.
    for (&child, &index) in children.ids.iter().zip(&children.parents).rev() {
        if child as usize >= first_new {
            parents[child as usize] = batch[index as usize];
        }
    }
}
