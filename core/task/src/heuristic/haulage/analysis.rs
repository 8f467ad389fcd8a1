//! What is derived for one start of a task with a *walker*: a value that moves over empty floor, as
//! the player in Sokoban does.
//!
//! The walks are found at once, and let a search take each series of them as one macro move. The
//! estimate, a [`Haulage`], is built when it is first needed.

use std::sync::{Arc, OnceLock};

use mice_search::model::{Halt, Meter};

use super::{Haulage, Walks};
use crate::explanation::{Explanation, Obstacle};
use crate::heuristic::Candidate;
use crate::heuristic::estimates::get_or_build;
use crate::model::Value;
use crate::prepared::PreparedTask;

/// About how many variables could be read in the time that the estimate takes for each.
const WORK_PER_VARIABLE: usize = 8;

pub(crate) struct HaulageAnalysis {
    prepared: Arc<PreparedTask>,
    start: Arc<[Value]>,
    walks: Arc<Walks>,
    haulage: OnceLock<Arc<Haulage>>,
}

impl HaulageAnalysis {
    pub fn new(prepared: &Arc<PreparedTask>, start: &Arc<[Value]>) -> Result<Self, Obstacle> {
        Ok(Self {
            walks: Arc::new(Walks::find(prepared.task(), start)?),
            prepared: Arc::clone(prepared),
            start: Arc::clone(start),
            haulage: OnceLock::new(),
        })
    }

    fn haulage(&self, meter: &mut Meter) -> Result<Arc<Haulage>, Halt> {
        let task = self.prepared.task();
        get_or_build(&self.haulage, || Haulage::new(task, &self.walks, &self.start, meter))
    }

    /// The walks, if it pays to take each series of them as one step.
    pub fn macro_walks(&self) -> Option<&Arc<Walks>> {
        self.walks.suit_macro_moves().is_ok().then_some(&self.walks)
    }

    /// Whether its estimate matches any pieces to goals.
    pub fn has_matching(&self, meter: &mut Meter) -> Result<bool, Halt> {
        Ok(self.haulage(meter)?.supply.has_pieces().is_ok())
    }

    pub fn candidate(&self, meter: &mut Meter) -> Result<Candidate, Halt> {
        let haulage = self.haulage(meter)?;
        let mut description = "frozen pieces".to_owned();
        if self.has_matching(meter)? {
            description += ", dead squares and a matching of pieces to goals";
        }
        Ok(Candidate {
            description,
            bytes: haulage.bytes(),
            work: WORK_PER_VARIABLE * self.start.len(),
            is_essential: true,
            estimate: haulage,
        })
    }

    /// Says what is derived for a walker, or why there is none.
    pub fn explain(
        analysis: Result<&Self, Obstacle>,
        explanation: &mut Explanation<'_>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let macro_moves = analysis.and_then(|analysis| analysis.walks.suit_macro_moves());
        let detail = "only the moves between two series of walks are searched";
        explanation.add("walks as one step", macro_moves.map(|()| detail));

        let matching = match analysis {
            Ok(analysis) => analysis.haulage(meter)?.supply.has_pieces(),
            Err(obstacle) => Err(obstacle),
        };
        let detail = "pieces are matched to the places that need one, and kept off dead squares";
        explanation.add("dead squares", matching.map(|()| detail));

        let detail = "a piece that can never move again ends a line of play, unless it is in place";
        explanation.add("frozen pieces", analysis.map(|_| detail));
        Ok(())
    }
}
