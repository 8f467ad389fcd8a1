//! A sliding-tile board as IDA* holds it, with its look-ups in the additive pattern databases.
//!
//! A database's index is the sum of a [`Term`] for each tile of its pattern. So a slide changes one
//! index by one term, and the new estimate takes one look-up. All this is kept for two *views*: the
//! board as it is, and reflected by a symmetry.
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
    /// The pattern of the tile that slid, its new index, and the entry there.
    pattern: usize,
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
        index.wrapping_add(slide.steps[view].wrapping_mul(term.weight))
    }

    #[inline(always)]
    pub fn look_up(&self, slide: &Slide, terms: &[Term; 2], view: usize) -> LookUp {
        let pattern = usize::from(terms[view].pattern) % PATTERNS;
        let index = self.index_after(slide, terms, view);
        let entry = terms[view].database.get(index);
        let sum = self.sums[view] + u16::from(entry) - u16::from(self.entries[view][pattern]);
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
