//! The executor, which runs any task on packed states.
//!
//! This file runs the stages of an action, and `travel` the steps of a mover. Below them, `matcher`
//! applies operators to states that are packed as `layout` says.

pub(crate) mod distinct;
mod effects;
mod formula_test;
pub(crate) mod layout;
pub(crate) mod matcher;
mod rows;
mod tables;
#[cfg(test)]
mod tests;
mod trace;
mod travel;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use smallvec::SmallVec;

use self::formula_test::FormulaTest;
use self::layout::{Layout, PackedState};
use self::matcher::Matcher;
pub use self::trace::{Fault, MAX_FIXPOINT_STEPS, MAX_MOVES, MAX_TRAVEL_STEPS, Trace};
use crate::model::{Stage, Task, Value, Values};

/// Receives each state that a stage gives, with the trace so far.
type Visit<'a, S> = &'a mut dyn FnMut(&mut Trace, &S) -> Result<(), Fault>;

/// A task, made ready to run.
pub struct Executor {
    pub task: Task,
    pub(crate) layout: Arc<Layout>,
    /// All operators of the task.
    pub(crate) matcher: Matcher,
    pub(crate) goal: FormulaTest,
    forbidden: FormulaTest,
}

impl Executor {
    /// The task and all that is built for it stay charged to the meter's memory.
    pub(crate) fn new(task: Task, meter: &mut Meter) -> Result<Self, Halt> {
        let layout = Arc::new(Layout::new(&task.domains));
        let matcher = Matcher::new(&task.operators, &layout, meter)?;
        let goal = FormulaTest::new(&task.goal, &layout, meter)?;
        let forbidden = FormulaTest::new(&task.forbidden, &layout, meter)?;
        Ok(Self { task, layout, matcher, goal, forbidden })
    }

    pub(crate) fn build_tables(&self, meter: &mut Meter) -> Result<(), Halt> {
        self.matcher.build_tables(meter)?;
        self.goal.build_tables(meter)?;
        self.forbidden.build_tables(meter)
    }

    /// For values that lie in the domains.
    pub fn pack<S: PackedState>(&self, values: &[Value]) -> S {
        self.layout.pack(values)
    }

    pub fn unpack<S: PackedState>(&self, state: &S) -> Vec<Value> {
        self.layout.values(state).collect()
    }

    /// Visits every outcome that is not forbidden, in move order. Several may be one state.
    pub fn each_outcome<S: PackedState>(
        &self,
        state: &S,
        mut visit: impl FnMut(&Trace, &S) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.each_attempt(
            state,
            |trace, next| {
                if self.is_forbidden(next) { Ok(()) } else { visit(trace, next) }
            },
        )
    }

    pub fn is_forbidden<S: PackedState>(&self, state: &S) -> bool {
        self.forbidden.holds(state)
    }

    /// As [`Self::each_outcome`], with the forbidden ones too.
    pub fn each_attempt<S: PackedState>(
        &self,
        state: &S,
        mut visit: impl FnMut(&Trace, &S) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for (index, action) in self.task.actions.iter().enumerate() {
            let mut trace = Trace { action: index as u32, ..Trace::default() };
            self.run(&action.stages, &mut trace, state, &mut |trace, next| visit(trace, next))?;
        }
        Ok(())
    }

    /// The first outcome of a traced action if its mover takes exactly these `ways`, be that a
    /// detour or forbidden. `None` if it cannot, or if the action does not begin with a travel.
    pub fn follow<S: PackedState>(
        &self,
        trace: &Trace,
        ways: &[usize],
        state: &S,
    ) -> Result<Option<S>, Fault> {
        let stages = &self.task.actions[trace.action as usize].stages;
        let [Stage::Travel(travel), later_stages @ ..] = &stages[..] else { return Ok(None) };
        let Some(arrived) = self.take_ways(travel, ways, trace.from, state) else {
            return Ok(None);
        };

        let mut outcome = None;
        self.run(later_stages, &mut trace.clone(), &arrived, &mut |_, next| {
            outcome.get_or_insert_with(|| next.clone());
            Ok(())
        })?;
        Ok(outcome)
    }

    /// Runs the first stage, and the others on each state that it gives.
    fn run<S: PackedState>(
        &self,
        stages: &[Stage],
        trace: &mut Trace,
        state: &S,
        visit: Visit<'_, S>,
    ) -> Result<(), Fault> {
        let Some((stage, later_stages)) = stages.split_first() else {
            return visit(trace, state);
        };
        let mut go_on = |trace: &mut Trace, next: &S| self.run(later_stages, trace, next, visit);
        match stage {
            Stage::Choose(operators) => self.choose(operators.clone(), trace, state, &mut go_on),
            Stage::Travel(travel) => self.travel(travel, trace, state, &mut go_on),
            Stage::Fixpoint(lists) => go_on(trace, &self.fixpoint(lists, state.clone())?),
        }
    }

    fn choose<S: PackedState>(
        &self,
        operators: Range<usize>,
        trace: &mut Trace,
        state: &S,
        visit: Visit<'_, S>,
    ) -> Result<(), Fault> {
        let fault = self.matcher.each_match(operators, state, |operator, next| {
            trace.operator = operator as u32;
            match visit(trace, &next) {
                Ok(()) => ControlFlow::Continue(()),
                Err(fault) => ControlFlow::Break(fault),
            }
        });
        fault.map_or(Ok(()), Err)
    }

    /// Applies the first operator that changes the state, until none does.
    fn fixpoint<S: PackedState>(&self, lists: &[Range<usize>], mut state: S) -> Result<S, Fault> {
        // Ever rarer checkpoints catch a cycle of any length, as in Brent's algorithm.
        let mut checkpoint = state.clone();
        let mut steps = 0_usize;
        loop {
            let change =
                lists.iter().find_map(|list| self.matcher.first_change(list.clone(), &state));
            let Some((operator, next)) = change else { return Ok(state) };
            steps += 1;
            if next == checkpoint {
                return Err(Fault::EndlessFixpoint { operator, state: self.unpack(&next) });
            }
            if steps > MAX_FIXPOINT_STEPS {
                return Err(Fault::LongFixpoint { operator });
            }
            state = next;
            if steps.is_power_of_two() {
                checkpoint = state.clone();
            }
        }
    }

    /// The one state that stands for all permutations of interchangeable values: that in which the
    /// values of each set first appear in the set's order. For the set `A B C`, `C C A B` becomes
    /// `A A B C`.
    pub(crate) fn canonical<S: PackedState>(&self, state: &S) -> S {
        let mut canonical = state.clone();
        for set in &self.task.interchangeable {
            let members: Values = set.iter().copied().collect();
            let mut met = SmallVec::<[Value; 16]>::new();
            for (var, value) in self.layout.values(state).enumerate() {
                if !members.contains(value) {
                    continue;
                }
                if !met.contains(&value) {
                    met.push(value);
                }
                let rank = met.iter().take_while(|&&earlier| earlier != value).count();
                self.layout.set(&mut canonical, var, set[rank]);
            }
        }
        canonical
    }
}
