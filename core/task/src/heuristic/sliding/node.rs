//! A sliding-tile board as IDA* holds it, with its look-ups in the additive pattern databases.
//!
//! The tiles are split into *patterns*, each with a database, and the estimate is the sum of their
//! entries. A database's index is the sum of a [`Term`] for each tile of its pattern: the tile's
//! cell times a weight. If a tile of weight 16 slides from cell 5 to cell 9, its pattern's index
//! grows by 4 × 16, and no other changes. So a slide takes one look-up.
//!
//! A search calls [`Node::look_up`] to judge a slide, and [`Node::make`] only if it is worth
//! making. All this is kept for two *views*, by which each array of two is indexed: 0 is the board
//! as it is, and 1 is the board reflected by a symmetry. Each view gives an estimate.
//!
//! Here a tile is named by the cell in which it starts. Indices into arrays are taken modulo their
//! length. That never changes them, but it spares the hot loop its bounds checks.

use super::additive::{AdditiveDatabases, View};
use super::database::PatternDatabase;
use super::slides::{START, Slide};

/// A board has at most this many cells, and so tiles.
pub(super) const MAX_CELLS: usize = 64;

/// What one tile adds to the index of a database, in one view: its cell times `weight`.
#[derive(Clone)]
pub(super) struct Term {
    pub database: PatternDatabase,
    pub pattern: u8,
    pub weight: u32,
}

/// One view's look-up after a slide.
#[derive(Clone, Copy)]
pub(super) struct LookUp {
    /// The pattern of the tile that slid.
    pattern: usize,
    /// The new index into that pattern's database, and the entry there.
    index: u32,
    entry: u8,
    /// The new sum of all patterns' entries.
    pub sum: u16,
}

/// A board, with its look-ups. It has room for `CELLS` cells and `PATTERNS` patterns.
#[derive(Clone, Copy)]
pub(super) struct Node<const CELLS: usize, const PATTERNS: usize> {
    /// The tile in each cell.
    pub tiles: [u8; CELLS],
    /// By view and then by pattern: the index into the database, and the entry there.
    indices: [[u32; PATTERNS]; 2],
    entries: [[u8; PATTERNS]; 2],
    /// By view, the sum of the entries.
    pub sums: [u16; 2],
    /// The gap's cell.
    gap: u16,
    pub depth: u32,
    /// The slide that led here, as an index into the table of slides.
    pub slide: u32,
}

impl<const CELLS: usize, const PATTERNS: usize> Node<CELLS, PATTERNS> {
    /// The start, whose tiles have these `numbers` from [`AdditiveDatabases::tiles_on`].
    pub fn start(
        heuristic: &AdditiveDatabases,
        views: [&View; 2],
        numbers: &[u8],
        gap: u16,
    ) -> Self {
        let mut node = Self {
            tiles: std::array::from_fn(|cell| cell as u8),
            indices: [[0; PATTERNS]; 2],
            entries: [[0; PATTERNS]; 2],
            sums: [0; 2],
            gap,
            depth: 0,
            slide: START,
        };
        for (view, mapping) in views.into_iter().enumerate() {
            for (pattern, index) in heuristic.indices(mapping, numbers).into_iter().enumerate() {
                let entry = heuristic.databases[pattern].get(index);
                node.indices[view][pattern] = index;
                node.entries[view][pattern] = entry;
                node.sums[view] += u16::from(entry);
            }
        }
        node
    }

    /// The tile that would make the slide.
    #[inline(always)]
    pub fn tile(&self, slide: &Slide) -> usize {
        usize::from(self.tiles[usize::from(slide.from) % CELLS]) % MAX_CELLS
    }

    /// The index of that tile's pattern after the slide. The `terms` are the tile's.
    #[inline(always)]
    pub fn index_after(&self, slide: &Slide, terms: &[Term; 2], view: usize) -> u32 {
        let term = &terms[view];
        let index = self.indices[view][usize::from(term.pattern) % PATTERNS];
        // A step to a lower cell is negative, modulo 2³².
        let change = slide.steps[view].wrapping_mul(term.weight);
        index.wrapping_add(change)
    }

    /// What one view's estimate would be after the slide. The `terms` are those of its tile.
    #[inline(always)]
    pub fn look_up(&self, slide: &Slide, terms: &[Term; 2], view: usize) -> LookUp {
        let pattern = usize::from(terms[view].pattern) % PATTERNS;
        let index = self.index_after(slide, terms, view);
        let entry = terms[view].database.get(index);
        let old_entry = self.entries[view][pattern];
        let sum = self.sums[view] + u16::from(entry) - u16::from(old_entry);
        LookUp { pattern, index, entry, sum }
    }

    /// Makes the slide, which has this `number` in the table.
    #[inline(always)]
    pub fn make(&mut self, number: u32, slide: &Slide, look_ups: [LookUp; 2]) {
        for (view, LookUp { pattern, index, entry, sum }) in look_ups.into_iter().enumerate() {
            self.indices[view][pattern] = index;
            self.entries[view][pattern] = entry;
            self.sums[view] = sum;
        }
        self.tiles.swap(usize::from(self.gap) % CELLS, usize::from(slide.from) % CELLS);
        self.gap = slide.from.into();
        self.depth += 1;
        self.slide = number;
    }
}
