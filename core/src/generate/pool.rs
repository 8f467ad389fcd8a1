//! The candidates that have been found, by cost, and how many levels each cost is to give.
//!
//! Each cost that is wanted has a *bucket*. Its *quota* is its share of the levels, so ten levels
//! of 5..9 moves give each of five buckets a quota of two. A bucket *lacks* candidates below its
//! quota, and *wants* more beyond it, so that there is a choice.

use super::request::Wanted;
use super::spread::{Candidate, Spread};

/// So many candidates are gathered for each level, to choose from.
const CHOICE: usize = 3;
/// To choose takes time with the square of the levels, so a larger set is only drawn at random.
const MAX_LEVELS_CHOSEN: usize = 1_000;

/// The candidates of one cost.
#[derive(Default)]
struct Bucket {
    candidates: Vec<Candidate>,
    /// It can never have more than this many.
    supply: usize,
    /// How many levels it is to give.
    quota: usize,
    /// How many samples have added to it.
    samples: usize,
}

/// A bucket is known by its cost less the least that is wanted.
pub(super) struct Pool {
    wanted: Wanted,
    buckets: Vec<Bucket>,
    /// Each bucket takes at least this many, whatever its quota.
    least_room: usize,
    len: usize,
}

impl Pool {
    pub fn new(wanted: Wanted) -> Self {
        let bucket = |_| Bucket { supply: usize::MAX, ..Bucket::default() };
        let buckets = (wanted.least..=wanted.most).map(bucket).collect();
        let mut pool = Self { wanted, buckets, least_room: 0, len: 0 };
        pool.share_out();
        pool
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are to be more candidates than levels.
    pub fn chooses(&self) -> bool {
        (2..=MAX_LEVELS_CHOSEN).contains(&self.wanted.count)
    }

    pub fn bucket_of(&self, cost: f64) -> Option<usize> {
        let is_wanted = (self.wanted.least as f64..=self.wanted.most as f64).contains(&cost);
        if !is_wanted || cost != cost as u64 as f64 {
            return None;
        }
        Some((cost as u64 - self.wanted.least) as usize)
    }

    pub fn cost_of(&self, bucket: usize) -> f64 {
        (self.wanted.least + bucket as u64) as f64
    }

    pub fn buckets(&self) -> std::ops::Range<usize> {
        0..self.buckets.len()
    }

    /// Whether a bucket has fewer candidates than its quota.
    pub fn lacks(&self, bucket: usize) -> bool {
        self.buckets[bucket].candidates.len() < self.buckets[bucket].quota
    }

    /// Whether a bucket has a use for more, if only to choose from.
    pub fn wants(&self, bucket: usize) -> bool {
        let Bucket { candidates, quota, .. } = &self.buckets[bucket];
        let choice = if self.chooses() { CHOICE } else { 1 };
        candidates.len() < self.least_room.max(quota * choice)
    }

    /// The highest cost whose bucket passes a test.
    pub fn hardest(&self, test: fn(&Self, usize) -> bool) -> Option<f64> {
        self.buckets().rfind(|&bucket| test(self, bucket)).map(|bucket| self.cost_of(bucket))
    }

    /// Whether all the levels can be given, at the costs that were planned.
    pub fn is_full(&self) -> bool {
        self.len >= self.wanted.count && self.hardest(Self::lacks).is_none()
    }

    pub fn add(&mut self, bucket: usize, candidate: Candidate) {
        self.buckets[bucket].candidates.push(candidate);
        self.len += 1;
    }

    pub fn samples(&mut self, bucket: usize) -> &mut usize {
        &mut self.buckets[bucket].samples
    }

    /// From now on each bucket takes enough to make up for all the others.
    pub fn hoard(&mut self) {
        self.least_room = self.wanted.count;
    }

    /// Records that a bucket can get at most so many more. [`Self::share_out`] must follow.
    pub fn limit_supply(&mut self, bucket: usize, more: usize) {
        let bucket = &mut self.buckets[bucket];
        bucket.supply = bucket.candidates.len() + more;
    }

    /// Sets the quotas, as evenly as the supplies allow.
    pub fn share_out(&mut self) {
        let mut left = self.wanted.count;
        let mut open: Vec<_> = self.buckets.iter_mut().collect();
        for bucket in &mut open {
            bucket.quota = 0;
        }
        loop {
            open.retain(|bucket| bucket.quota < bucket.supply);
            if open.is_empty() {
                return;
            }
            if left < open.len() {
                break;
            }
            let share = left / open.len();
            for bucket in &mut open {
                let taken = share.min(bucket.supply - bucket.quota);
                bucket.quota += taken;
                left -= taken;
            }
        }
        // The rest go at even steps from the hardest to the easiest.
        let last = open.len() - 1;
        for step in 0..left {
            open[last - step * last / (left - 1).max(1)].quota += 1;
        }
    }

    /// The levels, the easiest first. Where one cost has too few, the others make up for it.
    pub fn into_levels(mut self) -> Vec<Candidate> {
        if !self.is_full() {
            for bucket in self.buckets() {
                self.limit_supply(bucket, 0);
            }
            self.share_out();
        }
        let chooses = self.chooses();
        let mut spread = Spread::default();
        // The hardest are the rarest, so they choose first.
        for bucket in self.buckets.iter_mut().rev() {
            if chooses {
                spread.choose(&mut bucket.candidates, bucket.quota);
            }
            bucket.candidates.truncate(bucket.quota);
        }
        self.buckets.into_iter().flat_map(|bucket| bucket.candidates).collect()
    }
}
