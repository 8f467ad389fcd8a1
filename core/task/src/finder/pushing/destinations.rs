//! Which targets a lone piece can be taken to, from each cell and with the walker on each side.
//!
//! The sets of targets spread backward along the shoves, until none grows. A cell from which no
//! target can be reached is a *dead square*.

use mice_search::space::bits::Bits;

use super::blocks::Blocks;
use super::floor::{Cell, CellMap, Floor, SIDES};

/// A set of targets, with a bit for each.
pub type Targets = u128;

pub struct Destinations(CellMap<[Targets; SIDES]>);

impl Destinations {
    /// Spreads each target backward over the floor that `blocks` has been found for. `backward` is
    /// that floor reversed.
    pub fn new(backward: &Floor, blocks: &Blocks, targets: &[Cell]) -> Self {
        let mut table = backward.map([0; SIDES]);
        let mut queue = std::collections::VecDeque::new();
        let mut is_queued = backward.map(false);
        for (index, &cell) in targets.iter().enumerate() {
            table[cell] = [1 << index; SIDES];
            if blocks.contains(cell) {
                queue.push_back(cell);
            }
        }

        while let Some(cell) = queue.pop_front() {
            is_queued[cell] = false;
            for shove in backward.shoves(cell) {
                if ![shove.stand, shove.to, shove.end].iter().all(|&cell| blocks.contains(cell)) {
                    continue;
                }
                let reachable = table[cell][backward.side(cell, shove.stand)];
                let known = table[shove.to][backward.side(shove.to, shove.end)];
                if reachable & !known == 0 {
                    continue;
                }
                for side in u64::from(blocks.cut(backward, shove.to, shove.end).sides).ones() {
                    table[shove.to][side as usize] |= reachable;
                }
                if !is_queued[shove.to] {
                    is_queued[shove.to] = true;
                    queue.push_back(shove.to);
                }
            }
        }
        Self(table)
    }

    /// For a piece on `cell`, with the walker next to it.
    #[inline(always)]
    pub fn of(&self, floor: &Floor, cell: Cell, walker: Cell) -> Targets {
        self.0[cell][floor.side(cell, walker)]
    }

    /// For a piece on `cell`, wherever the walker is.
    #[inline(always)]
    pub fn of_any_side(&self, cell: Cell) -> Targets {
        self.0[cell].iter().fold(0, |all, targets| all | targets)
    }
}

/// Whether each piece can have a target of its own, out of its `choices`. This is Kuhn's algorithm.
pub fn can_be_matched(choices: &[Targets]) -> bool {
    let mut matching = Matching { choices, owners: [0; Targets::BITS as usize], taken: 0, seen: 0 };
    (0..choices.len()).all(|piece| {
        matching.seen = 0;
        matching.augment(piece)
    })
}

struct Matching<'a> {
    choices: &'a [Targets],
    /// The piece of each target that is `taken`.
    owners: [u8; Targets::BITS as usize],
    taken: Targets,
    /// The targets that this augmenting path has tried.
    seen: Targets,
}

impl Matching<'_> {
    /// Gives the piece a free target, or else that of another piece which can take a new one.
    fn augment(&mut self, piece: usize) -> bool {
        let free = self.choices[piece] & !self.taken;
        if free != 0 {
            self.taken |= 1 << free.trailing_zeros();
            self.owners[free.trailing_zeros() as usize] = piece as u8;
            return true;
        }
        loop {
            let untried = self.choices[piece] & !self.seen;
            if untried == 0 {
                return false;
            }
            let target = untried.trailing_zeros() as usize;
            self.seen |= 1 << target;
            if self.augment(self.owners[target].into()) {
                self.owners[target] = piece as u8;
                return true;
            }
        }
    }
}
