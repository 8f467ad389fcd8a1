//! Expands the states of any flat task that fits two words. A move's number is its operator's.
//!
//! Most duplicates lie close by, and are dropped here before their estimate is worked out. The
//! *family* of a state is that state and its children. A new child is skipped if that family has it
//! already, or if the family of the state's parent has, since an earlier or shorter path then leads
//! to it.

use std::ops::ControlFlow;
use std::sync::Arc;

use bytemuck::Pod;
use mice_search::model::Meter;
use mice_search::space::Cursor;

use super::{Child, Expander, LOST, TableCursor};
use crate::executor::layout::PackedState;
use crate::heuristic::Estimate;
use crate::model::Value;
use crate::prepared::PreparedTask;

/// A larger family takes longer to look through than it saves.
const MAX_COMPARED: usize = 32;

pub(crate) fn has_flat_cursor(prepared: &PreparedTask) -> bool {
    let task = prepared.task();
    prepared.flat_actions.is_some()
        && prepared.executor.layout.bits <= u128::BITS
        && task.actions.iter().all(|action| action.cost == 1)
}

/// For a task that [has one](has_flat_cursor).
pub(crate) fn flat_cursor(
    prepared: &Arc<PreparedTask>,
    start: &[Value],
    estimate: Arc<dyn Estimate>,
    meter: &Meter,
) -> Box<dyn Cursor> {
    if prepared.executor.layout.bits <= u64::BITS {
        TableCursor::<_, 8>::boxed(FlatExpander::<u64>::new(prepared, start, estimate), meter)
    } else {
        TableCursor::<_, 16>::boxed(FlatExpander::<u128>::new(prepared, start, estimate), meter)
    }
}

#[derive(Clone)]
struct FlatExpander<S> {
    prepared: Arc<PreparedTask>,
    estimate: Arc<dyn Estimate>,
    start: S,
    estimate_of_start: u32,
    /// That of each state on the way to the last one. Index `depth + 1` is for the state at
    /// `depth`.
    families: Vec<Vec<S>>,
    /// Scratch space, for a state that is unpacked.
    values: Vec<Value>,
}

impl<S: PackedState> FlatExpander<S> {
    fn new(prepared: &Arc<PreparedTask>, start: &[Value], estimate: Arc<dyn Estimate>) -> Self {
        Self {
            prepared: Arc::clone(prepared),
            start: prepared.executor.pack(start),
            estimate_of_start: in_moves(estimate.estimate(start)),
            estimate,
            families: Vec::new(),
            values: Vec::new(),
        }
    }
}

/// The conversion saturates, so infinity becomes [`LOST`].
fn in_moves(estimate: f64) -> u32 {
    estimate as u32
}

impl<S: PackedState + Pod, const BYTES: usize> Expander<BYTES> for FlatExpander<S> {
    const WORK: u64 = 8;

    fn begin(&mut self, path: &[u32]) -> [u8; BYTES] {
        let matcher = &self.prepared.executor.matcher;
        let mut state = self.start;
        for &operator in path {
            state = matcher.apply(operator as usize, &state).expect("a path can be replayed");
        }
        // The family of this state's parent is not known.
        if let Some(family) = self.families.get_mut(path.len()) {
            family.clear();
        }
        bytes_of(state)
    }

    fn estimate_of_start(&self) -> u32 {
        self.estimate_of_start
    }

    fn is_goal(&self, state: [u8; BYTES]) -> bool {
        self.prepared.executor.goal.holds(&bytemuck::pod_read_unaligned::<S>(&state))
    }

    fn expand(
        &mut self,
        parent: Child<BYTES>,
        depth: usize,
        left: u32,
        children: &mut Vec<Child<BYTES>>,
    ) -> u32 {
        let state: S = bytemuck::pod_read_unaligned(&parent.state);
        let executor = &self.prepared.executor;
        if self.families.len() < depth + 2 {
            self.families.resize(depth + 2, Vec::new());
        }
        let [parents_family, family, ..] = &mut self.families[depth..] else { unreachable!() };
        family.clear();
        family.push(state);

        let mut beyond = LOST;
        executor.matcher.each_match(executor.matcher.all(), &state, |operator, next| {
            if family.contains(&next) {
                return ControlFlow::<()>::Continue(());
            }
            if family.len() < MAX_COMPARED {
                family.push(next);
            }
            if parents_family.contains(&next) {
                return ControlFlow::Continue(());
            }
            self.values.clear();
            self.values.extend(executor.layout.values(&next));
            let estimate = in_moves(self.estimate.estimate_up_to(&self.values, left.into()));
            if estimate <= left {
                children.push(Child { state: bytes_of(next), made: operator as u32, estimate });
            } else {
                beyond = beyond.min(estimate);
            }
            ControlFlow::Continue(())
        });
        beyond
    }
}

#[inline(always)]
fn bytes_of<S: Pod, const BYTES: usize>(state: S) -> [u8; BYTES] {
    bytemuck::bytes_of(&state).try_into().expect("the state has so many bytes")
}
