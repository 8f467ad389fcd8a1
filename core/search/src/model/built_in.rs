//! The facts that only built-in puzzles declare.

use std::any::Any;

use super::array_graph::ArrayGraph;
use super::construction::{Construction, FirstSolution};
use super::error::{ParseError, Result};
use super::halt::Halt;
use super::meter::Meter;
use super::moves::{Move, Shift};
use super::puzzle::Puzzle;
use super::state::State;

pub(crate) type NewChildren<P, S> = fn(&P, &S, &S, &mut Vec<S>);
type Prepare<P> = fn(&P, &mut Meter) -> Result<(), Halt>;
type DeriveOrbits<P, S> = fn(&P, &mut Meter) -> Result<Option<Orbits<S>>, Halt>;
type ApplyShift<P, S> = fn(&P, &mut S, Shift);

/// How a built-in puzzle shows itself. Its states leave the search as positions: one type for a
/// whole family, however each puzzle packs them.
pub struct Notation<P: Puzzle> {
    pub position: fn(&P, &P::State) -> State,
    /// `None` for a position that is not one of this puzzle's.
    pub state_at: fn(&P, &State) -> Option<P::State>,
    pub read: fn(&P, &str) -> Result<P::State, ParseError>,
    pub describe: fn(&P, &P::State, &P::Move) -> Move,
}

/// A group of symmetries that keep the moves, their costs and the goal.
pub struct Orbits<S> {
    /// Gives one and the same state of an orbit for each of its states.
    pub canonical: Box<dyn Fn(&S) -> S + Send + Sync>,
    /// Whether all states of an orbit have their moves in the same order.
    pub keeps_move_order: bool,
}

/// What a built-in puzzle tells the search beyond the [`Facts`](super::Facts) that anyone can.
pub struct BuiltInFacts<P: Puzzle> {
    pub notation: Option<Notation<P>>,
    /// Where costs and estimates are in the puzzle's own units, how many of those at most make a
    /// true cost of 1. Only a described move then has its true cost.
    pub cost_scale: Option<f64>,
    pub array_graph: Option<ArrayGraph>,
    /// Gives a leaner puzzle for the layered stores. Only the `space` layer knows its type.
    pub(crate) layered_form: Option<Box<dyn Any + Send + Sync>>,
    /// Partial-order reduction for a queue that first reached the second state from the first. It
    /// gives that state's children in move order, less some that the queue is sure to hold already.
    pub new_children: Option<NewChildren<P, P::State>>,
    /// For a table that [merges orbits](Meter::merges_orbits).
    pub orbits: Option<DeriveOrbits<P, P::State>>,
    pub solutions_equally_long: bool,
    /// The moves or the goal test of one state take long.
    pub costly: bool,
    /// No move costs more than this.
    pub dearest_move: Option<u32>,
    /// Builds what makes a search fast, unless an earlier search has.
    pub prepare: Option<Prepare<P>>,
    /// What each state owns on the heap. Where that is unknown, the process is sampled.
    pub heap_bytes: Option<usize>,
    /// For a state that is only a hash and a pointer: where that points. A large table then expands
    /// a few states together, and fetches what it will compare into the cache first.
    pub pointee: Option<fn(&P::State) -> *const u8>,
    /// Gives the canonical solution, where it is known without search.
    pub shortcut: Option<fn(&P) -> Option<Construction>>,
    /// A solution to fall back on where the proof is out of reach.
    pub first_solution: Option<FirstSolution>,
    /// Gives what the strategy `march` plays, or why the family has none for this puzzle.
    pub rule_of_thumb: Option<fn(&P) -> Result<Construction>>,
    /// Makes a constructed move in place.
    pub apply: Option<ApplyShift<P, P::State>>,
}

impl<P: Puzzle> Default for BuiltInFacts<P> {
    fn default() -> Self {
        Self {
            notation: None,
            cost_scale: None,
            array_graph: None,
            layered_form: None,
            new_children: None,
            orbits: None,
            solutions_equally_long: false,
            costly: false,
            dearest_move: None,
            prepare: None,
            heap_bytes: None,
            pointee: None,
            shortcut: None,
            first_solution: None,
            rule_of_thumb: None,
            apply: None,
        }
    }
}
