//! Looks for an invariant that has one total in the start, and another in all states of an ending.
//!
//! An [`Ending`] is one way to meet the goal. Its *base* state has the least allowed value in each
//! variable, and its other states differ from that by *choices* of other values. If the start can
//! reach the ending, then the difference between start and base is a sum of choices, and of changes
//! that operators make. If it is no such sum, linear algebra gives weights under which every choice
//! and change weighs 0 and the difference does not. Those weights are the invariant.
//!
//! Each count of the ending gets one more column, so that the choices must add up to that count.

use super::changes::Columns;
use super::echelon::{Echelon, Term, Work};
use super::endings::Ending;
use super::violation::{Violation, Weight};
use crate::model::{Value, Var};

/// `changes` spans what the operators can change. `None` if there is no such invariant, or the work
/// runs out.
pub(super) fn separate(
    columns: &Columns,
    changes: &Echelon,
    start: &[Value],
    ending: &Ending,
    work: &mut Work,
) -> Option<Violation> {
    let mut span = changes.widened(ending.counts.len(), work)?;
    let mut base = Vec::new();
    for (var, allowed) in ending.allowed.iter().enumerate() {
        let mut values = allowed.iter();
        let least = values.next()?;
        base.push(least);
        for other in values {
            span.insert(&choice(columns, ending, var, least, other), work)?;
        }
    }

    let difference = difference(columns, ending, &base, start);
    let separator = span.separator(&difference, work)?;
    let modulus = span.modulus();
    let weighed = |term: &Term| term.factor % modulus * separator[term.column] % modulus;
    let weight_of_difference = difference.iter().map(weighed).sum();
    let mut weights = Vec::new();
    for ((var, value), &weight) in columns.facts().zip(&separator) {
        if weight != 0 {
            weights.push(Weight { var, value, weight });
        }
    }
    Some(Violation::new(weights, modulus, start, weight_of_difference))
}

/// The vector for one variable that holds `other` in place of its `base` value.
fn choice(columns: &Columns, ending: &Ending, var: Var, base: Value, other: Value) -> Vec<Term> {
    let mut choice = Vec::new();
    columns.add_change(&mut choice, var, base, other);
    for (count, column) in ending.counts.iter().zip(columns.len()..) {
        let factor = count.share_of(var, other) - count.share_of(var, base);
        choice.push(Term { column, factor });
    }
    choice
}

/// The vector from `base` to `start`, with what `base` lacks of each count.
fn difference(columns: &Columns, ending: &Ending, base: &[Value], start: &[Value]) -> Vec<Term> {
    let mut difference = Vec::new();
    for (var, &value) in base.iter().enumerate() {
        columns.add_change(&mut difference, var, value, start[var]);
    }
    for (count, column) in ending.counts.iter().zip(columns.len()..) {
        let held: i64 =
            base.iter().enumerate().map(|(var, &value)| count.share_of(var, value)).sum();
        difference.push(Term { column, factor: count.wanted - held });
    }
    difference
}
