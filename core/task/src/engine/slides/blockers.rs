//! The estimate where one piece must reach a target, and needs others to stop it on its way.
//!
//! **What it needs.** Each goal has one target, and all are for one kind. The piece that ends there
//! is the *runner*. A slide of its is *blocked* if another piece, the *blocker*, ends it where the
//! runner could not stop on an empty board.
//!
//! **Why it is sound.** If no slide of the runner is blocked, it needs as many moves as on an empty
//! board. Otherwise one blocked slide is the last, and a solution has at least these moves, of
//! which none is counted twice:
//!
//! 1. The runner's to the start of that slide, if it could stop anywhere.
//! 2. The blocker's into its way, if that could stop anywhere.
//! 3. The slide, and the runner's later moves on an empty board.
//!
//! A table has the least such sum for each cell of the runner and of the blocker. The estimate is
//! its least entry over all pairs of pieces.
//!
//! ```text
//! R . x . .      `R` would slide past the target `x`. So `B` must go up first,
//! . . . B .      and the estimate is 2.
//! ```
//!
//! **Source.** The table is a pattern database of two pieces: Culberson and Schaeffer, "Pattern
//! databases" (1998).

use std::ops::Range;
use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;

use super::distances::{FAR, distances_to};
use super::estimator::Estimator;
use super::task::{Kind, SlideTask};

/// A number of moves for each cell of the blocker. Sums stop at [`FAR`].
type Row = [u8; 256];

pub(super) struct BlockerTable {
    /// By the runner's cell. Where the blocker's cell is the same, a row has the moves that the
    /// runner needs on an empty board.
    rows: BudgetVec<Row>,
    /// The pieces that could be the runner.
    runners: Range<usize>,
    piece_count: usize,
}

impl BlockerTable {
    /// For a runner of this kind, which may end on any of the `targets`.
    pub fn new(
        task: &SlideTask,
        runner: &Kind,
        targets: &[u8],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let alone = distances_to(targets, &origins_when_alone(task, runner));
        let blocker_moves = moves_between_cells(task, meter)?;

        // Each blocked slide gives parts 2 and 3 of the sum.
        let mut rows = BudgetVec::filled(&meter.memory, task.cell_count, [FAR; _])?;
        for (from, line) in runner.all_lines() {
            for pair in line.cells.windows(2) {
                let (stop, blocker) = (usize::from(pair[0]), usize::from(pair[1]));
                lower(&mut rows[from], &blocker_moves[blocker], alone[stop].saturating_add(1));
            }
        }
        spread(&mut rows, &runner.origins(task.cell_count), meter)?;

        for (cell, row) in rows.iter_mut().enumerate() {
            row[cell] = alone[cell];
        }
        Ok(Self { rows, runners: runner.pieces.clone(), piece_count: task.start.len() })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }
}

/// The least entry for any of the `runners` and any of the `blockers`, which are given as cells.
#[inline(always)]
fn least_entry(rows: &[Row], runners: &[u8], blockers: &[u8]) -> u32 {
    let mut least = FAR;
    for &runner in runners {
        let row = &rows[usize::from(runner)];
        for &blocker in blockers {
            least = least.min(row[usize::from(blocker)]);
        }
    }
    least.into()
}

/// For each cell, those from which one move takes the runner there on an empty board.
fn origins_when_alone(task: &SlideTask, runner: &Kind) -> Vec<Vec<usize>> {
    let mut origins = vec![Vec::new(); task.cell_count];
    for (lines, &stops_anywhere) in runner.lines.iter().zip(&task.stops_anywhere) {
        for (from, line) in lines.iter().enumerate() {
            for &to in line.stops_when_alone(stops_anywhere) {
                origins[usize::from(to)].push(from);
            }
        }
    }
    origins
}

/// By the cell to reach, the moves that a piece of any kind needs if it may stop anywhere.
fn moves_between_cells(task: &SlideTask, meter: &mut Meter) -> Result<BudgetVec<Row>, Halt> {
    let mut destinations = vec![Vec::new(); task.cell_count];
    for (from, line) in task.kinds.iter().flat_map(Kind::all_lines) {
        destinations[from].extend(line.cells.iter().map(|&to| usize::from(to)));
    }
    let mut rows = BudgetVec::filled(&meter.memory, task.cell_count, [FAR; _])?;
    for (cell, row) in rows.iter_mut().enumerate() {
        row[cell] = 0;
    }
    spread(&mut rows, &destinations, meter)?;
    Ok(rows)
}

/// Lowers the rows until no cell's `neighbours` need over one move more than it does. This is the
/// algorithm of Bellman and Ford, on a whole row at a time.
fn spread(rows: &mut [Row], neighbours: &[Vec<usize>], meter: &mut Meter) -> Result<(), Halt> {
    loop {
        let before = rows.to_vec();
        for (cell, own) in neighbours.iter().enumerate() {
            let row = rows[cell];
            for &neighbour in own {
                lower(&mut rows[neighbour], &row, 1);
            }
            meter.tick(own.len())?;
        }
        if rows == before {
            return Ok(());
        }
    }
}

/// Lowers each entry of `row` to that of `other` plus `moves`, where that is less.
fn lower(row: &mut Row, other: &Row, moves: u8) {
    for (entry, &other) in row.iter_mut().zip(other) {
        *entry = other.saturating_add(moves).min(*entry);
    }
}

/// Looks one state and its children up in the table.
#[derive(Clone)]
pub(super) struct Blockers<const N: usize> {
    table: Arc<BlockerTable>,
    state: [u8; N],
}

impl<const N: usize> Blockers<N> {
    pub fn new(table: Arc<BlockerTable>) -> Self {
        Self { table, state: [0; N] }
    }
}

impl<const N: usize> Estimator<N> for Blockers<N> {
    #[inline(always)]
    fn set_state(&mut self, state: &[u8; N]) -> u32 {
        self.state = *state;
        let BlockerTable { rows, runners, piece_count } = &*self.table;
        least_entry(rows, &state[runners.clone()], &state[..*piece_count])
    }

    #[inline(always)]
    fn after_move_of(&self, piece: usize) -> impl FnMut(u8) -> u32 {
        let rows = &self.table.rows[..];
        let runners = self.table.runners.clone();
        let piece_count = self.table.piece_count;
        let mut state = self.state;
        move |to| {
            state[piece] = to;
            least_entry(rows, &state[runners.clone()], &state[..piece_count])
        }
    }
}
