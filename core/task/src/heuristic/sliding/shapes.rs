//! The abstract puzzle of one pattern, with its tiles not told apart.
//!
//! A *shape* is the set of cells that the pattern holds, with the region of the other cells in
//! which the gap is. Other tiles move for free, so it does not matter where in its region the gap
//! is. There are few shapes, and a move between two of them does the same to every
//! [order](super::orders) of the tiles.
//!
//! A pattern that holds the cells `x` has two shapes here: the gap is in `a`, or in any `b`.
//!
//! ```text
//! a x b
//! x b b
//! ```

use std::ops::Range;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;
use mice_search::space::bits::Bits;

use super::orders::MAX_TILES;
use super::task::{Cells, SlidingTask};

/// A move of one of the pattern's tiles.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// The shape that it leads to.
    pub target: u32,
    /// The tile's place among the pattern's cells, before the move and after it.
    pub place_before: u8,
    pub place_after: u8,
}

/// The graph of shapes, which all patterns of one size share. The shapes of one set of cells have
/// consecutive numbers.
pub(super) struct Shapes {
    /// Every set of cells that the pattern can hold, in ascending order.
    pub sets: BudgetVec<Cells>,
    /// For each shape, where the gap may be.
    pub regions: BudgetVec<Cells>,
    /// The first shape of each set, and then the number of shapes.
    first_shapes: BudgetVec<u32>,
    /// The slides from each shape in turn.
    slides: BudgetVec<Slide>,
    /// The first slide of each shape, and then the number of slides.
    first_slides: BudgetVec<u32>,
}

impl Shapes {
    /// The shapes of a pattern of `tile_count` tiles.
    pub fn new(sliding: &SlidingTask, tile_count: usize, meter: &mut Meter) -> Result<Self, Halt> {
        let memory = &meter.memory;
        let mut shapes = Self {
            sets: BudgetVec::new(memory),
            regions: BudgetVec::new(memory),
            first_shapes: BudgetVec::filled(memory, 1, 0)?,
            slides: BudgetVec::new(memory),
            first_slides: BudgetVec::filled(memory, 1, 0)?,
        };
        shapes.list_shapes(sliding, tile_count, meter)?;
        shapes.list_slides(sliding, meter)?;
        Ok(shapes)
    }

    fn list_shapes(
        &mut self,
        sliding: &SlidingTask,
        tile_count: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let neighbours = neighbours(sliding);
        let board = Cells::MAX >> (64 - sliding.cell_count());
        let has_one_gap = sliding.task.count(sliding.gap) == 1;
        for set in subsets(tile_count).take_while(|&set| set <= board) {
            let mut free = board & !set;
            while free != 0 {
                // Several gaps are not tracked: any free cell may be one.
                let region = if has_one_gap { first_region(free, &neighbours) } else { free };
                self.regions.push(region)?;
                free ^= region;
            }
            self.sets.push(set)?;
            self.first_shapes.push(self.regions.len() as u32)?;
            meter.tick(1)?;
        }
        Ok(())
    }

    fn list_slides(&mut self, sliding: &SlidingTask, meter: &mut Meter) -> Result<(), Halt> {
        let ranking = SetRanking::new();
        for (number, &set) in self.sets.iter().enumerate() {
            for shape in self.of_set(number) {
                for from in set.ones() {
                    let targets = sliding.slides[from as usize] & self.regions[shape];
                    for to in targets.ones() {
                        let slide = self.slide(set, from, to, &ranking);
                        self.slides.push(slide)?;
                    }
                }
                self.first_slides.push(self.slides.len() as u32)?;
            }
            meter.tick(1)?;
        }
        Ok(())
    }

    /// The slide of the tile in the cell `from` of a `set`, to the cell `to`.
    fn slide(&self, set: Cells, from: u32, to: u32, ranking: &SetRanking) -> Slide {
        let others = set ^ (1 << from);
        let next_set = ranking.number(others | (1 << to));
        // The gap is now where the tile was.
        let target = self.of_set(next_set).find(|&shape| self.regions[shape].get(from));
        Slide {
            target: target.expect("the cell is free now") as u32,
            place_before: count_below(others, from),
            place_after: count_below(others, to),
        }
    }

    /// The shapes of the set with this number.
    #[inline]
    pub fn of_set(&self, number: usize) -> Range<usize> {
        self.of_sets(number..number + 1)
    }

    /// The shapes of the sets with these numbers.
    #[inline]
    pub fn of_sets(&self, numbers: Range<usize>) -> Range<usize> {
        self.first_shapes[numbers.start] as usize..self.first_shapes[numbers.end] as usize
    }

    #[inline]
    pub fn slides(&self, shape: usize) -> &[Slide] {
        &self.slides[self.first_slides[shape] as usize..self.first_slides[shape + 1] as usize]
    }
}

/// Finds a set's index among all sets of its size, by the combinatorial number system.
struct SetRanking {
    /// `binomials[n][k]` is the number of ways to choose `k` of `n`.
    binomials: [[usize; MAX_TILES + 1]; Cells::BITS as usize],
}

impl SetRanking {
    fn new() -> Self {
        let mut binomials = [[0; MAX_TILES + 1]; Cells::BITS as usize];
        binomials[0][0] = 1;
        for n in 1..binomials.len() {
            binomials[n][0] = 1;
            for k in 1..=MAX_TILES {
                binomials[n][k] = binomials[n - 1][k - 1] + binomials[n - 1][k];
            }
        }
        Self { binomials }
    }

    fn number(&self, set: Cells) -> usize {
        set.ones().zip(1..).map(|(cell, k)| self.binomials[cell as usize][k]).sum()
    }
}

/// How many cells of `set` come before `cell`.
fn count_below(set: Cells, cell: u32) -> u8 {
    (set & ((1 << cell) - 1)).count_ones() as u8
}

/// The cells that a slide joins to each cell, in either direction.
fn neighbours(sliding: &SlidingTask) -> Vec<Cells> {
    let mut neighbours = sliding.slides.clone();
    for (from, targets) in sliding.slides.iter().enumerate() {
        for to in targets.ones() {
            neighbours[to as usize] |= 1 << from;
        }
    }
    neighbours
}

/// All sets of `size` cells, in ascending order (Gosper's hack).
fn subsets(size: usize) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some((1 << size) - 1), |&set: &Cells| {
        // The top bit of the lowest run of ones moves up by one, and the rest of it to the bottom.
        let lowest = set.trailing_zeros();
        let carried = set.checked_add(1 << lowest)?;
        let rest_of_run = ((carried ^ set) >> 2) >> lowest;
        Some(carried | rest_of_run)
    })
}

/// The cells of `free` that are connected to its first.
fn first_region(free: Cells, neighbours: &[Cells]) -> Cells {
    let mut region = 0;
    let mut edge: Cells = 1 << free.trailing_zeros();
    while edge != 0 {
        region |= edge;
        let mut near = 0;
        for cell in edge.ones() {
            near |= neighbours[cell as usize];
        }
        edge = near & free & !region;
    }
    region
}
