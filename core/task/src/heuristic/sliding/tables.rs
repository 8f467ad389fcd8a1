//! The tables with which IDA* expands a sliding-tile board: the slides that can follow each slide,
//! and what each tile adds to the index of its pattern database.
//!
//! A tile is named by the cell in which it starts, so the tables serve one start. All the
//! [cursors](super::cursor) that search from it share them. Look-ups are made in two *views*: the
//! board as it is, and reflected by a symmetry. Without a symmetry, both are the same.

use std::ops::Range;
use std::sync::Arc;

use super::additive::AdditiveDatabases;
use super::node::{LookUp, MAX_CELLS, Node, Term};
use super::slides::{Slide, slide_table};

/// For boards of at most `CELLS` cells and `PATTERNS` patterns.
pub(super) struct Tables<const CELLS: usize, const PATTERNS: usize> {
    pub heuristic: Arc<AdditiveDatabases>,
    slides: Vec<Slide>,
    /// By tile and then by view.
    terms: [[Term; 2]; MAX_CELLS],
    /// The symbol of each tile, which is the board at the start.
    pub symbols: [u8; MAX_CELLS],
    pub start: Node<CELLS, PATTERNS>,
}

impl<const CELLS: usize, const PATTERNS: usize> Tables<CELLS, PATTERNS> {
    pub fn new(heuristic: &Arc<AdditiveDatabases>, start: &[u8]) -> Self {
        let views = [&heuristic.views[0], &heuristic.views[heuristic.views.len() - 1]];
        let gap = start.iter().position(|&symbol| symbol == heuristic.sliding.gap);
        let gap = gap.expect("the task has a gap") as u16;
        let numbers = heuristic.tiles_on(start);

        let mut terms = Vec::new();
        for &number in &numbers {
            terms.push(views.map(|view| {
                let digit = view.digits[usize::from(number)];
                let database = heuristic.databases[digit.pattern].clone();
                Term { database, pattern: digit.pattern as u8, weight: digit.weight }
            }));
        }
        Self {
            heuristic: Arc::clone(heuristic),
            slides: slide_table(&heuristic.sliding, views, start, gap),
            terms: padded(&terms),
            symbols: padded(start),
            start: Node::start(heuristic, views, &numbers, gap),
        }
    }

    /// The slides that can be tried at a node, each with its number.
    #[inline(always)]
    pub fn slides_from(
        &self,
        node: &Node<CELLS, PATTERNS>,
    ) -> impl Iterator<Item = (&Slide, u32)> + use<'_, CELLS, PATTERNS> {
        let Range { start, end } = self.slides[node.slide as usize].next;
        self.slides[start as usize..end as usize].iter().zip(start..)
    }

    /// The look-ups in both views, once `tile` has made the slide.
    #[inline(always)]
    pub fn look_ups(
        &self,
        node: &Node<CELLS, PATTERNS>,
        slide: &Slide,
        tile: usize,
    ) -> [LookUp; 2] {
        let terms = &self.terms[tile];
        [node.look_up(slide, terms, 0), node.look_up(slide, terms, 1)]
    }

    /// Starts loading the entries that expanding `node` will read.
    #[inline(always)]
    pub fn prefetch_children(&self, node: &Node<CELLS, PATTERNS>) {
        for (slide, _) in self.slides_from(node) {
            let terms = &self.terms[node.tile(slide)];
            terms[0].database.prefetch(node.index_after(slide, terms, 0));
            terms[1].database.prefetch(node.index_after(slide, terms, 1));
        }
    }

    #[cold]
    pub fn is_goal(&self, node: &Node<CELLS, PATTERNS>) -> bool {
        let task = &self.heuristic.sliding.task;
        let tiles = &node.tiles[..task.cell_count()];
        task.is_goal(tiles.iter().map(|&tile| self.symbols[usize::from(tile)]))
    }

    pub fn operator_of(&self, slide: u32) -> u32 {
        self.slides[slide as usize].operator
    }
}

/// The `items`, with the last repeated to fill the array.
fn padded<T: Clone, const LEN: usize>(items: &[T]) -> [T; LEN] {
    std::array::from_fn(|index| items[index.min(items.len() - 1)].clone())
}
