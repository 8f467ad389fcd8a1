//! How a model's states and moves are written. A state is the value of each variable of its task.

use mice_search::model::{Move, ParseError};
use mice_task::Value;

use crate::puzzles::written_move::WrittenMove;

/// It knows the pieces and the places, but not which moves are legal.
pub(crate) trait Syntax {
    /// A state on one line.
    fn write(&self, state: &[Value]) -> String;

    /// Reads a state that has this puzzle's pieces.
    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError>;

    /// Whether `text` is written as a state, though it may be none of this puzzle's.
    fn resembles_state(&self, text: &str) -> bool;

    /// The move that would turn one state into the other, were it legal.
    fn move_between(&self, before: &[Value], after: &[Value]) -> Option<Move>;

    /// The moves that make up all of `text`, each under the name that it prints as.
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>>;

    /// Whether a list in brackets holds the parts of one move, though each could be a move itself.
    fn is_one_move(&self, _list: &str) -> bool {
        false
    }

    /// Whether `word` could be part of a move or a state.
    fn is_notation(&self, word: &str) -> bool;
}

/// A move that has a name, but no one piece.
pub(crate) fn named_move(name: String) -> Move {
    Move { label: name.into(), piece: None, places: None, cost: 1.0 }
}
