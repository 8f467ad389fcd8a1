//! The moves of a classic as people write them.

use mice_rules::notation::Written;
use mice_rules::syntax::Board;
use mice_search::model::{Result, State};

use super::lowered::Lowered;
use crate::puzzles::notation::Notation;
use crate::puzzles::written_move::WrittenMove;

/// How a classic reads the moves of an answer.
pub(crate) trait ClassicMoves {
    /// The moves that make up all of `text`.
    fn read_moves(&self, text: &str, start: &Board) -> Option<Vec<WrittenMove>>;

    /// What the move with this name means on this board, or why it means nothing.
    fn written(&self, name: &str, board: &Board) -> Result<Written, String>;

    /// Why such a move cannot be made, where the rules' own words would not help.
    fn why_illegal(&self, _written: &Written) -> Option<&'static str> {
        None
    }

    /// As [`Notation::may_be_board`].
    fn may_be_board(&self, _text: &str, _start: &Board) -> bool {
        true
    }

    /// As [`Notation::is_notation`].
    fn is_notation(&self, word: &str) -> bool;
}

impl Notation for Lowered {
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        self.classic().read_moves(text, self.rules().start()).filter(|moves| !moves.is_empty())
    }

    fn outcome(&self, state: &State, name: &str) -> Option<Result<State, String>> {
        let written = match self.classic().written(name, state.downcast_ref()?) {
            Ok(written) => written,
            Err(why) => return Some(Err(why)),
        };
        let reworded = |why| self.classic().why_illegal(&written).map_or(why, String::from);
        Some(self.rules().outcome_of(&written, state)?.map_err(reworded))
    }

    fn may_be_board(&self, text: &str) -> bool {
        self.classic().may_be_board(text, self.rules().start())
    }

    fn resembles_board(&self, text: &str) -> bool {
        self.classic().read_board(text).is_ok()
    }

    fn is_notation(&self, word: &str) -> bool {
        self.classic().is_notation(word)
    }
}
