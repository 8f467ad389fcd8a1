//! The vocabulary of a puzzle.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::facts::Facts;

/// A one-player puzzle: a start, a goal test and moves. The [crate's front page](crate) has an example.
///
/// A search clones the puzzle once, so keep large tables behind an `Arc`.
pub trait Puzzle: Clone + Send + Sync + 'static {
    /// A position. States are compared exactly, with `Eq`.
    type State: Clone + Eq + Hash + Debug + Send + Sync + 'static;
    /// The name of a move.
    type Move: Clone + Display + Send + Sync + 'static;

    /// Where play begins.
    fn start(&self) -> Self::State;

    /// Whether play has been won in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Adds every legal move from `state`, always in the same order. Of several shortest solutions,
    /// the one that comes first in this order is the canonical answer.
    fn moves(&self, state: &Self::State, moves: &mut impl Moves<Self>);

    /// What else is true of the puzzle. Facts unlock strategies and faster stores.
    fn facts(&self) -> Facts<Self> {
        Facts::new()
    }
}

/// Receives the moves from one state. Any `FnMut(Move, State)` is one.
pub trait Moves<P: Puzzle> {
    /// Adds a legal move and the state that it leads to.
    fn add(&mut self, name: P::Move, next: P::State);

    /// Adds the move only if it is `legal`, without a branch where the store allows.
    ///
    /// That is faster where legality is hard to predict and `next` is cheap to make. `next` may be
    /// packed or ranked even when the move is not legal, so doing that must not panic.
    #[inline(always)]
    fn add_if(&mut self, legal: bool, name: P::Move, next: P::State) {
        if legal {
            self.add(name, next);
        }
    }
}

impl<P: Puzzle, F: FnMut(P::Move, P::State)> Moves<P> for F {
    #[inline(always)]
    fn add(&mut self, name: P::Move, next: P::State) {
        self(name, next);
    }
}
