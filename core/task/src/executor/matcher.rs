//! Finds the operators that apply to a packed state, and applies them by their [`Effects`].
//!
//! Operators are tested in *groups* of 64, with a bit for each *member*. The *survivors* of a group
//! are the members whose conditions allow the state. They are found by [`MatchRows`] or
//! [`MatchTables`] where those have been built, and else one by one.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, OnceLock};

use mice_search::model::{Halt, Meter};
use mice_search::space::bits::Bits;

use super::effects::Effects;
use super::layout::{Layout, PackedState};
use super::rows::{MatchRows, Survivors};
use super::tables::{GROUP_LEN, MatchTables};
use crate::model::Operator;

/// A list of operators, made ready for packed states.
pub(crate) struct Matcher {
    operators: Arc<Vec<Operator>>,
    layout: Arc<Layout>,
    effects: Effects,
    /// Without them, operators are tested one by one.
    tables: OnceLock<MatchTables>,
    rows: OnceLock<MatchRows>,
}

impl Matcher {
    pub fn new(
        operators: &Arc<Vec<Operator>>,
        layout: &Arc<Layout>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        Ok(Self {
            operators: Arc::clone(operators),
            layout: Arc::clone(layout),
            effects: Effects::new(operators, layout, meter)?,
            tables: OnceLock::new(),
            rows: OnceLock::new(),
        })
    }

    /// Builds what makes a search fast. A few states are matched sooner without that.
    pub fn build_tables(&self, meter: &mut Meter) -> Result<(), Halt> {
        if self.tables.get().is_none()
            && let Some(tables) = MatchTables::new(&self.operators, &self.layout, meter)?
        {
            if let Some(rows) = MatchRows::new(&tables, &self.layout, meter)? {
                self.rows.get_or_init(|| rows);
            }
            self.tables.get_or_init(|| tables);
        }
        Ok(())
    }

    fn allows<S: PackedState>(&self, index: usize, state: &S) -> bool {
        self.operators[index].allows(&|var| self.layout.value(state, var))
    }

    /// Those `among` the members of a group whose conditions allow the state.
    #[inline(always)]
    fn survivors<S: PackedState>(&self, group: usize, among: u64, state: &S) -> u64 {
        match self.tables.get() {
            Some(tables) => tables.survivors(group, among, state),
            None => self.survivors_one_by_one(group, among, state),
        }
    }

    #[inline(never)]
    fn survivors_one_by_one<S: PackedState>(&self, group: usize, among: u64, state: &S) -> u64 {
        let mut survivors = 0;
        for member in among.ones() {
            let index = group * GROUP_LEN + member as usize;
            survivors |= u64::from(self.allows(index, state)) << member;
        }
        survivors
    }

    /// The state after one operator, if that applies.
    pub fn apply<S: PackedState>(&self, index: usize, state: &S) -> Option<S> {
        if self.allows(index, state) { self.effects.successor(index, state) } else { None }
    }

    /// Whether the conditions of any operator allow the state. Twins and guards are not tested.
    #[inline(always)]
    pub fn any_allows<S: PackedState>(&self, state: &S) -> bool {
        let len = self.effects.operator_count();
        (0..len.div_ceil(GROUP_LEN)).any(|group| {
            let members = first_members(len - group * GROUP_LEN);
            self.survivors(group, members, state) != 0
        })
    }

    pub fn all(&self) -> Range<usize> {
        0..self.effects.operator_count()
    }

    /// Visits the index and the result of each of these operators that applies, in order. If
    /// `visit` breaks off, returns what it gave.
    #[inline(always)]
    pub fn each_match<S: PackedState, T>(
        &self,
        range: Range<usize>,
        state: &S,
        mut visit: impl FnMut(usize, S) -> ControlFlow<T>,
    ) -> Option<T> {
        // The range may begin within its first group, and end within its last.
        let mut from_start = u64::MAX << (range.start % GROUP_LEN);
        let groups = range.start / GROUP_LEN..range.end.div_ceil(GROUP_LEN);
        // It stays empty unless there are rows, and they pay for so many groups.
        let mut found = Survivors::new();
        if let Some(rows) = self.rows.get() {
            rows.find(groups.clone(), state, &mut found);
        }
        for (nth, group) in groups.enumerate() {
            let first = group * GROUP_LEN;
            let among = from_start & first_members(range.end - first);
            let survivors = match found.get(nth) {
                Some(&survivors) => survivors & among,
                None => self.survivors(group, among, state),
            };
            for member in survivors.ones() {
                let index = first + member as usize;
                if let Some(next) = self.effects.successor(index, state)
                    && let ControlFlow::Break(reason) = visit(index, next)
                {
                    return Some(reason);
                }
            }
            from_start = u64::MAX;
        }
        None
    }

    /// The first of these operators that changes the state, with its result.
    pub fn first_change<S: PackedState>(
        &self,
        range: Range<usize>,
        state: &S,
    ) -> Option<(usize, S)> {
        self.each_match(range, state, |index, next| {
            if next == *state {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break((index, next))
            }
        })
    }
}

/// The first `count` members of a group, or all of them. `count` is at least 1.
#[inline(always)]
fn first_members(count: usize) -> u64 {
    u64::MAX >> GROUP_LEN.saturating_sub(count)
}
