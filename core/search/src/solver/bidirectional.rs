//! Breadth first from both ends, a whole layer at a time, always on the narrower side.
//!
//! A forward layer is in the order of its states' canonical paths. So the first of them that the
//! backward side has reached lies on the canonical solution, and distances give the rest.

use super::backward::path_down;
use super::context::{SearchContext, Visit};
use super::paths::{Path, START, path_to};
use crate::model::{Halt, Reason};
use crate::runtime::BudgetVec;
use crate::space::{Id, NONE};
use crate::store::missing_move;

const UNSEEN: u32 = NONE - 1;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

/// One end of the search.
struct Side {
    direction: Direction,
    /// For each state that this side has seen: going forward its parent, and going backward its
    /// distance to a goal.
    notes: BudgetVec<u32>,
    /// The states that lie `depth` moves from this end.
    layer: BudgetVec<Id>,
    depth: u32,
}

impl Side {
    fn new(direction: Direction, ends: &[Id], context: &SearchContext<'_>) -> Result<Self, Halt> {
        let mut notes = context.per_state(UNSEEN)?;
        let mut layer = BudgetVec::new(&context.meter.memory);
        layer.extend_from_slice(ends)?;
        for &end in ends {
            notes[end as usize] = match direction {
                Direction::Forward => NONE,
                Direction::Backward => 0,
            };
        }
        Ok(Self { direction, notes, layer, depth: 0 })
    }

    fn has_seen(&self, state: Id) -> bool {
        self.notes.get(state as usize).is_some_and(|&note| note != UNSEEN)
    }

    /// Moves on by one layer, and says whether that met the `other` side.
    fn advance(&mut self, other: &Self, context: &mut SearchContext<'_>) -> Result<bool, Halt> {
        let is_backward = self.direction == Direction::Backward;
        let is_at_limit = u64::from(self.depth) + u64::from(other.depth) == context.meter.max_depth;
        context.how.backward = is_backward;

        let mut next_layer = BudgetVec::new(&context.meter.memory);
        let mut unexpanded = &self.layer[..];
        let mut has_met = false;
        while !unexpanded.is_empty() {
            let (batch, rest) = unexpanded.split_at(context.batch_len().min(unexpanded.len()));
            unexpanded = rest;
            context.expand(batch)?;

            self.notes.grow_to(context.states.len(), UNSEEN)?;
            for (&child, &index) in context.children.ids.iter().zip(&context.children.parents) {
                let note = &mut self.notes[child as usize];
                if *note == UNSEEN {
                    *note = if is_backward { self.depth + 1 } else { batch[index as usize] };
                    next_layer.push(child)?;
                    has_met |= other.has_seen(child);
                }
            }
            if is_at_limit && !next_layer.is_empty() {
                return Err(Reason::MaxDepth.into());
            }

            let waiting = rest.len() + next_layer.len() + other.layer.len();
            let frontier = || rest.iter().chain(&next_layer[..]).chain(&other.layer[..]).copied();
            let parent = if is_backward { NONE } else { self.notes[batch[0] as usize] };
            context.show(Visit::counting_moves(batch[0], parent, self.depth), waiting, frontier)?;
            context.checkpoint()?;

            // Going forward, the first meeting is the canonical one. Going backward, any may be.
            if has_met && !is_backward {
                break;
            }
        }
        self.layer = next_layer;
        self.depth += 1;
        Ok(has_met)
    }
}

/// Finds the canonical solution, or `None` if there is no solution.
pub(super) fn search(context: &mut SearchContext<'_>) -> Result<Option<Path>, Halt> {
    let goals = context.states.number_goals(context.meter)?;
    let mut forward = Side::new(Direction::Forward, &[START], context)?;
    let mut backward = Side::new(Direction::Backward, &goals, context)?;

    let mut has_met = backward.has_seen(START);
    while !has_met {
        if forward.layer.is_empty() || backward.layer.is_empty() {
            return Ok(None);
        }
        context.rule_out(u64::from(forward.depth) + u64::from(backward.depth))?;
        has_met = if forward.layer.len() <= backward.layer.len() {
            forward.advance(&backward, context)?
        } else {
            backward.advance(&forward, context)?
        };
    }

    // With true facts, the sides can meet only in their last layers.
    let meeting = forward.layer.iter().copied().find(|&state| backward.has_seen(state));
    let meeting = meeting.ok_or_else(missing_move)?;
    let mut states = path_to(meeting, &forward.notes);
    if let [.., parent, _] = states[..] {
        context.states.follow(parent, meeting)?;
    }
    states.extend(path_down(&mut *context.states, meeting, &backward.notes, context.meter)?);
    Ok(Some(context.shortest_path(states)))
}
