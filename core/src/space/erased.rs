//! What the layers above can ask of any puzzle.

use std::any::Any;
use std::sync::Arc;

use super::keys::{KeySpace, Keys};
use super::player::Player;
use super::registry::StateRegistry;
use super::route::{Replay, Route};
use crate::model::{ArrayGraph, Blocks, Construction, Cost, Halt, Meter, Move, ParseError, Result, State};

/// The facts of a puzzle that decide how it can be searched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capabilities {
    pub built_in: bool,
    pub weighted: bool,
    pub scales_costs: bool,
    pub reversible: bool,
    /// The goal states are listed, and moves can be run backward from them.
    pub runs_backward: bool,
    pub has_heuristic: bool,
    pub has_closeness: bool,
    pub can_prune: bool,
    pub packed: bool,
    pub rank_count: Option<u64>,
    /// Every move advances, by at most this much.
    pub max_advance: Option<u32>,
    /// No move costs more than this.
    pub dearest_move: Option<u32>,
    pub solutions_equally_long: bool,
    /// States are so slow, or so visible, that only the table may expand them.
    pub one_at_a_time: bool,
}

/// What can be worked out from the rules of a puzzle, for one start.
pub(crate) trait Derivation: Send + Sync {
    /// In words, why no goal can be reached, if that is known without search.
    fn refutation(&self) -> Option<String>;
}

pub(crate) trait Space: Any + Send + Sync {
    fn capabilities(&self) -> Capabilities;

    fn start(&self) -> State;
    fn is_goal(&self, state: &State) -> bool;
    fn successors(&self, state: &State) -> Vec<(Move, State)>;
    /// Erases a value of the puzzle's own state type.
    fn wrap(&self, state: &dyn Any) -> Option<State>;
    /// Reads a state in the notation of a built-in puzzle.
    fn read(&self, text: &str) -> Result<State, ParseError>;

    /// Builds what makes a search fast, once. [`Self::registry`] does so itself.
    fn prepare(&self, meter: &mut Meter) -> Result<(), Halt>;
    /// An empty registry, charged to the meter's budget.
    fn registry(self: Arc<Self>, meter: &mut Meter) -> Result<Box<dyn StateRegistry>, Halt>;
    fn keys(self: Arc<Self>) -> Option<Keys>;
    fn ranks(self: Arc<Self>) -> Option<Box<dyn KeySpace<u64>>>;
    fn blocks(&self) -> Option<&Blocks>;
    fn array_graph(&self) -> Option<&ArrayGraph>;
    fn exact_cost(&self, from: &State, made: &Move) -> Cost;

    /// What has been worked out from the puzzle's rules.
    fn derivation(&self) -> Option<&dyn Derivation> {
        None
    }
    /// The canonical solution, where it is known without search.
    fn shortcut(&self) -> Option<&Construction>;
    fn march(&self) -> Result<&Construction>;

    /// The route that takes the move with each of these indices in turn.
    fn route(&self, choices: Vec<u32>) -> Result<Route>;
    fn player(self: Arc<Self>) -> Box<dyn Player>;
    fn replay(self: Arc<Self>, route: Arc<Route>) -> Box<dyn Replay>;
}
