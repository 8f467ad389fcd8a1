//! The boards that one rule gives, as the manual states it and as plainly as can be.
//!
//! A move has two stages. First a *mover*, which is the first cell of a pattern or of a rigid
//! piece, takes one step, or several if the rule repeats. Then forced rules apply until the board
//! rests. A `turn` is a direction, in quarter turns clockwise from right.

use std::collections::{HashSet, VecDeque};

use super::game::{Edge, Game, Grid, Motion, Part, Rule};
use super::matching::{Cell, allows, at, beside, cells, cells_of, put};

/// The forced rules, or a repeat, go on for ever.
#[derive(Debug)]
pub struct Restless;

/// A board in the middle of a move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Midway {
    board: Grid,
    mover: Cell,
    has_stepped: bool,
}

impl Game {
    /// One step of the mover, if it can be made.
    fn step(&self, rule: &Rule, here: &Midway, turn: usize) -> Option<Midway> {
        match &rule.motion {
            Motion::Pattern { parts, later_marks } => {
                let mut part = parts[0].clone();
                if here.has_stepped && later_marks.is_some() {
                    part.on = later_marks.clone();
                }
                self.pattern_step(part, here, turn)
            }
            Motion::Piece { letter, along } => self.piece_step(*letter, *along, here, turn),
            Motion::Still => None,
        }
    }

    fn pattern_step(&self, part: Part, here: &Midway, turn: usize) -> Option<Midway> {
        let has_left = here.has_stepped && at(&here.board, here.mover).is_none();
        if has_left || !self.fits(&part.from, here.mover, turn) {
            return None;
        }
        let landing = cells_of(part.from[0][0], &part.to)[0];
        let board = self.rewritten(&here.board, &[part], &[here.mover], turn)?;
        let mover = self.wrapped(beside(here.mover, landing, turn));
        Some(Midway { board, mover, has_stepped: true })
    }

    /// With `along`, a piece moves only in the line in which it lies.
    fn piece_step(&self, letter: char, along: bool, here: &Midway, turn: usize) -> Option<Midway> {
        let Midway { board, mover, .. } = here;
        let symbol = at(board, *mover)?;
        let own = cells_of(symbol, board);
        let is_in_line = |cell: &Cell| {
            if turn.is_multiple_of(2) { cell.0 == mover.0 } else { cell.1 == mover.1 }
        };
        if !allows(letter, symbol) || own[0] != *mover || (along && !own.iter().all(is_in_line)) {
            return None;
        }
        let mut next = board.clone();
        for &cell in &own {
            put(&mut next, cell, '_');
        }
        for &cell in &own {
            let target = beside(cell, (0, 1), turn);
            if !['_', symbol].contains(&at(board, target)?) || self.is_parted(cell, target) {
                return None;
            }
            put(&mut next, target, symbol);
        }
        Some(Midway { board: next, mover: beside(*mover, (0, 1), turn), has_stepped: true })
    }

    /// The boards on which one mover can stop, found breadth first in these directions.
    fn stops(&self, rule: &Rule, start: Midway, turns: &[usize]) -> Result<Vec<Grid>, Restless> {
        let goes_to_end = rule.repeat == Some("end");
        let mut queue = VecDeque::from([start]);
        let mut seen = HashSet::new();
        let mut stops = Vec::new();
        while let Some(here) = queue.pop_front() {
            let mut onward = Vec::new();
            if !here.has_stepped || rule.repeat.is_some() {
                onward.extend(turns.iter().filter_map(|&turn| self.step(rule, &here, turn)));
            }
            if here.has_stepped && (!goes_to_end || onward.is_empty()) {
                stops.push(here.board);
            }
            for next in onward {
                if seen.insert(next.clone()) {
                    queue.push_back(next);
                } else if goes_to_end && self.edge != Edge::Wrapped {
                    return Err(Restless);
                }
            }
        }
        Ok(stops)
    }

    /// The boards that a rule gives in these directions, before any forced rule.
    pub fn outcomes(
        &self,
        rule: &Rule,
        board: &Grid,
        turns: &[usize],
    ) -> Result<Vec<Grid>, Restless> {
        let mut movers: Vec<Cell> = Vec::new();
        match &rule.motion {
            Motion::Still => return Ok(vec![board.clone()]),
            Motion::Pattern { parts, .. } if rule.repeat.is_none() => {
                return Ok(self.all_rewritten(board, parts, turns[0]));
            }
            Motion::Pattern { parts, .. } => {
                movers.extend(turns.iter().flat_map(|&turn| self.origins(&parts[0].from, turn)));
                movers.sort_unstable();
                movers.dedup();
            }
            Motion::Piece { .. } => movers.extend(cells(board)),
        }
        let mut outcomes = Vec::new();
        for mover in movers {
            let start = Midway { board: board.clone(), mover, has_stepped: false };
            outcomes.extend(self.stops(rule, start, turns)?);
        }
        Ok(outcomes)
    }

    /// Applies the first forced rule that changes the board, until none does. The `rule`'s own come
    /// first, and are turned with it.
    pub fn at_rest(&self, mut board: Grid, rule: &Rule, turn: usize) -> Result<Grid, Restless> {
        let mut variants = Vec::new();
        for (list, further_turn) in [(&rule.after, turn), (&self.after, 0)] {
            for forced in list {
                variants.extend(forced.turns.iter().map(|own| (&forced.parts, own + further_turn)));
            }
        }
        let mut seen = HashSet::new();
        while seen.insert(board.clone()) {
            let mut results =
                variants.iter().flat_map(|&(parts, turn)| self.all_rewritten(&board, parts, turn));
            let Some(next) = results.find(|next| *next != board) else { return Ok(board) };
            board = next;
        }
        Err(Restless)
    }
}
