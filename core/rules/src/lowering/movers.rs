//! Translates between the task's record of a move and the squares and directions of its rule file.
//!
//! The *mover* is the piece that a move is about, such as the peg that jumps. The task knows no
//! squares. It follows a mover by a number, its [`Spot`], and records a move as a [`Trace`] of
//! those. For a pattern, this file packs the mover's square into the spot. For a rigid piece, the
//! spot is the variable of its first cell.

use mice_task::{Hop, Spot, Trace};
use smallvec::{SmallVec, smallvec};

use super::grounding::Grounding;
use crate::syntax::{MAX_CELLS, Motion, Repeat, Square};

/// A spot holds a square as two fields of so many bits, so that spots are in reading order.
const AXIS_BITS: u32 = 15;
const AXIS_MASK: Spot = (1 << AXIS_BITS) - 1;
/// Added to a row and a column, which may be negative where a picture hangs over the edge.
const AXIS_BIAS: i32 = MAX_CELLS as i32;
/// Marks the spot of a mover that has left the board. No step begins at such a spot.
const HAS_LEFT: Spot = 1 << (2 * AXIS_BITS);

/// A move in the terms of its rule file.
pub(crate) struct RuleMove {
    /// An index into the moves of the rule set.
    pub rule: usize,
    /// The mover's square before and after. For a rigid piece, that is its first cell. A move
    /// without a mover has the square 0,0 for both.
    pub mover: [Square; 2],
    /// For a rule in several places, a square for each.
    pub places: SmallVec<[Square; 4]>,
    /// The direction of each step.
    pub steps: SmallVec<[u8; 16]>,
}

impl RuleMove {
    /// The squares by which it can be named: those of its places, or else its mover's.
    pub fn squares(&self) -> &[Square] {
        if self.places.is_empty() { &self.mover[..1] } else { &self.places }
    }
}

impl Grounding {
    /// The move of an action that only chooses an operator, when it chooses this one.
    pub fn single_step(&self, action: usize, operator: usize) -> RuleMove {
        self.rule_move(&Trace {
            action: action as u32,
            operator: operator as u32,
            ..Trace::default()
        })
    }

    /// The move that a trace records.
    pub fn rule_move(&self, trace: &Trace) -> RuleMove {
        let action = trace.action as usize;
        let rule = self.rule_of(action);
        let spots = [trace.from, trace.to];
        let operator = trace.operator as usize;
        let is_one_rewrite =
            matches!(rule.motion, Motion::Pattern(..)) && rule.repeat == Repeat::Once;
        let mover = match rule.motion {
            _ if is_one_rewrite => self.mover_of(operator),
            Motion::Pattern(..) => spots.map(square_of),
            Motion::Piece { .. } => spots.map(|var| self.board().square(self.cells[var as usize])),
            Motion::Still => [Square::default(); 2],
        };
        let places = if is_one_rewrite { self.places_of(operator) } else { SmallVec::new() };
        // An action numbers its directions as ways, and the rule file as quarter turns. A move that
        // does not travel records no way, and has its action's first.
        let steps = match &trace.ways[..] {
            [] => smallvec![self.turn_of(action, 0)],
            ways => ways.iter().map(|&way| self.turn_of(action, way)).collect(),
        };
        RuleMove { rule: self.rule_index(action), mover, places, steps }
    }

    /// The square of an operator's mover before its step, and after it.
    fn mover_of(&self, operator: usize) -> [Square; 2] {
        let origins = self.origins_of(operator);
        let mover = self.pattern_of(operator).mover;
        mover.map(|end| self.surface.wrapped(origins[end.part] + end.offset))
    }

    /// The spots between which an operator takes its mover.
    pub(super) fn hop_of(&self, operator: usize) -> Hop {
        let [from, to] = self.mover_of(operator);
        let has_left = if self.surface.cell(to).is_none() { HAS_LEFT } else { 0 };
        Hop { from: spot_of(from), to: spot_of(to) | has_left }
    }

    /// The square that names each place of an operator, if it has several.
    fn places_of(&self, operator: usize) -> SmallVec<[Square; 4]> {
        let parts = &self.pattern_of(operator).parts;
        if parts.len() == 1 {
            return SmallVec::new();
        }
        let placed = parts.iter().zip(self.origins_of(operator));
        placed.map(|(part, &origin)| self.surface.wrapped(origin + part.landmark)).collect()
    }
}

fn spot_of(square: Square) -> Spot {
    let row = (square.row + AXIS_BIAS) as Spot;
    let column = (square.column + AXIS_BIAS) as Spot;
    row << AXIS_BITS | column
}

fn square_of(spot: Spot) -> Square {
    let row = (spot >> AXIS_BITS) & AXIS_MASK;
    let column = spot & AXIS_MASK;
    Square { row: row as i32 - AXIS_BIAS, column: column as i32 - AXIS_BIAS }
}
