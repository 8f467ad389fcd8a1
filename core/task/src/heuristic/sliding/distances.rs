//! The breadth-first search that fills a pattern database, backward from the goal.
//!
//! A state of the pattern has two parts:
//!
//! - Its [*shape*](super::shapes) is the *set* of cells that the pattern's tiles hold, with the
//!   region of the other cells in which the gap is. One set may have several shapes.
//! - Its [*order*](super::orders) says which tile is in the first of those cells, which in the
//!   second, and so on.
//!
//! A layer of the search has a *row* of bits for each shape, with a bit for each order. A slide
//! leads from one shape to another whatever the order, so it moves a whole row at once. A shape's
//! next row is gathered from the last rows of the shapes that it leads to. So each thread can work
//! on its own *chunk* of the sets, and none writes what another reads.

use std::ops::Range;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, OutOfMemory, WorkerPool};
use mice_search::space::bits::Bits;

use super::orders::Orders;
use super::parallel::run_in_parallel;
use super::shapes::{Shapes, Slide};
use super::task::{Cells, Tile};

/// About how many entries one thread works on at a time.
const ENTRIES_PER_CHUNK: usize = 1 << 17;

/// The states of one pattern.
#[derive(Clone, Copy)]
pub(super) struct PatternSpace<'a> {
    pub shapes: &'a Shapes,
    pub orders: &'a Orders,
    pub tiles: &'a [Tile],
    /// Where the goal may have a gap.
    pub gap_goals: Cells,
}

/// The states at one distance from the goal.
struct Layer {
    /// A row for each shape.
    bits: BudgetVec<u64>,
    /// Whether each shape has a state in this layer. If not, its row holds stale bits.
    is_used: BudgetVec<bool>,
}

impl Layer {
    fn new(space: PatternSpace<'_>, meter: &Meter) -> Result<Self, OutOfMemory> {
        let shape_count = space.shapes.regions.len();
        Ok(Self {
            bits: BudgetVec::zeros(&meter.memory, shape_count * space.orders.words())?,
            is_used: BudgetVec::zeros(&meter.memory, shape_count)?,
        })
    }
}

/// The parts of all tables that belong to a range of sets. One thread writes them.
struct Chunk<'a> {
    sets: Range<usize>,
    /// Their part of the new layer.
    bits: &'a mut [u64],
    is_used: &'a mut [bool],
    /// The states of all layers so far, in the same rows.
    seen: &'a mut [u64],
    /// Their part of the result, by set and then by order.
    distances: &'a mut [u8],
}

impl Chunk<'_> {
    /// Splits off the chunk of its first sets.
    fn split_off(&mut self, sets: Range<usize>, space: PatternSpace<'_>) -> Self {
        let shape_count = space.shapes.of_sets(sets.clone()).len();
        let words = shape_count * space.orders.words();
        self.sets.start = sets.end;
        Self {
            bits: take_front(&mut self.bits, words),
            is_used: take_front(&mut self.is_used, shape_count),
            seen: take_front(&mut self.seen, words),
            distances: take_front(&mut self.distances, sets.len() * space.orders.all.len()),
            sets,
        }
    }
}

fn take_front<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    items.split_off_mut(..count).expect("the chunks add up to the whole")
}

impl PatternSpace<'_> {
    /// The numbers of all sets of cells, cut into a range for each chunk.
    pub fn set_ranges(self) -> impl ExactSizeIterator<Item = Range<usize>> + Send + use<> {
        let set_count = self.shapes.sets.len();
        let step = ENTRIES_PER_CHUNK / (self.orders.words() * 64);
        (0..set_count).step_by(step).map(move |first| first..set_count.min(first + step))
    }

    /// By set and then by order: one more than the least distance to the goal, wherever the gap is.
    /// It is 0 where there is no way, so that the table can begin as untouched pages.
    pub fn distances(
        self,
        pool: &mut WorkerPool,
        meter: &mut Meter,
    ) -> Result<BudgetVec<u8>, Halt> {
        let set_count = self.shapes.sets.len();
        let mut last = Layer::new(self, meter)?;
        let mut next = Layer::new(self, meter)?;
        let mut seen = BudgetVec::zeros(&meter.memory, last.bits.len())?;
        let mut distances = BudgetVec::zeros(&meter.memory, set_count * self.orders.all.len())?;
        for depth in 0_usize.. {
            let mut whole = Chunk {
                sets: 0..set_count,
                bits: &mut next.bits,
                is_used: &mut next.is_used,
                seen: &mut seen,
                distances: &mut distances,
            };
            let chunks = self.set_ranges().map(|sets| whole.split_off(sets, self));
            let source = if depth == 0 { Source::Goal } else { Source::Layer(&last) };
            // A distance that is too large for a byte is lowered, which keeps it a lower bound.
            let stored_distance = u8::try_from(depth + 1).unwrap_or(u8::MAX);
            let fill = |chunk| fill_chunk(self, source, stored_distance, chunk);
            run_in_parallel(chunks, fill, pool, meter)?;

            if !next.is_used.contains(&true) {
                break;
            }
            std::mem::swap(&mut last, &mut next);
        }
        Ok(distances)
    }

    /// Sets the orders of a shape in which every tile is on one of its goal cells. Returns false if
    /// there can be none. The `row` must be empty.
    fn write_goals(self, set: usize, shape: usize, row: &mut [u64]) -> bool {
        let cells = self.shapes.sets[set];
        let gap_fits = self.shapes.regions[shape] & self.gap_goals != 0;
        if !gap_fits || self.tiles.iter().any(|tile| tile.goals & cells == 0) {
            return false;
        }
        for (number, order) in self.orders.all.iter().enumerate() {
            let is_home = |(cell, &tile): (u32, &u8)| self.tiles[usize::from(tile)].goals.get(cell);
            let is_goal = cells.ones().zip(order).all(is_home);
            if is_goal {
                set_bit(row, number);
            }
        }
        true
    }

    /// Sets the orders of a shape from which one slide leads into the `last` layer. If there are
    /// none, it returns false and does not touch the `row`.
    #[inline(always)]
    fn gather(self, last: &Layer, shape: usize, row: &mut [u64]) -> bool {
        let mut has_any = false;
        for slide in self.shapes.slides(shape) {
            let target = slide.target as usize;
            if !last.is_used[target] {
                continue;
            }
            if !has_any {
                row.fill(0);
                has_any = true;
            }

            let target_row = &last.bits[target * row.len()..][..row.len()];
            self.add_orders_before(slide, target_row, row);
        }
        has_any
    }

    /// Sets in `row` each order that the `slide` turns into one of those in `target_row`.
    #[inline(always)]
    fn add_orders_before(self, slide: &Slide, target_row: &[u64], row: &mut [u64]) {
        if slide.place_before == slide.place_after {
            // The slide keeps every order, so whole words are copied.
            for (word, target_word) in row.iter_mut().zip(target_row) {
                *word |= target_word;
            }
            return;
        }
        let order_before = self.orders.shifted(slide.place_after.into(), slide.place_before.into());
        for (target_word, order_before) in target_row.iter().zip(order_before.chunks(64)) {
            for bit in target_word.ones() {
                set_bit(row, order_before[bit as usize].into());
            }
        }
    }
}

#[inline(always)]
fn set_bit(row: &mut [u64], index: usize) {
    row[index / 64] |= 1 << (index % 64);
}

/// Where the states of a layer come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Goal,
    Layer(&'a Layer),
}

/// Works out one chunk of a layer, and gives the placements that are new the `stored_distance`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn fill_chunk(space: PatternSpace<'_>, source: Source<'_>, stored_distance: u8, chunk: Chunk<'_>) {
    let words = space.orders.words();
    let distances_by_set = chunk.distances.chunks_mut(space.orders.all.len());
    // The index of the next shape within the chunk.
    let mut index = 0;
    for (set, distances) in chunk.sets.zip(distances_by_set) {
        for shape in space.shapes.of_set(set) {
            let row = &mut chunk.bits[index * words..][..words];
            let seen = &mut chunk.seen[index * words..][..words];
            let has_candidates = match source {
                Source::Goal => space.write_goals(set, shape, row),
                Source::Layer(last) => space.gather(last, shape, row),
            };
            chunk.is_used[index] =
                has_candidates && keep_new(row, seen, distances, stored_distance);
            index += 1;
        }
    }
}

/// Drops from a `row` the states that have been `seen`, records the rest, and says if any are left.
#[inline(always)]
fn keep_new(row: &mut [u64], seen: &mut [u64], distances: &mut [u8], stored_distance: u8) -> bool {
    let mut has_any = false;
    for ((new, seen), distances) in row.iter_mut().zip(seen).zip(distances.chunks_mut(64)) {
        *new &= !*seen;
        *seen |= *new;
        has_any |= *new != 0;
        for bit in new.ones() {
            // The placement may have been reached with the gap in another region. Writing either
            // way saves a branch.
            let distance = &mut distances[bit as usize];
            *distance = if *distance == 0 { stored_distance } else { *distance };
        }
    }
    has_any
}
