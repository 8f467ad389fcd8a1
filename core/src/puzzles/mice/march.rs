//! The rule of thumb that solves the classic row without search.
//!
//! The gap travels one way, at first rightward. If the next mouse leans away from it and the one
//! beyond leans toward it, that one jumps. If the next mouse leans toward it, that mouse steps and
//! the gap turns round. Otherwise the gap just turns, and after two such turns it is stuck.

use std::sync::Arc;

use mice_search::model::{Construction, Constructor, Error, Move, Piece, Result, Shift};

use super::instance::Mice;
use super::row::{GAP, LEFT, RIGHT};

/// The numbers of `>` and `<`, if they face each other across one gap and are to swap sides.
fn classic_sides(mice: &Mice) -> Option<(u64, u64)> {
    let (rights, lefts) = mice.start.split_once('_')?;
    let only = |side: &str, piece| side.bytes().all(|slot| slot == piece);
    let (goal_lefts, goal_rights) = mice.goal.split_once('_')?;
    let is_classic =
        only(rights, RIGHT) && only(lefts, LEFT) && goal_lefts == lefts && goal_rights == rights;
    if is_classic { Some((rights.len() as u64, lefts.len() as u64)) } else { None }
}

/// The march, where it is the canonical solution.
pub(super) fn shortcut(mice: &Mice) -> Option<Construction> {
    // With a single mouse on one side, another shortest solution can come first in move order.
    let (rights, lefts) = classic_sides(mice)?;
    if rights.min(lefts) < 2 { None } else { construction(mice).ok() }
}

/// The march for this row, or why it has none.
pub(super) fn construction(mice: &Mice) -> Result<Construction> {
    if !mice.has_one_gap_and_short_jumps() {
        return Err(Error::unsupported("strategy march needs exactly one gap and jump=1"));
    }
    // Each pair of unlike mice must pass by one jump, and each mouse must step once.
    let optimal_length = match classic_sides(mice) {
        Some((rights @ 1.., lefts @ 1..)) => Some(rights * lefts + rights + lefts),
        _ => None,
    };
    let mice = mice.clone();
    Ok(Construction { begin: Arc::new(move || Box::new(March::new(&mice))), optimal_length })
}

struct March {
    row: Vec<u8>,
    goal: Arc<str>,
    /// How many slots differ from the goal.
    mismatches: usize,
    gap: usize,
    /// The way that the gap travels: 1 for rightward, and -1 for leftward.
    heading: isize,
}

impl March {
    fn new(mice: &Mice) -> Self {
        let pairs = mice.start.bytes().zip(mice.goal.bytes());
        Self {
            row: mice.start.as_bytes().to_vec(),
            goal: Arc::clone(&mice.goal),
            mismatches: pairs.filter(|(piece, wanted)| piece != wanted).count(),
            gap: mice.start.find('_').unwrap_or(0),
            heading: 1,
        }
    }

    /// What stands so many slots ahead of the gap, if the row goes on so far.
    fn ahead(&self, slots: isize) -> Option<u8> {
        self.row.get(self.gap.wrapping_add_signed(self.heading * slots)).copied()
    }

    fn put(&mut self, slot: usize, piece: u8) {
        let wanted = self.goal.as_bytes()[slot];
        self.mismatches -= usize::from(self.row[slot] != wanted);
        self.mismatches += usize::from(piece != wanted);
        self.row[slot] = piece;
    }

    /// Moves the mouse that stands so many slots ahead into the gap.
    fn fill_gap_from(&mut self, slots: isize) -> Move {
        let from = self.gap.wrapping_add_signed(self.heading * slots);
        let to = self.gap;
        let mouse = self.row[from];
        self.put(to, mouse);
        self.put(from, GAP);
        self.gap = from;
        Move::shifting(Piece::Symbol(mouse.into()), Shift { from: from as u32, to: to as u32 })
    }
}

impl Iterator for March {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        if self.arrived() {
            return None;
        }
        for _turn in 0..2 {
            let toward = if self.heading > 0 { LEFT } else { RIGHT };
            let away = if self.heading > 0 { RIGHT } else { LEFT };
            if self.ahead(1) == Some(away) && self.ahead(2) == Some(toward) {
                return Some(self.fill_gap_from(2));
            }
            if self.ahead(1) == Some(toward) {
                let step = self.fill_gap_from(1);
                self.heading = -self.heading;
                return Some(step);
            }
            self.heading = -self.heading;
        }
        None
    }
}

impl Constructor for March {
    fn arrived(&self) -> bool {
        self.mismatches == 0
    }
}
