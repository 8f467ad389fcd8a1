//! Picks the estimates that a token task allows, and makes guides of them.

use std::sync::{Arc, OnceLock};

use super::matching::{Matching, counted_symbols};
use super::sliding::{GapCursor, Ladder, SlidingTask};
use super::tokens::{Estimate, TokenTask};
use super::walker::{WalkerPuzzle, WalkerTask};
use crate::model::{Halt, Meter, Result};
use crate::space::{Guidance, Guide, Prospect, Route, Space, erase};

/// With no more arrangements than this, a blind search is soon done.
const FEW_ARRANGEMENTS: f64 = (1 << 22) as f64;

/// What runs the puzzle that a token task stands for.
pub(crate) trait Engine: Send + Sync {
    /// The puzzle, with `estimate` in place of its own heuristic.
    fn space(&self, estimate: Option<Arc<dyn Estimate>>) -> Arc<dyn Space>;
    /// The route that applies these operators of an exact task to the start.
    fn route(&self, operators: &[u32]) -> Result<Route>;
}

enum Structure {
    Sliding(Ladder),
    Walker(Arc<WalkerTask>),
    Other,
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
        let structure = (SlidingTask::new(&task).map(|sliding| Structure::Sliding(Ladder::new(sliding))))
            .or_else(|| WalkerTask::new(&task).map(|walker| Structure::Walker(Arc::new(walker))));
        Self { task, structure: structure.unwrap_or(Structure::Other), matching: OnceLock::new() }
    }

    /// `None` if every estimate would be 0.
    pub fn guidance(self: Arc<Self>, start: Vec<u8>, engine: Arc<dyn Engine>) -> Option<Arc<dyn Guidance>> {
        let costs_something = |symbol: u8| {
            let mut operators = self.task.operators.iter().filter(|operator| operator.cost > 0);
            operators.any(|operator| operator.moving().any(|transfer| transfer.allows(symbol)))
        };
        let helps =
            !matches!(self.structure, Structure::Other) || counted_symbols(&self.task).into_iter().any(costs_something);
        helps.then(|| Arc::new(FromStart { estimates: self, start, engine }) as _)
    }

    fn matching(&self, meter: &mut Meter) -> Result<Arc<Matching>, Halt> {
        if let Some(known) = self.matching.get() {
            return Ok(Arc::clone(known));
        }
        let matching = Matching::new(&self.task, meter)?;
        Ok(Arc::clone(self.matching.get_or_init(|| Arc::new(matching))))
    }
}

struct FromStart {
    estimates: Arc<Estimates>,
    start: Vec<u8>,
    engine: Arc<dyn Engine>,
}

impl Guidance for FromStart {
    fn prospect(&self) -> Prospect {
        let Estimates { task, structure, .. } = &*self.estimates;
        Prospect {
            is_strong: !matches!(structure, Structure::Other),
            in_place: matches!(structure, Structure::Sliding(ladder) if ladder.sliding.has_cursor),
            is_small: task.arrangements() <= FEW_ARRANGEMENTS,
        }
    }

    fn guide(&self, work: u64, may_take_macro_moves: bool, meter: &mut Meter) -> Result<Guide, Halt> {
        if let Structure::Sliding(ladder) = &self.estimates.structure {
            let (patterns, allowance) = ladder.best(work, meter)?;
            return Ok(Guide {
                space: self.engine.space(Some(Arc::clone(&patterns) as _)),
                macros: None,
                cursor: ladder.sliding.has_cursor.then(|| Box::new(GapCursor::new(&patterns, &self.start)) as _),
                allowance,
                description: patterns.to_string(),
                bytes: patterns.bytes(),
            });
        }
        let matching = self.estimates.matching(meter)?;
        let (bytes, mut description) = (matching.bytes(), "dead squares and a matching of pieces to goals".to_owned());
        let (space, macros) = match &self.estimates.structure {
            Structure::Walker(walker) if may_take_macro_moves => {
                let puzzle = WalkerPuzzle::new(walker, matching, &self.start, meter)?;
                description = format!("walks taken as one step, frozen pieces, {description}");
                (erase(puzzle.clone()), Some(Box::new(puzzle) as _))
            }
            _ => (self.engine.space(Some(matching)), None),
        };
        Ok(Guide { space, macros, cursor: None, allowance: None, description, bytes })
    }

    fn note_work(&self, work: u64) {
        if let Structure::Sliding(ladder) = &self.estimates.structure {
            ladder.note_work(work);
        }
    }

    fn route(&self, operators: &[u32]) -> Result<Route> {
        self.engine.route(operators)
    }
}
