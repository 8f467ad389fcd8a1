//! A board with one gap, changed in place. A move changes one digit of one index in each view.

use std::sync::Arc;

use smallvec::SmallVec;

use super::patterns::{Digit, Patterns};
use crate::heuristic::tokens::Symbols;
use crate::space::{Cursor, Expansion};

/// A board has at most 64 cells, so a cell, a tile or a group that is taken modulo this needs no bounds check.
const MOST: usize = 64;

/// A slide into the gap's cell.
#[derive(Clone, Copy)]
struct Arrival {
    operator: u32,
    from: u8,
    symbols: Symbols,
}

/// One view of the board, as indices into the tables.
#[derive(Clone)]
struct Reading {
    cells: [u32; MOST],
    digits: [Digit; MOST],
    indices: [u32; MOST],
    entries: [u8; MOST],
    sum: u32,
}

impl Reading {
    /// The group of a tile that slides, with the index into its table afterwards.
    #[inline(always)]
    fn index_after(&self, tile: u8, from: u8, to: u8) -> (usize, u32) {
        let Digit { group, weight } = self.digits[usize::from(tile) % MOST];
        let steps = self.cells[usize::from(to) % MOST].wrapping_sub(self.cells[usize::from(from) % MOST]);
        (group % MOST, self.indices[group % MOST].wrapping_add(steps.wrapping_mul(weight)))
    }

    #[inline(always)]
    fn sum_with(&self, group: usize, entry: u8) -> u32 {
        self.sum + u32::from(entry) - u32::from(self.entries[group])
    }
}

#[derive(Clone)]
pub(crate) struct GapCursor {
    patterns: Arc<Patterns>,
    /// By the gap's cell, the last in move order first.
    arrivals: Arc<[SmallVec<[Arrival; 4]>]>,
    /// The cells from which and to which each operator slides a tile.
    slides: Arc<[[u8; 2]]>,
    /// The tile and the symbol in each cell.
    board: [(u8, u8); MOST],
    gap: u8,
    readings: [Reading; 2],
}

fn padded<T: Copy>(items: &[T]) -> [T; MOST] {
    std::array::from_fn(|index| items[index.min(items.len() - 1)])
}

impl GapCursor {
    pub fn new(patterns: &Arc<Patterns>, start: &[u8]) -> Self {
        let (sliding, tiles) = (&patterns.sliding, patterns.tiles_on(start));
        let (mut arrivals, mut slides) = (vec![SmallVec::new(); start.len()], Vec::new());
        let of_tiles = sliding.task.operators.iter().flat_map(|it| it.moving().find(|it| !it.allows(sliding.gap)));
        for (slide, operator) in of_tiles.zip(0..) {
            arrivals[usize::from(slide.to)]
                .insert(0, Arrival { operator, from: slide.from as u8, symbols: slide.symbols });
            slides.push([slide.from as u8, slide.to as u8]);
        }
        let readings = [0, patterns.views.len() - 1].map(|view| {
            let (view, tables) = (&patterns.views[view], &patterns.tables);
            let indices = patterns.indices(view, &tiles);
            let entries = Vec::from_iter(tables.iter().zip(&indices).map(|(table, &index)| table.get(index)));
            Reading {
                cells: padded(&view.cells),
                digits: padded(&view.digits),
                indices: padded(&indices),
                entries: padded(&entries),
                sum: entries.into_iter().map(u32::from).sum(),
            }
        });
        Self {
            patterns: Arc::clone(patterns),
            arrivals: arrivals.into(),
            slides: slides.into(),
            board: padded(&Vec::from_iter(tiles.into_iter().zip(start.iter().copied()))),
            gap: start.iter().position(|&symbol| symbol == sliding.gap).expect("the task has a gap") as u8,
            readings,
        }
    }

    #[inline(always)]
    fn slide(&mut self, from: u8, to: u8) {
        let (tile, _) = self.board[usize::from(from) % MOST];
        for reading in &mut self.readings {
            let (group, index) = reading.index_after(tile, from, to);
            let entry = self.patterns.tables[group].get(index);
            reading.sum = reading.sum_with(group, entry);
            (reading.indices[group], reading.entries[group]) = (index, entry);
        }
        self.board.swap(usize::from(from) % MOST, usize::from(to) % MOST);
        self.gap = from;
    }

    fn cells(&self) -> impl Iterator<Item = (u8, u8)> {
        self.board[..self.arrivals.len()].iter().copied()
    }
}

impl Cursor for GapCursor {
    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(self.clone())
    }

    fn move_cost(&self) -> u32 {
        self.patterns.sliding.least_cost
    }

    fn estimate(&self) -> Option<u32> {
        self.patterns.least_moves(&Vec::from_iter(self.cells().map(|(tile, _)| tile)))
    }

    fn make(&mut self, operator: u32) {
        let [from, to] = self.slides[operator as usize];
        self.slide(from, to);
        for arrival in &self.arrivals[usize::from(from)] {
            let (tile, _) = self.board[usize::from(arrival.from) % MOST];
            for (group, index) in self.readings.iter().map(|reading| reading.index_after(tile, arrival.from, from)) {
                self.patterns.tables[group].prefetch(index);
            }
        }
    }

    fn undo(&mut self, operator: u32) {
        let [from, to] = self.slides[operator as usize];
        self.slide(to, from);
    }

    fn expand(&self, last: Option<u32>, left: u32, operators: &mut Vec<u32>) -> Expansion {
        if self.readings[0].sum == 0 && self.patterns.sliding.task.is_goal(self.cells().map(|(_, symbol)| symbol)) {
            return Expansion::Goal;
        }
        let (last_gap, mut excess) = (last.map_or(u8::MAX, |last| self.slides[last as usize][1]), u32::MAX);
        for &Arrival { operator, from, symbols } in &self.arrivals[usize::from(self.gap)] {
            let (tile, symbol) = self.board[usize::from(from) % MOST];
            if from == last_gap || symbols >> symbol & 1 == 0 {
                continue;
            }
            // No branch depends on an entry: those are hard to predict.
            let [direct, mirrored] = self.readings.each_ref().map(|reading| {
                let (group, index) = reading.index_after(tile, from, self.gap);
                reading.sum_with(group, self.patterns.tables[group].get(index))
            });
            let needed = 1 + direct.max(mirrored);
            operators.push(operator);
            operators.truncate(operators.len() - usize::from(needed > left));
            excess = excess.min(if needed > left { needed - left } else { u32::MAX });
        }
        Expansion::Excess(excess)
    }
}
