//! A classic: a well-known puzzle with a notation of its own, such as Sokoban or Rush Hour.
//!
//! It has no search code. It gives the text of a rule file, and says how boards are read and shown.
//! [`Lowered`] makes a family of that.

use mice_rules::syntax::{Board, Dialect, Goal, Picture};
use mice_search::model::{ParseError, Result};

use super::classic_answers::ClassicMoves;
use super::lowered::Lowered;
use super::scene::Skin;
use crate::puzzles::family::{LevelReader, NamedHeuristic};
use crate::puzzles::published::Published;
use crate::puzzles::reading::Reading;

/// What a classic says beside its text ([`Dialect`]), its look ([`Skin`]) and its answers
/// ([`ClassicMoves`]). A `Picture` here has one symbol for a piece and the mark under it, as a
/// start is written.
pub(crate) trait Classic: Dialect + Skin + ClassicMoves {
    /// The keys of a format 2 rule file, but for `format`, `start` and `goal`.
    fn rules(&self) -> String;

    fn title(&self, start: &Board) -> String;

    /// For a page: how the pieces move.
    fn moves_in_words(&self) -> &'static str;

    /// For a page: the usual goal.
    fn aim_in_words(&self) -> &'static str;

    /// The goal where the user gave none.
    fn usual_goal(&self, start: &Board) -> Result<Goal>;

    /// How a start was read, with the usual goal in words.
    fn reading(&self, start: &Board) -> Reading;

    fn read_goal(&self, text: &str) -> Result<Picture, ParseError> {
        self.read_board(text)
    }

    /// As `Family::rows`.
    fn rows(&self, symbols: &Picture) -> Vec<String>;

    /// As `Family::board`.
    fn board(&self, symbols: &Picture) -> String;

    /// As `Family::heuristics`.
    fn heuristics(&self, _start: &Board, _given_goal: Option<&Picture>) -> Vec<NamedHeuristic> {
        Vec::new()
    }

    /// As `Family::split_listed`.
    fn split_listed<'a>(&self, line: &'a str) -> (&'a str, Option<Published>) {
        (line, None)
    }

    /// A reader for lists in the classic's own form.
    fn level_reader(&self, _puzzle: &Lowered) -> Option<Box<dyn LevelReader>> {
        None
    }
}
