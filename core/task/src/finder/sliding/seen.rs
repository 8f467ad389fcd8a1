//! Remembers which boards a beam has held, by their Zobrist hashes.
//!
//! Only the gap and the wanted tiles count in a hash. The table may forget a board, or take a new
//! one for an old one. Neither can make a solution wrong.

use super::tray::{MAX_CELLS, Tray};

/// The table has this many slots for each place in the beam.
const SLOTS_PER_PLACE: usize = 16;
const MIN_SLOTS: usize = 1 << 14;

pub struct SeenBoards {
    /// By cell and then by symbol: a random number, or 0 for a tile that is not wanted.
    keys: Vec<[u64; MAX_CELLS]>,
    gap: u8,
    /// The low bits of a hash choose a slot, which holds its high half.
    slots: Vec<u32>,
}

impl SeenBoards {
    /// The most that it holds for each place, since its size is rounded up to a power of two.
    pub const BYTES_PER_PLACE: usize = 2 * SLOTS_PER_PLACE * size_of::<u32>();

    pub fn new(tray: &Tray, wanted: &[usize], width: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let mut keys = vec![[0; MAX_CELLS]; tray.cell_count()];
        for symbol in wanted.iter().map(|&cell| tray.goal[cell]).chain([tray.gap]) {
            for of_cell in &mut keys {
                of_cell[usize::from(symbol)] = random.u64(..);
            }
        }
        let slot_count = (width * SLOTS_PER_PLACE).next_power_of_two().max(MIN_SLOTS);
        Self { keys, gap: tray.gap, slots: vec![0; slot_count] }
    }

    /// The hash once `tile` has slid between two cells.
    #[inline(always)]
    pub fn hash_after(&self, before: u64, tile: u8, from: usize, to: usize) -> u64 {
        let swapped = |cell: usize| {
            self.keys[cell][usize::from(tile)] ^ self.keys[cell][usize::from(self.gap)]
        };
        before ^ swapped(from) ^ swapped(to)
    }

    /// Records a hash, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) -> bool {
        let slot = hash as usize & (self.slots.len() - 1);
        let fingerprint = (hash >> 32) as u32;
        let is_new = self.slots[slot] != fingerprint;
        self.slots[slot] = fingerprint;
        is_new
    }
}
