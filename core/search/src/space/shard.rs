//! One hash table of the [index](super::index): buckets of a cache line each, with linear probing.
//!
//! A bucket has eight *lanes*, each with the hash of a state and its number. One vector instruction
//! compares a hash with all eight, so a look-up rarely touches a state that is not the one sought.
//! A hash belongs in its *home* bucket, and goes on to the next if that is full. Nothing is ever
//! removed, so a look-up ends at the first bucket that has a free lane.

use super::interner::Id;
use crate::runtime::{equal_lanes, prefetch};

pub(super) const BUCKET_LEN: usize = 8;

/// The hashes of some states, and then their numbers. It fills from the front, and a free lane has
/// the hash 0.
pub(super) type Bucket = [[u32; BUCKET_LEN]; 2];

/// A place in a shard.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    bucket: usize,
    lane: usize,
}

impl Slot {
    #[inline(always)]
    pub fn fill(self, buckets: &mut [Bucket], hash: u32, id: Id) {
        let [hashes, ids] = &mut buckets[self.bucket];
        // The remainder spares a check of the bounds.
        hashes[self.lane % BUCKET_LEN] = hash;
        ids[self.lane % BUCKET_LEN] = id;
    }

    #[inline(always)]
    pub fn renumber(self, buckets: &mut [Bucket], id: Id) {
        let [_, ids] = &mut buckets[self.bucket];
        ids[self.lane % BUCKET_LEN] = id;
    }
}

pub(super) enum Probe {
    Found(Id),
    /// Where the state belongs.
    Vacant(Slot),
    /// So many states have one hash that they fill the shard.
    Full,
}

/// The bucket in which a hash belongs, unless that is full. The high bits choose it.
#[inline(always)]
pub(super) fn home(buckets: &[Bucket], hash: u32) -> usize {
    ((u64::from(hash) * buckets.len() as u64) >> 32) as usize
}

/// Begins to fetch the home of a hash into the cache.
#[inline(always)]
pub(super) fn prefetch_home(buckets: &[Bucket], hash: u32) {
    prefetch(buckets.as_ptr().wrapping_add(home(buckets, hash)));
}

/// Where a full bucket overflows to.
#[inline(always)]
fn next(buckets: &[Bucket], bucket: usize) -> usize {
    if bucket + 1 == buckets.len() { 0 } else { bucket + 1 }
}

/// Looks for a number with this hash that passes `is_wanted`.
#[inline(always)]
pub(super) fn probe(buckets: &[Bucket], hash: u32, is_wanted: impl Fn(Id) -> bool) -> Probe {
    let first = home(buckets, hash);
    let mut bucket = first;
    loop {
        let [hashes, ids] = &buckets[bucket];
        // A bit for each lane that has this hash. They are tried from the lowest.
        let mut alike = equal_lanes(hashes, hash);
        while alike != 0 {
            let id = ids[alike.trailing_zeros() as usize % BUCKET_LEN];
            if is_wanted(id) {
                return Probe::Found(id);
            }
            alike &= alike - 1;
        }
        let free = equal_lanes(hashes, 0);
        if free != 0 {
            return Probe::Vacant(Slot { bucket, lane: free.trailing_zeros() as usize });
        }
        bucket = next(buckets, bucket);
        if bucket == first {
            return Probe::Full;
        }
    }
}

/// Adds entries that are known to be new to empty buckets.
struct Filler<'a> {
    buckets: &'a mut [Bucket],
    /// How many lanes of each bucket are full. Reading that off a bucket just after a write to it
    /// would stall the processor.
    lens: Vec<u8>,
}

impl<'a> Filler<'a> {
    fn new(buckets: &'a mut [Bucket]) -> Self {
        Self { lens: vec![0; buckets.len()], buckets }
    }

    #[inline(always)]
    fn add(&mut self, hash: u32, id: Id) {
        let mut bucket = home(self.buckets, hash);
        while usize::from(self.lens[bucket]) == BUCKET_LEN {
            bucket = next(self.buckets, bucket);
        }
        Slot { bucket, lane: self.lens[bucket].into() }.fill(self.buckets, hash, id);
        self.lens[bucket] += 1;
    }
}

#[inline(always)]
fn entries([hashes, ids]: Bucket) -> impl Iterator<Item = (u32, Id)> {
    hashes.into_iter().zip(ids).take_while(|&(hash, _)| hash != 0)
}

/// Puts all entries into a larger shard that is empty.
pub(super) fn copy(from: &[Bucket], to: &mut [Bucket]) {
    let mut filler = Filler::new(to);
    for &bucket in from {
        for (hash, id) in entries(bucket) {
            filler.add(hash, id);
        }
    }
}

/// Moves the entries whose hash has this bit set to an empty shard of the same size.
///
/// Those that stay can only move towards their homes, so one pass in place will do. The few that
/// have overflowed from the last bucket to the first wait until the end.
pub(super) fn split(old: &mut [Bucket], new: &mut [Bucket], bit: u32) {
    let len = old.len();
    // Half 0 is the old shard, which is emptied and filled again a bucket at a time.
    let mut halves = [Filler::new(old), Filler::new(new)];
    let half_of = |hash: u32| (hash >> bit & 1) as usize;
    let mut wrapped = Vec::new();
    for bucket in 0..len {
        let taken = std::mem::take(&mut halves[0].buckets[bucket]);
        for (hash, id) in entries(taken) {
            if home(halves[0].buckets, hash) > bucket {
                wrapped.push((hash, id));
            } else {
                halves[half_of(hash)].add(hash, id);
            }
        }
    }
    for (hash, id) in wrapped {
        halves[half_of(hash)].add(hash, id);
    }
}
