//! What a family must say of itself. A state here is the value of each variable of its task.

use mice_search::model::{Halt, Meter, Result};
use mice_task::{Formula, Task, Value, Values};

use super::levels::Dealer;
use super::picture::Picture;
use super::syntax::Syntax;
use crate::puzzles::ends::{Endpoints, read_endpoint};
use crate::puzzles::written_move::{Base, WrittenMove};

/// A model, and the state to solve it from.
#[derive(Clone, PartialEq)]
pub(crate) struct Posed<M> {
    pub model: M,
    pub start: Vec<Value>,
}

impl<M: Model> Posed<M> {
    /// [`Model::with_ends`] where every start has the same pieces, and a given goal is a state.
    pub fn with_states(
        &self,
        ends: Endpoints<'_>,
        set_goal: impl FnOnce(&mut M, Vec<Value>),
    ) -> Result<Self> {
        let read = |text: &str| self.model.syntax().read(text);
        let mut posed = self.clone();
        if let Some(start) = read_endpoint(ends.start, read)? {
            posed.start = start;
        }
        if let Some(goal) = read_endpoint(ends.goal, read)? {
            set_goal(&mut posed.model, goal);
        }
        Ok(posed)
    }
}

/// The rules, pieces and goal of a puzzle. Equal models have the same task.
pub(crate) trait Model: Clone + PartialEq + Send + Sync + 'static {
    /// Whether a start or a goal that is a JSON list should be given to it as JSON.
    const READS_JSON: bool = false;

    fn syntax(&self) -> &impl Syntax;

    fn picture(&self) -> &impl Picture;

    /// What the puzzle is called.
    fn form(&self) -> &'static str;

    /// Its size in words.
    fn size(&self) -> String;

    /// The goal as a state, or in words.
    fn goal(&self) -> String;

    /// For a page: a state that meets the goal, if one can.
    fn goal_example(&self) -> Option<Vec<Value>>;

    /// For a page: the rules and the goal in a sentence or two.
    fn about(&self) -> String;

    /// Each move must be one operator, and no two from one state may give the same state.
    fn task(&self, meter: &mut Meter) -> Result<Task, Halt>;

    /// The puzzle with those ends replaced that are given.
    fn with_ends(posed: &Posed<Self>, ends: Endpoints<'_>) -> Result<Posed<Self>>;

    /// Why no goal can be reached with these pieces, if that is plain without search.
    fn refutation(&self) -> Option<String> {
        None
    }

    /// What makes starts for `generate`. `None` if a search backward from the goal finds them.
    fn dealer(&self) -> Option<Box<dyn Dealer>>;

    /// Equal for two states that a symmetry of the rules and the goal joins.
    fn level_key(&self, state: &[Value]) -> String {
        self.syntax().write(state)
    }

    /// The rule that the move with this name breaks, if it breaks one.
    fn why_illegal(&self, state: &[Value], name: &str, base: Base) -> Option<String>;

    /// What is untrue of a move as it was written, beyond its name.
    fn why_misstated(&self, _state: &[Value], _made: &WrittenMove) -> Option<String> {
        None
    }
}

/// The goal that only this state meets.
pub(crate) fn goal_state(state: &[Value]) -> Formula {
    let atoms = state.iter().enumerate().map(|(var, &value)| Formula::In(var, Values::only(value)));
    Formula::All(atoms.collect())
}
