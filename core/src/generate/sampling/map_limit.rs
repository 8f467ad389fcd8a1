//! How many states the map of one sample may have.
//!
//! Some samples reach a hundred times as many states as others, and would take nearly all of the
//! time. They are no likelier to hold a hard level, so they are passed over. The limit falls with
//! each map that fits and rises with each that does not, and so settles where about half fit.

/// The limit stays between these.
const LEAST: usize = 1 << 13;
const GREATEST: usize = 1 << 18;
/// The factors by which it changes.
const FALL: f64 = 0.9;
const RISE: f64 = 1.1;
/// A map may always have one state for this much work without a new level, since the levels may
/// lie in large maps only.
const FRUITLESS_WORK_PER_STATE: u64 = 64;
/// Under a smaller memory budget, maps are made one at a time.
const AMPLE_MEMORY: u64 = 1 << 28;

pub(super) struct MapLimit {
    states: usize,
    has_ample_memory: bool,
    /// The maps that fitted, less those that had more than `GREATEST` states.
    credit: i64,
}

impl MapLimit {
    pub fn new(memory_budget: u64) -> Self {
        Self { states: GREATEST, has_ample_memory: memory_budget >= AMPLE_MEMORY, credit: 1 }
    }

    /// False once most maps have proved too large for any limit.
    pub fn allows_maps(&self) -> bool {
        self.credit >= 0
    }

    pub fn forbid_maps(&mut self) {
        self.credit = -1;
    }

    /// The limit for the next map, after so much work without a new level.
    pub fn states(&self, fruitless_work: u64) -> usize {
        let earned = (fruitless_work / FRUITLESS_WORK_PER_STATE).min(GREATEST as u64);
        self.states.max(earned as usize)
    }

    /// How many maps may be made together. In all they are no larger than one may ever be.
    pub fn maps_at_once(&self, fruitless_work: u64) -> usize {
        if self.has_ample_memory { GREATEST / self.states(fruitless_work) } else { 1 }
    }

    pub fn note_fit(&mut self) {
        self.credit += 1;
        self.scale(FALL);
    }

    /// Notes that a map had more than `limit` states, and says whether it is too large for any.
    pub fn note_overflow(&mut self, limit: usize) -> bool {
        self.scale(RISE);
        let is_too_large = limit == GREATEST;
        if is_too_large {
            self.credit -= 1;
        }
        is_too_large
    }

    fn scale(&mut self, factor: f64) {
        let scaled = (self.states as f64 * factor) as usize;
        self.states = scaled.clamp(LEAST, GREATEST);
    }
}
