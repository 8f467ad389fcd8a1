//! A task seen as pieces that slide along lines of cells.
//!
//! The commonest value of the start is the *blank*, and every other is a piece. Each action must
//! only take one piece over blank cells, and [`steps`](super::steps) works out where it leads.
//! Pieces that no action and no goal tells apart form a *kind*.

use std::ops::Range;

use foldhash::HashMap;

use super::steps::{Line, Steps};
use crate::explanation::{Culprit, Obstacle};
use crate::model::{Formula, Repeat, Task, Value, Values};

pub(super) const MAX_PIECES: usize = 24;
/// A cell is one byte.
const MAX_CELLS: usize = 256;
const MAX_ACTIONS: usize = 32;

const NOT_A_SLIDE: &str = "does more than slide one piece over empty cells";

/// Pieces that are alike.
pub(super) struct Kind {
    pub values: Values,
    /// Their indices in a state.
    pub pieces: Range<usize>,
    /// By action, and then by cell.
    pub lines: Vec<Vec<Line>>,
}

impl Kind {
    /// The lines of all actions, each with the cell in which it begins.
    pub fn all_lines(&self) -> impl Iterator<Item = (usize, &Line)> {
        self.lines.iter().flat_map(|lines| lines.iter().enumerate())
    }

    /// For each cell, those from which one move leads there if a piece may stop anywhere.
    pub fn origins(&self, cell_count: usize) -> Vec<Vec<usize>> {
        let mut origins = vec![Vec::new(); cell_count];
        for (from, line) in self.all_lines() {
            for &to in &line.cells {
                origins[usize::from(to)].push(from);
            }
        }
        origins
    }
}

pub(crate) struct SlideTask {
    pub(super) kinds: Vec<Kind>,
    /// The cell of each piece.
    pub(super) start: Vec<u8>,
    pub(super) blank: Value,
    pub(super) cell_count: usize,
    /// For each action, whether a piece may stop before it must.
    pub(super) stops_anywhere: Vec<bool>,
}

impl SlideTask {
    pub fn new(task: &Task, start: &[Value]) -> Result<Self, Obstacle> {
        if !task.forbidden.is_unsatisfiable() {
            return Err(Culprit::Forbidden.because("forbids some boards"));
        }
        if start.len() > MAX_CELLS || task.actions.len() > MAX_ACTIONS {
            return Err(Culprit::Puzzle.because("has over 256 cells, or over 32 ways to move"));
        }
        let count_of = |value| start.iter().filter(|&&held| held == value).count();
        let blank = task.values().iter().max_by_key(|&value| count_of(value));
        let blank = blank.ok_or(Culprit::Puzzle.because("has nothing that can move"))?;
        let mut actions = Vec::new();
        for (index, action) in task.actions.iter().enumerate() {
            let blame = |predicate| Culprit::Action(index).because(predicate);
            actions.push(Steps::new(&action.stages, task, blank).ok_or(blame(NOT_A_SLIDE))?);
            if action.cost != 1 {
                return Err(blame("does not cost 1"));
            }
        }
        if start.len() - count_of(blank) > MAX_PIECES {
            return Err(Culprit::Puzzle.because("has over 24 pieces"));
        }

        let stops_anywhere = actions.iter().map(|steps| steps.repeat != Repeat::End).collect();
        let cell_count = start.len();
        let mut slides =
            Self { kinds: Vec::new(), start: Vec::new(), blank, cell_count, stops_anywhere };
        for values in alike_values(task, &actions, start, blank) {
            let first = slides.start.len();
            let cells = (0..cell_count).filter(|&cell| values.contains(start[cell]));
            slides.start.extend(cells.map(|cell| cell as u8));
            let mut lines = Vec::new();
            for (index, steps) in actions.iter().enumerate() {
                let own = steps.lines(values, cell_count);
                lines.push(own.ok_or(Culprit::Action(index).because("may never come to rest"))?);
            }
            slides.kinds.push(Kind { values, pieces: first..slides.start.len(), lines });
        }
        Ok(slides)
    }

    /// In how many ways the pieces can lie, at most.
    pub fn arrangements(&self) -> f64 {
        let mut ways = 1.0;
        for kind in &self.kinds {
            for (nth, piece) in (1..).zip(kind.pieces.clone()) {
                ways *= (self.cell_count - piece) as f64 / f64::from(nth);
            }
        }
        ways
    }
}

/// Splits the values of the pieces until no step and no goal tells those of one set apart.
fn alike_values(task: &Task, actions: &[Steps], start: &[Value], blank: Value) -> Vec<Values> {
    let mut tests = Vec::new();
    for steps in actions {
        tests.extend(steps.moved_sets());
    }
    let present: Values = start.iter().copied().filter(|&value| value != blank).collect();
    add_tests(&task.goal, present, &mut tests);
    tests.sort_unstable();
    tests.dedup();

    let mut by_answers = HashMap::<Vec<bool>, Values>::default();
    for value in present.iter() {
        let answers = tests.iter().map(|test| test.contains(value)).collect();
        *by_answers.entry(answers).or_default() |= Values::only(value);
    }
    let mut sets: Vec<Values> = by_answers.into_values().collect();
    sets.sort_unstable();
    sets
}

/// Adds the sets of values that a formula tells from the rest.
fn add_tests(formula: &Formula, present: Values, tests: &mut Vec<Values>) {
    match formula {
        Formula::In(_, values) | Formula::Count { values, .. } => tests.push(*values),
        Formula::Same(..) | Formula::Differ(..) => tests.extend(present.iter().map(Values::only)),
        Formula::All(parts) | Formula::Any(parts) => {
            for part in parts {
                add_tests(part, present, tests);
            }
        }
    }
}
