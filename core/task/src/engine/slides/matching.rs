//! Works out the estimate of a state, and from that those of its children.
//!
//! For one goal, the estimate is the cheapest matching of pieces to targets. A move changes only
//! the distances of one piece. So for each piece, and each target that it could take, the cost of
//! all *other* pieces is summed once. A child then costs one addition for each target:
//!
//! ```text
//! estimate after a move = the least of (the piece's new distance to a target + the others' cost)
//! ```
//!
//! [`distances`](super::distances) has the tables, and defines blocks of goals and columns.

use std::sync::Arc;

use super::distances::{Distances, FAR, Lanes, least, least_lane, sum};
use super::estimator::Estimator;
use super::pieces::Pieces;

/// Holds the sums of one state at a time.
#[derive(Clone)]
pub(super) struct Matching<const N: usize> {
    pieces: Pieces<N>,
    distances: Arc<Distances>,
    /// That of the state.
    estimate: u32,
    /// By piece, then by block of goals, and then by column: the cost of all other pieces, if this
    /// one takes that column.
    others: Vec<Lanes>,
    /// Where the sums of each piece begin in `others`.
    offsets: [usize; N],
}

impl<const N: usize> Matching<N> {
    pub fn new(pieces: Pieces<N>, distances: Arc<Distances>) -> Self {
        let mut offsets = [0; N];
        let mut len = 0;
        for kind in &pieces.slides.task.kinds {
            for offset in &mut offsets[kind.pieces.clone()] {
                *offset = len;
                len += distances.blocks.len() * kind.pieces.len();
            }
        }
        Self { pieces, distances, estimate: 0, others: vec![Lanes::default(); len], offsets }
    }

    /// Fills `others` for one block of goals, and returns the estimate for each of those goals.
    ///
    /// A piece needs the total of all kinds but its own. Sums stop at [`FAR`], so no term can be
    /// taken out again. So one pass sums the kinds before each, and a second pass those after it.
    #[inline(always)]
    fn sum_block(&mut self, state: &[u8; N], block: usize) -> Lanes {
        let (task, distances) = (&self.pieces.slides.task, &self.distances);
        let kinds = || task.kinds.iter().zip(&distances.kinds).enumerate();

        let mut matchings = [Lanes::default(); N];
        let mut before = [Lanes::default(); N];
        let mut total = distances.blocks[block];
        for (index, (kind, table)) in kinds() {
            let Some(table) = table else { continue };
            matchings[index] = table.matching(&state[kind.pieces.clone()], block);
            before[index] = total;
            total = sum(total, matchings[index]);
        }

        let mut after = Lanes::default();
        for (index, (kind, table)) in kinds().rev() {
            let Some(table) = table else { continue };
            let cells = &state[kind.pieces.clone()];
            let other_kinds = sum(before[index], after);
            for (nth, offset) in self.offsets[kind.pieces.clone()].iter().enumerate() {
                let by_column = &mut self.others[offset + block * cells.len()..][..cells.len()];
                table.fill_others(cells, nth, block, other_kinds, by_column);
            }
            after = sum(after, matchings[index]);
        }
        total
    }
}

impl<const N: usize> Estimator<N> for Matching<N> {
    #[inline(always)]
    fn set_state(&mut self, state: &[u8; N]) -> u32 {
        let mut estimates = [FAR; _];
        for block in 0..self.distances.blocks.len() {
            estimates = least(estimates, self.sum_block(state, block));
        }
        self.estimate = least_lane(estimates).into();
        self.estimate
    }

    #[inline(always)]
    fn after_move_of(&self, piece: usize) -> impl FnMut(u8) -> u32 {
        let table = self.distances.kinds[self.pieces.kind(piece)].as_ref();
        let others = &self.others[self.offsets[piece]..];
        move |to| {
            // The move of a piece without a target changes nothing.
            let Some(table) = table else { return self.estimate };
            let sums = table.row(to).iter().zip(others).map(|(&own, &others)| sum(own, others));
            least_lane(sums.fold([FAR; _], least)).into()
        }
    }
}
