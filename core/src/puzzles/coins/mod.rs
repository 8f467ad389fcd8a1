//! Coins and the Tower of Hanoi: the top coin of a square moves onto an empty square or a larger coin.

mod blocks;
mod board;
mod piles;
pub(crate) mod scene;
mod tower;

use std::sync::Arc;

pub(crate) use piles::Piles;

use self::board::Board;
use crate::model::{Error, Result, Shift};
use crate::puzzles::arguments::{Arguments, number};
use crate::puzzles::shifts::{read_shifts, shift_among};
use crate::puzzles::{Endpoints, Family, Setup, read_endpoint};
use crate::space::{Space, erase};
use crate::text::counted;

#[derive(Clone, PartialEq)]
pub(crate) struct Coins {
    start: Piles,
    goal: Piles,
    adjacent_only: bool,
    pub on_pegs: bool,
}

impl Coins {
    pub fn in_a_row(text: &str) -> Result<Self> {
        let arguments = Arguments::parse(text, 1, &[])?;
        let coins = number("the number of coins", arguments.counts.first().copied(), 4, 1, 24)? as u8;
        let start = Piles::new(coins + 1, (0..coins).rev().collect())?;
        Ok(Self { start, goal: Piles::new(coins + 1, (1..=coins).collect())?, adjacent_only: true, on_pegs: false })
    }

    pub fn hanoi(text: &str) -> Result<Self> {
        let arguments = Arguments::parse(text, 1, &["pegs", "moves"])?;
        let discs = number("the number of discs", arguments.counts.first().copied(), 3, 1, piles::MAX_COINS)?;
        let pegs = number("pegs", arguments.value("pegs"), 3, 2, piles::MAX_SQUARES)? as u8;
        let tower_on = |peg| Piles::new(pegs, vec![peg; discs as usize]);
        Ok(Self {
            start: tower_on(0)?,
            goal: tower_on(pegs - 1)?,
            adjacent_only: arguments.switch("moves", ["any", "adjacent"])?,
            on_pegs: true,
        })
    }

    fn nouns(&self) -> (&'static str, &'static str) {
        if self.on_pegs { ("disc", "peg") } else { ("coin", "square") }
    }

    fn size_of(&self, piles: &Piles) -> String {
        let (coin, square) = self.nouns();
        format!("{} on {}", counted(piles.places.len() as u64, coin), counted(piles.squares.into(), square))
    }

    /// The squares that a coin may move to from this one, were they free.
    fn neighbours(&self, square: u32) -> u32 {
        let others = u32::MAX >> (32 - self.start.squares) & !(1 << square);
        if self.adjacent_only { others & (0b101_u64 << square >> 1) as u32 } else { others }
    }
}

impl Family for Coins {
    fn title(&self) -> String {
        format!("{}: {}", if self.on_pegs { "Hanoi" } else { "Coins" }, self.size_of(&self.start))
    }

    fn space(&self) -> Arc<dyn Space> {
        if self.start.bits() <= 64 { erase(Board::<u64>::new(self)) } else { erase(Board::<u128>::new(self)) }
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Setup> {
        let start = read_endpoint(ends.start, Piles::read)?.unwrap_or_else(|| self.start.clone());
        let goal = read_endpoint(ends.goal, Piles::read)?.unwrap_or_else(|| self.goal.clone());
        if !start.is_sized_as(&goal) {
            return Err(Error::input(format_args!(
                "the goal has {}, but the start has {}; give both, or name the puzzle of that size",
                self.size_of(&goal),
                self.size_of(&start)
            )));
        }
        Ok(Setup::Coins(Self { start, goal, ..*self }))
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        Some(format!("{} {}", self.goal, self.adjacent_only).into())
    }

    fn read_moves(&self, text: &str) -> Option<Vec<String>> {
        read_shifts(text)
    }

    fn why_illegal(&self, state: &str, name: &str) -> String {
        let ((coin, square), piles) = (self.nouns(), Piles::read(state).unwrap_or_else(|_| self.start.clone()));
        let Shift { from, to } = match shift_among(name, piles.squares.into(), square) {
            Ok(shift) => shift,
            Err(why) => return why,
        };
        match (piles.pile(from as u8).last(), piles.pile(to as u8).last()) {
            (None, _) => format!("{square} {} is empty", from + 1),
            (Some(moved), Some(under)) if under < moved => {
                format!("{coin} {moved} cannot go onto the smaller {coin} {under}")
            }
            _ if self.neighbours(from) >> to & 1 == 0 => format!("a {coin} moves only to a neighbouring {square}"),
            _ => format!("only the top {coin} of a {square} can move"),
        }
    }

    fn move_between(&self, before: &str, after: &str) -> Option<String> {
        let (before, after) = (Piles::read(before).ok()?, Piles::read(after).ok()?);
        let mut changes = before.places.iter().zip(&after.places).filter(|(old, new)| old != new);
        let (from, to) = changes.next().filter(|_| changes.next().is_none())?;
        Some(format!("{}-{}", from + 1, to + 1))
    }
}
