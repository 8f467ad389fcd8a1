//! Guesses how often a test of a rule passes, from the level as it begins. The rarest test of a
//! rule is made first, so a poor guess costs only time.

use crate::analysis::Reach;
use crate::model::{Board, Content, Game, Kind};

/// A guess at how often a test passes. The order of the variants is the sort order, rarest first:
/// few objects move in a turn, and most slots are empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likelihood {
    /// It needs a movement, of an object that the level begins with this many of.
    Moving(usize),
    /// It passes in this many cells of the level as it begins.
    Resting(usize),
    /// An empty slot passes it.
    PassesEmpty,
}

/// How many objects of each kind a level begins with.
pub(super) struct ObjectCounts<'a> {
    reach: &'a Reach,
    /// By layer, and then by kind.
    counts: Vec<Vec<usize>>,
}

impl<'a> ObjectCounts<'a> {
    pub fn new(game: &Game, reach: &'a Reach, board: &Board) -> Self {
        let mut counts = Vec::new();
        for layer in 0..board.layers() {
            let mut by_kind = vec![0; game.kinds_in(layer)];
            for &kind in board.layer(layer) {
                by_kind[usize::from(kind)] += 1;
            }
            counts.push(by_kind);
        }
        Self { reach, counts }
    }

    /// For the test that `accepts` some contents of a layer.
    pub fn likelihood(&self, layer: usize, accepts: impl Fn(Content) -> bool) -> Likelihood {
        if accepts(Content::EMPTY) {
            return Likelihood::PassesEmpty;
        }
        let passing = self.reach.contents(layer).iter().filter(|&&content| accepts(content));
        let mut kinds: Vec<Kind> = passing.clone().map(|content| content.kind()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let count = kinds.iter().map(|&kind| self.counts[layer][usize::from(kind)]).sum();
        if passing.copied().all(Content::is_moving) {
            Likelihood::Moving(count)
        } else {
            Likelihood::Resting(count)
        }
    }
}
