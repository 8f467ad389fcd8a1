//! How far one token is from each of its targets, if it were alone on the board with the mover.
//!
//! A token's position is a [side](super::sides): its cell, and the part of the board in which the
//! mover is. An operator's cost is split among the tokens that it moves, so distances are counted
//! in *parts* of a cost.
//!
//! ```text
//! # @ $ . #      The box is one push from the target `.` with the player on its left side.
//! # _ $ @ #      From its right side, it never gets there.
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;
use smallvec::SmallVec;

use super::assignment::IMPOSSIBLE;
use super::sides::Sides;

/// Costs are counted in twelfths, which split exactly among up to four tokens.
pub(super) const PARTS_PER_COST: u64 = 12;

/// One way for a token to arrive at a side, or at a target.
#[derive(Clone)]
pub(super) struct Arrival {
    /// The side that it comes from.
    pub from: usize,
    /// Its share of the operator's cost.
    pub parts: u64,
}

impl Arrival {
    /// The ways to arrive at a target that is a cell: a token that is there need only stay.
    pub fn by_staying(cell: usize, sides: &Sides) -> impl Iterator<Item = Self> + use<> {
        sides.all_of(cell).map(|from| Self { from, parts: 0 })
    }
}

pub(super) type Arrivals = SmallVec<[Arrival; 4]>;

/// A row for each side, and a column for each target. An entry is [`IMPOSSIBLE`] if there is no
/// way.
pub(super) struct DistanceTable {
    width: usize,
    entries: BudgetVec<u32>,
}

impl DistanceTable {
    /// Each target is given by the ways to arrive at it. If there are fewer targets than `width`,
    /// the other columns are 0, since a token that no target needs may stay where it is.
    pub fn new(
        width: usize,
        last_steps_by_target: impl IntoIterator<Item = impl IntoIterator<Item = Arrival>>,
        arrivals_by_side: &[Arrivals],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let entries = BudgetVec::filled(&meter.memory, arrivals_by_side.len() * width, 0)?;
        let mut table = Self { width, entries };
        for (column, last_steps) in last_steps_by_target.into_iter().enumerate() {
            table.fill_column(column, last_steps, arrivals_by_side);
            meter.tick(arrivals_by_side.len())?;
        }
        Ok(table)
    }

    /// Dijkstra's algorithm, backward from the `last_steps`, which arrive at the column's target.
    fn fill_column(
        &mut self,
        column: usize,
        last_steps: impl IntoIterator<Item = Arrival>,
        arrivals_by_side: &[Arrivals],
    ) {
        for row in self.entries.chunks_mut(self.width) {
            row[column] = IMPOSSIBLE;
        }
        let mut queue: BinaryHeap<_> =
            last_steps.into_iter().map(|step| (Reverse(step.parts), step.from)).collect();
        while let Some((Reverse(distance), side)) = queue.pop() {
            let entry = &mut self.entries[side * self.width + column];
            // A side may be queued several times, and the first to come out is the nearest.
            if *entry != IMPOSSIBLE {
                continue;
            }
            *entry = distance.min(u64::from(IMPOSSIBLE - 1)) as u32;
            for arrival in &arrivals_by_side[side] {
                queue.push((Reverse(distance + arrival.parts), arrival.from));
            }
        }
    }

    #[inline]
    pub fn row(&self, side: usize) -> &[u32] {
        &self.entries[side * self.width..][..self.width]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }
}
