//! Tells a loop when to read the clock, which is too slow to do at every step.
//!
//! The loop counts its steps, and *polls* after each *stride* of them. A step may take nanoseconds
//! or milliseconds, so the stride adapts: it grows while polls come too often, and falls to a
//! quarter when one comes late.

use std::time::{Duration, Instant};

/// The time between two polls that the stride aims at.
const POLL_INTERVAL: Duration = Duration::from_micros(500);
/// Steps that took less than this in all are so fast that the stride may grow more than twofold.
const BRIEF_INTERVAL: Duration = Duration::from_micros(30);
const MAX_STRIDE: usize = 1024;
/// The same where any step may turn out slow.
const MAX_SHORT_STRIDE: usize = 8;

pub(crate) struct PollTimer {
    last_poll: Instant,
    steps_since_poll: usize,
    stride: usize,
    max_stride: usize,
}

impl PollTimer {
    pub fn new(now: Instant) -> Self {
        Self { last_poll: now, steps_since_poll: 0, stride: 1, max_stride: MAX_STRIDE }
    }

    /// Takes the stride of a timer that has already adapted to the same kind of work.
    pub fn copy_stride(&mut self, other: &Self) {
        self.stride = other.stride;
        self.max_stride = other.max_stride;
    }

    pub fn keep_stride_short(&mut self) {
        self.stride = 1;
        self.max_stride = MAX_SHORT_STRIDE;
    }

    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn count(&mut self, steps: usize) {
        self.steps_since_poll += steps;
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.steps_since_poll >= self.stride
    }

    /// Notes a poll at this time, and adapts the stride.
    pub fn restart(&mut self, now: Instant) {
        let since_last_poll = now - self.last_poll;
        if since_last_poll < BRIEF_INTERVAL && self.is_due() {
            self.stride = (self.stride * 4).min(self.max_stride);
        } else if since_last_poll < POLL_INTERVAL {
            self.stride = (self.stride * 2).min(self.max_stride);
        } else if since_last_poll > 4 * POLL_INTERVAL {
            self.stride = self.stride.div_ceil(4);
        }
        self.last_poll = now;
        self.steps_since_poll = 0;
    }
}
