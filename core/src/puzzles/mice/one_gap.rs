//! The classic row in one word, with moves that need no branch.
//!
//! The low six bits of a state are the gap's slot. Above them is a bit for each slot, the first
//! slot lowest, which is set for a `<`. Every other mouse is a `>`. So `>_<<` is `0b1100_000001`.

use std::borrow::Cow;

use mice_search::model::{Facts, Moves, Puzzle, Shift};

use super::board::{Board, Row};
use super::facts::{Layout, distance, facts, mirrored};
use super::instance::Mice;

const GAP_BITS: u32 = 6;
pub(super) const MAX_SLOTS: usize = 64 - GAP_BITS as usize;

/// A puzzle of mice with one gap, in which a jump passes one mouse.
#[derive(Clone)]
pub(super) struct OneGap {
    board: Board<u64>,
    goal: u64,
    /// 1 if a mouse may jump its own kind, and otherwise 0. It is combined with bits of the state.
    over_any: u64,
}

#[inline(always)]
fn pack(lefts: u64, gap: u32) -> u64 {
    lefts << GAP_BITS | u64::from(gap)
}

#[inline(always)]
fn lefts_of(state: u64) -> u64 {
    state >> GAP_BITS
}

#[inline(always)]
fn gap_of(state: u64) -> u32 {
    state as u32 % (1 << GAP_BITS)
}

/// The row read from right to left, with every mouse turned round: each `>` becomes a `<`.
#[inline(always)]
fn mirror(state: u64, slots: u32) -> u64 {
    let gap = gap_of(state);
    let rights = !(lefts_of(state) | 1 << gap);
    let new_lefts = rights.reverse_bits() >> (64 - slots);
    pack(new_lefts, slots - 1 - gap)
}

impl OneGap {
    pub fn new(mice: &Mice) -> Self {
        let puzzle =
            Self { board: Board::new(mice), goal: 0, over_any: u64::from(!mice.over_other_only) };
        Self { goal: puzzle.state(puzzle.board.goal.clone()), ..puzzle }
    }
}

impl Puzzle for OneGap {
    type State = u64;
    type Move = Shift;

    fn start(&self) -> u64 {
        self.state(Row::new(&self.board.mice.start))
    }

    #[inline(always)]
    fn is_goal(&self, state: &u64) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn moves(&self, &state: &u64, moves: &mut impl Moves<Self>) {
        let gap = gap_of(state);
        let lefts = lefts_of(state);
        // The `<` after the gap: bit 1 is its neighbour, and bit 2 the slot beyond.
        let after = lefts >> gap;
        // The `>` before the gap: bit 1 is its neighbour, and bit 0 the slot beyond.
        let before = (self.board.slots ^ lefts) << 2 >> gap;

        // Bit 0 of each says whether the move is legal. The neighbour can step just if it is of the
        // jumper's own kind, so `!steps_left` means that it is of the other.
        let steps_left = after >> 1;
        let jumps_left = after >> 2 & (self.over_any | !steps_left);
        let steps_right = before >> 1;
        let jumps_right = before & (self.over_any | !steps_right);

        // The gap goes to where the mouse was, so the low bits change by 1 or 2. For a `>` that is
        // all. A `<` also moves its bit down to `gap_bit`, from 2 or 4 times that, which takes 1 or
        // 3 times `gap_bit` away. The sums may wrap, because they are made for illegal moves too.
        let gap_bit = 1 << GAP_BITS << gap;
        let stepped_left = state.wrapping_sub(gap_bit).wrapping_add(1);
        let jumped_left = state.wrapping_sub(gap_bit.wrapping_mul(3)).wrapping_add(2);

        let from = |offset| Shift { from: gap.wrapping_add_signed(offset), to: gap };
        moves.add_if(steps_left & 1 == 1, from(1), stepped_left);
        moves.add_if(jumps_left & 1 == 1, from(2), jumped_left);
        moves.add_if(steps_right & 1 == 1, from(-1), state.wrapping_sub(1));
        moves.add_if(jumps_right & 1 == 1, from(-2), state.wrapping_sub(2));
    }

    fn facts(&self) -> Facts<Self> {
        mirrored(facts(self), mirror).packed_with_step(
            |_, &state| state,
            |_, key| key,
            |shift| Some(distance(shift)),
        )
    }
}

impl Layout for OneGap {
    type Bits = u64;

    fn board(&self) -> &Board<u64> {
        &self.board
    }

    fn row<'a>(&self, &state: &'a u64) -> Cow<'a, Row<u64>> {
        let lefts = lefts_of(state);
        let mice = self.board.slots ^ (1 << gap_of(state));
        Cow::Owned(Row { rights: mice ^ lefts, lefts })
    }

    fn state(&self, row: Row<u64>) -> u64 {
        let gap = (row.lefts | row.rights).trailing_ones();
        pack(row.lefts, gap)
    }

    fn apply(&self, state: &mut u64, shift: Shift) {
        let mut row = self.row(state).into_owned();
        row.apply(shift);
        *state = self.state(row);
    }
}
