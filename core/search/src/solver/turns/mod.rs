//! Shares the time between a proof and the search for any solution.
//!
//! The *proof* is the search that raises the lower bound. The *finders* look for any solution, and
//! so lower the upper bound. The proof reports its work here, and every so often that call gives
//! the finders a *turn*, on the same thread. The search ends early if the two bounds come within
//! the tolerance.
//!
//! Work is counted in the time that a table takes for one state, and never in seconds, so the turns
//! fall alike in every run. With the usual [`schedule`] they fall like this:
//!
//! ```text
//! proof    65,536       16,384       16,384
//! finders         1,024        1,024        1,024 ...
//! ```
//!
//! This file decides when the finders run, and [`side_search`] runs them.

mod schedule;
mod side_search;

use std::sync::Arc;

use self::schedule::Schedule;
use self::side_search::SideSearch;
use super::trial::Trial;
use crate::model::{Halt, Meter, Reason, is_within};
use crate::space::{HeuristicFactory, Prospect, Route, Space};

/// A proof that stops before this much work was not meant to get far, and no last turn follows.
const WORTH_A_LAST_TURN: u64 = 1 << 12;
/// A last turn is taken in parts of this much work.
const LAST_TURN_PART: u64 = 1 << 13;
/// Turns are taken ahead of the schedule only until the finders have done this much work.
const MOST_WORK_AHEAD: u64 = 1 << 12;

/// Counts the work of one proof, and gives the finders their turns.
pub(super) struct Turns {
    schedule: Schedule,
    tolerance: f64,
    /// Whether the search ends once the best solution is within the tolerance.
    may_end_early: bool,
    /// The work of all the proof's stages so far.
    proof_work: u64,
    /// The number of states that the running stage last reported.
    last_count: u64,
    /// The value of `proof_work` at which the next turn is due.
    next_turn: u64,
    /// The work of all turns so far. If one turn runs over, the next is shorter for it.
    granted: u64,
    finders: SideSearch,
    /// A guided search that is also tried as the work grows, and may take over from the proof.
    pub trial: Option<Trial>,
}

impl Turns {
    pub fn new(
        space: &Arc<dyn Space>,
        factory: Option<Arc<dyn HeuristicFactory>>,
        meter: &Meter,
    ) -> Self {
        let facts = space.capabilities();
        let options = &meter.options;
        let schedule = Schedule::new(options, facts.one_at_a_time);
        // Without costs the answer must be the first shortest solution in move order, which only
        // the proof finds. With costs, any solution that meets the lower bound will do, unless that
        // bound comes from a user's heuristic: that is checked along A*'s own solution.
        let accepts_any_optimum = facts.weighted && facts.built_in && options.heuristic.is_none();
        Self {
            schedule,
            tolerance: options.tolerance,
            may_end_early: options.tolerance > 0.0 || accepts_any_optimum,
            proof_work: 0,
            last_count: 0,
            next_turn: schedule.first_turn,
            granted: 0,
            finders: SideSearch::new(space, factory, schedule.memory_divisor, meter),
            trial: None,
        }
    }

    /// Whether a turn may end the search, so that the answer depends on when the turns fall.
    pub fn may_end_early(&self) -> bool {
        self.may_end_early
    }

    /// What the best solution so far costs. It is infinite while there is none.
    #[inline]
    pub fn upper_bound(&self) -> f64 {
        self.finders.incumbent.cost()
    }

    pub fn into_best(self) -> Option<Route> {
        self.finders.incumbent.into_route()
    }

    /// Gives the finders no further turns, and frees their memory.
    pub fn finish(&mut self) {
        self.finders.finish();
    }

    /// The proof begins another stage, which counts its states from 0.
    pub fn restart_count(&mut self) {
        self.last_count = 0;
    }

    /// As [`Self::note_work`], for a stage that has now reached this many states in all.
    #[inline]
    pub fn note_count(&mut self, states: u64, meter: &mut Meter) -> Result<(), Halt> {
        let new_states = states.saturating_sub(self.last_count);
        self.last_count = states;
        self.note_work(new_states, meter)
    }

    /// Counts more of the proof's work, and runs the trial and the turns that are then due.
    #[inline]
    pub fn note_work(&mut self, work: u64, meter: &mut Meter) -> Result<(), Halt> {
        self.proof_work += work;
        if let Some(trial) = &mut self.trial
            && self.proof_work >= trial.due
        {
            trial.hold(self.proof_work, meter)?;
        }
        if self.proof_work < self.next_turn { Ok(()) } else { self.take_due_turns(meter) }
    }

    /// Ends the proof if the two bounds are within the tolerance. Call it when either has moved.
    pub fn end_if_close(&self, meter: &Meter) -> Result<(), Halt> {
        if self.may_end_early && is_within(self.tolerance, self.upper_bound(), meter.lower_bound())
        {
            return Err(Halt::CloseEnough);
        }
        Ok(())
    }

    #[cold]
    fn take_due_turns(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let Schedule { interval, finding, improving, .. } = self.schedule;
        while self.next_turn <= self.proof_work && !self.finders.is_finished() {
            self.next_turn += interval;
            let work = if self.finders.has_solution() { improving } else { finding };
            self.take_turn(work, meter)?;
        }
        if self.finders.is_finished() {
            self.next_turn = u64::MAX;
        }
        Ok(())
    }

    /// Call this before building a heuristic's tables, during which no turn is given. If the
    /// proof's `forecast` of its own work shows it hard, the finders first get a chance of a
    /// solution.
    pub fn take_turn_ahead(&mut self, forecast: u64, meter: &mut Meter) -> Result<(), Halt> {
        if forecast < self.schedule.first_turn {
            return Ok(());
        }
        while self.finders.work_done < MOST_WORK_AHEAD
            && !self.finders.has_solution()
            && !self.finders.is_finished()
        {
            self.take_turn(self.schedule.finding, meter)?;
        }
        Ok(())
    }

    /// Call this when the proof has run out of states or of memory. The finders then work as long
    /// as it did, and with a tolerance until there is a solution.
    pub fn take_last_turn(&mut self, reason: Reason, meter: &mut Meter) -> Result<(), Halt> {
        let has_tolerance = self.tolerance > 0.0;
        if !has_tolerance && self.proof_work < WORTH_A_LAST_TURN {
            return Ok(());
        }
        // The finders may have failed only because the proof left them too little memory.
        if reason == Reason::MaxMemory && !self.finders.has_solution() {
            self.finders.restart_with_all_memory();
            self.granted = 0;
        }
        while !self.finders.is_finished() {
            let is_owed_a_solution = has_tolerance && !self.finders.has_solution();
            if self.finders.work_done >= self.proof_work && !is_owed_a_solution {
                break;
            }
            self.take_turn(LAST_TURN_PART, meter)?;
        }
        Ok(())
    }

    /// Grants the finders more `work`, and runs them until they have done all that was granted.
    fn take_turn(&mut self, work: u64, meter: &mut Meter) -> Result<(), Halt> {
        // The budget of states holds for the finders too.
        self.granted = (self.granted + work).min(meter.max_states);
        while self.finders.work_done < self.granted && !self.finders.is_finished() {
            let prospect = self.finders.run(self.granted - self.finders.work_done, meter);
            // A solution counts even if the finders were halted just after finding it.
            meter.stats.best = self.finders.incumbent.route().map(|route| route.cost);
            self.end_if_close(meter)?;
            if prospect? == Prospect::NothingLeft {
                self.finish();
            }
            meter.poll()?;
        }
        if self.finders.work_done >= meter.max_states {
            self.finish();
        }
        Ok(())
    }
}
