//! Bidirectional search (Pohl, 1971): breadth first from the start and from the goals, a whole
//! layer at a time, always on the narrower side.
//!
//! It finds the *canonical* solution, the first in move order among the shortest. A forward layer
//! is in the order of the canonical paths to its states. So the first of them that the backward
//! side has reached lies on the canonical solution. Parents lead from there back to the start, and
//! distances on to a goal.

use std::mem;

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
    /// For each state, what leads back to this end: going forward its parent, and going backward
    /// its distance to a goal. It is `UNSEEN` until this side has seen the state.
    traces: BudgetVec<u32>,
    /// The states that lie `depth` moves from this end.
    layer: BudgetVec<Id>,
    depth: u32,
}

impl Side {
    fn new(direction: Direction, ends: &[Id], context: &SearchContext<'_>) -> Result<Self, Halt> {
        let mut traces = context.per_state(UNSEEN)?;
        let mut layer = BudgetVec::new(&context.meter.memory);
        layer.extend_from_slice(ends)?;
        for &end in ends {
            traces[end as usize] = match direction {
                Direction::Forward => NONE,
                Direction::Backward => 0,
            };
        }
        Ok(Self { direction, traces, layer, depth: 0 })
    }

    fn has_seen(&self, state: Id) -> bool {
        self.traces.get(state as usize).is_some_and(|&trace| trace != UNSEEN)
    }

    /// Adds to the layer those children of the `batch` that this side has not seen.
    #[inline]
    fn add_new_children(&mut self, batch: &[Id], context: &SearchContext<'_>) -> Result<(), Halt> {
        self.traces.grow_to(context.states.len(), UNSEEN)?;
        for (&child, &index) in context.children.ids.iter().zip(&context.children.parents) {
            let trace = &mut self.traces[child as usize];
            if *trace == UNSEEN {
                *trace = match self.direction {
                    Direction::Forward => batch[index as usize],
                    Direction::Backward => self.depth + 1,
                };
                self.layer.push(child)?;
            }
        }
        Ok(())
    }

    /// Moves on by one layer, and says whether that met the `other` side.
    fn advance(&mut self, other: &Self, context: &mut SearchContext<'_>) -> Result<bool, Halt> {
        let is_backward = self.direction == Direction::Backward;
        let is_at_limit = u64::from(self.depth) + u64::from(other.depth) == context.meter.max_depth;
        context.how.backward = is_backward;

        // From here on, `self.layer` gathers the next layer.
        let layer = mem::replace(&mut self.layer, BudgetVec::new(&context.meter.memory));
        let mut unexpanded = &layer[..];
        let mut has_met = false;
        while !unexpanded.is_empty() {
            let (batch, rest) = unexpanded.split_at(context.batch_len().min(unexpanded.len()));
            unexpanded = rest;
            context.expand(batch)?;

            let first_new = self.layer.len();
            self.add_new_children(batch, context)?;
            has_met |= self.layer[first_new..].iter().any(|&state| other.has_seen(state));
            if is_at_limit && !self.layer.is_empty() {
                return Err(Reason::MaxDepth.into());
            }

            let waiting = rest.len() + self.layer.len() + other.layer.len();
            let frontier = || rest.iter().chain(&self.layer[..]).chain(&other.layer[..]).copied();
            let parent = if is_backward { NONE } else { self.traces[batch[0] as usize] };
            context.show(Visit::counting_moves(batch[0], parent, self.depth), waiting, frontier)?;
            context.checkpoint()?;

            // Going forward, the first meeting is the canonical one. Going backward, any may be.
            if has_met && !is_backward {
                break;
            }
        }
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
    let mut states = path_to(meeting, &forward.traces);
    if let [.., parent, _] = states[..] {
        context.states.follow(parent, meeting)?;
    }
    states.extend(path_down(&mut *context.states, meeting, &backward.traces, context.meter)?);
    Ok(Some(context.shortest_path(states)))
}
