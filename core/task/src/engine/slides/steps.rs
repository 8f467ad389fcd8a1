//! Reads one action as steps, and chains those into the lines along which pieces slide.
//!
//! A *step* is an operator that takes a piece into a blank cell. An action has a *first* step from
//! a cell, and *later* ones that carry the slide on. Chained, they give that cell's *line*: in a
//! row of four cells, the steps 1→2 and 2→3 give cell 1 the line `[2, 3]`.

use std::ops::Range;

use super::rays::ENDLESS;
use crate::model::{Hops, Operator, Repeat, Source, Stage, Task, Value, Values, Var, Way};

/// Where one action takes a piece from one cell, on an empty board.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Line {
    /// The cells that it enters, in order.
    pub cells: Vec<u8>,
    /// It goes on to where it began, and so has no end.
    pub is_circle: bool,
}

impl Line {
    /// The cells in which a move can end, if no other piece is in the way.
    pub fn stops_when_alone(&self, stops_anywhere: bool) -> &[u8] {
        if stops_anywhere {
            &self.cells
        } else if self.is_circle {
            &[]
        } else {
            self.cells.last().map_or(&[], std::slice::from_ref)
        }
    }
}

/// An operator that takes a piece into a blank cell.
#[derive(Clone, Copy)]
struct Step {
    from: Var,
    to: Var,
    /// The values that it moves.
    pieces: Values,
    /// The index of the later step that follows. `None` where the slide ends.
    next: Option<usize>,
}

/// The steps of one action.
pub(super) struct Steps {
    /// In move order.
    first: Vec<Step>,
    later: Vec<Step>,
    pub repeat: Repeat,
    may_circle: bool,
}

impl Steps {
    /// `None` unless the action is one stage, in which one piece steps or slides one way.
    pub fn new(stages: &[Stage], task: &Task, blank: Value) -> Option<Self> {
        let read = |operators: &Range<usize>| -> Option<Vec<Step>> {
            task.operators[operators.clone()].iter().map(|own| step_of(own, blank)).collect()
        };
        let mut steps =
            Self { first: Vec::new(), later: Vec::new(), repeat: Repeat::Once, may_circle: false };
        match stages {
            [Stage::Choose(operators)] => steps.first = read(operators)?,
            [Stage::Travel(travel)] if travel.repeat != Repeat::Path => {
                let [Way::Operators { first, later }] = &travel.ways[..] else { return None };
                steps.first = read(&first.operators)?;
                steps.repeat = travel.repeat;
                steps.may_circle = travel.may_circle;
                if travel.repeat != Repeat::Once {
                    steps.later = read(&later.operators)?;
                    link(&mut steps.first, first, later);
                    link(&mut steps.later, later, later);
                }
            }
            _ => return None,
        }
        // A state lists its moves by cell, so that must be the move order.
        steps.first.is_sorted_by(|one, next| one.from < next.from).then_some(steps)
    }

    /// For each step, the values that it moves.
    pub fn moved_sets(&self) -> impl Iterator<Item = Values> {
        self.first.iter().chain(&self.later).map(|step| step.pieces)
    }

    /// The line from each cell, for pieces of these values. `None` if the steps of one do not join
    /// up, it is too long, or it goes round in a way that would be a fault.
    pub fn lines(&self, values: Values, cell_count: usize) -> Option<Vec<Line>> {
        let mut lines = vec![Line::default(); cell_count];
        for &first in &self.first {
            if first.pieces.intersects(values) {
                lines[first.from] = self.line(first, values)?;
            }
        }
        Some(lines)
    }

    fn line(&self, first: Step, values: Values) -> Option<Line> {
        let mut cells = vec![first.to as u8];
        let mut last = first;
        while let Some(step) = self.after(last) {
            if step.from != last.to {
                return None;
            }
            if !step.pieces.intersects(values) {
                break;
            }
            // A count of steps is one byte, and `ENDLESS` is taken.
            if cells.len() + 1 == usize::from(ENDLESS) {
                return None;
            }
            let meets_itself = step.to == first.from || cells.contains(&(step.to as u8));
            if meets_itself {
                let is_circle = self.may_circle && self.closes_circle(step, first, values);
                return is_circle.then_some(Line { cells, is_circle });
            }
            cells.push(step.to as u8);
            last = step;
        }
        Some(Line { cells, is_circle: false })
    }

    fn after(&self, step: Step) -> Option<Step> {
        step.next.map(|index| self.later[index])
    }

    /// Whether `step` leads back to the piece's own cell, and the slide goes on as it began.
    fn closes_circle(&self, step: Step, first: Step, values: Values) -> bool {
        let Some(again) = self.after(step) else { return false };
        step.to == first.from
            && again.from == first.from
            && again.to == first.to
            && again.pieces.intersects(values)
    }
}

/// Tells each of the `steps`, which are these `hops`, the `later` one that begins where it ends.
fn link(steps: &mut [Step], hops: &Hops, later: &Hops) {
    for (step, hop) in steps.iter_mut().zip(hops.hops.iter()) {
        step.next = later.hops.binary_search_by_key(&hop.to, |later| later.from).ok();
    }
}

/// `None` unless the operator takes a piece into a blank cell, and tests and does nothing else.
fn step_of(operator: &Operator, blank: Value) -> Option<Step> {
    let [one, other] = operator.conditions() else { return None };
    let [from, to] = if one.values.contains(blank) { [other, one] } else { [one, other] };
    let is_step = to.values == Values::only(blank)
        && !from.values.contains(blank)
        && operator.after(to.var) == from.source()
        && operator.after(from.var) == Source::Const(blank)
        && operator.guard().is_none();
    is_step.then_some(Step { from: from.var, to: to.var, pieces: from.values, next: None })
}
