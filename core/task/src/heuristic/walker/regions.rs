//! Where the walker can go, by flood fills on bitboards: its region, the pushes that it can make
//! from there, and the pieces that can never move again.
//!
//! The *walker* is the token that every move needs, such as the player in Sokoban. A *walk* only
//! takes it to an empty cell, and a *push* moves pieces too.

use smallvec::SmallVec;

use super::cell_set::CellSet;
use super::task::{Action, Position, WalkerTask};

/// Questions about the walker's *region*: the cells to which it can walk without a push.
///
/// It is a trait only to hide the width of the bitboards.
pub(super) trait Regions: Send + Sync {
    /// The lowest cell of the region, which can stand for all of it.
    fn first_in_region(&self, position: &Position) -> u16;

    /// The operators that move a piece, begin in the region, and have the empty cells that they
    /// need.
    fn pushes(&self, position: &Position) -> SmallVec<[u32; 32]>;

    /// Whether a piece that is not where the goal allows can never move.
    ///
    /// Suppose that no piece can. Take off the board each one that the walker could push all the
    /// same, and let the walker pass where it stood. That only ever helps the walker, so the pieces
    /// that are left in the end really are frozen. They block each other (a freeze deadlock), or
    /// lock the walker out:
    ///
    /// ```text
    /// #$$#   ## $
    ///  $$    #  $ @
    ///        ####
    /// ```
    fn is_deadlocked(&self, position: &Position, walker: &WalkerTask) -> bool;
}

/// `None` for a board of more than 1,024 cells, on which a flood would take longer than it saves.
pub(super) fn regions<'a>(
    cells: usize,
    actions: impl Iterator<Item = &'a Action>,
) -> Option<Box<dyn Regions>> {
    match cells.div_ceil(64) {
        1 => Some(Box::new(Bitboards::<1>::new(cells, actions))),
        2 => Some(Box::new(Bitboards::<2>::new(cells, actions))),
        3..=4 => Some(Box::new(Bitboards::<4>::new(cells, actions))),
        5..=16 => Some(Box::new(Bitboards::<16>::new(cells, actions))),
        _ => None,
    }
}

/// A push that moves the piece in some cell.
#[derive(Clone)]
struct Push<const WORDS: usize> {
    /// A push of several pieces has its operator only under the first, so that it is listed once.
    operator: Option<u32>,
    /// Where the walker must stand.
    stand: u16,
    /// The cells that must be empty.
    clear: CellSet<WORDS>,
}

impl<const WORDS: usize> Push<WORDS> {
    #[inline(always)]
    fn is_possible(&self, region: CellSet<WORDS>, pieces: CellSet<WORDS>) -> bool {
        region.contains(self.stand) && !self.clear.intersects(pieces)
    }
}

/// A task's actions as bitboards. Each list has an item for each cell.
struct Bitboards<const WORDS: usize> {
    /// Where one walk leads.
    walks: Vec<CellSet<WORDS>>,
    /// Where one action of any kind takes the walker.
    steps: Vec<CellSet<WORDS>>,
    /// The pushes that move the piece in a cell.
    pushes_from: Vec<Vec<Push<WORDS>>>,
}

impl<const WORDS: usize> Bitboards<WORDS> {
    fn new<'a>(cells: usize, actions: impl Iterator<Item = &'a Action>) -> Self {
        let mut walks = vec![CellSet::EMPTY; cells];
        let mut steps = vec![CellSet::EMPTY; cells];
        let mut pushes_from = vec![Vec::new(); cells];
        for action in actions {
            let stand = usize::from(action.stand);
            let end = CellSet::single(action.end);
            steps[stand] = steps[stand].union(end);
            if action.is_walk {
                walks[stand] = walks[stand].union(end);
            }

            let clear = CellSet::of(&action.clear);
            let mut operator = Some(action.operator);
            for shift in action.shifts.iter().filter(|shift| shift.from != shift.to) {
                let push = Push { operator, stand: action.stand, clear };
                pushes_from[usize::from(shift.from)].push(push);
                operator = None;
            }
        }
        Self { walks, steps, pushes_from }
    }

    #[inline(always)]
    fn region(&self, walker: u16, pieces: CellSet<WORDS>) -> CellSet<WORDS> {
        let mut flood = Flood::at(walker);
        flood.spread(&self.walks, pieces);
        flood.region
    }
}

/// A flood fill, which can go on after some cells have been unblocked.
struct Flood<const WORDS: usize> {
    /// The cells that have been reached.
    region: CellSet<WORDS>,
    /// The cells next to those, blocked or not.
    near: CellSet<WORDS>,
}

impl<const WORDS: usize> Flood<WORDS> {
    #[inline(always)]
    fn at(cell: u16) -> Self {
        Self { region: CellSet::EMPTY, near: CellSet::single(cell) }
    }

    /// Spreads as far as it can from each cell to its `neighbours`.
    #[inline(always)]
    fn spread(&mut self, neighbours: &[CellSet<WORDS>], blocked: CellSet<WORDS>) {
        loop {
            let edge = self.near.without(blocked).without(self.region);
            if edge.is_empty() {
                return;
            }
            self.region = self.region.union(edge);
            let mut near = self.near;
            edge.visit_cells(|cell| near = near.union(neighbours[cell]));
            self.near = near;
        }
    }
}

impl<const WORDS: usize> Regions for Bitboards<WORDS> {
    fn first_in_region(&self, position: &Position) -> u16 {
        let region = self.region(position.walker, CellSet::of(&position.pieces));
        region.first().unwrap_or(position.walker)
    }

    fn pushes(&self, position: &Position) -> SmallVec<[u32; 32]> {
        let pieces = CellSet::of(&position.pieces);
        let region = self.region(position.walker, pieces);
        let mut operators = SmallVec::new();
        for &cell in &position.pieces {
            for push in &self.pushes_from[usize::from(cell)] {
                if push.is_possible(region, pieces)
                    && let Some(operator) = push.operator
                {
                    operators.push(operator);
                }
            }
        }
        operators
    }

    fn is_deadlocked(&self, position: &Position, walker: &WalkerTask) -> bool {
        let mut misplaced = CellSet::EMPTY;
        for (&cell, &symbol) in position.pieces.iter().zip(&walker.symbols) {
            if !walker.task.goal_allows(cell.into(), symbol) {
                misplaced = misplaced.union(CellSet::single(cell));
            }
        }

        let mut frozen = CellSet::of(&position.pieces);
        let mut flood = Flood::at(position.walker);
        while frozen.intersects(misplaced) {
            flood.spread(&self.steps, frozen);
            let frozen_before = frozen;
            frozen_before.visit_cells(|cell| {
                let mut pushes = self.pushes_from[cell].iter();
                if pushes.any(|push| push.is_possible(flood.region, frozen)) {
                    frozen.remove(cell);
                }
            });
            if frozen == frozen_before {
                return true;
            }
        }
        false
    }
}
