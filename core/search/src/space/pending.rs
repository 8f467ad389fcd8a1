//! Holds new children until they are numbered, within the budget however many one state has.

use super::children::FIRST_CHILDREN;
use super::interner::Id;
use crate::model::{Halt, Meter};
use crate::runtime::Reservation;

/// Children that have no number yet.
pub(super) struct Pending<T> {
    pub states: Vec<T>,
    /// Once they are prepared for a table: their hashes, and the real states where `states` has
    /// those that stand for their orbits.
    pub hashes: Vec<u32>,
    pub arrivals: Vec<T>,
    /// What ended the gathering. Later moves are dropped.
    pub halt: Option<Halt>,
    /// What one child takes of the budget.
    pub bytes_each: u64,
    reservation: Reservation,
    /// How many moves are taken between two looks at the budget, and how many until the next.
    interval: usize,
    countdown: usize,
}

impl<T> Pending<T> {
    pub fn new(heap_bytes: usize, interval: usize, meter: &Meter) -> Self {
        /// What `Children` holds for each child.
        const NOTES: usize = 3 * size_of::<Id>() + size_of::<f64>();
        let bytes_each = (size_of::<T>() + heap_bytes + NOTES) as u64;
        let reservation = Reservation::new(&meter.memory);
        let is_small = size_of::<T>() <= 64;
        let states = Vec::with_capacity(if is_small { FIRST_CHILDREN } else { 0 });
        Self {
            states,
            hashes: Vec::with_capacity(FIRST_CHILDREN),
            arrivals: Vec::new(),
            halt: None,
            bytes_each,
            reservation,
            interval,
            countdown: interval,
        }
    }

    /// An empty list for states of the same kind.
    pub fn another(&self, meter: &Meter) -> Self {
        Self { bytes_each: self.bytes_each, ..Self::new(0, self.interval, meter) }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.states.clear();
        self.hashes.clear();
        self.arrivals.clear();
    }

    /// Takes all the states of the `other`.
    pub fn append(&mut self, other: &mut Self) {
        self.states.append(&mut other.states);
        self.hashes.append(&mut other.hashes);
        self.arrivals.append(&mut other.arrivals);
    }

    /// Counts one move, and says whether to take it.
    #[inline(always)]
    pub fn admits(&mut self, meter: &mut Meter) -> bool {
        self.countdown -= 1;
        self.countdown > 0 || self.check(meter)
    }

    /// Looks at the budget, and says whether it allows more moves.
    #[cold]
    fn check(&mut self, meter: &mut Meter) -> bool {
        if self.halt.is_none() {
            self.halt = self.charge(meter).err();
        }
        // After a halt, every move comes here to be refused.
        self.countdown = if self.halt.is_none() { self.interval } else { 1 };
        self.halt.is_none()
    }

    fn charge(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.reserve()?;
        meter.tick(self.interval)
    }

    /// Charges the budget for the children that it holds.
    pub fn reserve(&mut self) -> Result<(), Halt> {
        // The lists keep their room from one batch to the next, so the charge never falls.
        let bytes = self.states.len() as u64 * self.bytes_each;
        if bytes > self.reservation.bytes() {
            self.reservation.set(bytes)?;
        }
        Ok(())
    }
}
