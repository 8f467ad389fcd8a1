//! Finds out by trying whether a derived heuristic beats the blind search that is running.
//!
//! Whenever the blind search has done four times as much, the guided one gets about a tenth of that
//! work, on a meter of its own. It takes over if it ends in that time, or proves a higher bound
//! than the blind search had at a quarter of its work: it then does more with less. So a heuristic
//! that is of no use costs little, and the blind search never begins again.

use std::sync::Arc;

use super::runner::Runner;
use super::stage::Stage;
use crate::model::{Halt, LowerBound, Meter, Reason};
use crate::space::{HeuristicFactory, Space};

/// The blind search's work before the first trial, in states of a table.
const FIRST_TRIAL: u64 = 1 << 18;
const GROWTH: u64 = 4;
/// For so many states of the blind search, the guided one may reach one state, and may spend one
/// step of a cursor on its tables.
const STATES_PER_GUIDED_STATE: u64 = 64;
const STATES_PER_WORK: u64 = 4;
/// A trial may hold one byte in this many of the budget.
const MEMORY_DIVISOR: u64 = 4;

pub(super) struct Trial {
    space: Arc<dyn Space>,
    factory: Arc<dyn HeuristicFactory>,
    challenger: Stage,
    /// The blind search's work at which the next trial is held.
    pub due: u64,
    /// What the blind search had proved when the last was due. `None` until then.
    bound_to_beat: Option<f64>,
    pub is_won: bool,
    /// What the last trial had earned for its tables.
    pub guided_work: u64,
}

impl Trial {
    pub fn new(
        space: &Arc<dyn Space>,
        factory: Arc<dyn HeuristicFactory>,
        challenger: Stage,
    ) -> Self {
        Self {
            space: Arc::clone(space),
            factory,
            challenger,
            due: FIRST_TRIAL / GROWTH,
            bound_to_beat: None,
            is_won: false,
            guided_work: 0,
        }
    }

    /// Ends the blind search's stage if the guided one does better.
    #[cold]
    pub fn hold(&mut self, blind_work: u64, blind: &mut Meter) -> Result<(), Halt> {
        self.due = blind_work.saturating_mul(GROWTH);
        let bound_to_beat = self.bound_to_beat;
        self.bound_to_beat = Some(blind.lower_bound());
        let Some(bound_to_beat) = bound_to_beat else { return Ok(()) };

        let mut meter = blind.for_finders(blind.memory.limit() / MEMORY_DIVISOR);
        meter.proved = LowerBound::new(blind.proved.costs());
        let mut runner = Runner::new(&self.space, &mut meter);
        runner.heuristics = Some(Arc::clone(&self.factory));
        self.guided_work = blind_work / STATES_PER_WORK;
        runner.guided_work = self.guided_work;
        let stage = self.challenger.allowing(blind_work / STATES_PER_GUIDED_STATE);

        self.is_won = match runner.run_stage(stage, None) {
            Ok(_) | Err(Halt::Stop(Reason::MaxDepth)) => true,
            Err(Halt::AllowanceSpent | Halt::Stop(Reason::MaxMemory | Reason::MaxStates)) => {
                // Where every move advances, a bound can be had by counting, and tells of no gain.
                let is_bound_telling = self.space.capabilities().max_advance.is_none();
                is_bound_telling && meter.lower_bound() > bound_to_beat
            }
            Err(halt) => return Err(halt),
        };
        blind.stats.derived_seconds += meter.stats.derived_seconds;
        if !self.is_won {
            return Ok(());
        }
        self.due = u64::MAX;
        Err(Halt::AllowanceSpent)
    }
}
