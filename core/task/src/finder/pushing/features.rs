//! The features by which positions are told apart and ranked.
//!
//! The chief one is how far a position has got in the [packing order](super::packing). A *step* of
//! that order is a set of cells, and is *complete* if each has a piece. A
//! position is measured against its last complete step, which is `None` if there is no such step.
//! For the order `{a, b}`, `{a, b, c}`:
//!
//! ```text
//! pieces on    step    packed
//! a            None    1         the filled cells of the first step
//! a, b         0       2         all of those, and one more for each later step
//! a, b, c      1       3
//! ```
//!
//! The other features count the pieces that do harm, as [`terrain`] defines that.

use super::floor::{Cell, CellMap};
use super::freeze::Pieces;
use super::problem::Problem;
use super::terrain;

/// A set of the steps of a packing order, with a bit for each.
type Steps = u128;

/// What is measured of a position.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// How far it has got in the packing order.
    pub packed: u8,
    /// The pieces that the packed ones cut off from the other targets.
    pub stranded: u8,
    /// Into how many regions the pieces divide the floor.
    pub regions: u8,
    /// The pieces in doorways, which the packing order has not put there.
    pub in_doorways: u8,
}

/// The tables from which the features of any position follow.
pub struct Measures {
    /// The cells of the packing order's first step, in which there is no order.
    is_in_first_step: CellMap<bool>,
    first_step_len: u8,
    step_count: u32,
    /// The steps that need a piece on each cell.
    needed: CellMap<Steps>,
    /// The cells that some step needs.
    planned: Vec<Cell>,
    /// The steps at which a piece on each cell is stranded.
    stranded: CellMap<Steps>,
    is_doorway: CellMap<bool>,
    /// As [`terrain::hotspots`] gives them.
    hotspots: Vec<CellMap<u8>>,
}

/// The steps of the packing order for which a position lacks pieces. One move can complete only a
/// step that lacks exactly one.
#[derive(Clone, Copy)]
pub struct Lack {
    at_least_one: Steps,
    at_least_two: Steps,
}

impl Measures {
    /// Each step of the `order` is a set of cells to fill. Of a very long one, the end is used.
    pub fn new(problem: &Problem, order: &[Pieces]) -> Self {
        let floor = &*problem.floor;
        let order = &order[order.len().saturating_sub(Steps::BITS as usize - 1)..];
        let mut needed = floor.map(0);
        let mut stranded = floor.map(0);
        for (step, cells) in order.iter().enumerate() {
            for &cell in cells {
                needed[cell] |= 1 << step;
            }
            for cell in terrain::stranded_cells(problem, &order[step..]) {
                stranded[cell] |= 1 << step;
            }
        }
        let mut is_doorway = floor.map(false);
        for cell in floor.cells() {
            is_doorway[cell] = terrain::is_doorway(floor, cell);
        }
        Self {
            is_in_first_step: floor.blocked_by(&order[0]),
            first_step_len: order[0].len() as u8,
            step_count: order.len() as u32,
            planned: floor.cells().filter(|&cell| needed[cell] != 0).collect(),
            needed,
            stranded,
            is_doorway,
            hotspots: terrain::hotspots(problem),
        }
    }

    /// What a position lacks.
    pub fn lack(&self, has_piece: impl Fn(Cell) -> bool) -> Lack {
        let mut lack = Lack { at_least_one: 0, at_least_two: 0 };
        for &cell in &self.planned {
            if !has_piece(cell) {
                lack.at_least_two |= lack.at_least_one & self.needed[cell];
                lack.at_least_one |= self.needed[cell];
            }
        }
        lack
    }

    /// The last step that is complete.
    #[inline]
    pub fn step(&self, lack: Lack) -> Option<u32> {
        let all_steps: Steps = (1 << self.step_count) - 1;
        let complete = all_steps & !lack.at_least_one;
        complete.checked_ilog2()
    }

    /// The last step that is complete, once a piece has gone `from` one cell `to` another.
    #[inline]
    pub fn step_after(&self, lack: Lack, from: Cell, to: Cell) -> Option<u32> {
        if from == to {
            return self.step(lack);
        }
        let still_lacking = lack.at_least_two | (lack.at_least_one & !self.needed[to]);
        self.step(Lack { at_least_one: still_lacking | self.needed[from], ..lack })
    }

    /// What a piece on `cell` adds to the features, where `step` is the last that is complete.
    #[inline]
    pub fn share(&self, step: Option<u32>, cell: Cell) -> Features {
        let has_step = |steps: Steps| steps >> step.unwrap_or(0) & 1 == 1;
        let is_packed = has_step(self.needed[cell]);
        Features {
            packed: u8::from(step.is_none() && self.is_in_first_step[cell]),
            stranded: u8::from(!is_packed && has_step(self.stranded[cell])),
            regions: 0,
            in_doorways: u8::from(!is_packed && self.is_doorway[cell]),
        }
    }

    /// All features but the regions.
    pub fn features(&self, step: Option<u32>, pieces: &[Cell]) -> Features {
        let packed = step.map_or(0, |step| self.first_step_len + step as u8);
        let mut features = Features { packed, ..Features::default() };
        for &cell in pieces {
            features = features.with(self.share(step, cell));
        }
        features
    }

    /// In how many hotspots a piece on `cell` is, with these others.
    #[inline]
    pub fn heat(&self, cell: Cell, pieces: &[Cell]) -> u16 {
        let Some(row) = self.hotspots.get(usize::from(cell)) else { return 0 };
        pieces.iter().map(|&other| u16::from(row[other])).sum()
    }
}

impl Features {
    /// Whether these are in no way worse than the `other`.
    #[inline]
    pub fn dominate(self, other: Self) -> bool {
        (self.packed >= other.packed)
            & (self.stranded <= other.stranded)
            & (self.regions <= other.regions)
            & (self.in_doorways <= other.in_doorways)
    }

    /// These features, with the [share](Measures::share) of one more piece.
    #[inline]
    pub fn with(self, share: Self) -> Self {
        Self {
            packed: self.packed + share.packed,
            stranded: self.stranded + share.stranded,
            regions: self.regions,
            in_doorways: self.in_doorways + share.in_doorways,
        }
    }
}
