//! The memory budget: one ledger for all threads, and a vector that draws on it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::machine::prefer_huge_pages;

/// The budget, or the allocator, has no more room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Full;

#[derive(Debug)]
struct Account {
    limit: u64,
    used: AtomicU64,
    peak: AtomicU64,
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger(Arc<Account>);

impl Ledger {
    pub fn new(limit: u64) -> Self {
        Self(Arc::new(Account { limit, used: 0.into(), peak: 0.into() }))
    }

    pub fn limit(&self) -> u64 {
        self.0.limit
    }

    pub fn used(&self) -> u64 {
        self.0.used.load(Relaxed)
    }

    pub fn free(&self) -> u64 {
        self.limit().saturating_sub(self.used())
    }

    pub fn peak(&self) -> u64 {
        self.0.peak.load(Relaxed)
    }
}

/// Bytes drawn from a ledger, and given back on drop.
#[derive(Debug)]
pub(crate) struct Charge {
    ledger: Ledger,
    bytes: u64,
}

impl Charge {
    pub fn new(ledger: &Ledger) -> Self {
        Self { ledger: ledger.clone(), bytes: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn set(&mut self, bytes: u64) -> Result<(), Full> {
        let account = &self.ledger.0;
        if bytes > self.bytes {
            let more = bytes - self.bytes;
            let within = |used: u64| used.checked_add(more).filter(|&total| total <= account.limit);
            let before = account.used.fetch_update(Relaxed, Relaxed, within).map_err(|_| Full)?;
            account.peak.fetch_max(before + more, Relaxed);
        } else if bytes < self.bytes {
            account.used.fetch_sub(self.bytes - bytes, Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.ledger.0.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// A vector whose capacity is charged to a ledger, and whose growth fails instead of aborting.
#[derive(Debug)]
pub(crate) struct Held<T> {
    items: Vec<T>,
    charge: Charge,
}

impl<T> Held<T> {
    pub fn new(ledger: &Ledger) -> Self {
        Self { items: Vec::new(), charge: Charge::new(ledger) }
    }

    /// Zeros whose pages cost nothing until they are touched.
    pub fn sparse_zeros(ledger: &Ledger, len: u64) -> Result<Self, Full>
    where
        T: Zeroable,
    {
        let mut charge = Charge::new(ledger);
        charge.set(len.saturating_mul(size_of::<T>() as u64))?;
        let len = usize::try_from(len).map_err(|_| Full)?;
        Ok(Self { items: bytemuck::try_zeroed_vec(len).map_err(|()| Full)?, charge })
    }

    /// Zeros that will be touched all over.
    pub fn zeros(ledger: &Ledger, len: usize) -> Result<Self, Full>
    where
        T: Zeroable,
    {
        Self::sparse_zeros(ledger, len as u64).inspect(|zeros| prefer_huge_pages(&zeros.items))
    }

    pub fn filled(ledger: &Ledger, len: usize, value: T) -> Result<Self, Full>
    where
        T: Clone,
    {
        let mut held = Self::new(ledger);
        held.grow_to(len, value)?;
        Ok(held)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.charge.ledger
    }

    pub fn spare(&self) -> usize {
        self.items.capacity() - self.items.len()
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Full> {
        if self.spare() >= more { Ok(()) } else { self.reallocate(more) }
    }

    /// Doubles while that is cheap for the budget, and takes smaller steps near its end.
    #[cold]
    fn reallocate(&mut self, more: usize) -> Result<(), Full> {
        let (len, size) = (self.items.len(), size_of::<T>().max(1) as u64);
        let modest = usize::try_from(self.ledger().free() / 8 / size).unwrap_or(usize::MAX);
        let more = more.max(len.max(4).min(modest)).max(len / 32);
        let before = self.charge.bytes;
        self.charge.set((len as u64 + more as u64).saturating_mul(size))?;
        if self.items.try_reserve_exact(more).is_err() {
            self.charge.set(before)?;
            return Err(Full);
        }
        prefer_huge_pages(&self.items);
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Full> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Full>
    where
        T: Clone,
    {
        self.reserve(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Fills with `value` up to `len`; a longer vector stays as it is.
    #[inline]
    pub fn grow_to(&mut self, len: usize, value: T) -> Result<(), Full>
    where
        T: Clone,
    {
        if len > self.items.len() {
            self.reserve(len - self.items.len())?;
            self.items.resize(len, value);
        }
        Ok(())
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    /// Keeps the items whose index passes `keep`, in order.
    pub fn retain_at(&mut self, keep: impl Fn(usize) -> bool) {
        let mut indices = 0..;
        self.items.retain(|_| indices.next().is_some_and(&keep));
    }

    /// Takes the items off the ledger.
    pub fn take(&mut self) -> Vec<T> {
        self.charge = Charge::new(&self.charge.ledger);
        std::mem::take(&mut self.items)
    }
}

impl<T> Deref for Held<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Held<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vector_fills_most_of_the_budget_and_gives_it_back() {
        let ledger = Ledger::new(80_000);
        let mut numbers = Held::new(&ledger);
        while numbers.push(0_u64).is_ok() {}
        assert!((9_500..=10_000).contains(&numbers.len()), "{}", numbers.len());
        drop(numbers);
        assert_eq!(ledger.used(), 0);
    }

    #[test]
    fn a_failed_allocation_is_not_an_abort() {
        let ledger = Ledger::new(u64::MAX);
        assert!(Held::<u8>::new(&ledger).reserve(1 << 60).is_err());
        assert!(Held::<u8>::zeros(&ledger, 1 << 60).is_err());
        assert_eq!(ledger.used(), 0);
    }
}
