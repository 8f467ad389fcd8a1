//! A task with a walker, as a puzzle whose moves are macro moves.
//!
//! The *walker* is the token that every move needs, such as the player in Sokoban. A *walk* only
//! takes it to an empty cell, and any other action is a *push*. A *macro move* is a shortest series
//! of walks, and then a push or a walk into a goal.
//!
//! The walker's *region* is the cells to which it can walk. If walks are free and can be undone,
//! the walker is put in the lowest cell of its region after each move, so that positions which
//! differ only by walks are one state.

use std::fmt::{self, Display};
use std::sync::Arc;

use mice_search::model::{Facts, Halt, Meter, Moves, Puzzle};

use super::tables::Tables;
use super::task::{Action, Position, WalkerTask};
use super::walk_tree::WalkTree;
use crate::heuristic::matching::Matching;

/// With more cells or pieces than this, one state takes so long that the clock is read after each.
const COSTLY_CELLS: usize = 1024;
const COSTLY_PIECES: usize = 32;
/// What the allocator adds to a block on the heap.
const ALLOCATION_OVERHEAD: usize = 16;

/// Users never see one: a solution is turned back into the task's own operators.
#[derive(Clone)]
pub struct MacroMove {
    cost: u64,
}

impl Display for MacroMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a macro move of cost {}", self.cost)
    }
}

/// A walker's task from one start, as a puzzle that any strategy can search.
#[derive(Clone)]
pub struct WalkerPuzzle {
    pub(super) tables: Arc<Tables>,
    start: Position,
}

impl WalkerPuzzle {
    pub(in crate::heuristic) fn new(
        walker: &Arc<WalkerTask>,
        matching: Arc<Matching>,
        start: &[u8],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let tables = Arc::new(Tables::new(walker, matching, meter)?);
        Ok(Self { tables, start: walker.position(start) })
    }

    /// Visits each macro move with its last action, its cost, and the position that it leads to.
    #[inline]
    pub(super) fn each_move(
        &self,
        position: &Position,
        mut visit: impl FnMut(&Action, u64, Position),
    ) {
        let tables = &*self.tables;
        let walker = &*tables.walker;
        let free_regions = if tables.walks_are_free { tables.regions.as_deref() } else { None };
        let mut arrive = |action: &Action, walks: u32, mut next: Position| {
            // In a goal the walker stays put, since the goal may care where it is.
            if let Some(regions) = free_regions
                && !self.is_goal(&next)
            {
                next.walker = regions.first_in_region(&next);
            }
            let cost = u64::from(walks) * u64::from(walker.walk_cost) + u64::from(action.cost);
            visit(action, cost, next);
        };

        // A flood fill of the region is quicker than a tree of shortest walks. It is enough if
        // walks are free, since they need not be measured, and if a piece is misplaced, since then
        // no walk ends in a goal.
        if let Some(regions) = free_regions
            && tables.every_push_moves_a_piece
            && walker.unfilled(&position.pieces).is_none()
        {
            let piece_in = |cell| position.pieces.iter().position(|&piece| piece == cell);
            for operator in regions.pushes(position) {
                let push = &walker.actions[operator as usize];
                if let Some(next) = walker.pushed(position, push, piece_in) {
                    arrive(push, 0, next);
                }
            }
        } else {
            WalkTree::new(walker, &tables.index, position).each_macro_move(arrive);
        }
    }

    #[cfg(test)]
    pub fn position(&self, board: &[u8]) -> Position {
        self.tables.walker.position(board)
    }

    /// Infinite in a deadlock, and otherwise the minimum-cost matching.
    pub fn estimate(&self, position: &Position) -> f64 {
        let Tables { walker, matching, regions, .. } = &*self.tables;
        if regions.as_ref().is_some_and(|regions| regions.is_deadlocked(position, walker)) {
            return f64::INFINITY;
        }
        matching.least_cost(position.walker, |symbol| {
            position.pieces[walker.pieces_of(symbol)].iter().copied()
        })
    }

    /// The walker's cell is in the lowest bits, and then comes that of each piece.
    fn pack(&self, position: &Position) -> u128 {
        let bits = self.tables.cell_bits;
        let mut key = 0;
        for &cell in position.pieces.iter().rev() {
            key = (key << bits) | u128::from(cell);
        }
        (key << bits) | u128::from(position.walker)
    }

    fn unpack(&self, key: u128) -> Position {
        let bits = self.tables.cell_bits;
        let mask = (1 << bits) - 1;
        let cell_at = |place: usize| (key >> (place as u32 * bits)) as u16 & mask;
        Position {
            walker: cell_at(0),
            pieces: (1..=self.start.pieces.len()).map(cell_at).collect(),
        }
    }
}

impl Puzzle for WalkerPuzzle {
    type State = Position;
    type Move = MacroMove;

    fn start(&self) -> Position {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        let walker = &self.tables.walker;
        walker
            .unfilled(&position.pieces)
            .is_some_and(|unfilled| walker.completes(position.walker, unfilled))
    }

    fn moves(&self, position: &Position, moves: &mut impl Moves<Self>) {
        self.each_move(position, |_, cost, next| moves.add(MacroMove { cost }, next));
    }

    fn facts(&self) -> Facts<Self> {
        let task = &self.tables.walker.task;
        let pieces = &self.start.pieces;
        let mut facts =
            Facts::<Self>::new().weighted(|_, _, made| made.cost as f64).heuristic(Self::estimate);
        facts.built_in.costly = task.cell_count() > COSTLY_CELLS || pieces.len() > COSTLY_PIECES;
        // With this, a stopped search can turn its bound on the cost into one on single moves.
        facts.built_in.dearest_move = task.operators.iter().map(|operator| operator.cost).max();

        let packed_bits = (pieces.len() as u32 + 1) * self.tables.cell_bits;
        if packed_bits <= u128::BITS {
            facts.built_in.heap_bytes = Some(0);
            return facts.packed(Self::pack, Self::unpack);
        }
        let on_the_heap = size_of_val(&pieces[..]) + ALLOCATION_OVERHEAD;
        facts.built_in.heap_bytes = Some(if pieces.spilled() { on_the_heap } else { 0 });
        facts
    }
}
