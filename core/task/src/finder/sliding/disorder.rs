//! How far a board seems to be from the goal. This is no lower bound.
//!
//! It adds up the distances of the tiles from their *homes*, which are their cells in the goal, and
//! a penalty for each *linear conflict*: two tiles that are in their own row or column, but the
//! wrong way round.

use super::tray::{MAX_CELLS, Tray};

/// What each part of the measure counts, where one step of a tile counts 16.
#[derive(Clone, Copy)]
pub struct Weights {
    /// For half the square of a tile's distance. The gap must go round a tile for each of its
    /// steps, so one tile that is far away is worse than many that are near.
    pub squared: u32,
    pub conflict: u32,
    /// How many sixteenths of all that a tile counts if it is not wanted home yet.
    pub unwanted: u32,
}

const STEP: u32 = 16;
/// The share of a tile that is wanted home, in sixteenths.
const WHOLE: u32 = 16;

/// One row or column.
struct Line {
    cells: Vec<u8>,
    /// For each symbol whose home is in the line, its place there from 1. For others, 0.
    places: [u8; MAX_CELLS],
}

/// A cell's row or column, and its place in that.
#[derive(Clone, Copy, Default)]
struct Spot {
    line: usize,
    place: usize,
}

pub struct Disorder {
    /// What a tile counts for its distance from home: by symbol, and then by cell.
    costs: Vec<[u32; MAX_CELLS]>,
    /// What each symbol adds to a conflict that it is in.
    conflict_costs: [u32; MAX_CELLS],
    lines: Vec<Line>,
    /// For each cell, its spot in its row and in its column.
    spots: Vec<[Spot; 2]>,
}

impl Disorder {
    /// The tiles of the `wanted` cells count in full.
    pub fn new(tray: &Tray, wanted: &[usize], weights: Weights) -> Self {
        let mut costs = vec![[0; MAX_CELLS]; MAX_CELLS];
        let mut conflict_costs = [0; MAX_CELLS];
        for (home, &symbol) in tray.goal.iter().enumerate().filter(|&(_, &held)| held != tray.gap) {
            let sixteenths = if wanted.contains(&home) { WHOLE } else { weights.unwanted };
            let costs = &mut costs[usize::from(symbol)];
            for (cost, distance) in costs.iter_mut().zip(tray.distances_from(home)) {
                let Some(distance) = distance else { continue };
                let squared = weights.squared * distance * distance.saturating_sub(1) / 2;
                *cost = (STEP * distance + squared) * sixteenths / WHOLE;
            }
            // Each of the two tiles in a conflict pays half.
            conflict_costs[usize::from(symbol)] = weights.conflict * sixteenths / (2 * WHOLE);
        }

        let mut disorder = Self {
            costs,
            conflict_costs,
            lines: Vec::new(),
            spots: vec![Default::default(); tray.cell_count()],
        };
        disorder.add_lines(tray, 0);
        disorder.add_lines(tray, 1);
        disorder
    }

    /// Adds the rows for axis 0, and the columns for axis 1.
    fn add_lines(&mut self, tray: &Tray, axis: usize) {
        let mut cells: Vec<u8> = (0..tray.cell_count() as u8).collect();
        let coordinate = |cell: u8| tray.squares[usize::from(cell)][axis];
        cells.sort_by_key(|&cell| coordinate(cell));
        for cells in cells.chunk_by(|&left, &right| coordinate(left) == coordinate(right)) {
            let mut places = [0; MAX_CELLS];
            for (place, &cell) in cells.iter().enumerate() {
                self.spots[usize::from(cell)][axis] = Spot { line: self.lines.len(), place };
                places[usize::from(tray.goal[usize::from(cell)])] = place as u8 + 1;
            }
            places[usize::from(tray.gap)] = 0;
            self.lines.push(Line { cells: cells.to_vec(), places });
        }
    }

    pub fn of(&self, board: &[u8]) -> u32 {
        let mut distances = 0;
        let mut conflicts = 0;
        for (cell, &symbol) in board.iter().enumerate() {
            distances += self.costs[usize::from(symbol)][cell];
            for spot in self.spots[cell] {
                conflicts += self.conflicts(board, symbol, spot);
            }
        }
        // Each conflict was counted from both its tiles.
        distances + conflicts / 2
    }

    /// The measure after a tile has slid into the gap, from that `before`.
    #[inline(always)]
    pub fn after(&self, before: u32, board: &[u8], from: usize, gap: usize) -> u32 {
        let symbol = board[from];
        let costs = &self.costs[usize::from(symbol)];
        let mut after = before + costs[gap] - costs[from];
        for (left, entered) in self.spots[from].into_iter().zip(self.spots[gap]) {
            let keeps_its_order =
                left.line == entered.line && left.place.abs_diff(entered.place) == 1;
            if !keeps_its_order {
                after += self.conflicts(board, symbol, entered);
                after -= self.conflicts(board, symbol, left);
            }
        }
        after
    }

    /// What the conflicts of a tile on this spot count. Every symbol is below [`MAX_CELLS`], so the
    /// remainders only spare the bounds checks.
    #[inline(always)]
    fn conflicts(&self, board: &[u8], symbol: u8, spot: Spot) -> u32 {
        let line = &self.lines[spot.line];
        let home = line.places[usize::from(symbol) % MAX_CELLS];
        if home == 0 {
            return 0;
        }
        let own_cost = self.conflict_costs[usize::from(symbol) % MAX_CELLS];
        let mut total = 0;
        for (place, &cell) in line.cells.iter().enumerate() {
            let other = usize::from(board[usize::from(cell)]) % MAX_CELLS;
            let other_home = line.places[other];
            let is_in_conflict = (other_home != 0)
                & (other_home != home)
                & ((place < spot.place) != (other_home < home));
            total += u32::from(is_in_conflict) * (own_cost + self.conflict_costs[other]);
        }
        total
    }
}
