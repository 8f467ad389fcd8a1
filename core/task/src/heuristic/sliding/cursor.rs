//! A *cursor*: one depth-first search of IDA*, for sliding tiles with one gap.
//!
//! A move changes one digit of one database's index, so the estimate is updated with one look-up in
//! each of two *views*: the board as it is, and reflected by a symmetry. Without a symmetry, both
//! are the same. The search goes a step at a time, so that its caller can interleave several
//! cursors, and one works while the look-ups of another are fetched from memory.

use std::sync::Arc;

use mice_search::space::{Cursor, Step};

use super::additive::AdditiveDatabases;
use super::node::{MAX_CELLS, Node};
use super::tables::Tables;

/// A board is copied for each move that is tried, so one this small is worth its own code.
const SMALL_CELLS: usize = 32;
const SMALL_PATTERNS: usize = 8;
/// No estimate has passed the bound.
const NO_BOUND: u32 = u32::MAX;

/// A cursor at the board `start`. The task must have [one](super::SlidingTask::has_cursor).
pub fn gap_cursor(heuristic: &Arc<AdditiveDatabases>, start: &[u8]) -> Box<dyn Cursor> {
    if start.len() <= SMALL_CELLS && heuristic.databases.len() <= SMALL_PATTERNS {
        Box::new(GapCursor::<SMALL_CELLS, SMALL_PATTERNS>::new(heuristic, start))
    } else {
        Box::new(GapCursor::<MAX_CELLS, MAX_CELLS>::new(heuristic, start))
    }
}

/// One depth-first search.
#[derive(Clone)]
struct GapCursor<const CELLS: usize, const PATTERNS: usize> {
    tables: Arc<Tables<CELLS, PATTERNS>>,
    /// The boards that wait, the next one last.
    stack: Vec<Node<CELLS, PATTERNS>>,
    /// The slides that led to the board that was last expanded, from the start.
    path: Vec<u32>,
    /// The least estimate that has passed the bound.
    next_bound: u32,
}

impl<const CELLS: usize, const PATTERNS: usize> GapCursor<CELLS, PATTERNS> {
    fn new(heuristic: &Arc<AdditiveDatabases>, start: &[u8]) -> Self {
        let tables = Arc::new(Tables::new(heuristic, start));
        Self { tables, stack: Vec::new(), path: Vec::new(), next_bound: NO_BOUND }
    }
}

impl<const CELLS: usize, const PATTERNS: usize> Cursor for GapCursor<CELLS, PATTERNS> {
    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(self.clone())
    }

    fn move_cost(&self) -> u32 {
        self.tables.heuristic.sliding.least_cost
    }

    fn estimate(&self) -> Option<u32> {
        let Tables { heuristic, symbols, .. } = &*self.tables;
        heuristic.least_moves(&symbols[..heuristic.sliding.cell_count()])
    }

    fn begin(&mut self, path: &[u32]) {
        let tables = &*self.tables;
        let mut node = tables.start;
        self.path.clear();
        for &operator in path {
            self.path.push(node.slide);
            let (slide, number) = tables
                .slides_from(&node)
                .find(|(slide, _)| slide.operator == operator)
                .expect("a cursor found this path");
            let look_ups = tables.look_ups(&node, slide, node.tile(slide));
            node.make(number, slide, look_ups);
        }
        self.stack.clear();
        self.stack.push(node);
    }

    fn step(&mut self, bound: u32) -> Step {
        let tables = &*self.tables;
        let Some(node) = self.stack.pop() else { return Step::Exhausted };
        self.path.truncate(node.depth as usize);
        self.path.push(node.slide);
        // A sum of 0 is not enough, since the goal may ask more than the databases count.
        if node.sums[0] == 0 && tables.is_goal(&node) {
            return Step::Goal;
        }

        for (slide, number) in tables.slides_from(&node) {
            let tile = node.tile(slide);
            if !slide.allows(tile) {
                continue;
            }
            let look_ups = tables.look_ups(&node, slide, tile);
            let estimate = node.depth + 1 + u32::from(look_ups[0].sum.max(look_ups[1].sum));
            if estimate > bound {
                self.next_bound = self.next_bound.min(estimate);
            } else {
                // The child is made in its place on the stack, which saves a copy.
                let child = self.stack.push_mut(node);
                child.make(number, slide, look_ups);
            }
        }

        let Some(next) = self.stack.last() else { return Step::Exhausted };
        tables.prefetch_children(next);
        Step::More
    }

    fn path(&self) -> Vec<u32> {
        self.path[1..].iter().map(|&slide| self.tables.operator_of(slide)).collect()
    }

    fn waiting(&self) -> Vec<u32> {
        self.stack.iter().rev().map(|node| self.tables.operator_of(node.slide)).collect()
    }

    fn take_next_bound(&mut self) -> Option<u32> {
        let bound = self.next_bound;
        self.next_bound = NO_BOUND;
        if bound == NO_BOUND { None } else { Some(bound) }
    }
}
