//! One try at a solution, and the schedule that says which to make next.

/// How many attempts run side by side. It is the same for any number of threads, so that the
/// solutions are.
pub const LANES: usize = 4;

/// How a step of an attempt ended.
pub enum Progress {
    Going,
    /// With these operators.
    Found(Vec<u32>),
    GaveUp,
}

/// A search that may fail, and proves nothing if it does.
pub trait Attempt: Send {
    /// Does a little more.
    fn step(&mut self) -> Progress;
    /// What it has done so far, in units of the time that a search with a table takes for one
    /// state.
    fn work(&self) -> u64;
    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}

/// Where an attempt is to run.
#[derive(Clone, Copy)]
pub struct Slot {
    pub lane: usize,
    /// How many attempts that lane has made before.
    pub number: u32,
    /// An attempt is ended once it holds more.
    pub max_bytes: usize,
}

/// The attempts for one start of one task.
pub trait Schedule: Send + Sync {
    /// `None` if the lane has nothing more to try.
    fn attempt(&self, slot: Slot) -> Option<Box<dyn Attempt>>;
}
