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

/// For one kind of piece.
pub(super) struct Rays {
    /// By group of actions, then by the piece's cell, and then by a cell that is taken: the steps
    /// that it can make by each action. For its own cell, that is the length of its line.
    free_steps: BudgetVec<[[u8; GROUP]; 256]>,
    /// By action, then by cell, and then by the number of steps: where the piece is. Past the end
    /// of its line, it is back in its own cell.
    cells: BudgetVec<u8>,
    /// More than the longest line has cells.
    stride: usize,
    cell_count: usize,
}

impl Rays {
    /// `lines` is by action, and then by cell.
    pub fn new(lines: &[Vec<Line>], meter: &mut Meter) -> Result<Self, Halt> {
        let cell_count = lines.first().map_or(0, Vec::len);
        let rows = lines.len().div_ceil(GROUP) * cell_count;
        let mut free_steps = BudgetVec::filled(&meter.memory, rows, [[ENDLESS; GROUP]; 256])?;
        let stride = 2 + lines.iter().flatten().map(|line| line.cells.len()).max().unwrap_or(0);
        let mut cells = BudgetVec::new(&meter.memory);
        for (action, own) in lines.iter().enumerate() {
            for (from, line) in own.iter().enumerate() {
                let row = &mut free_steps[action / GROUP * cell_count + from];
                for (steps, &cell) in line.cells.iter().enumerate() {
                    row[usize::from(cell)][action % GROUP] = steps as u8;
                }
                if !line.is_circle {
                    row[from][action % GROUP] = line.cells.len() as u8;
                }
                let end = cells.len() + stride;
                cells.push(from as u8)?;
                cells.extend_from_slice(&line.cells)?;
                cells.grow_to(end, from as u8)?;
            }
            meter.tick(cell_count)?;
        }
        Ok(Self { free_steps, cells, stride, cell_count })
    }

    /// The steps that a piece can make by each action of a group, if these cells are `taken`.
    #[inline(always)]
    pub fn free_steps(&self, group: usize, from: u8, taken: &[u8]) -> [u8; GROUP] {
        let row = &self.free_steps[group * self.cell_count + usize::from(from)];
        let mut least = [ENDLESS; GROUP];
        for &cell in taken {
            let steps = row[usize::from(cell)];
            least = std::array::from_fn(|action| least[action].min(steps[action]));
        }
        least
    }

    /// Where a piece is after so many steps. A slide that has no end leaves it where it was.
    #[inline(always)]
    pub fn stop(&self, action: usize, from: u8, steps: u8) -> u8 {
        let line = action * self.cell_count + usize::from(from);
        self.cells[line * self.stride + usize::from(steps).min(self.stride - 1)]
    }
}
