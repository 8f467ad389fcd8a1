//! A step of the relaxation, as it acts on abstract states.
//!
//! The background stands for many real values, so a condition *may* hold, if it does for some of
//! them, or *must* hold, if it does for all. Let a pattern keep `a`, and merge `b` and `c`:
//!
//! ```text
//! condition    may              must
//! is a         a                a
//! is b         background       (none)
//! is a or b    a, background    a
//! ```
//!
//! A step is taken wherever it may apply. Only one that must apply can keep a phase from ending.

use std::ops::ControlFlow;

use super::keys::{Fact, Facts};
use super::pattern::Pattern;
use super::relaxation::{Change, FlatStep, PhaseId, REST};
use super::truth::may_hold;
use super::writes::{Write, each_choice, shifted};
use crate::model::{Formula, Operator, Shift, Source, Value, Values, Var};

/// Shares of a cost are counted in twelfths, which split exactly among up to four pieces.
pub(super) const PARTS_PER_COST: u32 = 12;

/// A pattern, and what its steps need to know of the task.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub pattern: &'a Pattern,
    pub domains: &'a [Values],
    /// The values that any pattern of the collection owns.
    pub shared: Values,
}

impl View<'_> {
    /// The real values that a variable may have.
    #[inline]
    pub fn possible(&self, board: &[Value], var: Var) -> Values {
        self.pattern.stands_for(var, board[var]) & self.domains[var]
    }
}

/// A condition on a variable that is kept.
pub(super) struct Test {
    pub var: Var,
    /// The abstract values with which it may hold, and those with which it must.
    pub may: Values,
    must: Values,
    /// A variable that must hold the same value. It is `var` itself if there is none, or that one
    /// is forgotten.
    twin: Var,
}

pub(super) struct AbstractStep<'a> {
    pub to: PhaseId,
    pub cost: u32,
    /// Among how many overwritten values the cost is shared. At 0, no database pays.
    pub sharers: u32,
    pub tests: Vec<Test>,
    guard: Option<&'a Formula>,
    /// The tests alone decide whether it applies: it has no guard, no twins, and no condition that
    /// can fail on a forgotten variable.
    is_decided: bool,
    writes: Vec<Write<'a>>,
    /// The rigid piece that it moves, in place of tests and writes, if the pattern keeps that.
    shift: Option<(&'a Shift, Value)>,
}

impl<'a> AbstractStep<'a> {
    pub fn new(step: &FlatStep<'a>, view: View<'_>) -> Self {
        let mut abstracted = Self {
            to: step.to,
            cost: if step.from == REST { step.of_move.cost } else { 0 },
            sharers: 0,
            tests: Vec::new(),
            guard: None,
            is_decided: false,
            writes: Vec::new(),
            shift: None,
        };
        match step.change {
            Change::Apply(operator) => {
                abstracted.read_conditions(operator, view);
                abstracted.read_effects(operator, view);
            }
            Change::Shift(shift, piece) if view.pattern.distinct.contains(piece) => {
                abstracted.shift = Some((shift, piece));
            }
            // No pattern tells the blank from the background, so no other piece changes anything.
            Change::Shift(..) | Change::Nothing => {}
        }
        abstracted
    }

    fn read_conditions(&mut self, operator: &'a Operator, view: View<'_>) {
        let View { pattern, domains, .. } = view;
        self.guard = operator.guard();
        self.is_decided = operator.guard().is_none() && !operator.has_twins();
        for condition in operator.conditions() {
            let var = condition.var;
            let failing = domains[var] - condition.values;
            if pattern.is_kept[var] {
                let may = pattern.merge_all(condition.values & domains[var]);
                let must = may - pattern.merge_all(failing);
                let twin = if pattern.is_kept[condition.twin] { condition.twin } else { var };
                self.tests.push(Test { var, may, must, twin });
            } else if !failing.is_empty() {
                self.is_decided = false;
            }
        }
    }

    fn read_effects(&mut self, operator: &'a Operator, view: View<'_>) {
        let View { pattern, shared, .. } = view;
        for effect in operator.effects() {
            let var = effect.var;
            let overwritten = operator.values_of(&Source::Copy(var));
            self.sharers += u32::from(overwritten.intersects(shared));
            if pattern.is_kept[var] {
                self.writes.push(Write::new(effect, operator, view));
            }
        }
    }

    /// The same step where the variables that `earlier` tests hold the background. `None` if it
    /// cannot apply there.
    pub fn after_idle(mut self, earlier: &Self, background: Value) -> Option<Self> {
        for test in &mut self.tests {
            if earlier.tests.iter().any(|other| other.var == test.var) {
                test.may &= Values::only(background);
                test.must &= test.may;
            }
        }
        self.tests.iter().all(|test| !test.may.is_empty()).then_some(self)
    }

    /// Whether it can change any abstract state.
    pub fn may_write(&self) -> bool {
        self.shift.is_some() || !self.writes.is_empty()
    }

    /// Whether it can apply where it sees only the background, and changes nothing there.
    pub fn may_be_idle(&self, view: View<'_>) -> bool {
        self.tests.iter().all(|test| test.may.contains(view.pattern.background))
            && self.is_idle_on_background(view)
    }

    /// Whether it changes nothing where all the variables that it tests hold the background.
    pub fn is_idle_on_background(&self, view: View<'_>) -> bool {
        let background = Values::only(view.pattern.background);
        let stays = |write: &Write<'_>| {
            write.values(view, |_| view.pattern.background).is_subset_of(background)
        };
        self.shift.is_none() && self.writes.iter().all(stays)
    }

    #[inline]
    pub fn may_apply(&self, board: &[Value], view: View<'_>) -> bool {
        let passes = |test: &Test| {
            let held = board[test.var];
            test.may.contains(held) && held == board[test.twin]
        };
        self.tests.iter().all(passes)
            && self.guard.is_none_or(|guard| may_hold(guard, &|var| view.possible(board, var)))
    }

    #[inline]
    pub fn must_apply(&self, board: &[Value]) -> bool {
        self.is_decided && self.tests.iter().all(|test| test.must.contains(board[test.var]))
    }

    /// What this database pays for the step, in parts of a cost. If a step of cost 1 swaps two
    /// pieces that two patterns own, each pays 6 of the 12 parts.
    #[inline]
    pub fn share(&self, board: &[Value], owned: Values) -> u64 {
        let whole = u64::from(self.cost) * u64::from(PARTS_PER_COST);
        if let Some((_, piece)) = self.shift {
            return if owned.contains(piece) { whole } else { 0 };
        }
        let own = self.writes.iter().filter(|write| owned.contains(board[write.var])).count();
        (whole * own as u64).checked_div(self.sharers.into()).unwrap_or(0)
    }

    /// Visits each list of writes that the step may make, where it may apply.
    #[inline]
    pub fn each_outcome(
        &self,
        board: &[Value],
        facts: &[Fact],
        view: View<'_>,
        visit: &mut impl FnMut(&[Fact]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some((shift, piece)) = self.shift else {
            return each_choice(&self.writes, &mut Facts::new(), board, view, visit);
        };
        match shifted(shift, piece, board, facts, view) {
            Some(writes) => visit(&writes),
            None => ControlFlow::Continue(()),
        }
    }
}
