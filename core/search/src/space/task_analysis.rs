//! What the search can ask about a puzzle that has rules to analyse. `mice-task` gives the answers.
//!
//! A [`TaskAnalysis`] gives a [`HeuristicFactory`], whose [`EstimateFacts`] the planner reads
//! before anything is built. A stage then asks the factory for a [`GuidedSpace`], or *guide*: the
//! puzzle with a derived heuristic. A better heuristic takes longer to build, so the search says
//! how much *work* it has done, and the factory builds what that is worth.

use std::sync::Arc;

use super::cursor::Cursor;
use super::erased::Space;
use super::finder::Finder;
use super::route::Route;
use crate::model::{Halt, Inference, Meter, Result, State};

/// What can be worked out from the rules of a puzzle, for one start.
pub trait TaskAnalysis: Send + Sync {
    /// In words, why no goal can be reached, if that is known without search.
    fn refutation(&self) -> Option<String>;
    /// What each inference has derived, or what prevents it.
    fn explain(&self, meter: &mut Meter) -> Result<Vec<Inference>, Halt>;
    /// In words, what is interchangeable, if it pays to keep one state of each orbit.
    fn interchangeable(&self, _meter: &mut Meter) -> Result<Option<String>, Halt> {
        Ok(None)
    }
    /// `None` if no estimate can be derived.
    fn heuristic_factory(&self) -> Option<Arc<dyn HeuristicFactory>>;
    /// A search for any solution that suits these rules better than the general ones, which take
    /// over when it has nothing left to try. The meter is the one that it will run with.
    fn finder(&self, _meter: &mut Meter) -> Result<Option<Box<dyn Finder>>, Halt> {
        Ok(None)
    }
}

/// What is known of the estimates before any has been built.
#[derive(Clone, Copy)]
pub struct EstimateFacts {
    pub promise: Promise,
    /// The cursor that a guide can have.
    pub cursor: Option<CursorKind>,
    /// The puzzle has few enough states to visit them all in a moment.
    pub is_small: bool,
}

/// How much the estimates are likely to help.
#[derive(Clone, Copy, PartialEq)]
pub enum Promise {
    /// Only a trial can tell.
    Unknown,
    /// They beat a blind search from the start.
    Fair,
    /// They also beat one from both ends.
    Strong,
}

/// How a [`Cursor`] compares with a search that holds its states.
#[derive(Clone, Copy, PartialEq)]
pub enum CursorKind {
    /// It is far faster, but remembers nothing.
    PathOnly,
    /// It is far faster, and has a transposition table.
    Specialised,
    /// It is about as fast, and has a transposition table.
    General,
}

/// Builds estimates for one start. Their tables are shared by all starts of the same puzzle.
pub trait HeuristicFactory: Send + Sync {
    fn facts(&self) -> EstimateFacts;
    /// The best guide that is worth building after this start has taken `work` steps of a cursor,
    /// or as much time.
    fn guided_space(
        &self,
        work: u64,
        may_take_macro_moves: bool,
        meter: &mut Meter,
    ) -> Result<GuidedSpace, Halt>;
    /// The same with a cursor, if the facts promise one.
    fn guided_cursor(&self, work: u64, meter: &mut Meter) -> Result<GuidedSpace, Halt>;
    /// Records work that better tables might have saved.
    fn note_work(&self, work: u64);
    /// The route that applies these operators to the start.
    fn route(&self, operators: &[u32]) -> Result<Route>;
}

/// A puzzle with a derived heuristic.
pub struct GuidedSpace {
    /// The puzzle, with the estimate as its heuristic.
    pub space: Arc<dyn Space>,
    /// Where the space has macro moves, the way back to the puzzle's own.
    pub macros: Option<Box<dyn MacroMoves>>,
    pub cursor: Option<Box<dyn Cursor>>,
    /// After this much more work, a better guide is worth building.
    pub allowance: Option<u64>,
    /// The heuristic in words, for `stats`.
    pub description: String,
    /// What its tables hold.
    pub bytes: u64,
}

impl GuidedSpace {
    pub fn new(space: Arc<dyn Space>, description: String, bytes: u64) -> Self {
        Self { space, macros: None, cursor: None, allowance: None, description, bytes }
    }
}

/// Turns moves that each stand for several back into single ones.
pub trait MacroMoves: Send {
    /// The route that leads along a path of the guide's space.
    fn route(&self, path: &[State]) -> Result<Route>;
}
