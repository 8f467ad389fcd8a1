//! Depth first: the first move first, and a state is marked on entering it.

use super::context::{Path, START, Walk};
use crate::model::Halt;
use crate::runtime::Held;

const UNSEEN: u32 = u32::MAX;

pub(super) fn search(walk: &mut Walk<'_>) -> Result<Path, Halt> {
    // Under a depth limit a state is entered again by a shorter way, which may reach further.
    let limited = walk.meter.options.max_depth.is_some();
    let worth_entering = |entered_at: u32, depth: u32| if limited { depth < entered_at } else { entered_at == UNSEEN };
    let mut entered_at = walk.per_state(UNSEEN)?;
    let (mut stack, mut path) = (Held::filled(&walk.meter.ledger, 1, (START, 0))?, Held::new(&walk.meter.ledger));
    let mut entered = 0;
    while let Some((state, depth)) = stack.pop() {
        if !worth_entering(entered_at[state as usize], depth) {
            continue;
        }
        entered += usize::from(entered_at[state as usize] == UNSEEN);
        entered_at[state as usize] = depth;
        path.truncate(depth as usize);
        path.push(state)?;
        let won = walk.states.is_goal(state);
        if !won {
            walk.expand(&[state])?;
            entered_at.grow_to(walk.states.len(), UNSEEN)?;
            if u64::from(depth) < walk.meter.max_depth {
                let children = walk.children.ids.iter().rev();
                for &child in children.filter(|&&child| worth_entering(entered_at[child as usize], depth + 1)) {
                    stack.push((child, depth + 1))?;
                }
            }
        }
        let waiting = stack.iter().rev().filter(|&&(state, depth)| worth_entering(entered_at[state as usize], depth));
        walk.show(state, depth.into(), stack.len(), || waiting.map(|&(state, _)| state))?;
        if won {
            return Ok(Some(path.take()));
        }
        walk.count_states()?;
    }
    walk.exhausted(entered)
}
