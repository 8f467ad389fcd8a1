//! A small depth-first search that tries to open one [corral](super::corrals).
//!
//! **Why it is sound.** It has only the pieces of the corral's fence, and takes each off the floor
//! once that can leave. Both only help the walker, so if the search fails, the position is lost.

use foldhash::HashSet;

use super::flood::{Flood, REACHED};
use super::floor::{Cell, CellMap, Floor, Shove};
use super::freeze::{Freezer, Pieces};
use super::problem::Problem;

/// A search that needs more positions than this gives the corral the benefit of the doubt.
const MAX_POSITIONS: usize = 64;

pub struct Opener {
    freezer: Freezer,
    flood: Flood,
    /// The corral, and the cells on which the pieces begin. A piece *leaves* by a shove to any
    /// other.
    is_within: CellMap<bool>,
    seen: HashSet<u64>,
    /// How many all its searches have expanded.
    pub positions: u64,
}

impl Opener {
    pub fn new(problem: &Problem) -> Self {
        Self {
            freezer: Freezer::new(problem),
            flood: Flood::new(&problem.floor),
            is_within: problem.floor.map(false),
            seen: HashSet::default(),
            positions: 0,
        }
    }

    /// False only if the pieces can never all leave or rest on targets. A search that grows too
    /// large says true.
    pub fn may_open(
        &mut self,
        problem: &Problem,
        corral: &[Cell],
        pieces: Pieces,
        walker: Cell,
    ) -> bool {
        let floor = &*problem.floor;
        self.is_within.block_only(corral);
        for &cell in &pieces {
            self.is_within[cell] = true;
        }
        self.seen.clear();

        let mut stack = vec![(pieces, walker)];
        while let Some((mut pieces, walker)) = stack.pop() {
            let frozen = self.freezer.frozen(floor, &pieces);
            if frozen.iter().any(|&cell| !problem.is_target[cell]) {
                continue;
            }
            self.positions += 1;
            self.flood.reach(floor, &pieces, walker);
            self.remove_leavers(floor, &mut pieces);
            if pieces.iter().all(|&cell| problem.is_target[cell]) {
                return true;
            }
            let region = self.flood.flooded().iter().copied().min().unwrap_or(walker);
            if !self.seen.insert(floor.hash(&pieces, region)) {
                continue;
            }
            if self.seen.len() > MAX_POSITIONS {
                return true;
            }
            self.push_children(floor, &pieces, &mut stack);
        }
        false
    }

    /// Pushes the pieces and the walker's cell after each shove that is possible.
    fn push_children(&self, floor: &Floor, pieces: &Pieces, stack: &mut Vec<(Pieces, Cell)>) {
        for (index, &cell) in pieces.iter().enumerate() {
            for shove in floor.shoves(cell).iter().filter(|shove| self.allows(floor, shove)) {
                let mut next = pieces.clone();
                next[index] = shove.to;
                stack.push((next, shove.end));
            }
        }
    }

    /// Takes off the floor each piece that can leave, and lets the walker through.
    fn remove_leavers(&mut self, floor: &Floor, pieces: &mut Pieces) {
        loop {
            let leaves = |shove: &Shove| !self.is_within[shove.to] && self.allows(floor, shove);
            let leaver = pieces.iter().position(|&cell| floor.shoves(cell).iter().any(leaves));
            let Some(index) = leaver else { return };
            self.flood.spread(floor, pieces.swap_remove(index), REACHED);
        }
    }

    #[inline(always)]
    fn allows(&self, floor: &Floor, shove: &Shove) -> bool {
        self.flood.is_reached(shove.stand)
            && !self.flood.is_blocked(shove.to)
            && (shove.end == shove.from || !self.flood.is_blocked(shove.end))
            && self.freezer.open_floor.of(floor, shove.to, shove.end) != 0
    }
}
