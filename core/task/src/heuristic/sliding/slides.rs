//! The moves of a board with one gap, as a table in which each names those that can follow it.
//!
//! The table leaves out the move that would undo the last one (parent pruning). So a search needs
//! no test for that, and none for the edge of the board.

use std::ops::Range;

use super::additive::View;
use super::task::{SlidingTask, slide_of};
use crate::heuristic::tokens::Transfer;

/// The number of the slide that stands for the start, and is no move.
pub(super) const START: u32 = 0;

/// A tile slides into the gap. One operator has a slide for each move that it can follow.
#[derive(Clone)]
pub(super) struct Slide {
    pub operator: u32,
    /// The tile's cell, where the gap will be.
    pub from: u8,
    /// A bit for each tile that may make it. A tile is named by the cell in which it starts.
    tiles: u64,
    /// What is added to the number of the tile's cell, on the board as it is and as it is
    /// reflected. A negative step is stored modulo 2³².
    pub steps: [u32; 2],
    /// The slides that can follow. The last in move order is first, since they go on a stack.
    pub next: Range<u32>,
}

impl Slide {
    #[inline(always)]
    pub fn allows(&self, tile: usize) -> bool {
        (self.tiles >> tile) & 1 == 1
    }
}

/// The table for the board `start`, whose gap is in the cell `gap`.
///
/// After [`START`] come the slides that can be made first, and then for each operator in turn those
/// that can follow it.
pub(super) fn slide_table(
    sliding: &SlidingTask,
    views: [&View; 2],
    start: &[u8],
    gap: u16,
) -> Vec<Slide> {
    let transfers: Vec<&Transfer> = sliding
        .task
        .operators
        .iter()
        .map(|operator| slide_of(operator, sliding.gap).expect("every operator is a slide"))
        .collect();

    // List 0 is for the start, and list `1 + n` is for what follows operator `n`.
    let mut lists = vec![operators_into(&transfers, gap, None)];
    for last in &transfers {
        lists.push(operators_into(&transfers, last.from, Some(last.to)));
    }
    let mut ranges = Vec::new();
    let mut first = START + 1;
    for list in &lists {
        let end = first + list.len() as u32;
        ranges.push(first..end);
        first = end;
    }

    let start_slide =
        Slide { operator: 0, from: gap as u8, tiles: 0, steps: [0; 2], next: ranges[0].clone() };
    let mut slides = vec![start_slide];
    for operator in lists.into_iter().flatten() {
        let transfer = transfers[operator];
        slides.push(Slide {
            operator: operator as u32,
            from: transfer.from as u8,
            tiles: tiles_allowed(transfer, start),
            steps: views.map(|view| step_in(view, transfer)),
            next: ranges[1 + operator].clone(),
        });
    }
    slides
}

/// The operators that slide a tile into the `gap`, the last first. That which would take the gap
/// back to its `previous_gap` is left out.
fn operators_into(transfers: &[&Transfer], gap: u16, previous_gap: Option<u16>) -> Vec<usize> {
    let mut operators = Vec::new();
    for (operator, transfer) in transfers.iter().enumerate().rev() {
        if transfer.to == gap && Some(transfer.from) != previous_gap {
            operators.push(operator);
        }
    }
    operators
}

fn tiles_allowed(transfer: &Transfer, start: &[u8]) -> u64 {
    let mut tiles = 0;
    for (tile, &symbol) in start.iter().enumerate() {
        tiles |= u64::from(transfer.allows(symbol)) << tile;
    }
    tiles
}

fn step_in(view: &View, transfer: &Transfer) -> u32 {
    let from = view.cells[usize::from(transfer.from)];
    let to = view.cells[usize::from(transfer.to)];
    to.wrapping_sub(from)
}
