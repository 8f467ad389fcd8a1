//! A rule puzzle as a prepared task, with the side table that names its parts.

use std::sync::{Arc, OnceLock};

use mice_search::model::{Halt, Meter};
use mice_search::space::Space;
use mice_search::space::bits::Wide;
use mice_task::{PreparedTask, Task, Value};

use crate::diagnosis::{find_warnings, why_unsolvable};
use crate::lowering::{Grounding, lower};
use crate::notation::RuleLabels;
use crate::syntax::{Board, Definition};

/// Rules and goals, compiled for a board of one size and one floor of marks. It *holds* every such
/// board whose symbols are in the *domains* of their cells, the sets that moves can bring there.
pub struct Compiled {
    pub(crate) grounding: Grounding,
    pub(crate) prepared: Arc<PreparedTask>,
    key: OnceLock<Arc<str>>,
}

impl Compiled {
    /// Any symbol that the start has in one of the `pooled` cells may stand in all of them.
    pub(crate) fn new(
        definition: &Definition,
        pooled: &[usize],
        meter: &mut Meter,
    ) -> Result<Arc<Self>, Halt> {
        let (task, grounding) = lower(definition, pooled, meter)?;
        let prepared = Arc::new(PreparedTask::new(task, meter)?);
        Ok(Arc::new(Self { grounding, prepared, key: OnceLock::new() }))
    }

    /// A space for every way to set the start's symbols in the `open` cells. `None` unless its
    /// moves can be run backward.
    pub fn backward_space(
        definition: &Definition,
        open: &[usize],
        meter: &mut Meter,
    ) -> Result<Option<Arc<dyn Space>>, Halt> {
        let compiled = Self::new(definition, open, meter)?;
        if !compiled.prepared.runs_backward() {
            return Ok(None);
        }
        let start = compiled.start_state(&definition.start);
        let labels = Arc::new(RuleLabels::new(&compiled, &definition.start));
        Ok(Some(Arc::clone(&compiled.prepared).bare_space(start, labels)))
    }

    /// The puzzle from `start`, which this must [hold](Self::holds). Moves are named as they are
    /// from `origin`, where play began.
    pub fn space(self: &Arc<Self>, origin: &Board, start: &Board, meter: &Meter) -> Arc<dyn Space> {
        let labels = Arc::new(RuleLabels::new(self, origin));
        let compiled = Arc::clone(self);
        let board = start.clone();
        let refute = move || why_unsolvable(&compiled, &board);
        Arc::new(self.prepared.space(self.start_state(start), labels, refute, meter))
    }

    fn start_state(&self, start: &Board) -> Vec<Value> {
        self.grounding.state_of(&start.pieces).expect("the task holds this start")
    }

    pub fn task(&self) -> &Task {
        self.prepared.task()
    }

    /// Whether the board has this floor, and each of its symbols where one can stand.
    pub fn holds(&self, board: &Board) -> bool {
        board.marks == self.grounding.definition.start.marks
            && self.grounding.state_of(&board.pieces).is_some()
    }

    /// Whether the task holds this board, and it shows a picture of `never`.
    pub fn forbids(&self, board: &Board) -> bool {
        let state = self.grounding.state_of(&board.pieces);
        state.is_some_and(|state| self.task().forbidden.holds(&|var| state[var]))
    }

    /// The board after each outcome of a move, of which several may be alike. `None` if the task
    /// does not hold this board, or its moves end in a fault.
    pub fn outcomes(&self, board: &Board) -> Option<Vec<Board>> {
        let executor = &self.prepared.executor;
        let state: Wide = executor.pack(&self.grounding.state_of(&board.pieces)?);
        let mut boards = Vec::new();
        let listed = executor.each_outcome(&state, |_, next| {
            boards.push(self.grounding.board_of(&executor.unpack(next)));
            Ok(())
        });
        listed.ok()?;
        Some(boards)
    }

    /// Equal for two tasks that have the same states, moves and goals.
    pub fn key(&self) -> Arc<str> {
        let key = self.key.get_or_init(|| {
            let Grounding { definition, alphabet, domains, .. } = &self.grounding;
            let width = definition.start.pieces.width;
            format!("{} {:?} {width} {domains:x?}", definition.summary(), alphabet.symbols).into()
        });
        Arc::clone(key)
    }

    /// Likely typos: moves that can never be made, and goals that can never be met from `start`.
    pub fn warnings(&self, start: &Board) -> Vec<String> {
        find_warnings(self, start)
    }
}
