//! One pattern database: the fewest moves of a pattern's tiles, for every placement of them.
//!
//! The search that finds those numbers lists a placement as a *set* of cells and an *order* of the
//! tiles in them. Here they are copied to indices that are quicker to look up: on a board of 16
//! cells, three tiles in the cells 5, 0 and 2 have the index 5 + 0 × 16 + 2 × 256.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, WorkerPool, prefetch};
use mice_search::space::bits::Bits;

use super::distances::PatternSpace;
use super::orders::{MAX_TILES, Orders};
use super::parallel::run_in_parallel;
use super::shapes::Shapes;
use super::task::{SlidingTask, Tile};

/// The entry where the tiles cannot reach their goal cells.
pub(super) const UNREACHABLE: u8 = u8::MAX;

/// The entries, with a sparse index: it has a digit for each tile, which is that tile's cell.
///
/// Most indices put two tiles in one cell and are never used. In return a move changes one digit,
/// so a search never has to rank a placement. Entries are atomic only so that threads can fill
/// them. Clones share the entries.
#[derive(Clone)]
pub(super) struct PatternDatabase(Arc<Vec<AtomicU8>>);

impl PatternDatabase {
    /// Builds the database of these `tiles`. The `shapes` must be for as many.
    pub fn new(
        sliding: &SlidingTask,
        tiles: &[Tile],
        shapes: &Shapes,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let orders = Orders::new(tiles.len());
        let space = PatternSpace { shapes, orders: &orders, tiles, gap_goals: sliding.gap_goals };
        let mut pool = WorkerPool::default();
        let distances = space.distances(&mut pool, meter)?;

        let cell_count = sliding.cell_count();
        let mut entries = BudgetVec::zeros(&meter.memory, cell_count.pow(tiles.len() as u32))?;
        let weights = digit_weights(&orders, cell_count as u32);
        let job = |sets| write_entries(sets, shapes, &weights, &distances, &entries);
        run_in_parallel(space.set_ranges(), job, &mut pool, meter)?;
        Ok(Self(Arc::new(entries.take())))
    }

    /// The database of no tiles, whose one entry is 0.
    pub fn empty() -> Self {
        Self(Arc::new(vec![AtomicU8::new(0)]))
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> u8 {
        self.0[index as usize].load(Relaxed)
    }

    /// Starts loading an entry into the cache.
    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        prefetch(self.0.as_ptr().wrapping_add(index as usize));
    }

    pub fn bytes(&self) -> u64 {
        self.0.len() as u64
    }
}

/// For each order and each place in it, the weight of that tile's digit.
fn digit_weights(orders: &Orders, cell_count: u32) -> Vec<[u32; MAX_TILES]> {
    orders.all.iter().map(|order| order.map(|tile| cell_count.pow(tile.into()))).collect()
}

/// Copies the `distances` of some `sets` of cells to the indices at which a search looks for them.
fn write_entries(
    sets: Range<usize>,
    shapes: &Shapes,
    weights_by_order: &[[u32; MAX_TILES]],
    distances: &[u8],
    entries: &[AtomicU8],
) {
    for set in sets {
        // Places past the last tile stay 0 and add nothing, so the sum below has a fixed length.
        let mut cells = [0; MAX_TILES];
        for (place, cell) in shapes.sets[set].ones().enumerate() {
            cells[place] = cell;
        }
        let distances = &distances[set * weights_by_order.len()..];
        for (weights, distance) in weights_by_order.iter().zip(distances) {
            let index: u32 = cells.iter().zip(weights).map(|(cell, weight)| cell * weight).sum();
            // The search stored one more than the distance. Its 0 wraps round to `UNREACHABLE`.
            entries[index as usize].store(distance.wrapping_sub(1), Relaxed);
        }
    }
}
