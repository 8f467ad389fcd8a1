//! Bitboards as a puzzle, for any row and any length of jump.
//!
//! A state is a [`Row`] of two bitboards. Up to 64 slots, the two are also packed into one key,
//! which the fast stores need. A longer row lives on the heap.

use std::borrow::Cow;

use mice_search::model::{Facts, Moves, Puzzle, Shift};
use mice_search::space::bits::{Bits, Wide};

use super::board::{Board, Play, Row};
use super::facts::{Layout, facts, mirrored};

/// A word, or many, with a bit for each slot.
pub(super) trait Bitboard: Bits {
    /// Adds the facts on how a row of two such bitboards is stored.
    fn with_storage(facts: Facts<Board<Self>>, slots: u32) -> Facts<Board<Self>>;
}

/// A key holds `lefts` above `rights`. Reversing its bits swaps the two and turns each round, which
/// is the mirror image.
impl Bitboard for u32 {
    fn with_storage(facts: Facts<Board<Self>>, _: u32) -> Facts<Board<Self>> {
        let mirror = |key: u64, slots: u32| key.reverse_bits() >> (u32::BITS - slots);
        mirrored(facts, mirror).packed(
            |_, row| u64::from(row.lefts) << 32 | u64::from(row.rights),
            |_, key| Row { rights: key as u32, lefts: (key >> 32) as u32 },
        )
    }
}

impl Bitboard for u64 {
    fn with_storage(facts: Facts<Board<Self>>, _: u32) -> Facts<Board<Self>> {
        let mirror = |key: u128, slots: u32| key.reverse_bits() >> (u64::BITS - slots);
        mirrored(facts, mirror).packed(
            |_, row| u128::from(row.lefts) << 64 | u128::from(row.rights),
            |_, key| Row { rights: key as u64, lefts: (key >> 64) as u64 },
        )
    }
}

impl Bitboard for Wide {
    fn with_storage(mut facts: Facts<Board<Self>>, slots: u32) -> Facts<Board<Self>> {
        facts.built_in.heap_bytes = Some(2 * Wide::heap_bytes(slots));
        facts
    }
}

impl<B: Bitboard> Puzzle for Board<B> {
    type State = Row<B>;
    type Move = Shift;

    fn start(&self) -> Row<B> {
        Row::new(&self.mice.start)
    }

    #[inline(always)]
    fn is_goal(&self, row: &Row<B>) -> bool {
        *row == self.goal
    }

    #[inline(always)]
    fn moves(&self, row: &Row<B>, moves: &mut impl Moves<Self>) {
        self.each_move(row, Play::Forward, |shift, next| {
            moves.add(shift, next);
            moves.wants_more()
        });
    }

    fn facts(&self) -> Facts<Self> {
        B::with_storage(facts(self), self.mice.start.len() as u32)
    }
}

impl<B: Bitboard> Layout for Board<B> {
    type Bits = B;

    fn board(&self) -> &Self {
        self
    }

    fn row<'a>(&self, row: &'a Row<B>) -> Cow<'a, Row<B>> {
        Cow::Borrowed(row)
    }

    fn state(&self, row: Row<B>) -> Row<B> {
        row
    }

    fn apply(&self, row: &mut Row<B>, shift: Shift) {
        row.apply(shift);
    }
}
