//! A task with all that is worked out for it once, whatever the start.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mice_search::model::{Halt, Meter};
use mice_search::space::{DerivedSpace, Space};

use crate::analysis::StartAnalysis;
use crate::engine::{self, Instance, Naming};
use crate::executor::Executor;
use crate::executor::matcher::Matcher;
use crate::explanation::{Culprit, Obstacle};
use crate::heuristic::{Estimates, SharedDatabases};
use crate::inference::advance::Advance;
use crate::inference::coincidence::may_coincide;
use crate::inference::commutation::Commutation;
use crate::inference::conservation::movers;
use crate::inference::invariant::Invariants;
use crate::inference::relaxation::{count_tokens, token_task};
use crate::inference::reversal::Reversal;
use crate::inference::symmetry::{Parts, indistinguishable_values, interchangeable_parts};
use crate::labels::Labels;
use crate::model::{Task, Value, Values};

/// A larger task gets no heuristics: deriving them would keep the budget waiting too long.
const MAX_OPERATORS_TO_RELAX: usize = 200_000;

/// A task, its executor, and what has been inferred of it. It owns its tables.
pub struct PreparedTask {
    pub executor: Executor,
    /// For a flat task, the action of each operator.
    pub(crate) flat_actions: Option<Vec<u32>>,
    /// Whether two outcomes might be one state, or one might change nothing.
    pub(crate) may_coincide: bool,
    pub(crate) is_reversible: bool,
    /// The inverse operators, where moves are not reversible but can be run backward.
    pub(crate) backward: Option<Matcher>,
    pub(crate) advance: Option<Advance>,
    invariants: OnceLock<Result<Invariants, Obstacle>>,
    movers: OnceLock<Values>,
    commutation: OnceLock<Commutation>,
    parts: OnceLock<Vec<Parts>>,
    indistinguishable: OnceLock<Vec<Values>>,
    /// The heuristics that were last asked for. They serve all starts that have the same tokens.
    estimates: Mutex<Option<Arc<Estimates>>>,
    pub(crate) databases: SharedDatabases,
}

impl PreparedTask {
    /// What it holds stays charged to the meter's memory for as long as it lives.
    pub fn new(task: Task, meter: &mut Meter) -> Result<Self, Halt> {
        let executor = Executor::new(task, meter)?;
        let task = &executor.task;
        let is_flat = task.is_flat();

        let reversal = Reversal::find(task, meter)?;
        let is_reversible = matches!(reversal, Reversal::Reversible);
        let backward = match reversal {
            Reversal::Backward(inverses) => {
                Some(Matcher::new(&Arc::new(inverses), &executor.layout, meter)?)
            }
            Reversal::Reversible | Reversal::Unknown => None,
        };
        let advance = if is_flat && !is_reversible { Advance::find(task, meter)? } else { None };

        Ok(Self {
            flat_actions: is_flat.then(|| task.choosing_actions()),
            may_coincide: !is_flat || may_coincide(&task.operators, meter)?,
            is_reversible,
            backward,
            advance,
            invariants: OnceLock::new(),
            movers: OnceLock::new(),
            commutation: OnceLock::new(),
            parts: OnceLock::new(),
            indistinguishable: OnceLock::new(),
            estimates: Mutex::default(),
            databases: SharedDatabases::default(),
            executor,
        })
    }

    pub fn task(&self) -> &Task {
        &self.executor.task
    }

    pub(crate) fn movers(&self) -> Values {
        *self.movers.get_or_init(|| movers(self.task()))
    }

    /// Whether the predecessors of a state can be listed.
    pub fn runs_backward(&self) -> bool {
        self.is_reversible || self.backward.is_some()
    }

    /// The puzzle from `start`, on the fastest engine and with all that can be derived.
    ///
    /// `refute` may say in the puzzle's own words why this start has no solution.
    pub fn space(
        self: &Arc<Self>,
        start: Vec<Value>,
        labels: Arc<dyn Labels>,
        refute: impl Fn() -> Option<String> + Send + Sync + 'static,
        meter: &Meter,
    ) -> DerivedSpace {
        let instance = Instance {
            prepared: Arc::clone(self),
            labels,
            start: start.into(),
            allows_special_engines: !meter.options.forces("general"),
        };
        let analysis = StartAnalysis::new(instance.clone(), refute);
        let searched = engine::fastest(&instance, None);
        if self.flat_actions.is_some() {
            return DerivedSpace::new(Arc::clone(&searched), move || searched, analysis);
        }
        // The search merges interchangeable values, but a player must see each stay with its piece.
        let played = move || engine::general(&instance, Naming::AsGiven).space(None);
        DerivedSpace::new(searched, played, analysis)
    }

    /// The puzzle from `start`, on the executor alone.
    pub fn bare_space(
        self: Arc<Self>,
        start: Vec<Value>,
        labels: Arc<dyn Labels>,
    ) -> Arc<dyn Space> {
        let instance =
            Instance { prepared: self, labels, start: start.into(), allows_special_engines: false };
        engine::general(&instance, Naming::Canonical).space(None)
    }

    pub(crate) fn build_tables(&self, meter: &mut Meter) -> Result<(), Halt> {
        self.executor.build_tables(meter)?;
        if let Some(backward) = &self.backward {
            backward.build_tables(meter)?;
        }
        Ok(())
    }

    pub(crate) fn invariants(&self) -> Result<&Invariants, Obstacle> {
        let invariants = self.invariants.get_or_init(|| Invariants::new(self.task()));
        invariants.as_ref().map_err(|&obstacle| obstacle)
    }

    /// For a flat task.
    #[inline]
    pub(crate) fn commutation(&self) -> &Commutation {
        self.commutation.get_or_init(|| Commutation::new(self.task()))
    }

    /// How far an operator of a flat task advances.
    pub(crate) fn advance_of(&self, operator: usize) -> u32 {
        self.advance.as_ref().map_or(1, |advance| advance.steps[operator])
    }

    pub(crate) fn interchangeable_parts(&self, meter: &mut Meter) -> Result<&[Parts], Halt> {
        if let Some(known) = self.parts.get() {
            return Ok(known);
        }
        let found = interchangeable_parts(self.task(), meter)?;
        Ok(self.parts.get_or_init(|| found))
    }

    pub(crate) fn indistinguishable_values(&self, meter: &mut Meter) -> Result<&[Values], Halt> {
        if let Some(known) = self.indistinguishable.get() {
            return Ok(known);
        }
        let found = indistinguishable_values(self.task(), meter)?;
        Ok(self.indistinguishable.get_or_init(|| found))
    }

    /// The heuristics for this start, if the task has a relaxation that they can read.
    pub(crate) fn estimates(&self, start: &[Value]) -> Result<Arc<Estimates>, Obstacle> {
        let task = self.task();
        if task.operators.len() > MAX_OPERATORS_TO_RELAX {
            return Err(Culprit::Puzzle.because("is too large"));
        }
        let counts = count_tokens(task, start);
        let mut latest = self.estimates.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*latest
            && known.task.counts == counts
        {
            return Ok(Arc::clone(known));
        }
        let estimates = Arc::new(Estimates::new(token_task(task, counts)?));
        Ok(Arc::clone(latest.insert(estimates)))
    }
}
