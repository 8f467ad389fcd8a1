//! Which beams to try, and the finder that runs them.
//!
//! Each *lane* of the portfolio makes ever wider attempts. An attempt brings outer rows and columns
//! home one at a time, and then all at once the *core* of cells that remain. The finder takes turns
//! with the *proof*, which is the search for a shortest solution.

use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::space::{Finder, Incumbent, Prospect};

use super::beam::Beam;
use super::disorder::Weights;
use super::peeling::{Peeling, Style};
use super::tray::Tray;
use crate::finder::attempt::{Attempt, LANES, Schedule, Slot};
use crate::finder::portfolio::Portfolio;
use crate::heuristic::{Engine, TokenTask};

/// The first attempt of each lane.
const FIRST_STYLES: [Style; LANES] = [
    Style { width: 32, weights: Weights { squared: 8, conflict: 48, unwanted: 8 }, core_cells: 12 },
    Style { width: 44, weights: Weights { squared: 6, conflict: 44, unwanted: 6 }, core_cells: 20 },
    Style {
        width: 56,
        weights: Weights { squared: 10, conflict: 56, unwanted: 8 },
        core_cells: 20,
    },
    Style {
        width: 72,
        weights: Weights { squared: 8, conflict: 56, unwanted: 10 },
        core_cells: 25,
    },
];
/// Each attempt of a lane is this many times as wide as the one before.
const WIDTH_GROWTH: usize = 3;
/// A wider beam can follow more tiles at once, so the core grows by this many cells.
const CORE_GROWTH: usize = 7;
const MAX_CORE_CELLS: usize = 42;
/// For a beam that follows all the tiles from the start, with no line to bring home first.
const WHOLE_TRAY_WEIGHTS: [Weights; LANES] = [
    Weights { squared: 18, conflict: 72, unwanted: 16 },
    Weights { squared: 12, conflict: 64, unwanted: 16 },
    Weights { squared: 10, conflict: 52, unwanted: 16 },
    Weights { squared: 16, conflict: 68, unwanted: 16 },
];

/// Up to this many cells, a state of the proof takes as long as one board of a beam. Each further
/// cell adds about one board, as the proof's tables leave the cache.
const CELLS_IN_THE_CACHE: usize = 15;
const MAX_BOARDS_PER_STATE: usize = 10;

impl Schedule for Tray {
    /// A beam errs most where it is far from its goal. So after its first attempt every other lane
    /// goes backward, and errs at the other end. A lane ends when its beam outgrows the memory.
    fn attempt(&self, slot: Slot) -> Option<Box<dyn Attempt>> {
        let mut style = FIRST_STYLES[slot.lane];
        style.width *= WIDTH_GROWTH.pow(slot.number);
        if style.width * Beam::bytes_per_place(self.cell_count()) > slot.max_bytes {
            return None;
        }
        style.core_cells =
            MAX_CORE_CELLS.min(style.core_cells + CORE_GROWTH * slot.number as usize);
        if style.core_cells >= self.cell_count() {
            style.weights = WHOLE_TRAY_WEIGHTS[slot.lane];
        }
        let peeling = if slot.lane % 2 == 1 && slot.number > 0 {
            Peeling::backward(self, style)
        } else {
            Peeling::new(self.clone(), style)
        };
        Some(Box::new(peeling))
    }
}

pub struct SlidingFinder {
    portfolio: Portfolio,
    engine: Arc<dyn Engine>,
    /// How many boards of a beam take as long as one state of the proof.
    boards_per_state: u64,
}

impl SlidingFinder {
    /// `None` if the task is of another kind.
    pub fn new(
        task: &TokenTask,
        start: &[u8],
        engine: &Arc<dyn Engine>,
        meter: &Meter,
    ) -> Option<Self> {
        let tray = Tray::new(task, start)?;
        let further_cells = tray.cell_count().saturating_sub(CELLS_IN_THE_CACHE);
        Some(Self {
            portfolio: Portfolio::new(Box::new(tray), meter),
            engine: Arc::clone(engine),
            boards_per_state: further_cells.clamp(1, MAX_BOARDS_PER_STATE) as u64,
        })
    }
}

impl Finder for SlidingFinder {
    fn run(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        meter.stats.expanded += work;
        for operators in self.portfolio.run(work * self.boards_per_state, meter)? {
            incumbent.offer(self.engine.route(&operators)?);
        }
        Ok(if self.portfolio.is_finished() { Prospect::NothingLeft } else { Prospect::MoreToTry })
    }
}
