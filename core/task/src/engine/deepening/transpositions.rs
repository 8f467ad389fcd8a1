//! The transposition table that all threads share. It holds whole states, and forgets some when
//! it is full.
//!
//! A state's *entry* is the depth at which it was reached, and then the *rank*, in move order, of
//! the subtree that reached it. It is searched again only if its new entry is less than its known
//! one:
//!
//! ```text
//! known: depth 5, rank 2     new: depth 4, rank 9    searched, as the way is shorter
//!                                 depth 5, rank 1    searched, as the way comes earlier
//!                                 depth 5, rank 3    skipped
//! ```
//!
//! An entry of an earlier round keeps its depth and gets the last rank. So it cuts off only longer
//! ways.

use std::sync::{Mutex, PoisonError};

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, MemoryBudget, prefetch};

const RANK_BITS: u32 = 22;
/// The rank of an entry from an earlier round, which comes after every other.
const STALE: u32 = (1 << RANK_BITS) - 1;
/// The greatest depth that an entry can hold.
pub(super) const MAX_DEPTH: u32 = (1 << (u32::BITS - RANK_BITS)) - 2;

/// What a cache line has left beside its lock.
const LINE_BYTES: usize = 56;
/// So many lines are swept between two looks at the clock.
const LINES_PER_POLL: usize = 1 << 13;

/// The depth at which a state was entered, and then the rank of the subtree that did so. Of two
/// entries, the lesser makes the other needless.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u32);

impl Entry {
    const EMPTY: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(depth: u32, rank: usize) -> Self {
        Self(depth << RANK_BITS | rank.min(STALE as usize - 1) as u32)
    }

    fn stale(self) -> Self {
        Self(self.0 | STALE)
    }
}

/// One cache line of slots, each a state and its entry. They fill up from the front.
#[repr(align(64))]
struct Line(Mutex<[u8; LINE_BYTES]>);

pub(super) struct Transpositions<const BYTES: usize> {
    lines: BudgetVec<Line>,
}

impl<const BYTES: usize> Transpositions<BYTES> {
    const SLOT_BYTES: usize = BYTES + size_of::<Entry>();
    const SLOTS: usize = LINE_BYTES / Self::SLOT_BYTES;

    /// It needs [`Self::prepare_round`] before any use.
    pub fn empty(memory: &MemoryBudget) -> Self {
        Self { lines: BudgetVec::new(memory) }
    }

    #[inline(always)]
    fn line_of(&self, state: [u8; BYTES]) -> &Line {
        let mut hash = 0_u64;
        for part in state.chunks(8) {
            let mut word = [0; 8];
            word[..part.len()].copy_from_slice(part);
            hash ^= u64::from_le_bytes(word);
            hash = (hash ^ hash >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        // Scales the hash to the number of lines, which is faster than a remainder.
        let index = (u128::from(hash) * self.lines.len() as u128) >> 64;
        &self.lines[index as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, state: [u8; BYTES]) {
        prefetch(self.line_of(state));
    }

    /// Records the entry, and says whether the state must be searched.
    #[inline(always)]
    pub fn enter(&self, state: [u8; BYTES], entry: Entry) -> bool {
        // To search a state twice is better than to wait.
        let Ok(mut line) = self.line_of(state).0.try_lock() else { return true };
        Self::enter_in(&mut line, state, entry)
    }

    #[inline(always)]
    fn enter_in(line: &mut [u8; LINE_BYTES], state: [u8; BYTES], entry: Entry) -> bool {
        for index in 0..Self::SLOTS {
            let (known_state, known) = Self::read(line, index);
            if known == Entry::EMPTY || known_state == state {
                Self::write(line, index, state, entry.min(known));
                return entry < known;
            }
        }
        // The line is full. Its deepest entry saves the least work, and gives way to one that is no
        // deeper.
        let slots = (0..Self::SLOTS).map(|index| (Self::read(line, index).1, index));
        let (deepest, index) = slots.max().expect("a line has a slot");
        if entry <= deepest.stale() {
            Self::write(line, index, state, entry);
        }
        true
    }

    #[inline(always)]
    fn read(line: &[u8; LINE_BYTES], index: usize) -> ([u8; BYTES], Entry) {
        let (state, entry) = line[index * Self::SLOT_BYTES..][..Self::SLOT_BYTES].split_at(BYTES);
        let state = state.try_into().expect("a slot begins with a state");
        (state, Entry(bytemuck::pod_read_unaligned(entry)))
    }

    #[inline(always)]
    fn write(line: &mut [u8; LINE_BYTES], index: usize, state: [u8; BYTES], entry: Entry) {
        let slot = &mut line[index * Self::SLOT_BYTES..][..Self::SLOT_BYTES];
        slot[..BYTES].copy_from_slice(&state);
        slot[BYTES..].copy_from_slice(&entry.0.to_ne_bytes());
    }

    /// Makes every entry stale, and makes room for so many `states` as far as the memory allows.
    pub fn prepare_round(&mut self, states: u64, meter: &mut Meter) -> Result<(), Halt> {
        let affordable = meter.memory.free() / 4 * 3 / size_of::<Line>() as u64;
        let wanted = (states / Self::SLOTS as u64).min(affordable) as usize + 1;
        // To grow by less than half is not worth a copy.
        if wanted < self.lines.len() * 3 / 2 + 1 {
            self.make_stale(meter)
        } else {
            self.grow_stale(wanted, meter)
        }
    }

    fn make_stale(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.each_line(meter, |line| {
            for index in 0..Self::SLOTS {
                let (state, entry) = Self::read(line, index);
                Self::write(line, index, state, entry.stale());
            }
        })
    }

    /// Moves every entry, as a stale one, into a new table with the `wanted` number of lines.
    fn grow_stale(&mut self, wanted: usize, meter: &mut Meter) -> Result<(), Halt> {
        let mut larger = Self::empty(&meter.memory);
        larger.lines.reserve(wanted)?;
        while larger.lines.len() < wanted {
            for _ in 0..LINES_PER_POLL.min(wanted - larger.lines.len()) {
                larger.lines.push(Line(Mutex::new([u8::MAX; LINE_BYTES])))?;
            }
            meter.poll()?;
        }
        self.each_line(meter, |line| {
            for index in 0..Self::SLOTS {
                let (state, entry) = Self::read(line, index);
                if entry != Entry::EMPTY {
                    larger.enter(state, entry.stale());
                }
            }
        })?;
        *self = larger;
        Ok(())
    }

    fn each_line(
        &mut self,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut [u8; LINE_BYTES]),
    ) -> Result<(), Halt> {
        for lines in self.lines.chunks_mut(LINES_PER_POLL) {
            for line in lines {
                visit(line.0.get_mut().unwrap_or_else(PoisonError::into_inner));
            }
            meter.poll()?;
        }
        Ok(())
    }
}
