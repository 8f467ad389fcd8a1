//! Breadth first. States are numbered in the order that they are found, so the numbers are the queue.

use super::context::{Path, START, Walk, path_to};
use crate::model::{Halt, Reason};
use crate::space::{Id, NONE};

pub(super) fn search(walk: &mut Walk<'_>) -> Result<Path, Halt> {
    if walk.states.is_goal(START) {
        return Ok(Some(vec![START]));
    }
    let mut parents = walk.per_state(NONE)?;
    let mut batch = Vec::new();
    let (mut head, mut depth) = (0, 0);
    while head < parents.len() {
        walk.meter.cleared = Some(depth);
        let layer_end = parents.len();
        while head < layer_end {
            batch.clear();
            batch.extend(head as Id..layer_end.min(head + walk.batch_len()) as Id);
            head += batch.len();
            walk.expand(&batch)?;
            let (known, reached) = (parents.len(), walk.states.len());
            if reached > known && depth == walk.meter.max_depth {
                return Err(Reason::MaxDepth.into());
            }
            // Going backward, the first parent of each new state is the last to be written.
            parents.grow_to(reached, NONE)?;
            for (&child, &parent) in walk.children.ids.iter().zip(&walk.children.parents).rev() {
                if child as usize >= known {
                    parents[child as usize] = batch[parent as usize];
                }
            }
            walk.show(batch[0], depth, reached - head, || head as Id..reached as Id)?;
            let allowed = reached.min(usize::try_from(walk.meter.max_states).unwrap_or(usize::MAX));
            if let Some(goal) = walk.states.first_goal(known..allowed) {
                walk.meter.reach(u64::from(goal) + 1)?;
                return Ok(Some(path_to(goal, &parents)));
            }
            walk.count_states()?;
        }
        depth += 1;
    }
    Ok(None)
}
