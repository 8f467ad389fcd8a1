//! The memory budget: one account for all the threads of a search.
//!
//! The budget allocates nothing. Whoever is about to allocate first takes a [`Reservation`], which
//! fails if the account would pass its limit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::machine::default_budget;

/// Any machine has this much to spare. Asking for its limits takes as long as a tiny search.
const ALWAYS_SPARE: u64 = 64 << 10;

/// The budget, or the allocator, has no more room.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

/// All figures are in bytes.
#[derive(Debug)]
struct Account {
    /// Unset until it is needed, if it is the machine's default.
    limit: OnceLock<u64>,
    used: AtomicU64,
    peak: AtomicU64,
    /// The budget of which this is a share, and which is charged too.
    whole: Option<MemoryBudget>,
}

/// A limit on bytes, and a count of those in use. Clones share one account.
#[derive(Clone, Debug)]
pub struct MemoryBudget(Arc<Account>);

impl MemoryBudget {
    /// A budget of `limit` bytes.
    pub fn new(limit: u64) -> Self {
        Self::open(limit.into(), None)
    }

    /// The default budget.
    pub(crate) fn of_the_machine() -> Self {
        Self::open(OnceLock::new(), None)
    }

    /// A budget of at most `limit` bytes out of this one.
    pub(crate) fn share(&self, limit: u64) -> Self {
        Self::open(limit.into(), Some(self.clone()))
    }

    fn open(limit: OnceLock<u64>, whole: Option<Self>) -> Self {
        Self(Arc::new(Account { limit, used: 0.into(), peak: 0.into(), whole }))
    }

    pub fn limit(&self) -> u64 {
        *self.0.limit.get_or_init(default_budget)
    }

    /// Whether `total` bytes may be in use at once.
    pub(super) fn allows(&self, total: u64) -> bool {
        if total <= ALWAYS_SPARE && self.0.limit.get().is_none() {
            return true;
        }
        total <= self.limit()
    }

    /// Counts `bytes` more as used, unless that would pass the limit.
    fn draw(&self, bytes: u64) -> Result<(), OutOfMemory> {
        let add_if_allowed =
            |used: u64| used.checked_add(bytes).filter(|&total| self.allows(total));
        let Ok(before) = self.0.used.fetch_update(Relaxed, Relaxed, add_if_allowed) else {
            return Err(OutOfMemory);
        };
        if let Some(whole) = &self.0.whole
            && whole.draw(bytes).is_err()
        {
            self.0.used.fetch_sub(bytes, Relaxed);
            return Err(OutOfMemory);
        }
        self.0.peak.fetch_max(before + bytes, Relaxed);
        Ok(())
    }

    fn give_back(&self, bytes: u64) {
        self.0.used.fetch_sub(bytes, Relaxed);
        if let Some(whole) = &self.0.whole {
            whole.give_back(bytes);
        }
    }

    pub fn used(&self) -> u64 {
        self.0.used.load(Relaxed)
    }

    pub fn free(&self) -> u64 {
        let own = self.limit().saturating_sub(self.used());
        self.0.whole.as_ref().map_or(own, |whole| own.min(whole.free()))
    }

    /// The most that has been in use at once.
    pub fn peak(&self) -> u64 {
        self.0.peak.load(Relaxed)
    }
}

/// Bytes drawn from a budget, and given back on drop.
#[derive(Debug)]
pub struct Reservation {
    memory: MemoryBudget,
    bytes: u64,
}

impl Reservation {
    /// A reservation of no bytes yet.
    pub fn new(memory: &MemoryBudget) -> Self {
        Self { memory: memory.clone(), bytes: 0 }
    }

    pub(super) fn memory(&self) -> &MemoryBudget {
        &self.memory
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.set(self.bytes + bytes as u64)
    }

    /// Grows or shrinks to `bytes`. If the budget refuses, nothing changes.
    pub fn set(&mut self, bytes: u64) -> Result<(), OutOfMemory> {
        if bytes > self.bytes {
            self.memory.draw(bytes - self.bytes)?;
        } else if bytes < self.bytes {
            self.memory.give_back(self.bytes - bytes);
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.memory.give_back(self.bytes);
        }
    }
}
