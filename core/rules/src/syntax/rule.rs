//! One move of a rule file, and the forced rules that can follow it.
//!
//! A rule is written for the direction right. Its `turns` are the directions in which it applies,
//! each as so many quarter turns clockwise. Its `place` is where it stands in the file.

use mice_search::text::LineCol;
pub use mice_task::Repeat;

use super::picture::Picture;
use super::rewrite::{PartCell, Rewrite};
use super::surface::Edge;

/// What one step of a move does.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// `from` turns into `to`. The picture is `while`: the marks that replace `on` after the first
    /// step.
    Pattern(Rewrite, Option<Picture>),
    /// A rigid piece of this symbol or class moves one cell, perhaps only `along` its own line.
    Piece { letter: char, along: bool },
    /// Nothing: the move's forced rules do all the work.
    Still,
}

/// A rewrite that is applied after a move, for as long as it changes the board.
#[derive(Clone, Debug)]
pub struct Forced {
    pub rewrite: Rewrite,
    /// Quarter turns, as listed.
    pub turns: Vec<usize>,
    pub place: LineCol,
}

/// One entry of `moves`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub motion: Motion,
    /// Quarter turns, as listed.
    pub turns: Vec<usize>,
    pub cost: u32,
    pub repeat: Repeat,
    pub after: Vec<Forced>,
    pub place: LineCol,
}

impl Rule {
    pub fn rewrite(&self) -> Option<&Rewrite> {
        if let Motion::Pattern(rewrite, _) = &self.motion { Some(rewrite) } else { None }
    }

    /// Whether it is a `piece` move, which shifts a rigid piece.
    pub fn moves_a_piece(&self) -> bool {
        matches!(self.motion, Motion::Piece { .. })
    }

    /// The cell of `from` that holds the *mover*, the piece that the move is about. For a move that
    /// repeats it is the first cell, and otherwise the first that holds a piece.
    pub(crate) fn mover(&self, edge: Edge) -> PartCell {
        match self.rewrite() {
            Some(rewrite) if self.repeat == Repeat::Once => {
                rewrite.first_piece(edge.piece()).unwrap_or_default()
            }
            _ => PartCell::default(),
        }
    }
}
