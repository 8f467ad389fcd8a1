//! How far a piece slides, by one look-up for each other piece.
//!
//! Each taken cell allows some number of steps, and the piece makes the least of those. For a slide
//! to the right from cell 0, in a row of five:
//!
//! ```text
//! taken cell      0  1  2  3  4    any other
//! steps allowed   4  0  1  2  3    ENDLESS
//! ```
//!
//! Its own cell is always taken, and so stands for the wall. With pieces on 0 and 3, it makes 2
//! steps.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;

use super::steps::Line;

/// So many actions are looked up at once.
pub(super) const GROUP: usize = 4;
/// The steps of a piece that nothing stops. A line has fewer cells.
pub(super) const ENDLESS: u8 = u8::MAX;

/// By a cell that is taken, the steps that a piece can make by each action of a group. For its own
/// cell, that is the length of its line.
type AllowedSteps = [[u8; GROUP]; 256];

/// For one kind of piece. It has a [`Fan`] for each group of actions, and then for each cell.
pub(super) struct Rays {
    allowed: BudgetVec<AllowedSteps>,
    /// Each fan has `stride` of these.
    stops: BudgetVec<[u8; GROUP]>,
    /// One more than the longest line has cells.
    stride: usize,
    cell_count: usize,
}

impl Rays {
    /// `lines` is by action, and then by cell. `stops_anywhere` is by action.
    pub fn new(
        lines: &[Vec<Line>],
        stops_anywhere: &[bool],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let cell_count = lines.first().map_or(0, Vec::len);
        let fans = lines.len().div_ceil(GROUP) * cell_count;
        let stride = 1 + lines.iter().flatten().map(|line| line.cells.len()).max().unwrap_or(0);
        let mut allowed = BudgetVec::filled(&meter.memory, fans, [[ENDLESS; GROUP]; 256])?;
        let mut stops = BudgetVec::filled(&meter.memory, fans * stride, [0; GROUP])?;
        for (action, own) in lines.iter().enumerate() {
            let nth = action % GROUP;
            for (from, line) in own.iter().enumerate() {
                let fan = action / GROUP * cell_count + from;
                for (steps, &cell) in line.cells.iter().enumerate() {
                    allowed[fan][usize::from(cell)][nth] = steps as u8;
                    stops[fan * stride + steps + 1][nth] = cell;
                }
                if !line.is_circle || stops_anywhere[action] {
                    allowed[fan][from][nth] = line.cells.len() as u8;
                }
            }
            meter.tick(cell_count)?;
        }
        Ok(Self { allowed, stops, stride, cell_count })
    }

    #[inline(always)]
    pub fn fan(&self, group: usize, from: u8) -> Fan<'_> {
        let fan = group * self.cell_count + usize::from(from);
        Fan { allowed: &self.allowed[fan], stops: &self.stops[fan * self.stride..][..self.stride] }
    }
}

/// The lines from one cell, by the actions of one group. `nth` names one of those actions.
#[derive(Clone, Copy)]
pub(super) struct Fan<'a> {
    allowed: &'a AllowedSteps,
    /// By the number of steps, where the piece is.
    stops: &'a [[u8; GROUP]],
}

impl Fan<'_> {
    /// The steps that the piece can make, if this cell is the only one that is `taken`.
    #[inline(always)]
    pub fn allowed_by(self, nth: usize, taken: u8) -> u8 {
        self.allowed[usize::from(taken)][nth]
    }

    /// The steps that the piece can make by each action, if these cells are `taken`.
    #[inline(always)]
    pub fn free_steps(self, taken: &[u8]) -> [u32; GROUP] {
        let mut least = [u32::from(ENDLESS); GROUP];
        for &cell in taken {
            for (nth, steps) in least.iter_mut().enumerate() {
                *steps = u32::from(self.allowed_by(nth, cell)).min(*steps);
            }
        }
        least
    }

    /// Where the piece is after one step or more. `None` for a slide that has no end.
    #[inline(always)]
    pub fn stop(self, nth: usize, steps: u32) -> Option<u8> {
        Some(self.stops.get(steps as usize)?[nth])
    }
}
