//! What the judge of an answer asks of any puzzle about a written move.

use mice_search::model::{Move, State};

use super::AnyPuzzle;
use crate::puzzles::written_move::Base;

impl AnyPuzzle {
    pub(crate) fn is_notation(&self, word: &str) -> bool {
        self.family().is_some_and(|family| family.is_notation(word))
    }

    /// The index of the legal move that `name` is another way to write, or why there is none.
    pub(crate) fn find_respelt(
        &self,
        state: &State,
        legal: &[(Move, State)],
        name: &str,
        base: Base,
    ) -> Result<usize, String> {
        let outcome = match self.family() {
            Some(family) => family.outcome(state, name).transpose()?,
            None => None,
        };
        let index = legal.iter().position(|(_, next)| Some(next) == outcome.as_ref());
        index.ok_or_else(|| self.why_illegal(state, name, base))
    }

    /// Why a well-formed move is not legal in `state`.
    pub(crate) fn why_illegal(&self, state: &State, name: &str, base: Base) -> String {
        let why = self.family().and_then(|family| family.why_illegal(state, name, base));
        why.unwrap_or_else(|| format!("there is no such move from {}", state.brief()))
    }
}
