//! A *tier*: the pattern databases of a sliding-tile task for one size of pattern, with what it
//! costs to build them.
//!
//! For the fifteen puzzle, the tier of size 6 has patterns of 6, 6 and 3 tiles. Searches on several
//! threads may need a tier at once. Each then builds the databases that no other has begun.

use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::time::Duration;

use mice_search::model::{Halt, Meter};

use super::additive::AdditiveDatabases;
use super::database::PatternDatabase;
use super::partition::compact_partition;
use super::shapes::Shapes;
use super::task::{SlidingTask, Tile};

/// Databases that take no more work than this are built at once. Work is counted in steps of a
/// search, and one entry of a database takes about 1.
const FREE_WORK: u64 = 1 << 15;
/// A search that builds databases must itself have done one part in this many of their work. So an
/// easy start never waits for large ones.
const OWN_SHARE: u64 = 32;
/// The work of finding the slides from one set of cells that a pattern can hold.
const WORK_PER_SET: u64 = 16;
/// The memory that building takes for one such set.
const BYTES_PER_SET: u64 = 512;
/// The memory that building takes for one placement of a pattern's tiles.
const BYTES_PER_PLACEMENT: u64 = 2;
/// How long to sleep while another thread builds a database.
const WAIT: Duration = Duration::from_millis(1);

/// The databases for patterns of one size, built or not.
pub(super) struct Tier {
    pattern_size: usize,
    /// The work of building them.
    work: u64,
    /// The most memory that building takes.
    pub bytes: u64,
    /// The tiles of each pattern.
    partition: OnceLock<Vec<Vec<usize>>>,
    /// One for each pattern. Whoever holds the lock is building that database.
    slots: Vec<Mutex<Option<PatternDatabase>>>,
    /// Set once all the databases have been built.
    pub built: OnceLock<Arc<AdditiveDatabases>>,
}

impl Tier {
    /// `None` if an index would not fit 32 bits.
    pub fn new(sliding: &SlidingTask, pattern_size: usize) -> Option<Self> {
        let cells = sliding.cell_count() as u64;
        if cells.pow(pattern_size as u32) > u32::MAX.into() {
            return None;
        }
        let largest_placements = placements(cells, pattern_size);
        let orders: u64 = (1..=pattern_size as u64).product();
        let cell_sets = largest_placements / orders;

        let mut work = cell_sets * WORK_PER_SET;
        let mut bytes = cell_sets * BYTES_PER_SET + largest_placements * BYTES_PER_PLACEMENT;
        let mut slots = Vec::new();
        for pattern in sliding.tiles.chunks(pattern_size) {
            work += placements(cells, pattern.len());
            bytes += cells.pow(pattern.len() as u32);
            slots.push(Mutex::default());
        }
        Some(Self {
            pattern_size,
            work,
            bytes,
            partition: OnceLock::new(),
            slots,
            built: OnceLock::new(),
        })
    }

    /// How much more work a search must do before it may build this, when it has done `own_work`
    /// and all searches have done `all_work`.
    pub fn work_owed(&self, own_work: u64, all_work: u64) -> u64 {
        if self.work <= FREE_WORK {
            return 0;
        }
        let owed_by_all = self.work.saturating_sub(all_work);
        let owed_by_this_search = (self.work / OWN_SHARE).saturating_sub(own_work);
        owed_by_all.max(owed_by_this_search)
    }

    /// Builds the databases that no other thread is building, and waits for the rest.
    pub fn build(
        &self,
        sliding: &Arc<SlidingTask>,
        meter: &mut Meter,
    ) -> Result<AdditiveDatabases, Halt> {
        let partition =
            self.partition.get_or_init(|| compact_partition(sliding, self.pattern_size));
        let mut builder = Builder { sliding, shapes: None, shapes_size: 0 };
        let mut databases = vec![None; partition.len()];
        loop {
            for (index, pattern) in partition.iter().enumerate() {
                let mut slot = match self.slots[index].try_lock() {
                    Ok(slot) => slot,
                    Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
                    Err(TryLockError::WouldBlock) => continue,
                };
                if slot.is_none() {
                    *slot = Some(builder.build(pattern, meter)?);
                }
                databases[index] = slot.clone();
            }
            if databases.iter().all(Option::is_some) {
                let databases = databases.into_iter().flatten().collect();
                return Ok(AdditiveDatabases::new(sliding, partition, databases));
            }
            // Blocking on the lock would leave the timeout and a cancel unnoticed.
            std::thread::sleep(WAIT);
            meter.poll()?;
        }
    }
}

/// In how many ways this many different `tiles` can lie on the `cells`.
fn placements(cells: u64, tiles: usize) -> u64 {
    (0..tiles as u64).map(|placed| cells - placed).product()
}

/// Builds one database after another. Patterns of one size share their [`Shapes`].
struct Builder<'a> {
    sliding: &'a SlidingTask,
    /// `None` until a pattern of `shapes_size` tiles has needed them.
    shapes: Option<Shapes>,
    shapes_size: usize,
}

impl Builder<'_> {
    fn build(&mut self, pattern: &[usize], meter: &mut Meter) -> Result<PatternDatabase, Halt> {
        if self.shapes_size != pattern.len() {
            self.shapes = None;
            self.shapes_size = pattern.len();
        }
        let shapes = match &mut self.shapes {
            Some(shapes) => shapes,
            missing => missing.insert(Shapes::new(self.sliding, pattern.len(), meter)?),
        };
        let tiles: Vec<Tile> = pattern.iter().map(|&tile| self.sliding.tiles[tile]).collect();
        PatternDatabase::new(self.sliding, &tiles, shapes, meter)
    }
}
