//! Picks the engines for a rule puzzle, and compiles it as seldom as can be.

use std::sync::{Arc, Mutex, PoisonError};

use super::engine::{Compiled, GeneralEngine, PlainEngine, RigidEngine};
use super::inference::{miscounted, why_never_met};
use super::notation::Naming;
use super::syntax::{Board, Definition, Picture};
use crate::model::{Halt, Meter, Options};
use crate::puzzles::bits::Wide;
use crate::space::{Derivation, DerivedSpace, Space, erase};
use crate::text::printable;

/// How many compiled tasks the starts of a batch may share.
const TASKS_KEPT: usize = 4;
/// Goals times placements, past which no refutation is looked for.
const MAX_REFUTATION_WORK: usize = 1 << 20;

/// The tasks that were last compiled for one set of rules and goals.
#[derive(Clone, Default)]
pub(super) struct TaskCache(Arc<Mutex<Vec<Arc<Compiled>>>>);

impl TaskCache {
    pub fn compiled(&self, definition: &Definition, meter: &mut Meter) -> Result<Arc<Compiled>, Halt> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kept().iter().find(|known| known.task.serves(definition)) {
            return Ok(Arc::clone(known));
        }
        let (compiled, mut kept) = (Arc::new(Compiled::new(definition, meter)?), kept());
        kept.insert(0, Arc::clone(&compiled));
        kept.truncate(TASKS_KEPT);
        Ok(compiled)
    }

    /// For callers that have no budget.
    pub fn compiled_anyhow(&self, definition: &Definition) -> Arc<Compiled> {
        let mut unlimited = Meter::new(&Options::new().max_memory(u64::MAX));
        self.compiled(definition, &mut unlimited).expect("only a limit halts the compiler")
    }
}

fn general(compiled: &Arc<Compiled>, naming: &Arc<Naming>, start: &Picture, keeps_labels: bool) -> Arc<dyn Space> {
    match compiled.layout.bits() {
        ..=128 => erase(GeneralEngine::<u128>::new(compiled, naming, start, keeps_labels)),
        _ => erase(GeneralEngine::<Wide>::new(compiled, naming, start, keeps_labels)),
    }
}

pub(super) fn plain(compiled: &Arc<Compiled>, naming: &Arc<Naming>, start: &Picture) -> Arc<dyn Space> {
    match compiled.layout.bits() {
        ..=64 => erase(PlainEngine::<u64>::new(compiled, naming, start)),
        65..=128 => erase(PlainEngine::<u128>::new(compiled, naming, start)),
        _ => erase(PlainEngine::<Wide>::new(compiled, naming, start)),
    }
}

fn rigid(definition: &Definition, start: &Picture) -> Option<Arc<dyn Space>> {
    RigidEngine::<u64>::new(definition, start)
        .map(erase)
        .or_else(|| RigidEngine::<u128>::new(definition, start).map(erase))
}

/// The puzzle from `start`, which is the definition's own or can be reached from that.
pub(super) fn space_of(
    definition: &Definition,
    start: &Board,
    tasks: &TaskCache,
    meter: &mut Meter,
) -> Result<DerivedSpace, Halt> {
    let (naming, pieces) = (Arc::new(Naming::new(&definition.start)), start.pieces.clone());
    let is_general = meter.options.forces("general");
    let mut derivation = RuleDerivation { definition: definition.clone(), start: start.clone(), compiled: None };
    if let Some(searched) = rigid(definition, &pieces).filter(|_| !is_general) {
        let (definition, tasks) = (definition.clone(), tasks.clone());
        let played = move || general(&tasks.compiled_anyhow(&definition), &naming, &pieces, true);
        return Ok(DerivedSpace::new(searched, played, derivation));
    }
    let compiled = tasks.compiled(definition, meter)?;
    derivation.compiled = Some(Arc::clone(&compiled));
    if definition.rules().is_plain() && !is_general {
        let space = plain(&compiled, &naming, &pieces);
        return Ok(DerivedSpace::new(Arc::clone(&space), move || space, derivation));
    }
    Ok(DerivedSpace::new(
        general(&compiled, &naming, &pieces, false),
        move || general(&compiled, &naming, &pieces, true),
        derivation,
    ))
}

struct RuleDerivation {
    definition: Definition,
    start: Board,
    /// Rigid pieces alone need no ground task.
    compiled: Option<Arc<Compiled>>,
}

impl Derivation for RuleDerivation {
    fn refutation(&self) -> Option<String> {
        let (goals, task) = (&self.definition.goals, self.compiled.as_ref().map(|compiled| &compiled.task));
        if goals.len() * (task.map_or(0, |task| task.placements.len()) + self.start.marks.len()) > MAX_REFUTATION_WORK {
            return None;
        }
        let why = |index: usize| match task {
            Some(task) => why_never_met(task, index, &self.start),
            None => miscounted(&goals[index].0, &self.start, |_| true),
        };
        let first = why(0).filter(|_| (1..goals.len()).all(|index| why(index).is_some()))?;
        Some(
            printable(&format!(
                "{}: {first}",
                if goals.len() > 1 { "no goal can be met; as for the first" } else { "the goal can never be met" }
            ))
            .into(),
        )
    }
}
