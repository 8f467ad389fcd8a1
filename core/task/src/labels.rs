//! The side table that says what a task's states and moves are called.

use mice_search::model::{Error, Move, ParseError, State};

use crate::executor::{Fault, Trace};
use crate::explanation::Culprit;
use crate::model::{Value, Var};

/// A state that is unpacked only as far as it is read. One variable is enough to name most moves.
pub trait LazyState {
    fn value(&self, var: Var) -> Value;
    fn values(&self) -> Vec<Value>;
}

/// Translates between a task and the puzzle that it was made from. A search never asks it anything
/// until it has a state, a move or a fault to show. A state here is the value of each variable.
pub trait Labels: Send + Sync {
    fn position(&self, state: &[Value]) -> State;

    /// `None` for a position that does not fit the task's domains.
    fn state_at(&self, position: &State) -> Option<Vec<Value>>;

    /// Reads a state, which must fit the task's domains.
    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError>;

    /// The move that a trace from this state stands for.
    fn describe(&self, state: &dyn LazyState, trace: &Trace) -> Move;

    fn explain(&self, fault: Fault) -> Error;

    /// Where a variable is, as in "at 2,3".
    fn var_name(&self, var: Var) -> String {
        format!("place {var}")
    }

    /// What a value is, as in "each `o`".
    fn value_name(&self, value: Value) -> String {
        format!("value {value}")
    }

    /// The rule that a part of the task came from, as the subject of a sentence.
    fn rule_name(&self, _culprit: Culprit) -> Option<String> {
        None
    }
}
