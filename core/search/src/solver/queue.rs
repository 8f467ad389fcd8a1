//! A priority queue of numbered items, which gives the one of least priority first.
//!
//! Most priorities in a search are small whole numbers. Each of those has a *bucket*, a list that
//! takes and gives an item in constant time (Dial, 1969). Any other priority goes to a binary heap.
//! `pop` takes from the lowest bucket or from the heap, whichever has the lesser priority.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::runtime::{MemoryBudget, OutOfMemory, Reservation};

const MAX_BUCKETS: usize = 1 << 16;

/// Whether a new item is taken before or after those that are in its bucket already.
#[derive(Clone, Copy)]
pub enum Tie {
    First,
    Last,
}

/// The greatest entry is taken first: that of least priority, then of greatest cost, then of least
/// number. The floats are held as their bits, which order alike where none is negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeapEntry {
    priority: Reverse<u64>,
    cost: u64,
    item: Reverse<u32>,
}

/// The least priority in the heap, or infinity if it is empty.
#[inline]
fn least_priority(heap: &BinaryHeap<HeapEntry>) -> f64 {
    heap.peek().map_or(f64::INFINITY, |first| f64::from_bits(first.priority.0))
}

/// How much room to add to a full list of this length.
fn growth(len: usize) -> usize {
    len / 2 + 16
}

/// Makes room for one more item in a heap, and charges that to the reservation.
#[inline]
pub(super) fn reserve_one<T: Ord>(
    heap: &mut BinaryHeap<T>,
    reservation: &mut Reservation,
) -> Result<(), OutOfMemory> {
    if heap.len() == heap.capacity() {
        let more = growth(heap.len());
        reservation.add(more * size_of::<T>())?;
        heap.try_reserve_exact(more).map_err(|_| OutOfMemory)?;
    }
    Ok(())
}

/// Gives the item of least priority first. No priority may be negative.
pub struct PriorityQueue {
    /// By priority.
    buckets: Vec<VecDeque<u32>>,
    /// The buckets before this one are empty.
    lowest: usize,
    /// The buckets before this one have given their allocations to later ones.
    reused: usize,
    heap: BinaryHeap<HeapEntry>,
    len: usize,
    reservation: Reservation,
}

impl PriorityQueue {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self {
            buckets: Vec::new(),
            lowest: 0,
            reused: 0,
            heap: BinaryHeap::new(),
            len: 0,
            reservation: Reservation::new(memory),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Adds an item that was reached at `cost`. Of equal priorities, `tie` orders those in a
    /// bucket, and in the heap the greatest cost goes first.
    #[inline]
    pub fn push(
        &mut self,
        item: u32,
        priority: f64,
        cost: f64,
        tie: Tie,
    ) -> Result<(), OutOfMemory> {
        let index = priority as usize;
        if index < MAX_BUCKETS && index as f64 == priority {
            return self.push_to_bucket(item, index, tie);
        }
        reserve_one(&mut self.heap, &mut self.reservation)?;
        self.heap.push(HeapEntry {
            priority: Reverse(priority.to_bits()),
            cost: cost.to_bits(),
            item: Reverse(item),
        });
        self.len += 1;
        Ok(())
    }

    /// Adds an item behind the others of a whole priority.
    #[inline(always)]
    pub fn push_whole(&mut self, item: u32, priority: u64) -> Result<(), OutOfMemory> {
        if priority < MAX_BUCKETS as u64 {
            self.push_to_bucket(item, priority as usize, Tie::Last)
        } else {
            self.push(item, priority as f64, 0.0, Tie::Last)
        }
    }

    #[inline(always)]
    fn push_to_bucket(&mut self, item: u32, index: usize, tie: Tie) -> Result<(), OutOfMemory> {
        if self.buckets.get(index).is_none_or(|bucket| bucket.len() == bucket.capacity()) {
            self.make_room(index)?;
        }
        match tie {
            Tie::First => self.buckets[index].push_front(item),
            Tie::Last => self.buckets[index].push_back(item),
        }
        self.lowest = self.lowest.min(index);
        self.len += 1;
        Ok(())
    }

    /// Makes the bucket at `index` exist, with room for one more item.
    #[cold]
    fn make_room(&mut self, index: usize) -> Result<(), OutOfMemory> {
        if index >= self.buckets.len() {
            let new_buckets = index + 1 - self.buckets.len();
            self.reservation.add(new_buckets * size_of::<VecDeque<u32>>())?;
            self.buckets.resize_with(index + 1, VecDeque::new);
        }

        // A new bucket takes over the allocation of the first that has been emptied.
        while self.buckets[index].capacity() == 0 && self.reused < self.lowest.min(index) {
            self.buckets.swap(self.reused, index);
            self.reused += 1;
        }

        let bucket = &mut self.buckets[index];
        if bucket.len() == bucket.capacity() {
            let more = growth(bucket.len());
            self.reservation.add(more * size_of::<u32>())?;
            bucket.try_reserve_exact(more).map_err(|_| OutOfMemory)?;
        }
        Ok(())
    }

    /// The item of least priority, with that priority.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, f64)> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        while self.buckets.get(self.lowest).is_some_and(VecDeque::is_empty) {
            self.lowest += 1;
        }

        let in_bucket = self.lowest as f64;
        let in_heap = least_priority(&self.heap);
        match self.buckets.get_mut(self.lowest) {
            Some(bucket) if in_bucket <= in_heap => Some((bucket.pop_front()?, in_bucket)),
            _ => Some((self.heap.pop()?.item.0, in_heap)),
        }
    }

    /// Takes another item of the priority that was just popped, if one waits.
    #[inline]
    pub(super) fn pop_at(&mut self, priority: f64) -> Option<u32> {
        let is_in_bucket = self.lowest as f64 == priority
            && self.buckets.get(self.lowest).is_some_and(|bucket| !bucket.is_empty());
        if !is_in_bucket && least_priority(&self.heap) != priority {
            return None;
        }
        self.pop().map(|(item, _)| item)
    }

    /// The items as they would be taken.
    pub(super) fn in_order(&self) -> impl Iterator<Item = u32> {
        let buckets = self.buckets.iter().enumerate().skip(self.lowest);
        let mut bucketed = buckets
            .flat_map(|(index, items)| items.iter().map(move |&item| (index as f64, item)))
            .peekable();
        let mut heap = self.heap.clone();
        std::iter::from_fn(move || {
            let in_heap = least_priority(&heap);
            match bucketed.next_if(|&(priority, _)| priority <= in_heap) {
                Some((_, item)) => Some(item),
                None => Some(heap.pop()?.item.0),
            }
        })
    }
}
