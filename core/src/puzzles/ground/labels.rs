//! The names of a model's states and moves, as its task asks for them.

use std::sync::Arc;

use mice_search::model::{Error, Move, ParseError, State};
use mice_search::text::grouped;
use mice_task::{Fault, Labels, LazyState, MAX_MOVES, Operator, Trace, Value};

use super::model::Model;
use super::syntax::Syntax;

/// A state as it leaves the search: its text, which any model with the same pieces can read.
#[derive(PartialEq, Eq, Hash)]
struct Position(String);

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub(super) fn position(model: &impl Model, state: &[Value]) -> State {
    State::position(Position(model.syntax().write(state)))
}

/// `None` for a position of another puzzle.
pub(super) fn state_at(model: &impl Model, position: &State) -> Option<Vec<Value>> {
    let Position(text) = position.downcast_ref()?;
    model.syntax().read(text).ok()
}

pub(super) struct ModelLabels<M> {
    pub model: M,
    pub operators: Arc<Vec<Operator>>,
}

impl<M: Model> Labels for ModelLabels<M> {
    fn position(&self, state: &[Value]) -> State {
        position(&self.model, state)
    }

    fn state_at(&self, position: &State) -> Option<Vec<Value>> {
        state_at(&self.model, position)
    }

    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError> {
        self.model.syntax().read(text)
    }

    fn describe(&self, state: &dyn LazyState, trace: &Trace) -> Move {
        let state = &state.values();
        let operator = &self.operators[trace.operator as usize];
        let next = operator.apply(state).expect("a traced operator applies");
        self.model.syntax().move_between(state, &next).expect("a model names each of its moves")
    }

    /// The other faults are those of repeated moves and forced rules, which no model has.
    fn explain(&self, _: Fault) -> Error {
        Error::limit("one position has too many moves", grouped(MAX_MOVES))
    }
}
