//! What a puzzle may declare about itself.

use std::sync::Arc;

use super::built_in::BuiltInFacts;
use super::cost::Cost;
use super::declared::{Advance, Blocks, DeclaredFacts};
use super::puzzle::Puzzle;

/// A state that owns more bytes than this takes long to copy, hash and compare.
const LARGE_STATE_BYTES: usize = 256;

/// What is true of a puzzle, beyond its moves.
///
/// The solver trusts every fact. One that is false can make a verdict wrong.
#[must_use]
pub struct Facts<P: Puzzle> {
    // Both are boxed, since every method of the builder moves them.
    #[doc(hidden)]
    pub declared: Box<DeclaredFacts<P>>,
    #[doc(hidden)]
    pub built_in: Box<BuiltInFacts<P>>,
}

impl<P: Puzzle> Default for Facts<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Puzzle> Facts<P> {
    /// No facts.
    pub fn new() -> Self {
        Self { declared: Box::default(), built_in: Box::default() }
    }

    /// Moves have costs, which `auto`, `astar` and `idastar` minimise. A cost that is negative or
    /// not finite is an error.
    pub fn weighted(
        mut self,
        cost: impl Fn(&P, &P::State, &P::Move) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.declared.cost = Some(Box::new(cost));
        self
    }

    /// As [`weighted`](Self::weighted), for whole costs whose sums may pass 2⁵³, beyond which an
    /// `f64` rounds.
    pub fn weighted_exactly(
        mut self,
        cost: impl Fn(&P, &P::State, &P::Move) -> Cost + Send + Sync + 'static,
    ) -> Self {
        let cost = Arc::new(cost);
        self.declared.exact_cost = Some(cost.clone());
        self.weighted(move |puzzle, state, name| cost(puzzle, state, name).as_f64())
    }

    /// Every move can be undone by one move. A census then keeps only its last layers.
    pub fn reversible(mut self) -> Self {
        self.declared.reversible = true;
        self
    }

    /// `predecessors` gives every state from which one move leads to the given state.
    pub fn predecessors(
        mut self,
        predecessors: impl Fn(&P, &P::State, &mut dyn FnMut(P::State)) + Send + Sync + 'static,
    ) -> Self {
        let list_all =
            move |puzzle: &P, state: &P::State, add: &mut dyn FnMut(P::State) -> bool| {
                predecessors(puzzle, state, &mut |before| {
                    add(before);
                });
                Ok(())
            };
        self.declared.predecessors = Some(Box::new(list_all));
        self
    }

    /// These are all the goal states. With [`reversible`](Self::reversible) or
    /// [`predecessors`](Self::predecessors), that allows a search from both ends.
    pub fn goals(mut self, goals: impl IntoIterator<Item = P::State>) -> Self {
        self.declared.goals = Some(goals.into_iter().collect());
        self
    }

    /// `estimate` never exceeds the cheapest cost from a state to a goal. It need not be
    /// consistent. With one, `auto` runs `astar`.
    pub fn heuristic(
        mut self,
        estimate: impl Fn(&P, &P::State) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.declared.heuristic = Some(Box::new(estimate));
        self
    }

    /// How far a state is from the goal, for [`Options::closest`](crate::Options::closest). The
    /// default is the heuristic.
    pub fn closeness(
        mut self,
        distance: impl Fn(&P, &P::State) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.declared.closeness = Some(Box::new(distance));
        self
    }

    /// No goal can be reached from a state for which `is_lost` holds, so `auto` skips it.
    pub fn lost(mut self, is_lost: impl Fn(&P, &P::State) -> bool + Send + Sync + 'static) -> Self {
        self.declared.lost = Some(Box::new(is_lost));
        self
    }

    /// For a reversible, ranked puzzle: moves act on whole blocks of ranks, so hundreds of states
    /// can move in one instruction.
    ///
    /// Write a rank as `block * len + offset`. Every move is of one of `kinds` kinds. A move of
    /// some kind is legal exactly where `within(kind, offset)` and `across(kind, block)` both give
    /// an answer, and those are the new offset and block. Blocks of a few thousand ranks work best.
    pub fn moves_in_blocks(
        mut self,
        len: u32,
        kinds: u32,
        within: impl Fn(u32, u32) -> Option<u32> + Send + Sync + 'static,
        across: impl Fn(u32, u64) -> Option<u64> + Send + Sync + 'static,
    ) -> Self {
        self.declared.blocks = Some(Blocks {
            len: len.max(1),
            kinds,
            within: Box::new(within),
            across: Box::new(across),
        });
        self
    }

    /// Every move advances by `step`, from 1 to `max`, and all ways to one state advance equally
    /// far in total: a piece moves forward, say, or is used up. A search can then forget the states
    /// behind it.
    pub fn advances(
        mut self,
        max: u32,
        step: impl Fn(&P, &P::Move) -> u32 + Send + Sync + 'static,
    ) -> Self {
        self.declared.advance = Some(Advance { max: max.max(1), step: Box::new(step) });
        self
    }

    /// The puzzle's methods are slow or have effects that can be seen, as callbacks do. They are
    /// then called on one thread, for one state at a time, with frequent looks at the budget.
    pub fn one_at_a_time(mut self) -> Self {
        self.declared.one_at_a_time = true;
        self
    }

    /// Whether one state can take so long that the clock must be read between any two.
    pub(crate) fn is_slow(&self) -> bool {
        let is_large = self.built_in.heap_bytes.is_some_and(|bytes| bytes > LARGE_STATE_BYTES);
        self.declared.one_at_a_time || self.built_in.costly || is_large
    }
}
