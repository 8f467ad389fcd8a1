//! Compiles a puzzle's task when it is first needed, and shares it among the starts that it serves.
//!
//! A task serves every start whose symbols stand where they could after moves from its own start.
//! So the levels of a batch mostly need only one, with its tables.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mice_search::model::{Halt, Meter};

use crate::compiled::Compiled;
use crate::syntax::{Definition, Workload};

/// A puzzle with more pattern cells and goal cells is compiled only within a budget.
const MAX_UNMETERED_CELLS: usize = 200_000;

/// The task of one puzzle. It is settled when it is first needed, and never changes after that. So
/// the puzzle's space, key and warnings all come from the same task.
#[derive(Clone, Default)]
pub struct OwnedTask {
    own: Arc<OnceLock<Arc<Compiled>>>,
    is_small: OnceLock<bool>,
    /// The task that was last compiled for these rules and goals, from any start. A puzzle that it
    /// serves takes it as its own, so the starts of a batch share their tables.
    on_offer: Arc<Mutex<Option<Arc<Compiled>>>>,
}

impl OwnedTask {
    /// For the same rules and goals with another start.
    pub fn for_another_start(&self) -> Self {
        let on_offer = Arc::clone(&self.on_offer);
        Self { own: Arc::default(), is_small: OnceLock::new(), on_offer }
    }

    /// Every call must give the same definition.
    pub fn get(&self, definition: &Definition, meter: &mut Meter) -> Result<&Arc<Compiled>, Halt> {
        if let Some(own) = self.own.get() {
            return Ok(own);
        }
        let compiled = match self.offer_for(definition) {
            Some(offered) => offered,
            None => self.compile_and_offer(definition, meter)?,
        };
        Ok(self.own.get_or_init(|| compiled))
    }

    /// For a caller without a budget: the task, if it is there already or is quick to compile.
    pub fn get_if_cheap(&self, definition: &Definition) -> Option<&Arc<Compiled>> {
        self.own.get().or_else(|| self.get_if_small(definition))
    }

    /// The task of a puzzle that is quick to compile, and `None` for any other.
    pub fn get_if_small(&self, definition: &Definition) -> Option<&Arc<Compiled>> {
        if !self.is_small.get_or_init(|| is_small(definition)) {
            return None;
        }
        // Making a meter takes longer than finding a task that is there.
        self.own.get().or_else(|| self.get(definition, &mut Meter::unlimited()).ok())
    }

    fn offer_for(&self, definition: &Definition) -> Option<Arc<Compiled>> {
        let offered = self.on_offer.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
        offered.grounding.serves(definition).then_some(offered)
    }

    fn compile_and_offer(
        &self,
        definition: &Definition,
        meter: &mut Meter,
    ) -> Result<Arc<Compiled>, Halt> {
        let compiled = Compiled::new(definition, &[], meter)?;
        *self.on_offer.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::clone(&compiled));
        Ok(compiled)
    }
}

fn is_small(definition: &Definition) -> bool {
    Workload::of(definition).is_ok_and(|Workload { pattern_cells, placed_cells, goal_cells }| {
        pattern_cells.max(placed_cells).max(goal_cells) <= MAX_UNMETERED_CELLS
    })
}
