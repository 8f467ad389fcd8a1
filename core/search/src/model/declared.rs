//! The facts that any puzzle may declare, as the search reads them.

use std::any::Any;
use std::sync::Arc;

use super::cost::Cost;
use super::error::Result;
use super::puzzle::Puzzle;

type OfState<P, S, T> = Box<dyn Fn(&P, &S) -> T + Send + Sync>;
type MoveCost<P, S, M> = Box<dyn Fn(&P, &S, &M) -> f64 + Send + Sync>;
type ExactCost<P, S, M> = Arc<dyn Fn(&P, &S, &M) -> Cost + Send + Sync>;
type Predecessors<P, S> =
    Box<dyn Fn(&P, &S, &mut dyn FnMut(S) -> bool) -> Result<()> + Send + Sync>;
type Step<P, M> = Box<dyn Fn(&P, &M) -> u32 + Send + Sync>;
/// Gives the puzzle's symmetries, if it has any. The flag says whether they must keep the goals.
/// The result is a `space::Symmetry`, whose type of key this layer does not know.
type Symmetry<P> = Box<dyn Fn(&P, bool) -> Option<Box<dyn Any>> + Send + Sync>;
/// Loops with the puzzle's own packing inlined. Only the `space` layer knows their type.
type PackedLoops = Box<dyn Any + Send + Sync>;

/// How far moves advance. See [`Facts::advances`](super::Facts::advances).
pub(crate) struct Advance<P: Puzzle> {
    /// The greatest step of one move.
    pub max: u32,
    pub step: Step<P, P::Move>,
}

/// A number below `count` for each state. See [`Facts::ranked`](super::Facts::ranked).
pub(crate) struct Ranks {
    pub count: u64,
    pub loops: PackedLoops,
}

/// Moves that act on a block of ranks and on the offset within it independently. See
/// [`Facts::moves_in_blocks`](super::Facts::moves_in_blocks).
pub struct Blocks {
    /// How many ranks a block has.
    pub len: u32,
    /// How many kinds of move there are.
    pub kinds: u32,
    /// From a kind and an offset to the new offset. `None` where the move is not legal.
    pub within: Box<dyn Fn(u32, u32) -> Option<u32> + Send + Sync>,
    /// From a kind and a block to the new block, likewise.
    pub across: Box<dyn Fn(u32, u64) -> Option<u64> + Send + Sync>,
}

/// What the methods of [`Facts`](super::Facts) have been told. Each fact is explained on its
/// method.
pub struct DeclaredFacts<P: Puzzle> {
    pub cost: Option<MoveCost<P, P::State, P::Move>>,
    /// The same cost without rounding, for totals that are reported. A search uses `cost`.
    pub(crate) exact_cost: Option<ExactCost<P, P::State, P::Move>>,
    pub reversible: bool,
    /// It may return early once its receiver has answered `false`.
    pub predecessors: Option<Predecessors<P, P::State>>,
    pub goals: Option<Vec<P::State>>,
    pub heuristic: Option<OfState<P, P::State, f64>>,
    pub closeness: Option<OfState<P, P::State, f64>>,
    pub lost: Option<OfState<P, P::State, bool>>,
    pub(crate) packing: Option<PackedLoops>,
    pub(crate) ranking: Option<Ranks>,
    pub(crate) blocks: Option<Blocks>,
    pub(crate) advance: Option<Advance<P>>,
    pub(crate) symmetry: Option<Symmetry<P>>,
    pub one_at_a_time: bool,
}

impl<P: Puzzle> Default for DeclaredFacts<P> {
    fn default() -> Self {
        Self {
            cost: None,
            exact_cost: None,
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
            symmetry: None,
            one_at_a_time: false,
        }
    }
}

impl<P: Puzzle> DeclaredFacts<P> {
    /// What a move costs: 1 unless the puzzle is weighted.
    #[inline]
    pub(crate) fn cost_of(&self, puzzle: &P, state: &P::State, made: &P::Move) -> f64 {
        self.cost.as_ref().map_or(1.0, |cost| cost(puzzle, state, made))
    }

    /// The same without rounding.
    pub fn exact_cost_of(&self, puzzle: &P, state: &P::State, made: &P::Move) -> Cost {
        match &self.exact_cost {
            Some(cost) => cost(puzzle, state, made),
            None => Cost::from(self.cost_of(puzzle, state, made)),
        }
    }
}
