//! Pieces that block each other for good, and what that leaves of the floor for the others.
//!
//! A piece is *frozen* if each of its shoves is blocked by a frozen piece, or would leave it no
//! target to reach. Where pieces are pushed, four in a square are frozen. A frozen piece that is
//! not on a target is a deadlock.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::destinations::{Destinations, Targets, can_be_matched};
use super::flood::Flood;
use super::floor::{Cell, CellMap, Floor, SIDES};
use super::problem::Problem;

/// The tables of destinations that are kept have at most this many cells in all.
const MAX_CACHED_CELLS: usize = 1 << 15;

pub type Pieces = SmallVec<[Cell; 32]>;

/// Finds the frozen pieces of a position.
pub struct Freezer {
    is_frozen: CellMap<bool>,
    /// For the floor without pieces.
    pub open_floor: Arc<Destinations>,
}

impl Freezer {
    pub fn new(problem: &Problem) -> Self {
        let open_floor = Arc::new(problem.destinations(&[], problem.inside, &problem.targets));
        Self { is_frozen: problem.floor.map(false), open_floor }
    }

    /// Supposes that all are frozen, and thaws each that could move if only the frozen were there.
    pub fn frozen(&mut self, floor: &Floor, pieces: &[Cell]) -> Pieces {
        self.is_frozen.block_only(pieces);
        let mut frozen = Pieces::from_slice(pieces);
        loop {
            let count = frozen.len();
            frozen.retain(|&mut cell| {
                // A piece does not block its own shoves.
                self.is_frozen[cell] = false;
                self.is_frozen[cell] = !self.can_move(floor, cell);
                self.is_frozen[cell]
            });
            if frozen.len() == count {
                return frozen;
            }
        }
    }

    #[inline(always)]
    fn can_move(&self, floor: &Floor, cell: Cell) -> bool {
        floor.shoves(cell).iter().any(|shove| {
            let is_blocked =
                self.is_frozen[shove.stand] | self.is_frozen[shove.to] | self.is_frozen[shove.end];
            !is_blocked && self.open_floor.of(floor, shove.to, shove.end) != 0
        })
    }
}

/// Tests whether every piece can still have a target, with the frozen ones as walls.
pub struct Matcher {
    freezer: Freezer,
    flood: Flood,
    /// When the flood came to each cell.
    arrivals: CellMap<u16>,
    /// By the hash of the frozen pieces, and of the walker's region among them.
    cache: HashMap<u64, Arc<Destinations>>,
}

impl Matcher {
    pub fn new(problem: &Problem) -> Self {
        Self {
            freezer: Freezer::new(problem),
            flood: Flood::new(&problem.floor),
            arrivals: problem.floor.map(0),
            cache: HashMap::default(),
        }
    }

    /// What its cache holds.
    pub fn bytes(&self, problem: &Problem) -> usize {
        self.cache.len() * problem.floor.cell_count() * size_of::<[Targets; SIDES]>()
    }

    /// Where pieces can still be taken. `None` in a deadlock.
    pub fn destinations(
        &mut self,
        problem: &Problem,
        pieces: &[Cell],
        walker: Cell,
    ) -> Option<Arc<Destinations>> {
        let floor = &*problem.floor;
        let frozen = self.freezer.frozen(floor, pieces);
        if frozen.iter().any(|&cell| !problem.is_target[cell]) {
            return None;
        }

        let region = self.flood.reach(floor, &frozen, walker);
        if self.cache.len() * floor.cell_count() > MAX_CACHED_CELLS {
            self.cache.clear();
        }
        let destinations = self
            .cache
            .entry(floor.hash(&frozen, region))
            .or_insert_with(|| Arc::new(problem.destinations(&frozen, walker, &problem.targets)));

        // Where a piece can go depends on the side of it that the walker has. The side that the
        // flood came to first is one that the walker can reach without passing through that piece.
        self.arrivals.fill(u16::MAX);
        for (&cell, arrival) in self.flood.flooded().iter().zip(0..) {
            self.arrivals[cell] = arrival;
        }
        let choices_of = |&cell: &Cell| {
            let first_side = floor.neighbours(cell).into_iter().min_by_key(|&at| self.arrivals[at]);
            destinations.of(floor, cell, first_side.unwrap_or(cell))
        };
        let choices: SmallVec<[Targets; 32]> = pieces.iter().map(choices_of).collect();
        can_be_matched(&choices).then(|| Arc::clone(destinations))
    }
}
