//! How the moves of a built-in puzzle are written in an answer.

use mice_search::model::State;
use mice_search::space::Player;

use super::written_move::{Base, WrittenMove};

/// An answer that is drawn into the puzzle's own picture.
pub(crate) struct Trail {
    /// How many lines the picture takes.
    pub lines: usize,
    /// The moves along it, or why it is no single way.
    pub moves: Result<Vec<WrittenMove>, String>,
}

/// A `State` given to these methods is a position of this family. A method gives `None` where the
/// text is not in its form, or where the family has nothing to say.
pub(crate) trait Notation {
    /// The moves that make up all of `text`, which is one line. By default that is one move.
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        Some(vec![WrittenMove::Named(text.trim().to_owned())])
    }

    /// Whether a list in brackets holds the parts of one move, though each could be a move itself.
    fn is_one_move(&self, _list: &str) -> bool {
        false
    }

    /// The trail that is drawn on the first lines of `text`, if they show this puzzle with one.
    fn read_trail(&self, _text: &str) -> Option<Trail> {
        None
    }

    /// False if a glance shows that `text` is no board of this puzzle. Most moves then need not be
    /// tried as one.
    fn may_be_board(&self, _text: &str) -> bool {
        true
    }

    /// Whether `text` is written as a board, though it may be none of this puzzle's.
    fn resembles_board(&self, _text: &str) -> bool {
        false
    }

    /// What is wrong with the size of `text`, if it is written in a board's symbols.
    fn why_misshapen(&self, _text: &str) -> Option<String> {
        None
    }

    /// Whether `word` could be part of a move or a board, even a mistyped one. A line of such words
    /// is no title.
    fn is_notation(&self, _word: &str) -> bool {
        false
    }

    /// Where the move with this name leads, or why it leads nowhere. This is asked if no legal move
    /// prints just so, and suits a family in which one move can be written in several ways.
    fn outcome(&self, _state: &State, _name: &str) -> Option<Result<State, String>> {
        None
    }

    /// Why the move with this name is not legal in `state`. The reason counts places from `base`.
    fn why_illegal(&self, _state: &State, _name: &str, _base: Base) -> Option<String> {
        None
    }

    /// What is untrue of a [`WrittenMove::Crossing`] in `state`, though its name may be legal.
    fn why_misstated(&self, _state: &State, _made: &WrittenMove) -> Option<String> {
        None
    }

    /// A game at the start, for a family whose answers may hold moves that a search leaves out,
    /// such as a key that changes nothing.
    fn answer_player(&self) -> Option<Box<dyn Player>> {
        None
    }

    /// The name of the move that would turn one state into the other, were it legal.
    fn move_between(&self, _before: &State, _after: &State) -> Option<String> {
        None
    }
}
