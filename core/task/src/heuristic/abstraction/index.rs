//! An index of the abstract steps, so that a state tries only those that can matter.
//!
//! Most variables of an abstract state hold the background, so most steps would fail there or
//! change nothing. A step is therefore filed under a *trigger*: a variable, and the pieces there
//! that make the step worth trying. A state then looks only at the triggers of its own pieces.
//!
//! Let a pattern keep `a`, `b` and the gap:
//!
//! ```text
//! step                                  is tried
//! any tile in 3 slides to a gap in 4    if 4 holds the gap, which the step needs
//! any tiles in 3 and 4 swap             if 3 holds a piece, or else if 4 does
//! any tile in 3 turns into `a`          always, since it changes the background too
//! ```

use std::ops::ControlFlow;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;

use super::keys::Unpacked;
use super::relaxation::{Phase, PhaseId};
use super::step::{AbstractStep, View};
use crate::model::{Values, Var};

/// About what a step takes, and each of its tests with its write and its trigger.
const BYTES_PER_STEP: usize = 256;
const BYTES_PER_TEST: usize = 192;

/// A step is tried if the variable under which this is filed holds one of the `values`.
#[derive(Clone, Copy)]
struct Trigger {
    values: Values,
    step: u32,
    /// The step is filed under other variables too.
    is_one_of_several: bool,
}

/// The steps that begin in one phase, as indices into the list of all steps.
#[derive(Clone, Default)]
struct PhaseSteps {
    always_tried: Vec<u32>,
    /// By variable. It is empty until the first trigger is filed.
    triggers: Vec<Vec<Trigger>>,
}

pub(super) struct StepIndex<'a> {
    view: View<'a>,
    phases: &'a [Phase],
    steps: Vec<AbstractStep<'a>>,
    by_phase: Vec<PhaseSteps>,
    memory: Reservation,
}

impl<'a> StepIndex<'a> {
    /// An index without steps.
    pub fn new(phases: &'a [Phase], view: View<'a>, meter: &Meter) -> Self {
        Self {
            view,
            phases,
            steps: Vec::new(),
            by_phase: vec![PhaseSteps::default(); phases.len()],
            memory: Reservation::new(&meter.memory),
        }
    }

    /// Files a step that begins in the phase `from`, unless it can never matter.
    pub fn add(&mut self, from: PhaseId, step: AbstractStep<'a>) -> Result<(), Halt> {
        if step.to == from && !step.may_write() {
            return Ok(());
        }
        // A mover on its way has few steps, and must take them even where they change nothing.
        if self.phases[from as usize].is_travel {
            return self.add_always_tried(from, step);
        }

        let background = Values::only(self.view.pattern.background);
        let needing_a_piece = step.tests.iter().filter(|test| !test.may.intersects(background));
        if let Some(strictest) = needing_a_piece.min_by_key(|test| test.may.0.count_ones()) {
            let triggers = [(strictest.var, strictest.may)];
            return self.add_triggered(from, step, &triggers);
        }
        if !step.is_idle_on_background(self.view) {
            return self.add_always_tried(from, step);
        }

        // The step needs no piece, but changes something only where it meets one.
        let allowing_a_piece = step.tests.iter().filter(|test| test.may != background);
        let triggers: Vec<_> =
            allowing_a_piece.map(|test| (test.var, test.may - background)).collect();
        if triggers.is_empty() {
            return Ok(());
        }
        self.add_triggered(from, step, &triggers)
    }

    /// Files a step that every state in the phase `from` tries.
    pub fn add_always_tried(&mut self, from: PhaseId, step: AbstractStep<'a>) -> Result<(), Halt> {
        let step = self.store(step)?;
        self.by_phase[from as usize].always_tried.push(step);
        Ok(())
    }

    /// Files a step under each of these variables, for the values that go with it.
    fn add_triggered(
        &mut self,
        from: PhaseId,
        step: AbstractStep<'a>,
        triggers: &[(Var, Values)],
    ) -> Result<(), Halt> {
        let step = self.store(step)?;
        let by_var = &mut self.by_phase[from as usize].triggers;
        if by_var.is_empty() {
            let var_count = self.view.domains.len();
            self.memory.add(var_count * size_of::<Vec<Trigger>>())?;
            by_var.resize(var_count, Vec::new());
        }
        let is_one_of_several = triggers.len() > 1;
        for &(var, values) in triggers {
            by_var[var].push(Trigger { values, step, is_one_of_several });
        }
        Ok(())
    }

    /// Returns the step's index.
    fn store(&mut self, step: AbstractStep<'a>) -> Result<u32, Halt> {
        self.memory.add(BYTES_PER_STEP + BYTES_PER_TEST * step.tests.len())?;
        self.steps.push(step);
        Ok(self.steps.len() as u32 - 1)
    }

    /// Visits once each step of a phase that is worth trying on this state.
    #[inline]
    pub fn each_candidate(
        &self,
        phase: PhaseId,
        state: &Unpacked<'_>,
        mut visit: impl FnMut(&AbstractStep<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let PhaseSteps { always_tried, triggers } = &self.by_phase[phase as usize];
        for &step in always_tried {
            visit(&self.steps[step as usize])?;
        }
        if triggers.is_empty() {
            return ControlFlow::Continue(());
        }
        for fact in state.facts {
            let var = fact.var as Var;
            for trigger in triggers[var].iter().filter(|own| own.values.contains(fact.value)) {
                let step = &self.steps[trigger.step as usize];
                // Of several pieces that trigger one step, only the first counts.
                if !trigger.is_one_of_several || self.meets_no_piece_before(step, var, state) {
                    visit(step)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether all variables that the step tests before `var` hold the background.
    #[inline]
    fn meets_no_piece_before(
        &self,
        step: &AbstractStep<'_>,
        var: Var,
        state: &Unpacked<'_>,
    ) -> bool {
        let mut earlier = step.tests.iter().take_while(|test| test.var < var);
        earlier.all(|test| state.board[test.var] == self.view.pattern.background)
    }
}
