//! Distances to the goal, by a breadth-first search backward from the goals.
//!
//! A [`BackwardTable`] searches only as far as its questions need, and serves many starts. From any
//! state that it holds, a *step down* is the first move that lowers the distance. Such steps make
//! the *canonical* solution: the first in move order among the shortest. Bidirectional search ends
//! in the same way, by [`path_down`].

use std::sync::Arc;

use crate::model::{Error, Halt, Meter, Options, State, Stats};
use crate::runtime::BudgetVec;
use crate::space::{Children, Expand, Id, NONE, Space, StateRegistry};
use crate::store::missing_move;

/// A move that comes one nearer to the goal.
#[derive(Clone, Copy)]
struct StepDown {
    /// Its index in the move order.
    choice: u32,
    next: Id,
}

const NOT_TAKEN: StepDown = StepDown { choice: 0, next: NONE };

/// The first move from `state` that comes nearer to the goal. With true facts there is one.
fn step_down(
    states: &mut dyn StateRegistry,
    state: Id,
    distances: &[u32],
    children: &mut Children,
    meter: &mut Meter,
) -> Result<StepDown, Halt> {
    states.expand(&[state], Expand { look_only: true, ..Expand::default() }, children, meter)?;
    let nearer = distances[state as usize] - 1;
    let is_nearer = |&child: &Id| distances.get(child as usize) == Some(&nearer);
    let choice = children.ids.iter().position(is_nearer).ok_or_else(missing_move)?;
    Ok(StepDown { choice: choice as u32, next: children.ids[choice] })
}

/// The states after `from` on the canonical way.
pub(super) fn path_down(
    states: &mut dyn StateRegistry,
    from: Id,
    distances: &[u32],
    meter: &mut Meter,
) -> Result<Vec<Id>, Halt> {
    let mut path = BudgetVec::new(&meter.memory);
    let mut children = Children::default();
    let mut state = from;
    for _ in 0..distances[from as usize] {
        let next = step_down(states, state, distances, &mut children, meter)?.next;
        states.follow(state, next)?;
        state = next;
        path.push(state)?;
        meter.tick(1)?;
    }
    Ok(path.take())
}

/// A breadth-first search from the goals that can be paused, and asked about any state that it
/// holds.
pub struct BackwardTable {
    meter: Meter,
    states: Box<dyn StateRegistry>,
    distances: BudgetVec<u32>,
    /// Each state's step down, once it is known: the ways from many starts soon join.
    steps: BudgetVec<StepDown>,
    is_reversible: bool,
    /// States before this one have been expanded.
    head: usize,
}

impl BackwardTable {
    /// `None` if even the goals do not fit.
    pub fn new(space: &Arc<dyn Space>, options: &Options) -> Option<Self> {
        let mut meter = Meter::new(options);
        let mut states = Arc::clone(space).registry(&mut meter).ok()?;
        states.number_goals(&mut meter).ok()?;
        let distances = BudgetVec::filled(&meter.memory, states.len(), 0).ok()?;
        let steps = BudgetVec::new(&meter.memory);
        let is_reversible = space.capabilities().reversible;
        Some(Self { meter, states, distances, steps, is_reversible, head: 0 })
    }

    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.meter.memory.used()
    }

    /// Whether it holds every state from which a goal can be reached.
    pub fn is_complete(&self) -> bool {
        self.head == self.distances.len()
    }

    /// The fewest moves from `state` to a goal, if the table holds it. A state that it does not
    /// hold is at least as far as any that it does.
    pub fn distance(&self, state: &State) -> Option<u32> {
        self.distances.get(self.states.find(state)? as usize).copied()
    }

    /// Searches on until it holds every one of the `starts`, or more than `allowance` states.
    /// After an error the table is of no more use.
    pub fn grow(&mut self, starts: &[State], allowance: u64) -> Result<(), Halt> {
        self.meter.restart_clock();
        let mut batch = Vec::new();
        let mut children = Children::default();
        for start in starts {
            while !self.is_complete()
                && self.distances.len() as u64 <= allowance
                && self.states.find(start).is_none()
                && self.states.can_hold(start)
            {
                self.expand_batch(&mut batch, &mut children)?;
            }
        }
        Ok(self.steps.grow_to(self.distances.len(), NOT_TAKEN)?)
    }

    /// Adds the predecessors of the next few states in the queue.
    fn expand_batch(&mut self, batch: &mut Vec<Id>, children: &mut Children) -> Result<(), Halt> {
        let end = self.distances.len().min(self.head + self.states.batch_len());
        batch.clear();
        batch.extend(self.head as Id..end as Id);
        // Where moves are reversible, the children are the predecessors, and come in move order.
        let how = Expand { backward: !self.is_reversible, ..Expand::default() };
        self.states.expand(batch, how, children, &mut self.meter)?;

        // New states come in the order of their numbers, so each one lengthens the array by itself.
        for (&child, &index) in children.ids.iter().zip(&children.parents) {
            let distance = self.distances[self.head + index as usize] + 1;
            self.distances.grow_to(child as usize + 1, distance)?;
        }
        if self.is_reversible {
            self.steps.grow_to(end, NOT_TAKEN)?;
            self.note_steps_down(children);
        }
        self.head = end;
        self.meter.stats.expanded = end as u64;
        self.meter.record_states(self.distances.len() as u64)?;
        self.meter.tick(batch.len())
    }

    /// Finds the step down of each state of the batch among its `children`. That spares a second
    /// expansion, whose look-ups would each wait for memory.
    fn note_steps_down(&mut self, children: &Children) {
        let mut rest = &children.ids[..];
        for siblings in children.parents.chunk_by(|one, other| one == other) {
            let state = self.head + siblings[0] as usize;
            let (ids, later) = rest.split_at(siblings.len());
            let is_nearer = |&child: &Id| self.distances[child as usize] < self.distances[state];
            if let Some(choice) = ids.iter().position(is_nearer) {
                self.steps[state] = StepDown { choice: choice as u32, next: ids[choice] };
            }
            rest = later;
        }
    }

    /// The canonical solution from `start`, as the index of each move, if the table holds that
    /// state.
    ///
    /// A start that is no state of the table's space is an error: the table proves nothing of it.
    pub fn solve(&mut self, start: &State) -> Result<Option<Vec<u32>>, Halt> {
        let Self { states, distances, steps, meter, .. } = self;
        let Some(mut state) = states.find(start) else {
            if states.can_hold(start) {
                return Ok(None);
            }
            return Err(Error::unsupported("this start is of another puzzle than the table").into());
        };
        meter.restart_clock();
        let mut choices = BudgetVec::new(&meter.memory);
        let mut children = Children::default();
        for _ in 0..distances[state as usize] {
            let step = &mut steps[state as usize];
            if step.next == NONE {
                *step = step_down(&mut **states, state, distances, &mut children, meter)?;
            }
            choices.push(step.choice)?;
            state = step.next;
            meter.tick(1)?;
        }
        Ok(Some(choices.take()))
    }
}
