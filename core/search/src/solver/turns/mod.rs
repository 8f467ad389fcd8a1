//! Shares the time between a proof and the search for any solution.
//!
//! The *proof* is the search that raises the lower bound. A *finder* looks for any solution, and
//! the *incumbent* is the best so far. Without a tolerance, the finders usually get their first
//! turn after 65,536 states of the proof, and 1,024 states for each 16,384 from then on.
//!
//! The proof counts its work here, and every so often that gives the finders a turn. All work is
//! counted in states of a table, never in seconds, so the turns fall alike in every run. The
//! finders have a meter of their own, so nothing that they do can raise the lower bound.

use std::sync::Arc;

use super::context::SearchContext;
use super::finders::Finders;
use super::paths::START;
use super::trial::Trial;
use crate::model::{Halt, Meter, Options, Reason, is_within};
use crate::space::{Finder, HeuristicFactory, Incumbent, Prospect, Route, Space};

/// How the work and the memory are shared.
#[derive(Clone, Copy)]
struct Schedule {
    /// The proof's work before the first turn. A proof that needs more counts as hard.
    first_turn: u64,
    /// The proof's work between two turns.
    interval: u64,
    /// The finders' work in a turn, before there is a solution and after.
    finding: u64,
    improving: u64,
    /// The finders may hold one byte in this many of the budget.
    memory_divisor: u64,
}

/// The proof is what is wanted, and must be slowed only a little.
const BESIDE_A_PROOF: Schedule = Schedule {
    first_turn: 1 << 16,
    interval: 1 << 14,
    finding: 1 << 10,
    improving: 1 << 10,
    memory_divisor: 8,
};
/// The same where each state is slow, so that a proof is hard sooner.
const BESIDE_A_SLOW_PROOF: Schedule = Schedule {
    first_turn: 1 << 12,
    interval: 1 << 12,
    finding: 1 << 8,
    improving: 1 << 8,
    memory_divisor: 8,
};
/// A solution that is near enough ends the search, so until there is one the finders get most of
/// the time.
const WITH_TOLERANCE: Schedule = Schedule {
    first_turn: 1 << 10,
    interval: 1 << 10,
    finding: 1 << 13,
    improving: 1 << 10,
    memory_divisor: 2,
};
/// For tests, on puzzles too small to be hard.
const EVERY_STATE: Schedule =
    Schedule { first_turn: 1, interval: 1, finding: 4, improving: 4, memory_divisor: 2 };

/// A proof that stops before this much work was not meant to get far, and no last turn follows.
const WORTH_A_LAST_TURN: u64 = 1 << 12;
/// A last turn is taken in parts of this much work.
const LAST_TURN_PART: u64 = 1 << 13;

/// The most work that the finders get ahead of their share, before a long wait.
const ADVANCE: u64 = 1 << 12;

/// The finders, once they have begun.
struct Searching {
    finders: Finders,
    meter: Meter,
}

/// The search for any solution that runs beside one proof, and the best that it has found.
pub(super) struct Turns {
    space: Arc<dyn Space>,
    factory: Option<Arc<dyn HeuristicFactory>>,
    schedule: Schedule,
    tolerance: f64,
    /// Whether the search ends once the incumbent is within the tolerance.
    may_end_early: bool,
    incumbent: Incumbent,
    /// `None` before the first turn, and once the finders have given their memory back.
    searching: Option<Searching>,
    /// The finders get no further turns.
    is_finished: bool,
    proof_work: u64,
    /// The count of states that the running search of the proof last gave.
    last_count: u64,
    next_turn: u64,
    /// The work that the finders have been given so far, and what they have done.
    granted: u64,
    spent: u64,
    /// A guided search that may take over from the proof.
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
        let schedule = schedule_for(options, facts.one_at_a_time);
        // With costs no solution is canonical, so any that meets the bound is the answer. But a
        // user's heuristic is trusted only once it has been checked along A*'s own solution.
        let ends_on_meeting = facts.weighted && facts.built_in && options.heuristic.is_none();
        Self {
            space: Arc::clone(space),
            factory,
            schedule,
            tolerance: options.tolerance,
            may_end_early: options.tolerance > 0.0 || ends_on_meeting,
            incumbent: Incumbent::new(meter.max_depth),
            searching: None,
            is_finished: false,
            proof_work: 0,
            last_count: 0,
            next_turn: schedule.first_turn,
            granted: 0,
            spent: 0,
            trial: None,
        }
    }

    /// Whether the answer may depend on when the turns fall.
    pub fn may_end_early(&self) -> bool {
        self.may_end_early
    }

    /// What the best solution so far costs. It is infinite while there is none.
    #[inline]
    pub fn upper_bound(&self) -> f64 {
        self.incumbent.cost()
    }

    pub fn into_best(self) -> Option<Route> {
        self.incumbent.into_route()
    }

    /// The proof begins another search, which counts its states from 0.
    pub fn restart_count(&mut self) {
        self.last_count = 0;
    }

    /// The running search of the proof has now reached this many states.
    #[inline]
    pub fn note_count(&mut self, states: u64, meter: &mut Meter) -> Result<(), Halt> {
        let new_states = states.saturating_sub(self.last_count);
        self.last_count = states;
        self.note_work(new_states, meter)
    }

    /// Counts more of the proof's work, and takes the turns that are then due.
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

    /// Ends the proof if the two figures are close enough. Call it when either has moved.
    pub fn end_if_close(&self, meter: &Meter) -> Result<(), Halt> {
        if self.may_end_early && is_within(self.tolerance, self.upper_bound(), meter.lower_bound())
        {
            return Err(Halt::CloseEnough);
        }
        Ok(())
    }

    #[cold]
    fn take_due_turns(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        while self.next_turn <= self.proof_work && !self.is_finished {
            self.next_turn += self.schedule.interval;
            let has_solution = self.incumbent.route().is_some();
            let work = if has_solution { self.schedule.improving } else { self.schedule.finding };
            self.take_turn(work, meter)?;
        }
        if self.is_finished {
            self.next_turn = u64::MAX;
        }
        Ok(())
    }

    /// The proof may be about to build tables, and gives no turns while it does. If its `forecast`
    /// of its own work shows it hard, the finders first get the chance of a solution.
    pub fn take_turn_ahead(&mut self, forecast: u64, meter: &mut Meter) -> Result<(), Halt> {
        while forecast >= self.schedule.first_turn
            && self.spent < ADVANCE
            && self.incumbent.route().is_none()
            && !self.is_finished
        {
            self.take_turn(self.schedule.finding, meter)?;
        }
        Ok(())
    }

    /// The proof has run out of states or of memory, and has left its time to the finders. They
    /// work as long as it did, or with a tolerance until there is a solution.
    pub fn take_last_turn(&mut self, reason: Reason, meter: &mut Meter) -> Result<(), Halt> {
        let has_tolerance = self.tolerance > 0.0;
        if !has_tolerance && self.proof_work < WORTH_A_LAST_TURN {
            return Ok(());
        }
        // Finders that the proof has starved of memory begin again, with all that is free.
        if reason == Reason::MaxMemory && self.incumbent.route().is_none() {
            self.searching = None;
            self.spent = 0;
            self.granted = 0;
            self.is_finished = false;
            self.schedule.memory_divisor = 1;
        }
        while !self.is_finished {
            let is_owed_a_solution = has_tolerance && self.incumbent.route().is_none();
            if self.spent >= self.proof_work && !is_owed_a_solution {
                break;
            }
            self.take_turn(LAST_TURN_PART, meter)?;
        }
        Ok(())
    }

    fn take_turn(&mut self, work: u64, meter: &mut Meter) -> Result<(), Halt> {
        // The budget of states holds for the finders too.
        self.granted = (self.granted + work).min(meter.max_states);
        while self.spent < self.granted && !self.is_finished {
            let prospect = self.run_finders(self.granted - self.spent, meter);
            meter.stats.best = self.incumbent.route().map(|route| route.cost);
            self.end_if_close(meter)?;
            if prospect? == Prospect::NothingLeft {
                self.finish();
            }
            meter.poll()?;
        }
        if self.spent >= meter.max_states {
            self.finish();
        }
        Ok(())
    }

    fn run_finders(&mut self, work: u64, meter: &mut Meter) -> Result<Prospect, Halt> {
        let Some(searching) = &mut self.searching else { return self.begin(meter) };
        searching.meter.report_as(meter);
        let before = searching.meter.stats.expanded;
        let prospect = searching.finders.run(work, &mut self.incumbent, &mut searching.meter);
        self.spent += (searching.meter.stats.expanded - before).max(1);
        prospect
    }

    fn begin(&mut self, meter: &mut Meter) -> Result<Prospect, Halt> {
        match self.bound_by_start(meter) {
            Ok(()) | Err(Halt::Stop(Reason::MaxMemory | Reason::MaxStates)) => {}
            Err(halt) => return Err(halt),
        }
        let mut meter = meter.for_finders(meter.memory.limit() / self.schedule.memory_divisor);
        let finders =
            Finders::new(&self.space, self.factory.as_ref(), &mut self.incumbent, &mut meter)?;
        self.spent += meter.stats.expanded;
        self.searching = Some(Searching { finders, meter });
        Ok(Prospect::MoreToTry)
    }

    /// The proof may be blind, or not have come to its heuristic yet. The admissible estimate of
    /// the start is then likely to be a far better bound than any that it has.
    fn bound_by_start(&self, proof: &mut Meter) -> Result<(), Halt> {
        if proof.proved.by_estimates().is_some() {
            return Ok(());
        }
        let mut meter = proof.for_finders(proof.memory.limit());
        let space = match &self.factory {
            Some(factory) => factory.guided_space(0, true, &mut meter)?.space,
            None => Arc::clone(&self.space),
        };
        let mut context = SearchContext::new(&space, &mut meter)?;
        let estimate = context.estimate(START, 0.0)? / context.facts.cost_scale;
        if estimate.is_finite() {
            proof.proved.raise(estimate);
        }
        Ok(())
    }

    /// Gives the finders' memory back.
    pub fn finish(&mut self) {
        self.searching = None;
        self.is_finished = true;
    }
}

fn schedule_for(options: &Options, has_slow_states: bool) -> Schedule {
    if options.forces("turns") {
        EVERY_STATE
    } else if options.tolerance > 0.0 {
        WITH_TOLERANCE
    } else if has_slow_states {
        BESIDE_A_SLOW_PROOF
    } else {
        BESIDE_A_PROOF
    }
}
