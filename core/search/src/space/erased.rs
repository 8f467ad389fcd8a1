//! What the layers above can ask of any puzzle.

use std::any::Any;
use std::sync::Arc;

use super::keys::{KeySpace, Keys};
use super::player::Player;
use super::registry::StateRegistry;
use super::replay::Replay;
use super::route::Route;
use super::task_analysis::TaskAnalysis;
use crate::model::{
    ArrayGraph, Blocks, Construction, Cost, Facts, FirstSolution, Halt, Meter, Move, ParseError,
    Puzzle, Result, State,
};

/// The facts of a puzzle that decide how it can be searched.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    /// It is one of ours, and not a user's.
    pub built_in: bool,
    /// Moves have costs of their own. Otherwise each costs 1.
    pub weighted: bool,
    /// The search's costs are not the true ones, but up to `cost_scale` times as large.
    pub scales_costs: bool,
    pub cost_scale: f64,
    pub reversible: bool,
    /// The goal states are listed, and moves can be run backward from them.
    pub runs_backward: bool,
    pub has_heuristic: bool,
    /// It can tell how near to a goal a state looks, by a measure for that or by its heuristic.
    pub has_closeness: bool,
    /// Some states are known to be lost.
    pub can_prune: bool,
    /// A state fits a key of one or two words.
    pub packed: bool,
    /// If its states have ranks, all are below this.
    pub rank_count: Option<u64>,
    /// Every move advances, by at most this much.
    pub max_advance: Option<u32>,
    /// No move costs more than this.
    pub dearest_move: Option<u32>,
    pub solutions_equally_long: bool,
    /// States are so slow, or so visible, that only the table may expand them.
    pub one_at_a_time: bool,
}

impl Capabilities {
    pub(super) fn of<P: Puzzle>(facts: &Facts<P>) -> Self {
        let Facts { declared, built_in } = facts;
        let weighted = declared.cost.is_some();
        let can_undo = declared.reversible || declared.predecessors.is_some();
        let max_advance = declared.advance.as_ref().map(|advance| advance.max);
        // Where every move advances by 1, all ways to one goal have the same number of moves.
        let has_one_goal = declared.goals.as_ref().is_some_and(|goals| goals.len() == 1);
        let advance_fixes_length = max_advance == Some(1) && has_one_goal;
        Self {
            built_in: built_in.notation.is_some(),
            weighted,
            scales_costs: built_in.cost_scale.is_some(),
            cost_scale: built_in.cost_scale.unwrap_or(1.0),
            reversible: declared.reversible,
            runs_backward: declared.goals.is_some() && can_undo,
            has_heuristic: declared.heuristic.is_some(),
            has_closeness: declared.heuristic.is_some() || declared.closeness.is_some(),
            can_prune: declared.lost.is_some(),
            packed: declared.packing.is_some(),
            rank_count: declared.ranking.as_ref().map(|ranks| ranks.count),
            max_advance,
            dearest_move: if weighted { built_in.dearest_move } else { Some(1) },
            solutions_equally_long: built_in.solutions_equally_long || advance_fixes_length,
            one_at_a_time: facts.is_slow(),
        }
    }
}

/// A puzzle with its types erased.
pub trait Space: Any + Send + Sync {
    fn capabilities(&self) -> Capabilities;

    fn start(&self) -> State;
    /// A user's puzzle from another start. A built-in one has none, since what was derived for it
    /// may hold only from its own start: its family makes the other puzzle.
    fn with_start(&self, _start: &State) -> Option<Arc<dyn Space>> {
        None
    }
    fn is_goal(&self, state: &State) -> bool;
    /// Each legal move in move order, with the state that it leads to.
    fn successors(&self, state: &State) -> Result<Vec<(Move, State)>>;
    /// Erases a value of the puzzle's own state type.
    fn wrap(&self, state: &dyn Any) -> Option<State>;
    /// Reads a state in the notation of a built-in puzzle.
    fn read(&self, text: &str) -> Result<State, ParseError>;

    /// Builds what makes a search fast, once. [`Self::registry`] does so itself.
    fn prepare(&self, meter: &mut Meter) -> Result<(), Halt>;
    /// An empty registry, charged to the meter's budget.
    fn registry(self: Arc<Self>, meter: &mut Meter) -> Result<Box<dyn StateRegistry>, Halt>;
    /// The puzzle over keys, if it is packed.
    fn keys(self: Arc<Self>) -> Option<Keys>;
    /// The puzzle over ranks, if it is ranked.
    fn ranks(self: Arc<Self>) -> Option<Box<dyn KeySpace<u64>>>;
    fn blocks(&self) -> Option<&Blocks>;
    fn array_graph(&self) -> Option<&ArrayGraph>;
    /// What a move from this state costs, without rounding.
    fn exact_cost(&self, from: &State, made: &Move) -> Cost;

    /// What has been worked out from the puzzle's rules.
    fn task_analysis(&self) -> Option<&dyn TaskAnalysis> {
        None
    }
    /// The canonical solution, where it is known without search.
    fn shortcut(&self) -> Option<Construction>;
    /// A solution that is known without search, but is not proved shortest.
    fn first_solution(&self) -> Option<&FirstSolution> {
        None
    }
    /// A way to play without search, which may get stuck. An error says why there is none.
    fn rule_of_thumb(&self) -> Result<Construction>;

    /// The route that takes the move with each of these indices in turn.
    fn route(&self, choices: Vec<u32>) -> Result<Route>;
    /// A game at the start.
    fn player(self: Arc<Self>) -> Box<dyn Player>;
    fn replay(self: Arc<Self>, route: Arc<Route>) -> Box<dyn Replay>;
}
