//! Macro moves. A *haul* takes one piece any distance, while all the others stay where they are.
//!
//! It is a series of *shoves*, which are pushes or pulls. Between two of them the walker may go
//! round the piece, and [`Blocks`] tells without a search which sides of it can be reached.

use super::blocks::{Blocks, Cut, Sides, has_side};
use super::destinations::Destinations;
use super::flood::Flood;
use super::floor::{Cell, CellMap, Floor};

/// Where a haul ends.
#[derive(Clone, Copy)]
pub struct Haul {
    pub piece: Cell,
    pub walker: Cell,
    /// What the piece there leaves to the walker.
    pub cut: Cut,
    /// How many shoves it takes.
    pub length: u16,
    /// The haul that is one shove shorter, and that shove's operator.
    before: u16,
    operator: u32,
}

/// Finds the hauls of one piece at a time, breadth first.
pub struct Hauler {
    blocks: Blocks,
    /// The sides that the walker has had, with the piece on each cell.
    seen: CellMap<Sides>,
    /// The first is the empty haul.
    hauls: Vec<Haul>,
}

impl Hauler {
    pub fn new(floor: &Floor) -> Self {
        Self { blocks: Blocks::new(floor), seen: floor.map(0), hauls: Vec::new() }
    }

    /// The empty haul of the piece on `from`, and then all after which it still has a destination.
    /// There are none at all if it cannot move. `flood` has the walker's region among `pieces`.
    pub fn hauls(
        &mut self,
        floor: &Floor,
        destinations: &Destinations,
        flood: &Flood,
        pieces: &[Cell],
        from: Cell,
    ) -> &[Haul] {
        self.hauls.clear();
        let is_free = |cell| cell == from || !flood.is_blocked(cell);
        let first_shove = floor.shoves(from).iter().find(|shove| {
            flood.is_reached(shove.stand)
                && is_free(shove.to)
                && is_free(shove.end)
                && destinations.of(floor, shove.to, shove.end) != 0
        });
        let Some(first_shove) = first_shove else { return &[] };

        self.blocks.find(floor, pieces, from);
        self.seen.fill(0);
        let walker = first_shove.stand;
        let cut = self.blocks.cut(floor, from, walker);
        self.seen[from] = cut.sides;
        self.hauls.push(Haul { piece: from, walker, cut, length: 0, before: 0, operator: 0 });

        let mut index = 0;
        while index < self.hauls.len() {
            self.extend(floor, destinations, index);
            index += 1;
        }
        &self.hauls
    }

    /// Adds the new hauls that are one shove longer than that with this index.
    #[inline(always)]
    fn extend(&mut self, floor: &Floor, destinations: &Destinations, index: usize) {
        let haul = self.hauls[index];
        for shove in floor.shoves(haul.piece) {
            let is_possible = has_side(haul.cut.sides, floor.side(shove.from, shove.stand))
                && self.blocks.contains(shove.to)
                && self.blocks.contains(shove.end);
            if !is_possible {
                continue;
            }
            let is_seen = has_side(self.seen[shove.to], floor.side(shove.to, shove.end));
            if is_seen || destinations.of(floor, shove.to, shove.end) == 0 {
                continue;
            }
            let cut = self.blocks.cut(floor, shove.to, shove.end);
            self.seen[shove.to] |= cut.sides;
            self.hauls.push(Haul {
                piece: shove.to,
                walker: shove.end,
                cut,
                length: haul.length + 1,
                before: index as u16,
                operator: shove.operator,
            });
        }
    }

    /// The operators of the haul that was last found to end with the piece and the walker here,
    /// the last one first.
    pub fn operators_backward(&self, floor: &Floor, piece: Cell, walker: Cell) -> Vec<u32> {
        let side = floor.side(piece, walker);
        let ends_here = |haul: &&Haul| haul.piece == piece && has_side(haul.cut.sides, side);
        let mut haul = self.hauls.iter().find(ends_here).expect("the haul was found before");
        let mut operators = Vec::new();
        while haul.length > 0 {
            operators.push(haul.operator);
            haul = &self.hauls[usize::from(haul.before)];
        }
        operators
    }
}
