//! Counts the states at each distance from the start, by visiting them all.

use std::sync::Arc;

use super::context::Walk;
use super::plan::{Store, Task, plan};
use crate::model::{Halt, Meter, Reason, Strategy};
use crate::runtime::Held;
use crate::space::{Id, Keys, Space};
use crate::store::{blocks, levels, ranks};

/// A table this small is not worth thinning out.
const FORGET_FROM: usize = 1 << 12;

/// Returns the layers that are final, and whether that is all of them.
pub(crate) fn census(space: &Arc<dyn Space>, meter: &mut Meter) -> (Vec<u64>, Result<(), Halt>) {
    let mut layers = Held::new(&meter.ledger);
    meter.stats.strategy = Strategy::Bfs;
    let store = plan(&**space, Task::Census, meter).store;
    let outcome = match (store, Arc::clone(space).keys(), Arc::clone(space).ranks(), space.blocks()) {
        (Store::Blocks(count), _, Some(ranks), Some(moves)) => {
            blocks::census(&*ranks, moves, count, meter, &mut layers)
        }
        (Store::Ranks(count), _, Some(ranks), _) => ranks::census(&*ranks, count, meter, &mut layers),
        (Store::Levels(order), Some(Keys::OneWord(keys)), ..) => levels::census(&*keys, order, meter, &mut layers),
        (Store::Levels(order), Some(Keys::TwoWords(keys)), ..) => levels::census(&*keys, order, meter, &mut layers),
        _ => in_table(space, meter, &mut layers),
    };
    // A census never looks for the goal, so it proves nothing about solutions.
    let last_final = meter.cleared.take();
    if outcome.is_err() {
        layers.truncate(last_final.map_or(0, |depth| (depth as usize).saturating_add(1)));
    }
    (layers.take(), outcome)
}

/// A queue search that forgets the states to which no move can lead back.
fn in_table(space: &Arc<dyn Space>, meter: &mut Meter, layers: &mut Held<u64>) -> Result<(), Halt> {
    let traits = space.traits();
    let mut walk = Walk::new(space, meter)?;
    walk.how.steps = traits.max_advance.is_some();
    let mut advances = walk.per_state(0_u64)?;
    let (mut layer, mut batch) = (0..1, Vec::new());
    let (mut forgotten, mut forget_from) = (0, FORGET_FROM);
    while !layer.is_empty() {
        let depth = layers.len() as u64;
        layers.push(layer.len() as u64)?;
        walk.meter.cleared = Some(depth);
        walk.meter.frontier(layer.len());
        let mut head = layer.start;
        while head < layer.end {
            batch.clear();
            batch.extend(head as Id..layer.end.min(head + walk.batch_len()) as Id);
            head += batch.len();
            walk.expand(&batch)?;
            let children = &walk.children;
            for ((&child, &parent), &step) in children.ids.iter().zip(&children.parents).zip(&children.steps) {
                let advance = advances[batch[parent as usize] as usize] + u64::from(step);
                advances.grow_to(child as usize + 1, advance)?;
            }
            if walk.states.len() > layer.end && depth == walk.meter.max_depth {
                return Err(Reason::MaxDepth.into());
            }
            walk.meter.reach(forgotten + walk.states.len() as u64)?;
        }

        let (held, next) = (walk.states.len(), layer.end..walk.states.len());
        if held >= forget_from && walk.how.steps {
            let hindmost = advances[next.clone()].iter().min().copied().unwrap_or(u64::MAX);
            walk.states.retain(&|state| advances[state] >= hindmost, walk.meter)?;
            advances.retain(|&advance| advance >= hindmost);
        } else if held >= forget_from && traits.reversible {
            walk.states.retain(&|state| state >= layer.start, walk.meter)?;
        }
        let kept = walk.states.len();
        if held >= forget_from {
            forget_from = FORGET_FROM.max(2 * kept);
        }
        forgotten += (held - kept) as u64;
        layer = kept - next.len()..kept;
    }
    Ok(())
}
