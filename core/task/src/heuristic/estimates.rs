//! The heuristics of a [`TokenTask`], whose moves only rearrange what is on the board.
//!
//! [`Estimates`] sees what structure the task has, and builds each heuristic on request:
//!
//! | method | task | heuristic |
//! | --- | --- | --- |
//! | `by_additive_databases` | tiles slide into gaps | additive pattern databases |
//! | `by_macro_moves` | one piece walks and pushes | the matching, in a search over pushes |
//! | `by_matching` | any | a matching of pieces to goal cells |
//! | `by_breakpoints` | moves turn or shift long runs | a count of wrong neighbours |
//!
//! The first two bring a search of their own. The others are candidates, which the factory samples
//! and combines. Each is admissible by the argument atop its own file.

use std::sync::{Arc, OnceLock};

use mice_search::model::{Halt, Meter, Result};
use mice_search::space::{GuidedSpace, MacroMoves, Route, Space, erase};

use super::breakpoints::Breakpoints;
use super::haulage::Walks;
use super::matching::{Matching, counted_symbols};
use super::measuring::Candidate;
use super::sliding::{Escalation, SlidingTask, gap_cursor};
use super::tokens::{Estimate, TokenTask};
use super::walker::{WalkerPuzzle, WalkerTask};
use crate::explanation::Obstacle;

const MATCHING: &str = "dead squares and a matching of pieces to goals";
/// About how many variables could be read in the time that a matching takes for each cell.
const MATCHING_WORK_PER_CELL: usize = 4;

/// What runs the puzzle that a token task stands for.
pub(crate) trait Engine: Send + Sync {
    /// The puzzle, with `estimate` in place of its own heuristic.
    fn space(&self, estimate: Option<Arc<dyn Estimate>>) -> Arc<dyn Space>;
    /// The puzzle with each series of walks as part of one move, and the way back to single moves.
    fn macro_space(
        &self,
        walks: Arc<Walks>,
        estimate: Arc<dyn Estimate>,
    ) -> (Arc<dyn Space>, Box<dyn MacroMoves>);
    /// The route that applies these operators of an exact task to the start.
    fn route(&self, operators: &[u32]) -> Result<Route>;
    /// The route on which each move, at a cost of 1, leads to the next of these states.
    fn route_through(&self, states: &[Vec<u8>]) -> Result<Route>;
}

/// The shape of a task, where a heuristic is made for that.
enum Structure {
    Sliding(Escalation),
    Walker(Arc<WalkerTask>),
    Other,
}

impl Structure {
    fn of(task: &Arc<TokenTask>) -> Self {
        if let Ok(sliding) = SlidingTask::new(task) {
            return Self::Sliding(Escalation::new(sliding));
        }
        match WalkerTask::new(task) {
            Some(walker) => Self::Walker(Arc::new(walker)),
            None => Self::Other,
        }
    }
}

/// The estimates of one task, for any start. Each is built when it is first needed.
pub(crate) struct Estimates {
    pub task: Arc<TokenTask>,
    structure: Structure,
    matching: OnceLock<Arc<Matching>>,
}

impl Estimates {
    pub fn new(task: TokenTask) -> Self {
        let task = Arc::new(task);
        let structure = Structure::of(&task);
        Self { task, structure, matching: OnceLock::new() }
    }

    /// Whether it has heuristics that are made for its shape.
    pub fn has_structure(&self) -> bool {
        !matches!(self.structure, Structure::Other)
    }

    /// Whether IDA* can update its estimate move by move, with a cursor for a board with one gap.
    pub fn has_cursor(&self) -> bool {
        matches!(&self.structure, Structure::Sliding(escalation) if escalation.sliding.has_cursor)
    }

    /// Whether a heuristic is made for its shape, or the matching can be more than 0.
    pub fn helps(&self) -> bool {
        let costs_something = |symbol: u8| {
            let mut operators = self.task.operators.iter().filter(|operator| operator.cost > 0);
            operators.any(|operator| operator.moving().any(|transfer| transfer.allows(symbol)))
        };
        self.has_structure() || counted_symbols(&self.task).into_iter().any(costs_something)
    }

    /// The task as walks and pushes, if it is of that kind.
    pub(crate) fn walker(&self) -> Option<&Arc<WalkerTask>> {
        match &self.structure {
            Structure::Walker(walker) => Some(walker),
            Structure::Sliding(_) | Structure::Other => None,
        }
    }

    pub(crate) fn walker_puzzle(
        &self,
        walker: &Arc<WalkerTask>,
        start: &[u8],
        meter: &mut Meter,
    ) -> Result<WalkerPuzzle, Halt> {
        WalkerPuzzle::new(walker, self.matching(meter)?, start, meter)
    }

    fn matching(&self, meter: &mut Meter) -> Result<Arc<Matching>, Halt> {
        get_or_build(&self.matching, || Matching::new(&self.task, meter))
    }

    /// The matching, unless it would always be 0.
    pub fn by_matching(&self, meter: &mut Meter) -> Result<Option<Candidate>, Halt> {
        if !self.helps() {
            return Ok(None);
        }
        let matching = self.matching(meter)?;
        Ok(Some(Candidate {
            description: MATCHING.to_owned(),
            bytes: matching.bytes(),
            work: MATCHING_WORK_PER_CELL * self.task.cell_count(),
            is_essential: false,
            estimate: matching,
        }))
    }

    pub fn by_breakpoints(&self) -> Result<Candidate, Obstacle> {
        let breakpoints = Breakpoints::new(&self.task)?;
        Ok(Candidate {
            description: "a count of neighbours that must part".to_owned(),
            bytes: 0,
            work: breakpoints.work(),
            is_essential: false,
            estimate: Arc::new(breakpoints),
        })
    }

    /// The largest databases that take no more to build than the `work` that the search has done.
    /// `None` unless tiles slide into gaps.
    pub fn by_additive_databases(
        &self,
        start: &[u8],
        engine: &dyn Engine,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Option<GuidedSpace>, Halt> {
        let Structure::Sliding(escalation) = &self.structure else { return Ok(None) };
        let (databases, allowance) = escalation.best(work, meter)?;
        let cursor = escalation.sliding.has_cursor.then(|| gap_cursor(&databases, start));
        let description = databases.to_string();
        let bytes = databases.bytes();
        Ok(Some(GuidedSpace {
            cursor,
            allowance,
            ..GuidedSpace::new(engine.space(Some(databases)), description, bytes)
        }))
    }

    /// The puzzle with each walk and the push after it as one move. `None` unless one piece walks.
    pub fn by_macro_moves(
        &self,
        start: &[u8],
        engine: &Arc<dyn Engine>,
        meter: &mut Meter,
    ) -> Result<Option<GuidedSpace>, Halt> {
        let Some(walker) = self.walker() else { return Ok(None) };
        let matching = self.matching(meter)?;
        let description = format!("walks taken as one step, frozen pieces, {MATCHING}");
        let bytes = matching.bytes();
        let puzzle = WalkerPuzzle::new(walker, matching, start, meter)?;
        Ok(Some(GuidedSpace {
            macros: Some(Box::new(puzzle.expander(Arc::clone(engine)))),
            ..GuidedSpace::new(erase(puzzle), description, bytes)
        }))
    }

    /// Why there are no additive pattern databases, if there are none.
    pub fn require_tiles(&self) -> Result<(), Obstacle> {
        SlidingTask::new(&self.task).map(drop)
    }

    /// Records work that better tables might have saved.
    pub fn note_work(&self, work: u64) {
        if let Structure::Sliding(escalation) = &self.structure {
            escalation.note_work(work);
        }
    }
}

/// What is in the `slot`, built if need be. If the build halts, the slot stays empty for a later
/// try.
pub(super) fn get_or_build<T>(
    slot: &OnceLock<Arc<T>>,
    build: impl FnOnce() -> Result<T, Halt>,
) -> Result<Arc<T>, Halt> {
    if let Some(known) = slot.get() {
        return Ok(Arc::clone(known));
    }
    let built = Arc::new(build()?);
    Ok(Arc::clone(slot.get_or_init(|| built)))
}
