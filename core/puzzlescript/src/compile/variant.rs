//! A *variant* of a written rule: the rule in one direction, with some of its choices made.
//!
//! A *property* is a name that is defined with `or`, and an *aggregate* one with `and`. A *choice*
//! is a word such as `moving`, which stands for any of several movements.

use crate::model::Movement;
use crate::syntax::{Choice, Modifier, Noun, Term, WrittenCell};

/// A rule with one direction. When it is finished, all its movements are fixed, it has no
/// aggregates, and each property that is left lies in one layer and stays in its cell.
#[derive(Clone)]
pub(super) struct Variant {
    pub direction: Movement,
    pub patterns: Vec<Vec<WrittenCell>>,
}

impl Variant {
    pub fn cells(&self) -> impl Iterator<Item = &WrittenCell> {
        self.patterns.iter().flatten()
    }

    pub fn cell_mut(&mut self, index: usize) -> &mut WrittenCell {
        self.patterns.iter_mut().flatten().nth(index).expect("the index is of one of its cells")
    }

    pub fn terms_after(&mut self) -> impl Iterator<Item = &mut Term> {
        self.patterns.iter_mut().flatten().flat_map(|cell| &mut cell.after)
    }

    /// Its cells and terms, counted together.
    pub fn size(&self) -> usize {
        self.cells().map(|cell| 1 + cell.before.len() + cell.after.len()).sum()
    }
}

/// The rule as it is read in one direction. Unless it has an ellipsis, a rule that goes up or left
/// is then reversed to go down or right, which decides the order of its matches.
pub(super) fn turned(patterns: &[Vec<WrittenCell>], direction: Movement) -> Variant {
    let mut variant = Variant { direction, patterns: patterns.to_vec() };
    for cell in variant.patterns.iter_mut().flatten() {
        for term in cell.before.iter_mut().chain(&mut cell.after) {
            if let Modifier::Relative(turns) = term.modifier {
                let movement = (0..turns).fold(direction, |movement, _| movement.turned_left());
                term.modifier = Modifier::Fixed(movement);
            }
        }
    }

    let has_ellipsis = variant.cells().any(|cell| cell.is_ellipsis);
    if matches!(direction, Movement::Up | Movement::Left) && !has_ellipsis {
        variant.direction = direction.opposite();
        for pattern in &mut variant.patterns {
            pattern.reverse();
        }
    }
    variant
}

/// The properties that some cell has on the right but not on the left.
pub(super) fn travelling_properties(variant: &Variant) -> Vec<Noun> {
    let mut travelling = Vec::new();
    for cell in variant.cells() {
        for property in cell.after.iter().filter_map(property_of) {
            if !cell.before.iter().any(|term| property_of(term) == Some(property)) {
                travelling.push(property);
            }
        }
    }
    travelling
}

pub(super) fn choice_of(term: &Term) -> Option<Choice> {
    match term.modifier {
        Modifier::Choice(choice) => Some(choice),
        _ => None,
    }
}

/// The term's property, unless chance is to choose its member.
pub(super) fn property_of(term: &Term) -> Option<Noun> {
    match term.noun {
        Noun::Property(_) if term.modifier != Modifier::Random => Some(term.noun),
        _ => None,
    }
}
