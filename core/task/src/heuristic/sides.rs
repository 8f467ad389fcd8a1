//! Which side of a token the mover is on.
//!
//! The *mover* is the one token that every operator moves, such as the player. Another token may
//! cut the mover's floor in parts, as a box in a corridor does. A *side* is the token's cell,
//! together with the part where the mover is. Distances between sides know that a box can be pushed
//! only from where the player can get to, which distances between cells do not.

use std::ops::Range;

use mice_search::model::{Halt, Meter};
use smallvec::SmallVec;

use super::tokens::Operator;

/// On a larger board the mover is not tracked, and each cell has one side.
const MAX_CELLS: usize = 1024;
const UNNUMBERED: u32 = u32::MAX;

type Neighbours = SmallVec<[u16; 8]>;

/// A number for every side. The sides of one cell have consecutive numbers.
pub(super) struct Sides {
    /// A row for each cell of the token, and in it an entry for each cell of the mover.
    numbers: Vec<u32>,
    /// 1 if the mover is not tracked.
    row_len: usize,
    /// The first side of each cell, and then the number of all sides.
    firsts: Vec<usize>,
}

impl Sides {
    pub fn new<'a>(
        cells: usize,
        operators: impl IntoIterator<Item = &'a Operator>,
        mover: Option<u8>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        match mover {
            Some(mover) if cells <= MAX_CELLS => {
                Self::tracking(&neighbours(cells, operators, mover), meter)
            }
            _ => Ok(Self::one_for_each(cells)),
        }
    }

    fn one_for_each(cells: usize) -> Self {
        Self { numbers: (0..cells as u32).collect(), row_len: 1, firsts: (0..=cells).collect() }
    }

    /// Blocks each cell in turn, and numbers the connected parts of the rest.
    fn tracking(neighbours: &[Neighbours], meter: &mut Meter) -> Result<Self, Halt> {
        let cells = neighbours.len();
        let mut numbers = vec![UNNUMBERED; cells * cells];
        let mut firsts = vec![0];
        let mut next_side = 0;
        for (token, row) in numbers.chunks_mut(cells).enumerate() {
            // Any number in the token's own cell keeps the floods out of it.
            row[token] = next_side;
            while let Some(seed) = row.iter().position(|&side| side == UNNUMBERED) {
                flood(row, seed, next_side, neighbours);
                next_side += 1;
            }
            firsts.push(next_side as usize);
            meter.tick(cells)?;
        }
        Ok(Self { numbers, row_len: cells, firsts })
    }

    pub fn count(&self) -> usize {
        self.firsts[self.firsts.len() - 1]
    }

    /// The sides of a token in this cell.
    pub fn all_of(&self, token: usize) -> Range<usize> {
        self.firsts[token]..self.firsts[token + 1]
    }

    /// The side with the token and the mover in these cells.
    #[inline]
    pub fn of(&self, token: u16, mover: u16) -> usize {
        // If the mover is not tracked, this is 0 without a branch.
        let column = usize::from(mover).min(self.row_len - 1);
        self.numbers[usize::from(token) * self.row_len + column] as usize
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.numbers)
    }
}

/// The cells that one move of the mover joins to each cell, in either direction.
fn neighbours<'a>(
    cells: usize,
    operators: impl IntoIterator<Item = &'a Operator>,
    mover: u8,
) -> Vec<Neighbours> {
    let mut neighbours = vec![Neighbours::new(); cells];
    for step in operators.into_iter().filter_map(|operator| operator.move_of(mover)) {
        if !neighbours[usize::from(step.from)].contains(&step.to) {
            neighbours[usize::from(step.from)].push(step.to);
            neighbours[usize::from(step.to)].push(step.from);
        }
    }
    neighbours
}

/// Gives the number `side` to `seed`, and to the unnumbered cells that are connected to it.
fn flood(row: &mut [u32], seed: usize, side: u32, neighbours: &[Neighbours]) {
    row[seed] = side;
    let mut stack = SmallVec::<[usize; 64]>::from_slice(&[seed]);
    while let Some(cell) = stack.pop() {
        for &next in &neighbours[cell] {
            let next = usize::from(next);
            if row[next] == UNNUMBERED {
                row[next] = side;
                stack.push(next);
            }
        }
    }
}
