//! Linear invariants, which prove a start unsolvable without a search.
//!
//! Give each *fact*, a variable with a value, a weight. The weights are an invariant if no operator
//! changes the total weight of a state. The light-chasing patterns of Lights Out and the position
//! classes of peg solitaire are of this kind, modulo 2, and a chessboard colouring is one over the
//! integers.
//!
//! **Sound because** a move is a series of operators. So each state that can be reached has the
//! start's total, and a goal that has another total cannot be reached. Guards and forbidden states
//! only take moves away, and are ignored.
//!
//! **Needs** a task without shifts.
//!
//! **Source:** the state equation of Petri nets (Murata, 1989); Anderson and Feil, "Turning Lights
//! Out with linear algebra" (1998); de Bruijn, "A solitaire game and its relation to a finite
//! field" (1972).

mod changes;
mod echelon;
mod endings;
mod separation;
#[cfg(test)]
mod tests;
mod violation;

use std::collections::BTreeSet;

use mice_search::text::counted;

use self::changes::Columns;
use self::echelon::{Echelon, Work};
use self::endings::{Ending, endings};
use self::separation::separate;
pub(crate) use self::violation::Violation;
use super::conservation::require_rearranging;
use crate::explanation::{Culprit, Obstacle};
use crate::model::{Source, Task, Value};

/// Arithmetic modulo so large a prime stands in for that of the integers.
const LARGE_PRIME: u32 = (1 << 31) - 1;
/// A few hundredths of a second, so that the budget is not kept waiting.
const MAX_WORK: usize = 1 << 22;
/// Where pieces are only rearranged there is seldom an invariant, and easy boards must not wait.
const MAX_WORK_IF_REARRANGING: usize = 1 << 16;

/// What the operators of a task can do to a state, for any start.
pub(crate) struct Invariants {
    columns: Columns,
    /// For each modulus, a basis of the changes that operators make.
    spans: Vec<Echelon>,
    /// The ways in which the goal can be met.
    endings: Vec<Ending>,
}

impl Invariants {
    pub fn new(task: &Task) -> Result<Self, Obstacle> {
        task.require_no_shifts()?;
        let allowance =
            if require_rearranging(task).is_ok() { MAX_WORK_IF_REARRANGING } else { MAX_WORK };

        let columns = Columns::new(&task.domains);
        let mut spans = Vec::new();
        for modulus in moduli(task) {
            spans.extend(span_of_changes(task, &columns, modulus, &mut Work(allowance)));
        }
        if spans.is_empty() {
            return Err(Culprit::Puzzle.because("is too large"));
        }
        Ok(Self { columns, spans, endings: endings(task) })
    }

    /// How many independent invariants there are, under the modulus that has the most.
    pub fn in_words(&self) -> Result<String, Obstacle> {
        let count = self.spans.iter().map(Echelon::free_columns).max().unwrap_or(0);
        if count == 0 {
            return Err(Culprit::Puzzle.because("has no weighted count that every move keeps"));
        }
        Ok(format!("every move keeps {}", counted(count as u64, "weighted count")))
    }

    /// Proves `start` unsolvable, if for each ending some invariant has another total there. It
    /// gives the invariant of the first ending.
    pub fn violated_by(&self, start: &[Value]) -> Option<Violation> {
        let mut work = Work(MAX_WORK);
        let mut first = None;
        for ending in &self.endings {
            let mut spans = self.spans.iter();
            let violation =
                spans.find_map(|span| separate(&self.columns, span, start, ending, &mut work))?;
            first.get_or_insert(violation);
        }
        Some(Violation { other_endings: self.endings.len().checked_sub(1)?, ..first? })
    }
}

/// `None` if that takes too much work.
fn span_of_changes(
    task: &Task,
    columns: &Columns,
    modulus: u32,
    work: &mut Work,
) -> Option<Echelon> {
    let mut span = Echelon::new(columns.len(), modulus);
    for operator in task.operators.iter() {
        for change in columns.changes_of(operator) {
            span.insert(&change, work)?;
        }
    }
    Some(span)
}

/// 2, the primes that divide the length of a cycle of values, and the integers.
fn moduli(task: &Task) -> BTreeSet<u32> {
    let mut maps = Vec::new();
    for effect in task.operators.iter().flat_map(|operator| operator.effects()) {
        if let Source::Map(_, map) = &effect.source
            && !maps.contains(&map)
        {
            maps.push(map);
        }
    }

    let mut moduli = BTreeSet::from([2, LARGE_PRIME]);
    for map in maps {
        let moved = (0..).zip(map.iter()).filter(|&(value, &image)| value != image);
        let length = moved.count() as u32;
        moduli.extend(
            (2..=length).filter(|&factor| length.is_multiple_of(factor) && is_prime(factor)),
        );
    }
    moduli
}

fn is_prime(number: u32) -> bool {
    (2..number).all(|factor| !number.is_multiple_of(factor))
}
