//! What a puzzle may declare about itself.

use std::fmt;

use super::error::{ParseError, Result};
use super::moves::{Move, Shift};
use super::puzzle::Puzzle;
use crate::space::{Construction, Key, Packed, Packing};

type OfState<P, T> = Box<dyn Fn(&P, &<P as Puzzle>::State) -> T + Send + Sync>;
type Cost<P> = Box<dyn Fn(&P, &<P as Puzzle>::State, &<P as Puzzle>::Move) -> f64 + Send + Sync>;
type Predecessors<P> = Box<dyn Fn(&P, &<P as Puzzle>::State, &mut dyn FnMut(<P as Puzzle>::State)) + Send + Sync>;
type Advance<P> = Box<dyn Fn(&P, &<P as Puzzle>::Move) -> u32 + Send + Sync>;

/// How a built-in puzzle reads and writes itself.
pub(crate) struct Notation<P: Puzzle> {
    pub write: fn(&P, &P::State, &mut fmt::Formatter<'_>) -> fmt::Result,
    pub read: fn(&P, &str) -> Result<P::State, ParseError>,
    pub describe: fn(&P, &P::State, &P::Move) -> Move,
}

/// Moves that act on a block of ranks and on the offset within it independently.
pub(crate) struct Blocks {
    pub len: u32,
    pub kinds: u32,
    pub within: Box<dyn Fn(u32, u32) -> Option<u32> + Send + Sync>,
    pub across: Box<dyn Fn(u32, u64) -> Option<u64> + Send + Sync>,
}

/// What is true of a puzzle, beyond its moves.
///
/// The solver trusts every fact. One that is false can make a verdict wrong.
#[must_use]
pub struct Facts<P: Puzzle> {
    pub(crate) cost: Option<Cost<P>>,
    pub(crate) reversible: bool,
    pub(crate) predecessors: Option<Predecessors<P>>,
    pub(crate) goals: Option<Vec<P::State>>,
    pub(crate) heuristic: Option<OfState<P, f64>>,
    pub(crate) closeness: Option<OfState<P, f64>>,
    pub(crate) lost: Option<OfState<P, bool>>,
    pub(crate) packing: Option<Box<dyn Packing<P>>>,
    pub(crate) ranking: Option<(u64, Box<dyn Packing<P>>)>,
    pub(crate) blocks: Option<Blocks>,
    pub(crate) advance: Option<(u32, Advance<P>)>,
    pub(crate) one_at_a_time: bool,

    pub(crate) notation: Option<Notation<P>>,
    pub(crate) solutions_equally_long: bool,
    /// What each state owns on the heap. Where that is unknown, the process is sampled.
    pub(crate) heap_bytes: Option<usize>,
    pub(crate) shortcut: Option<Construction>,
    pub(crate) march: Option<Result<Construction>>,
    /// Makes a constructed move in place.
    pub(crate) apply: Option<fn(&P, &mut P::State, Shift)>,
}

impl<P: Puzzle> Default for Facts<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Puzzle> Facts<P> {
    /// No facts.
    pub fn new() -> Self {
        Self {
            cost: None,
            reversible: false,
            predecessors: None,
            goals: None,
            heuristic: None,
            closeness: None,
            lost: None,
            packing: None,
            ranking: None,
            blocks: None,
            advance: None,
            one_at_a_time: false,
            notation: None,
            solutions_equally_long: false,
            heap_bytes: None,
            shortcut: None,
            march: None,
            apply: None,
        }
    }

    /// Moves have costs, which `auto`, `astar` and `idastar` minimise. A cost that is negative or not
    /// finite is an error.
    pub fn weighted(self, cost: impl Fn(&P, &P::State, &P::Move) -> f64 + Send + Sync + 'static) -> Self {
        Self { cost: Some(Box::new(cost)), ..self }
    }

    /// Every move can be undone by one move. A census then keeps only its last layers.
    pub fn reversible(self) -> Self {
        Self { reversible: true, ..self }
    }

    /// `predecessors` gives every state from which one move leads to the given state.
    pub fn predecessors(
        self,
        predecessors: impl Fn(&P, &P::State, &mut dyn FnMut(P::State)) + Send + Sync + 'static,
    ) -> Self {
        Self { predecessors: Some(Box::new(predecessors)), ..self }
    }

    /// These are all the goal states. With [`reversible`](Self::reversible) or
    /// [`predecessors`](Self::predecessors), that allows a search from both ends.
    pub fn goals(self, goals: impl IntoIterator<Item = P::State>) -> Self {
        Self { goals: Some(goals.into_iter().collect()), ..self }
    }

    /// `estimate` never exceeds the cheapest cost from a state to a goal. It need not be consistent.
    /// With one, `auto` runs `astar`.
    pub fn heuristic(self, estimate: impl Fn(&P, &P::State) -> f64 + Send + Sync + 'static) -> Self {
        Self { heuristic: Some(Box::new(estimate)), ..self }
    }

    /// How far a state is from the goal, for [`Options::closest`](crate::Options::closest). The
    /// default is the heuristic.
    pub fn closeness(self, distance: impl Fn(&P, &P::State) -> f64 + Send + Sync + 'static) -> Self {
        Self { closeness: Some(Box::new(distance)), ..self }
    }

    /// No goal can be reached from a state for which `is_lost` holds, so `auto` skips it.
    pub fn lost(self, is_lost: impl Fn(&P, &P::State) -> bool + Send + Sync + 'static) -> Self {
        Self { lost: Some(Box::new(is_lost)), ..self }
    }

    /// A state packs into a `u64` or `u128` without loss: `unpack` undoes `pack`.
    ///
    /// A packed puzzle that is also reversible, or advances, is counted on all cores.
    pub fn packed<K: Key>(
        self,
        pack: impl Fn(&P, &P::State) -> K + Copy + Send + Sync + 'static,
        unpack: impl Fn(&P, K) -> P::State + Copy + Send + Sync + 'static,
    ) -> Self {
        self.packed_with_step(pack, unpack, |_| None)
    }

    /// Also takes the step of [`Self::advances`], which is then inlined in place of a call for each move.
    pub(crate) fn packed_with_step<K: Key>(
        self,
        pack: impl Fn(&P, &P::State) -> K + Copy + Send + Sync + 'static,
        unpack: impl Fn(&P, K) -> P::State + Copy + Send + Sync + 'static,
        step: impl Fn(&P::Move) -> Option<u32> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self { packing: Some(Box::new(Packed { pack, unpack, step })), ..self }
    }

    /// Each state has its own rank below `count`, most ranks are states, and `unrank` undoes `rank`.
    /// A state then takes a few bits of memory.
    pub fn ranked(
        self,
        count: u64,
        rank: impl Fn(&P, &P::State) -> u64 + Copy + Send + Sync + 'static,
        unrank: impl Fn(&P, u64) -> P::State + Copy + Send + Sync + 'static,
    ) -> Self {
        Self {
            ranking: Some((count, Box::new(Packed { pack: rank, unpack: unrank, step: |_: &P::Move| Some(1) }))),
            ..self
        }
    }

    /// For a reversible, ranked puzzle: moves act on whole blocks of ranks, so hundreds of states can
    /// move in one instruction.
    ///
    /// Write a rank as `block * len + offset`. Every move is of one of `kinds` kinds. A move of some
    /// kind is legal exactly where `within(kind, offset)` and `across(kind, block)` both give an
    /// answer, and those are the new offset and block. Blocks of a few thousand ranks work best.
    pub fn moves_in_blocks(
        self,
        len: u32,
        kinds: u32,
        within: impl Fn(u32, u32) -> Option<u32> + Send + Sync + 'static,
        across: impl Fn(u32, u64) -> Option<u64> + Send + Sync + 'static,
    ) -> Self {
        Self {
            blocks: Some(Blocks { len: len.max(1), kinds, within: Box::new(within), across: Box::new(across) }),
            ..self
        }
    }

    /// Every move advances by `step`, from 1 to `max`, and all ways to one state advance equally far in
    /// total: a piece moves forward, say, or is used up. A search can then forget the states behind it.
    pub fn advances(self, max: u32, step: impl Fn(&P, &P::Move) -> u32 + Send + Sync + 'static) -> Self {
        Self { advance: Some((max.max(1), Box::new(step))), ..self }
    }

    /// The puzzle's methods are slow or have effects that can be seen, as callbacks do. They are then
    /// called on one thread, for one state at a time, with frequent looks at the budget.
    pub fn one_at_a_time(self) -> Self {
        Self { one_at_a_time: true, ..self }
    }
}
