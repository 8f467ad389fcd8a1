//! A token task seen as walks and pushes, as in Sokoban.
//!
//! The *walker* is the one token that every operator moves, and the *floor* is the symbol of an
//! empty cell. Every other token is a *piece*. A *walk* only takes the walker to an empty cell. Any
//! other operator is called a *push*, whatever it does.
//!
//! A [`Position`] lists where the walker and the pieces are. It is a goal if they all stand where
//! the goal allows them, and between them fill each cell that the goal does not allow to be empty.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::heuristic::board::cells_holding;
use crate::heuristic::tokens::{Operator, TokenTask, Transfer};

/// An operator, for the walker in the cell where it applies.
#[derive(Clone)]
pub(crate) struct Action {
    /// Its index among the operators of the task.
    pub operator: u32,
    pub cost: u32,
    /// Whether it only moves the walker, at the cost of the cheapest such operator.
    pub is_walk: bool,
    /// The walker's cell before and after.
    pub stand: u16,
    pub end: u16,
    /// The cells that must be empty.
    pub clear: SmallVec<[u16; 2]>,
    /// The pieces that it needs, and where they go.
    pub shifts: SmallVec<[Transfer; 1]>,
}

impl Action {
    /// `None` if a cell may be either empty or not.
    fn new(operator: &Operator, number: u32, walker: u8, floor: u8) -> Option<Self> {
        let step = operator.move_of(walker)?;
        let mut clear = SmallVec::new();
        let mut shifts = SmallVec::new();
        for transfer in operator.transfers.iter().filter(|transfer| transfer.from != step.from) {
            if transfer.is_only_of(floor) {
                clear.push(transfer.from);
            } else if transfer.allows(floor) {
                return None;
            } else {
                shifts.push(*transfer);
            }
        }
        Some(Self {
            operator: number,
            cost: operator.cost,
            is_walk: shifts.is_empty() && operator.transfers.len() == 2,
            stand: step.from,
            end: step.to,
            clear,
            shifts,
        })
    }

    pub fn moves_a_piece(&self) -> bool {
        self.shifts.iter().any(|shift| shift.from != shift.to)
    }
}

/// Where the walker and the pieces are. Pieces are listed by symbol, and alike ones in the order of
/// their cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) walker: u16,
    pub(super) pieces: SmallVec<[u16; 16]>,
}

/// A task that macro moves can serve. A *piece* is any token but the walker and the empty floor.
pub struct WalkerTask {
    pub(crate) task: Arc<TokenTask>,
    /// The symbols of the walker, and of an empty cell.
    pub(crate) walker: u8,
    pub(crate) floor: u8,
    /// The symbol of each piece of a position.
    pub(crate) symbols: Vec<u8>,
    /// For each symbol, which pieces have it.
    ranges: Vec<Range<usize>>,
    /// One for each operator, in move order.
    pub(crate) actions: Vec<Action>,
    pub(crate) walk_cost: u32,
    /// How many cells the goal does not leave empty.
    filled_cells: usize,
}

impl WalkerTask {
    /// `None` if the task is of another kind.
    pub fn new(task: &Arc<TokenTask>) -> Option<Self> {
        if !task.is_exact {
            return None;
        }
        let walker = task.mover()?;
        // The commonest symbol is taken for the floor.
        let others = task.symbols().filter(|&symbol| symbol != walker);
        let floor = others.max_by_key(|&symbol| task.count(symbol))?;

        let mut actions = Vec::new();
        for (operator, number) in task.operators.iter().zip(0..) {
            actions.push(Action::new(operator, number, walker, floor)?);
        }
        // Shortest walks are found breadth first, so a dearer walk has to count as a push.
        let walks = actions.iter().filter(|action| action.is_walk);
        let walk_cost = walks.map(|walk| walk.cost).min()?;
        for action in &mut actions {
            action.is_walk &= action.cost == walk_cost;
        }

        let mut symbols = Vec::new();
        let mut ranges = Vec::new();
        for (symbol, &count) in (0..).zip(&task.counts) {
            let count = if symbol == walker || symbol == floor { 0 } else { count };
            ranges.push(symbols.len()..symbols.len() + count);
            symbols.resize(symbols.len() + count, symbol);
        }

        let filled_cells =
            (0..task.cell_count()).filter(|&cell| !task.goal_allows(cell, floor)).count();
        Some(Self {
            task: Arc::clone(task),
            walker,
            floor,
            symbols,
            ranges,
            actions,
            walk_cost,
            filled_cells,
        })
    }

    /// The position on a `board`, which gives the symbol in each cell.
    pub(super) fn position(&self, board: &[u8]) -> Position {
        let walker = cells_holding(board, self.walker).next().expect("the task has a walker");
        let mut pieces = SmallVec::new();
        for alike in self.symbols.chunk_by(|left, right| left == right) {
            pieces.extend(cells_holding(board, alike[0]));
        }
        Position { walker, pieces }
    }

    /// The indices of the pieces that have this symbol.
    #[inline]
    pub(super) fn pieces_of(&self, symbol: u8) -> Range<usize> {
        self.ranges[usize::from(symbol)].clone()
    }

    /// The position after a push whose clear cells are empty, if it finds the pieces that it needs.
    /// `piece_in` gives the index of the piece in a cell.
    #[inline(always)]
    pub(super) fn pushed(
        &self,
        position: &Position,
        push: &Action,
        piece_in: impl Fn(u16) -> Option<usize>,
    ) -> Option<Position> {
        let piece_for = |shift: &Transfer| {
            piece_in(shift.from).filter(|&piece| shift.allows(self.symbols[piece]))
        };
        // Most pushes find no piece, so nothing is copied until all are found.
        if push.shifts.iter().any(|shift| piece_for(shift).is_none()) {
            return None;
        }
        let mut pieces = SmallVec::from_slice(&position.pieces);
        for shift in &push.shifts {
            pieces[piece_for(shift)?] = shift.to;
        }
        // Sorting renumbers the pieces, so it waits until all have moved.
        for shift in &push.shifts {
            let symbol = self.symbols[piece_for(shift)?];
            pieces[self.pieces_of(symbol)].sort_unstable();
        }
        Some(Position { walker: push.end, pieces })
    }

    /// How many of the cells that the goal does not leave empty hold no piece. `None` if a piece is
    /// misplaced.
    #[inline]
    pub(super) fn unfilled(&self, pieces: &[u16]) -> Option<usize> {
        let mut unfilled = self.filled_cells;
        for (&cell, &symbol) in pieces.iter().zip(&self.symbols) {
            if !self.task.goal_allows(cell.into(), symbol) {
                return None;
            }
            unfilled -= usize::from(self.must_be_filled(cell));
        }
        Some(unfilled)
    }

    /// Whether it is the goal once the walker is in `cell`, where the pieces leave this many cells
    /// `unfilled`.
    #[inline]
    pub(super) fn completes(&self, cell: u16, unfilled: usize) -> bool {
        self.task.goal_allows(cell.into(), self.walker)
            && unfilled == usize::from(self.must_be_filled(cell))
    }

    #[inline]
    fn must_be_filled(&self, cell: u16) -> bool {
        !self.task.goal_allows(cell.into(), self.floor)
    }
}
