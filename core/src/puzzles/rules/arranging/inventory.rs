//! A board's pieces, and the ways to put them down.

use fastrand::Rng;
use mice_rules::syntax::{Definition, EMPTY, Picture};
use mice_search::model::{Halt, Meter};

use super::kinds::{Kind, is_movable, kinds};

/// A piece on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placed {
    /// Its first cell.
    pub cell: usize,
    /// An index into the inventory's kinds.
    pub kind: usize,
}

/// The pieces of a start, and the board that is left without them.
pub(super) struct Inventory {
    /// The board with no piece on it.
    pub bare: Picture,
    /// Whether a piece may stand in each cell.
    pub is_open: Vec<bool>,
    pub kinds: Vec<Kind>,
}

impl Inventory {
    pub fn new(definition: &Definition) -> Self {
        let mut movable = definition.alphabet();
        movable.retain(|&symbol| is_movable(symbol, definition));
        let mut bare = definition.start.pieces.clone();
        let is_open = bare.cells.iter().map(|symbol| movable.contains(symbol)).collect();
        for symbol in movable {
            bare.replace(symbol, EMPTY);
        }
        Self { bare, is_open, kinds: kinds(definition) }
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_open.len()).filter(|&cell| self.is_open[cell])
    }

    /// How many pieces there are of each kind.
    pub fn counts(&self) -> Vec<usize> {
        self.kinds.iter().map(|kind| kind.count).collect()
    }

    /// Whether the piece lies on the board and on its line, and each of its cells `accepts` its
    /// symbol.
    pub fn fits(&self, piece: Placed, accepts: impl Fn(usize, char) -> bool) -> bool {
        let kind = &self.kinds[piece.kind];
        let shape = &kind.shapes[0];
        kind.line.is_none_or(|line| line.contains(piece.cell, &self.bare))
            && shape.is_on_board(piece.cell, &self.bare)
            && shape
                .covered(piece.cell, self.bare.width)
                .all(|(cell, symbol)| accepts(cell, symbol))
    }

    /// The cells of a piece that fits.
    pub fn cells(&self, piece: Placed) -> impl Iterator<Item = usize> {
        let shape = &self.kinds[piece.kind].shapes[0];
        shape.covered(piece.cell, self.bare.width).map(|(cell, _)| cell)
    }

    pub fn occupy(&self, piece: Placed, is_free: &mut [bool]) {
        for cell in self.cells(piece) {
            is_free[cell] = false;
        }
    }

    /// The board with these pieces. Those of one kind get their labels in reading order.
    pub fn picture(&self, mut pieces: Vec<Placed>) -> Picture {
        pieces.sort_unstable();
        let mut picture = self.bare.clone();
        let mut used = vec![0; self.kinds.len()];
        for piece in pieces {
            let shapes = &self.kinds[piece.kind].shapes;
            let shape = &shapes[used[piece.kind] % shapes.len()];
            used[piece.kind] += 1;
            for (cell, symbol) in shape.covered(piece.cell, self.bare.width) {
                picture.cells[cell] = symbol;
            }
        }
        picture
    }

    /// Where the pieces stand, if the picture has just these pieces on just this board.
    pub fn find(&self, picture: &Picture) -> Option<Vec<Placed>> {
        let mut pieces = Vec::new();
        let mut is_free = self.is_open.clone();
        let mut left = self.counts();
        for (cell, &symbol) in picture.cells.iter().enumerate() {
            if !self.is_open[cell] && symbol != self.bare.cells[cell] {
                return None;
            }
            if !is_free[cell] || symbol == EMPTY {
                continue;
            }
            let is_here =
                |kind: &Kind| kind.shapes.iter().any(|shape| shape.stands_at(cell, picture));
            let piece = Placed { cell, kind: self.kinds.iter().position(is_here)? };
            if left[piece.kind] == 0 || !self.fits(piece, |cell, _| is_free[cell]) {
                return None;
            }
            left[piece.kind] -= 1;
            self.occupy(piece, &mut is_free);
            pieces.push(piece);
        }
        left.iter().all(|&count| count == 0).then_some(pieces)
    }

    /// Lifts `count` of the pieces, and puts each down on any spot that is free.
    pub fn rearranged(
        &self,
        mut pieces: Vec<Placed>,
        count: usize,
        random: &mut Rng,
    ) -> Option<Vec<Placed>> {
        random.shuffle(&mut pieces);
        let lifted = pieces.split_off(pieces.len().saturating_sub(count));
        let mut is_free = self.is_open.clone();
        for &piece in &pieces {
            self.occupy(piece, &mut is_free);
        }

        for Placed { kind, .. } in lifted {
            let piece = random.choice(self.free_spots(kind, &is_free))?;
            self.occupy(piece, &mut is_free);
            pieces.push(piece);
        }
        Some(pieces)
    }

    fn free_spots(&self, kind: usize, is_free: &[bool]) -> Vec<Placed> {
        let spots = self.open_cells().map(|cell| Placed { cell, kind });
        spots.filter(|&piece| self.fits(piece, |cell, _| is_free[cell])).collect()
    }

    /// A random number whose mean is the number of arrangements. It is Knuth's estimate of the size
    /// of a search tree (1975): the product of the choices on one random way down.
    pub fn estimate_arrangements(&self, random: &mut Rng, meter: &mut Meter) -> Result<f64, Halt> {
        let mut is_free = self.is_open.clone();
        // On a crowded board the product would overflow on its way to a small result.
        let mut logarithm = 0.0;
        for (kind, count) in self.counts().into_iter().enumerate() {
            for placed in 1..=count {
                let spots = self.free_spots(kind, &is_free);
                // Pieces of one kind make the same arrangement in any order.
                logarithm += (spots.len() as f64 / placed as f64).ln();
                let Some(piece) = random.choice(spots) else { return Ok(0.0) };
                self.occupy(piece, &mut is_free);
                meter.tick(is_free.len())?;
            }
        }
        Ok(logarithm.exp())
    }
}
