//! The estimate for pieces that slide.
//!
//! **Why it is sound.** A piece's distance to a cell is the fewest moves that it needs if it may
//! stop anywhere, and nothing is in its way. Each move is of one piece, so distances add up. A goal
//! wants a piece of some kind on some cells, its *targets*, and each needs a piece of its own. So
//! that goal takes at least the cheapest matching, and the estimate is the least over all goals.
//!
//! Each figure is worked out for many goals at once, a byte each. Sums stop at [`FAR`].
//!
//! A *lane* is one goal's byte, and a *block* is the 16 goals of one [`Lanes`]. A *column* is one
//! of a kind's targets in a goal. For one goal, and a kind of two pieces:
//!
//! ```text
//!            column 0   column 1
//! piece A       1          2        the cheapest matching is
//! piece B       1          3        min(1 + 3, 2 + 1) = 3
//! ```
//!
//! **Source.** Hüffner, Edelkamp, Fernau and Niedermeier, "Finding optimal solutions to Atomix"
//! (2001).

use std::collections::VecDeque;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;

use super::targets::Targets;
use super::task::{Kind, SlideTask};

/// How many goals a block has.
const BLOCK_LEN: usize = 16;
/// A figure for each goal of a block.
pub(super) type Lanes = [u8; BLOCK_LEN];
/// A figure of at least this, and perhaps infinite.
pub(super) const FAR: u8 = u8::MAX;

#[inline(always)]
pub(super) fn sum(one: Lanes, other: Lanes) -> Lanes {
    std::array::from_fn(|lane| one[lane].saturating_add(other[lane]))
}

#[inline(always)]
pub(super) fn least(one: Lanes, other: Lanes) -> Lanes {
    std::array::from_fn(|lane| one[lane].min(other[lane]))
}

#[inline(always)]
pub(super) fn least_lane(lanes: Lanes) -> u8 {
    lanes.into_iter().fold(FAR, u8::min)
}

/// The distances of one kind. It has a column for each piece: a target, or else all zeros.
pub(super) struct KindDistances {
    /// By cell, then by block of goals, and then by column.
    lanes: BudgetVec<Lanes>,
    columns: usize,
    row_len: usize,
}

pub(super) struct Distances {
    /// By kind. There are none for a kind without a target.
    pub kinds: Vec<Option<KindDistances>>,
    /// For each block of goals: 0 in each lane that has a goal, and [`FAR`] in the others.
    pub blocks: Vec<Lanes>,
}

impl Distances {
    pub fn new(slides: &SlideTask, goals: &[Targets], meter: &mut Meter) -> Result<Self, Halt> {
        let in_use =
            |block: &[_]| std::array::from_fn(|lane| if lane < block.len() { 0 } else { FAR });
        let blocks = goals.chunks(BLOCK_LEN).map(in_use).collect();

        let mut kinds = Vec::new();
        for (index, kind) in slides.kinds.iter().enumerate() {
            let targets: Vec<&[u8]> = goals.iter().map(|goal| &goal[index][..]).collect();
            let has_target = targets.iter().any(|own| !own.is_empty());
            kinds.push(if has_target {
                Some(KindDistances::new(kind, &targets, slides.cell_count, meter)?)
            } else {
                None
            });
        }
        Ok(Self { kinds, blocks })
    }

    pub fn bytes(&self) -> usize {
        self.kinds.iter().flatten().map(|kind| size_of_val(&*kind.lanes)).sum()
    }
}

impl KindDistances {
    /// `targets` is by goal.
    fn new(
        kind: &Kind,
        targets: &[&[u8]],
        cell_count: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let origins = kind.origins(cell_count);
        let columns = kind.pieces.len();
        let row_len = targets.len().div_ceil(BLOCK_LEN) * columns;
        let mut lanes = BudgetVec::filled(&meter.memory, cell_count * row_len, Lanes::default())?;
        let mut by_target = vec![None; cell_count];
        for (goal, own) in targets.iter().enumerate() {
            for (column, &target) in own.iter().enumerate() {
                let distances = by_target[usize::from(target)]
                    .get_or_insert_with(|| distances_to(&[target], &origins));
                let index = goal / BLOCK_LEN * columns + column;
                for (row, &distance) in lanes.chunks_mut(row_len).zip(&*distances) {
                    row[index][goal % BLOCK_LEN] = distance;
                }
                meter.tick(cell_count)?;
            }
        }
        Ok(Self { lanes, columns, row_len })
    }

    /// By block of goals, and then by column.
    #[inline(always)]
    pub fn row(&self, cell: u8) -> &[Lanes] {
        &self.lanes[usize::from(cell) * self.row_len..][..self.row_len]
    }

    #[inline(always)]
    fn at(&self, cell: u8, block: usize, column: usize) -> Lanes {
        self.lanes[usize::from(cell) * self.row_len + block * self.columns + column]
    }

    /// A lower bound on the cheapest matching of the pieces on these `cells` to the columns.
    #[inline(always)]
    pub fn matching(&self, cells: &[u8], block: usize) -> Lanes {
        let mut cheapest = [FAR; _];
        for column in 0..cells.len() {
            let others = self.of_others(cells, 0, block, column);
            cheapest = least(cheapest, sum(others, self.at(cells[0], block, column)));
        }
        cheapest
    }

    /// Sets each of `by_column` to `base` plus the cost of the other pieces, if `piece` takes that
    /// column.
    #[inline(always)]
    pub fn fill_others(
        &self,
        cells: &[u8],
        piece: usize,
        block: usize,
        base: Lanes,
        by_column: &mut [Lanes],
    ) {
        for (column, others) in by_column.iter_mut().enumerate() {
            *others = sum(base, self.of_others(cells, piece, block, column));
        }
    }

    /// As [`Self::matching`], with `piece` and `column` left out. It is exact for up to three other
    /// pieces.
    #[inline(always)]
    fn of_others(&self, cells: &[u8], piece: usize, block: usize, column: usize) -> Lanes {
        // The distance between the nth of the pieces and of the columns that remain.
        let at = |nth_piece: usize, nth_column: usize| {
            let cell = cells[nth_piece + usize::from(nth_piece >= piece)];
            self.at(cell, block, nth_column + usize::from(nth_column >= column))
        };
        let of_first_two =
            |one, other| least(sum(at(0, one), at(1, other)), sum(at(0, other), at(1, one)));
        match cells.len() - 1 {
            0 => Lanes::default(),
            1 => at(0, 0),
            2 => of_first_two(0, 1),
            3 => {
                let ways = [[0, 1, 2], [0, 2, 1], [1, 2, 0]];
                let costs =
                    ways.map(|[one, other, last]| sum(of_first_two(one, other), at(2, last)));
                costs.into_iter().fold([FAR; _], least)
            }
            // There are too many ways to try, so each column only takes its nearest piece.
            count => {
                let nearest =
                    |column| (0..count).map(|piece| at(piece, column)).fold([FAR; _], least);
                (0..count).map(nearest).fold(Lanes::default(), sum)
            }
        }
    }
}

/// The moves from each cell to the nearest target, by breadth-first search. `origins` has the cells
/// from which one move may lead to each.
pub(super) fn distances_to(targets: &[u8], origins: &[Vec<usize>]) -> Vec<u8> {
    let mut distances = vec![FAR; origins.len()];
    let mut queue: VecDeque<usize> = targets.iter().map(|&target| target.into()).collect();
    for &target in &queue {
        distances[target] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        let farther = distances[cell].saturating_add(1);
        for &origin in &origins[cell] {
            if farther < distances[origin] {
                distances[origin] = farther;
                queue.push_back(origin);
            }
        }
    }
    distances
}
