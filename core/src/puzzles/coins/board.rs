//! Coins packed in one or two words: each coin's square, the smallest coin lowest.
//!
//! Three squares take two bits a coin. So `[3 1] [] [2]`, in which coin 2 is on square 2 and the
//! others are on square 0, is `0b00_10_00`.
//!
//! The order within a pile is not stored, since a coin may lie only on larger ones. So the top coin
//! of a square is its smallest, and a move changes only that coin's bits.

use std::ops::{BitXor, Shl, Shr};

use mice_search::model::{Facts, Move, Moves, Notation, ParseError, Piece, Puzzle, Shift, State};
use mice_search::space::Key;
use mice_search::space::bits::Bits;

use super::instance::Coins;
use super::piles::Piles;
use super::{blocks, frame_stewart, tower};

/// A word that holds a few bits for each coin.
pub(super) trait Word:
    Key + Bits + From<u32> + BitXor<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
}

impl Word for u64 {}
impl Word for u128 {}

/// A set of squares is a `u32` with a bit for each.
const MAX_SQUARES: usize = u32::BITS as usize;

/// All squares if the `square` is in the `set`, and otherwise none. To mask with it spares a
/// branch.
#[inline(always)]
fn all_if_member(set: u32, square: u32) -> u32 {
    (set >> square & 1).wrapping_neg()
}

#[inline(always)]
fn has_two_or_more(set: u32) -> bool {
    let without_lowest = set & set.wrapping_sub(1);
    without_lowest != 0
}

/// A puzzle of coins whose states are words of type `W`.
#[derive(Clone)]
pub(super) struct Board<W> {
    coins: Coins,
    coin_count: u32,
    bits_per_coin: u32,
    /// For each square, the bit set of those that a coin may move to.
    neighbours: [u32; MAX_SQUARES],
    goal: W,
}

impl<W: Word> Board<W> {
    pub fn new(coins: &Coins) -> Self {
        let neighbours = std::array::from_fn(|square| coins.neighbours(square as u32));
        let coin_count = coins.start.places.len() as u32;
        let bits_per_coin = coins.start.bits_per_coin();
        let board = Self {
            coins: coins.clone(),
            coin_count,
            bits_per_coin,
            neighbours,
            goal: W::default(),
        };
        Self { goal: board.pack_piles(&coins.goal), ..board }
    }

    fn pack(&self, places: impl Iterator<Item = u32>) -> W {
        let mut state = W::default();
        for (square, coin) in places.zip(0..self.coin_count) {
            state = state ^ (W::from(square) << (coin * self.bits_per_coin));
        }
        state
    }

    fn pack_piles(&self, piles: &Piles) -> W {
        self.pack(piles.places.iter().map(|&square| square.into()))
    }

    /// The square of each coin, the smallest coin first.
    #[inline(always)]
    fn places(&self, state: W) -> impl DoubleEndedIterator<Item = u32> {
        let bits_per_coin = self.bits_per_coin;
        let mask = (1 << bits_per_coin) - 1;
        (0..self.coin_count)
            .map(move |coin| (state >> (coin * bits_per_coin)).low_word() as u32 & mask)
    }

    /// The top coin of an occupied square, counted from 0.
    fn top(&self, state: W, square: u32) -> u32 {
        self.places(state).take_while(|&place| place != square).count() as u32
    }

    /// The coin's bits hold `from`, so an exclusive or with `from ^ to` leaves `to` there.
    #[inline(always)]
    fn moved(&self, state: W, coin: u32, shift: Shift) -> W {
        state ^ (W::from(shift.from ^ shift.to) << (coin * self.bits_per_coin))
    }

    /// The squares as the digits of one number, the smallest coin lowest.
    #[inline(always)]
    fn rank(&self, state: W) -> u64 {
        let squares = u64::from(self.coins.start.squares);
        self.places(state).rev().fold(0, |rank, square| rank * squares + u64::from(square))
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> W {
        self.pack(blocks::digits(rank, self.coins.start.squares.into()))
    }

    /// How many squares each coin lies from its place in the goal.
    fn distances(&self, state: W) -> impl Iterator<Item = u32> {
        self.places(state).zip(self.places(self.goal)).map(|(place, wanted)| place.abs_diff(wanted))
    }

    fn misplaced(&self, &state: &W) -> f64 {
        self.distances(state).filter(|&distance| distance > 0).count() as f64
    }

    /// A move brings one coin to its place or, between neighbours only, one square nearer to it.
    fn estimate(&self, state: &W) -> f64 {
        if self.coins.adjacent_only {
            self.distances(*state).sum::<u32>().into()
        } else {
            self.misplaced(state)
        }
    }

    fn position(&self, &state: &W) -> State {
        let places = self.places(state).map(|square| square as u8).collect();
        State::position(Piles { squares: self.coins.start.squares, places })
    }

    fn state_at(&self, position: &State) -> Option<W> {
        let piles = position.downcast_ref::<Piles>()?;
        if piles.is_sized_as(&self.coins.start) { Some(self.pack_piles(piles)) } else { None }
    }

    fn read(&self, text: &str) -> Result<W, ParseError> {
        let piles = Piles::read(text)?;
        if !piles.is_sized_as(&self.coins.start) {
            let given = self.coins.size_of(&piles);
            let wanted = self.coins.size_of(&self.coins.start);
            let why = format!("this has {given}, but the puzzle has {wanted}");
            return Err(ParseError::new(0, why));
        }
        Ok(self.pack_piles(&piles))
    }

    fn describe(&self, &state: &W, &shift: &Shift) -> Move {
        Move::shifting(Piece::Number(self.top(state, shift.from) + 1), shift)
    }

    fn apply(&self, state: &mut W, shift: Shift) {
        *state = self.moved(*state, self.top(*state, shift.from), shift);
    }
}

impl<W: Word> Puzzle for Board<W> {
    type State = W;
    type Move = Shift;

    fn start(&self) -> W {
        self.pack_piles(&self.coins.start)
    }

    #[inline(always)]
    fn is_goal(&self, state: &W) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn moves(&self, &state: &W, moves: &mut impl Moves<Self>) {
        // The coins are taken from the smallest up. A square is *uncovered* until one of them is
        // found on it. A coin is on top if its square is uncovered, and may go to any other such.
        let mut uncovered = self.coins.start.all_squares();
        for (from, coin) in self.places(state).zip(0..) {
            let if_on_top = all_if_member(uncovered, from);
            uncovered &= !(1 << from);
            // The remainder changes nothing, but spares a bounds check.
            let targets = self.neighbours[from as usize % MAX_SQUARES] & uncovered & if_on_top;
            for to in targets.ones() {
                let shift = Shift { from, to };
                moves.add(shift, self.moved(state, coin, shift));
            }

            // A larger coin needs two uncovered squares to move between.
            if !has_two_or_more(uncovered) {
                break;
            }
        }
    }

    fn facts(&self) -> Facts<Self> {
        let mut facts = Facts::<Self>::new()
            .reversible()
            .goals([self.goal])
            .packed(|_, &state| state, |_, key| key)
            .closeness(Self::misplaced)
            .heuristic(Self::estimate);
        if let Some(count) = u64::from(self.coins.start.squares).checked_pow(self.coin_count) {
            facts = facts.ranked(count, |board, &state| board.rank(state), Self::unrank);
            facts = blocks::declare(facts, &self.coins);
        }
        facts.built_in.notation = Some(Notation {
            position: Self::position,
            state_at: Self::state_at,
            read: Self::read,
            describe: Self::describe,
        });
        facts.built_in.shortcut = Some(|board| tower::construction(&board.coins));
        facts.built_in.first_solution = frame_stewart::first_solution(&self.coins);
        facts.built_in.apply = Some(Self::apply);
        facts
    }
}
