//! Lowers the goals of a rule file to one formula, and its `never` to another.
//!
//! The first is a disjunction of the goals, and each goal a conjunction of tests: of single cells
//! for a picture of the board or `cover`, of a number for `count`, and of the positions at which a
//! smaller picture can lie for `anywhere`, `nowhere` and `rows`.

use std::collections::BTreeMap;
use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;
use mice_task::{Formula, Values, Var};

use super::grounding::Grounding;
use super::matching::Match;
use crate::syntax::{Goal, Picture, Square};

/// The formula has an alternative for each goal, even for one that can never be met. A goal that
/// only wants one picture anywhere has an alternative for each place.
pub(super) fn lower(
    grounding: &Grounding,
    memory: &mut Reservation,
    meter: &mut Meter,
) -> Result<Formula, Halt> {
    let all_vars: Arc<[Var]> = (0..grounding.cells.len()).collect();
    let mut alternatives = Vec::new();
    for (goal, _) in grounding.definition.goals.iter() {
        let mut parts = conjuncts(goal, &all_vars, grounding, meter)?;
        memory.add(size_of::<Formula>() + parts.iter().map(Formula::bytes).sum::<usize>())?;
        match &mut parts[..] {
            [Formula::Any(places)] if !places.is_empty() => alternatives.append(places),
            _ => alternatives.push(Formula::All(parts)),
        }
        meter.tick(grounding.domains.len())?;
    }
    Ok(Formula::Any(alternatives))
}

/// The formulas that must all hold for one goal to be met.
fn conjuncts(
    goal: &Goal,
    all_vars: &Arc<[Var]>,
    grounding: &Grounding,
    meter: &mut Meter,
) -> Result<Vec<Formula>, Halt> {
    let mut parts = cell_tests(goal, grounding);
    for &(letter, count) in &goal.counts {
        let values = grounding.alphabet.values(letter);
        let wanted = i64::from(count) - count_fixed(values, grounding);
        parts.push(Formula::Count { vars: Arc::clone(all_vars), values, wanted });
        meter.tick(grounding.domains.len())?;
    }
    if goal.loose_pictures().next().is_some() {
        parts.extend(picture_tests(goal, grounding, meter)?);
        parts = flattened(parts);
    }
    parts.shrink_to_fit();
    Ok(parts)
}

/// The formula that holds wherever a picture of `never` lies.
pub(super) fn lower_never(
    grounding: &Grounding,
    memory: &mut Reservation,
    meter: &mut Meter,
) -> Result<Formula, Halt> {
    let mut places = Vec::new();
    for forbidden in &grounding.rules().never {
        for found in matches(&forbidden.picture, grounding, meter)? {
            let formula = found.into_formula();
            memory.add(formula.bytes())?;
            places.push(formula);
        }
    }
    Ok(Formula::Any(places))
}

/// A test for each cell that can hold what the goal does not allow.
fn cell_tests(goal: &Goal, grounding: &Grounding) -> Vec<Formula> {
    let mut tests = Vec::new();
    if !goal.names_cells() {
        return tests;
    }
    for (cell, &domain) in grounding.domains.iter().enumerate() {
        let allowed = grounding.allowed_by(goal, cell);
        if allowed != domain {
            tests.push(match grounding.vars[cell] {
                Some(var) => Formula::In(var, allowed),
                None => Formula::FALSE,
            });
        }
    }
    tests
}

/// How many of the cells that never change hold one of these values.
fn count_fixed(values: Values, grounding: &Grounding) -> i64 {
    let fixed = grounding.domains.iter().filter_map(|domain| domain.single());
    fixed.filter(|&value| values.contains(value)).count() as i64
}

/// The tests of `anywhere`, `nowhere` and `rows`, which must all hold.
fn picture_tests(
    goal: &Goal,
    grounding: &Grounding,
    meter: &mut Meter,
) -> Result<Vec<Formula>, Halt> {
    let mut tests = Vec::new();
    for picture in &goal.anywhere {
        let places = matches(picture, grounding, meter)?;
        tests.push(Formula::Any(places.into_iter().map(Match::into_formula).collect()));
    }
    for picture in &goal.nowhere {
        for found in matches(picture, grounding, meter)? {
            tests.push(Formula::Any(found.into_negated_atoms(grounding)));
        }
    }
    if !goal.rows.is_empty() {
        for row in 0..grounding.board().height() {
            let origin = Square { row: row as i32, column: 0 };
            let fitting = goal
                .rows
                .iter()
                .filter_map(|picture| Match::of_picture(picture, origin, grounding));
            tests.push(Formula::Any(fitting.map(Match::into_formula).collect()));
            meter.tick(goal.rows.len() * grounding.board().width)?;
        }
    }
    Ok(tests)
}

/// A match for each position at which a picture can ever lie.
fn matches(
    picture: &Picture,
    grounding: &Grounding,
    meter: &mut Meter,
) -> Result<Vec<Match>, Halt> {
    let mut found = Vec::new();
    for origin in grounding.surface.origins(picture, 0).squares() {
        found.extend(Match::of_picture(picture, origin, grounding));
        meter.tick(picture.cells.len())?;
    }
    Ok(found)
}

/// The same conjunction without needless nesting, and with one `In` for each variable.
fn flattened(mut pending: Vec<Formula>) -> Vec<Formula> {
    let mut allowed = BTreeMap::<Var, Values>::new();
    let mut others = Vec::new();
    while let Some(part) = pending.pop() {
        match part {
            Formula::In(var, values) => *allowed.entry(var).or_insert(values) &= values,
            Formula::All(parts) => pending.extend(parts),
            Formula::Any(parts) if parts.len() == 1 => pending.extend(parts),
            other => others.push(other),
        }
    }
    let atoms = allowed.into_iter().map(|(var, values)| Formula::In(var, values));
    atoms.chain(others.into_iter().rev()).collect()
}
