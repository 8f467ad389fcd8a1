//! Additive pattern databases for sliding tiles, and how a board is looked up in them.
//!
//! The tiles are partitioned into *patterns*. Each has a database of the fewest moves that its own
//! tiles must make, and the estimate is the sum of one entry from each. A database's index is a
//! number with a *digit* for each tile of the pattern, which is that tile's cell.

use std::fmt::{self, Display};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::database::{PatternDatabase, UNREACHABLE};
use super::task::{SlidingTask, Tile};
use crate::heuristic::tokens::Estimate;

/// What one tile adds to the index of a database: its cell times `weight`.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    /// The pattern that the tile is in.
    pub pattern: usize,
    pub weight: u32,
}

/// The board as it is, or reflected by a symmetry. The same databases then give a second estimate.
#[derive(Clone)]
pub(super) struct View {
    /// Where each cell appears.
    pub cells: Vec<u32>,
    /// By tile. One more, whose database is empty, stands for all tokens that are not counted.
    pub digits: Vec<Digit>,
}

impl View {
    /// The board as it is.
    fn direct(sliding: &SlidingTask, partition: &[Vec<usize>]) -> Self {
        let cell_count = sliding.cell_count() as u32;
        let uncounted = Digit { pattern: partition.len(), weight: 0 };
        let mut digits = vec![uncounted; sliding.tiles.len() + 1];
        for (pattern, tiles) in partition.iter().enumerate() {
            for (&tile, place) in tiles.iter().zip(0..) {
                digits[tile] = Digit { pattern, weight: cell_count.pow(place) };
            }
        }
        Self { cells: (0..cell_count).collect(), digits }
    }

    /// This view, with each cell mapped to its `image`. Each tile then plays the part of the one
    /// whose home is the image of its own.
    fn reflected(&self, image: &[usize], tiles: &[Tile]) -> Self {
        let mut digits = self.digits.clone();
        for (digit, tile) in digits.iter_mut().zip(tiles) {
            let counterpart = tiles.iter().position(|other| other.home == image[tile.home]);
            *digit = self.digits[counterpart.expect("a symmetry keeps the goal")];
        }
        Self { cells: image.iter().map(|&cell| cell as u32).collect(), digits }
    }

    /// Whether it parts two tiles that the `partition` has together. If not, it would only give the
    /// direct estimate again.
    fn regroups(&self, partition: &[Vec<usize>]) -> bool {
        let pattern_of = |tile: usize| self.digits[tile].pattern;
        let is_parted =
            |tiles: &Vec<usize>| tiles.iter().any(|&tile| pattern_of(tile) != pattern_of(tiles[0]));
        partition.iter().any(is_parted)
    }
}

/// The heuristic: the sum of the databases' entries, in whichever view gives more.
pub struct AdditiveDatabases {
    pub(super) sliding: Arc<SlidingTask>,
    /// One for each pattern, and then an empty one.
    pub(super) databases: Vec<PatternDatabase>,
    /// The direct view, and perhaps one reflection.
    pub(super) views: Vec<View>,
    pattern_sizes: Vec<usize>,
}

impl AdditiveDatabases {
    /// There must be one of the `databases` for each pattern of the `partition`.
    pub(super) fn new(
        sliding: &Arc<SlidingTask>,
        partition: &[Vec<usize>],
        mut databases: Vec<PatternDatabase>,
    ) -> Self {
        databases.push(PatternDatabase::empty());
        let direct = View::direct(sliding, partition);
        let reflection = sliding
            .symmetries()
            .map(|image| direct.reflected(&image, &sliding.tiles))
            .find(|view| view.regroups(partition));
        let views = match reflection {
            Some(reflection) => vec![direct, reflection],
            None => vec![direct],
        };
        let pattern_sizes = partition.iter().map(Vec::len).collect();
        Self { sliding: Arc::clone(sliding), databases, views, pattern_sizes }
    }

    /// The number of the tile in each cell. Alike tiles are numbered in reading order, and what is
    /// not counted gets the number after the last tile.
    pub(super) fn tiles_on(&self, board: &[u8]) -> SmallVec<[u8; 64]> {
        let tiles = &self.sliding.tiles;
        let mut numbers = smallvec![tiles.len() as u8; board.len()];
        // A bit for each tile that has been met.
        let mut met = 0_u64;
        for (number, &symbol) in numbers.iter_mut().zip(board) {
            let first = tiles.partition_point(|tile| tile.symbol < symbol);
            if tiles.get(first).is_some_and(|tile| tile.symbol == symbol) {
                // Alike tiles have consecutive numbers, so skip those that have been met.
                let first_unmet = first + (met >> first).trailing_ones() as usize;
                met |= 1 << first_unmet;
                *number = first_unmet as u8;
            }
        }
        numbers
    }

    /// The index into each database, for a board as [`Self::tiles_on`] gives it.
    pub(super) fn indices(&self, view: &View, tiles: &[u8]) -> SmallVec<[u32; 8]> {
        let mut indices = smallvec![0; self.databases.len()];
        for (&tile, cell) in tiles.iter().zip(&view.cells) {
            let Digit { pattern, weight } = view.digits[usize::from(tile)];
            indices[pattern] += cell * weight;
        }
        indices
    }

    /// At least how many moves are left, or `None` if no goal can be reached.
    pub(super) fn least_moves(&self, board: &[u8]) -> Option<u32> {
        let tiles = self.tiles_on(board);
        let mut largest_sum = 0;
        for view in &self.views {
            let mut sum = 0;
            for (database, index) in self.databases.iter().zip(self.indices(view, &tiles)) {
                let moves = database.get(index);
                if moves == UNREACHABLE {
                    return None;
                }
                sum += u32::from(moves);
            }
            largest_sum = largest_sum.max(sum);
        }
        Some(largest_sum)
    }

    pub fn bytes(&self) -> u64 {
        self.databases.iter().map(PatternDatabase::bytes).sum()
    }
}

impl Estimate for AdditiveDatabases {
    fn estimate(&self, board: &[u8]) -> f64 {
        match self.least_moves(board) {
            Some(moves) => f64::from(moves) * f64::from(self.sliding.least_cost),
            None => f64::INFINITY,
        }
    }
}

/// The words for `stats.derived`.
impl Display for AdditiveDatabases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes: Vec<String> = self.pattern_sizes.iter().map(usize::to_string).collect();
        write!(f, "pattern tables of {} pieces", sizes.join("+"))?;
        if self.views.len() > 1 {
            f.write_str(", also read through a symmetry")?;
        }
        Ok(())
    }
}
