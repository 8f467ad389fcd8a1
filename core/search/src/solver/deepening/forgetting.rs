//! Keeps the transposition table of iterative deepening within the memory.
//!
//! The table's *capacity* is the number of states that it holds when half of the memory is first
//! used. Whenever it outgrows that, it forgets its newer half. A state that is forgotten is only
//! searched again, so no answer changes.

use super::Deepening;
use crate::model::{Halt, Reason};
use crate::solver::context::SearchContext;
use crate::space::Id;

/// Without its table a round can take exponential time, so the search gives up once it has
/// forgotten this many tables' worth of states.
const MAX_REFILLS: u64 = 50;
/// The states on the path and the stack cannot be forgotten. So forgetting pays only if the table
/// holds this many times as many.
const LEAST_HELD_PER_IN_USE: usize = 4;

impl Deepening {
    /// Forgets states if the table has outgrown its capacity.
    pub(super) fn make_room(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        let held = context.states.len();
        let memory = &context.meter.memory;
        // The nearest state is found through parents, which must not be forgotten.
        let may_forget = context.closest.is_none();
        if self.capacity.is_none() && may_forget && memory.used() > memory.limit() / 2 {
            self.capacity = Some(held);
        }
        let Some(capacity) = self.capacity else { return Ok(()) };

        let in_use = self.path.len() + self.stack.len();
        if held <= capacity.max(LEAST_HELD_PER_IN_USE * in_use) {
            return Ok(());
        }
        if self.forgotten > MAX_REFILLS * capacity as u64 {
            return Err(Reason::MaxMemory.into());
        }
        self.forget_from(capacity.div_ceil(2), context)?;
        self.forgotten += (held - context.states.len()) as u64;
        Ok(())
    }

    /// Forgets the states from number `first` on, but for those on the path or the stack.
    fn forget_from(&mut self, first: usize, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        let on_stack = self.stack.iter_mut().map(|waiting| &mut waiting.state);
        let in_use = self.path.iter_mut().chain(on_stack);
        let to_renumber: Vec<&mut Id> = in_use.filter(|state| **state as usize >= first).collect();

        let mut spared: Vec<usize> = to_renumber.iter().map(|state| **state as usize).collect();
        spared.sort_unstable();
        spared.dedup();

        // The spared states get the numbers from `first` on, in their old order.
        for state in to_renumber {
            let place = spared.partition_point(|&other| other < *state as usize);
            *state = (first + place) as Id;
        }
        let keep = |state: usize| state < first || spared.binary_search(&state).is_ok();
        self.labels.retain(keep);
        context.states.retain(&keep, context.meter)
    }
}
