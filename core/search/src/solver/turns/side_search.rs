//! The search for any solution that runs beside a proof: the finders, their meter, and the best
//! solution so far.
//!
//! Nothing is set up before it first runs. The finders have a meter of their own, with a share of
//! the proof's memory, so nothing that they do can raise the proof's lower bound.

use std::sync::Arc;

use crate::model::{Halt, Meter, Reason};
use crate::solver::context::SearchContext;
use crate::solver::finders::Finders;
use crate::solver::paths::START;
use crate::space::{Finder, HeuristicFactory, Incumbent, Prospect, Space};

enum Phase {
    NotBegun,
    Running(Box<Running>),
    /// The finders have given their memory back, and get no further turns.
    Finished,
}

struct Running {
    finders: Finders,
    meter: Meter,
}

pub(super) struct SideSearch {
    space: Arc<dyn Space>,
    factory: Option<Arc<dyn HeuristicFactory>>,
    /// The finders may hold one byte in this many of the budget.
    memory_divisor: u64,
    phase: Phase,
    pub incumbent: Incumbent,
    /// The work that the finders have done.
    pub work_done: u64,
}

impl SideSearch {
    pub fn new(
        space: &Arc<dyn Space>,
        factory: Option<Arc<dyn HeuristicFactory>>,
        memory_divisor: u64,
        proof: &Meter,
    ) -> Self {
        Self {
            space: Arc::clone(space),
            factory,
            memory_divisor,
            phase: Phase::NotBegun,
            incumbent: Incumbent::new(proof.max_depth),
            work_done: 0,
        }
    }

    pub fn has_solution(&self) -> bool {
        self.incumbent.route().is_some()
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Finished)
    }

    /// Drops the finders, which gives their memory back.
    pub fn finish(&mut self) {
        self.phase = Phase::Finished;
    }

    /// Makes the finders begin again, with all the memory that is free.
    pub fn restart_with_all_memory(&mut self) {
        self.phase = Phase::NotBegun;
        self.work_done = 0;
        self.memory_divisor = 1;
    }

    /// Lets the finders do about this much `work`. The first call only sets them up.
    pub fn run(&mut self, work: u64, proof: &mut Meter) -> Result<Prospect, Halt> {
        let Running { finders, meter } = match &mut self.phase {
            Phase::NotBegun => return self.begin(proof),
            Phase::Running(running) => &mut **running,
            Phase::Finished => return Ok(Prospect::NothingLeft),
        };
        meter.report_as(proof);
        let before = meter.stats.expanded;
        let prospect = finders.run(work, &mut self.incumbent, meter);
        self.work_done += (meter.stats.expanded - before).max(1);
        prospect
    }

    fn begin(&mut self, proof: &mut Meter) -> Result<Prospect, Halt> {
        match self.raise_bound_to_start_estimate(proof) {
            Ok(()) | Err(Halt::Stop(Reason::MaxMemory | Reason::MaxStates)) => {}
            Err(halt) => return Err(halt),
        }
        let mut meter = proof.for_finders(proof.memory.limit() / self.memory_divisor);
        let finders =
            Finders::new(&self.space, self.factory.as_ref(), &mut self.incumbent, &mut meter)?;
        self.work_done += meter.stats.expanded;
        self.phase = Phase::Running(Box::new(Running { finders, meter }));
        Ok(Prospect::MoreToTry)
    }

    /// The proof may be blind, or not have come to its heuristic yet. The admissible estimate of
    /// the start is then likely to be a far better bound than any that it has.
    fn raise_bound_to_start_estimate(&self, proof: &mut Meter) -> Result<(), Halt> {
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
}
