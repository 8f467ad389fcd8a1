//! The classic row in one word, with moves that need no branch.
//!
//! The low six bits of a state are the gap's slot. Above them is a bit for each slot, the first
//! slot lowest, which is set for a `<`. Every other mouse is a `>`. So `>_<<` is `0b1100_000001`.
//!
//! `lefts` is the bit set of the `<`, which move left, and `rights` that of the `>`. Only the two
//! mice on each side of the gap can move, so there are at most four moves. All four next states are
//! worked out by arithmetic, and a bit for each says whether it is kept.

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

/// The state after a `<` has moved `distance` slots into the gap. The gap takes the mouse's slot,
/// so the low bits grow by `distance`. The mouse's bit goes from `gap_bit << distance` down to
/// `gap_bit`. The sums may wrap, because they are made for illegal moves too.
#[inline(always)]
fn moved_left(state: u64, distance: u64) -> u64 {
    let gap_bit: u64 = 1 << GAP_BITS << gap_of(state);
    let difference = gap_bit.wrapping_mul((1 << distance) - 1);
    state.wrapping_sub(difference).wrapping_add(distance)
}

/// The same for a `>`. It has no bit, so only the gap changes.
#[inline(always)]
fn moved_right(state: u64, distance: u64) -> u64 {
    state.wrapping_sub(distance)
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
        // This has the gap's bit too, which is never read.
        let rights = self.board.slots ^ lefts;
        // Each set is shifted, so that the two slots that matter have fixed bits:
        //
        //     slot      gap - 2   gap - 1   gap   gap + 1   gap + 2
        //     after                                bit 1     bit 2
        //     before     bit 0     bit 1
        let after = lefts >> gap;
        let before = rights << 2 >> gap;

        // Bit 0 of each says whether the move is legal. A jumper passes a mouse of the other kind
        // exactly if that mouse cannot step into the gap itself.
        let steps_left = after >> 1;
        let jumps_left = after >> 2 & (self.over_any | !steps_left);
        let steps_right = before >> 1;
        let jumps_right = before & (self.over_any | !steps_right);

        let from = |offset| Shift { from: gap.wrapping_add_signed(offset), to: gap };
        moves.add_if(steps_left & 1 == 1, from(1), moved_left(state, 1));
        moves.add_if(jumps_left & 1 == 1, from(2), moved_left(state, 2));
        moves.add_if(steps_right & 1 == 1, from(-1), moved_right(state, 1));
        moves.add_if(jumps_right & 1 == 1, from(-2), moved_right(state, 2));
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
