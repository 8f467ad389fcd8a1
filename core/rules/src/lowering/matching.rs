//! Formulas that say whether a picture lies at one position on the board.
//!
//! The picture `tt_`, where `t` is a class, gives the *atoms* that its first two cells hold members
//! of `t`, that they hold the same one, and that the third is empty. An atom that always holds is
//! left out.

use std::collections::BTreeMap;

use mice_task::{Formula, Value, Values, Var};

use super::grounding::Grounding;
use crate::syntax::{LetterAt, Picture, Square, letters_of};

/// Letters on squares that can all match, as the atoms that must hold for that.
pub(super) struct Match {
    atoms: Vec<Formula>,
}

impl Match {
    /// `None` if the letters can never match. Squares with one class letter must hold one symbol.
    pub fn new(letters: &[(Square, char)], grounding: &Grounding) -> Option<Self> {
        let alphabet = &grounding.alphabet;
        let classes = class_values(letters, grounding)?;

        let mut atoms = Vec::new();
        let mut first_vars = BTreeMap::<char, Var>::new();
        for &(square, letter) in letters {
            let Some(var) = grounding.var_at(square) else { continue };
            let values = classes.get(&letter).copied().unwrap_or_else(|| alphabet.values(letter));
            if !grounding.domain_at(square).is_subset_of(values) {
                atoms.push(Formula::In(var, values));
            }
            // Each later square of a class letter must hold the same as the first.
            if values.single().is_none() {
                let first = *first_vars.entry(letter).or_insert(var);
                if first != var {
                    atoms.push(Formula::Same(first, var));
                }
            }
        }
        Some(Self { atoms })
    }

    /// For a picture as it was written, with its first cell at `origin`.
    pub fn of_picture(picture: &Picture, origin: Square, grounding: &Grounding) -> Option<Self> {
        let placed = |LetterAt { offset, letter }| (origin + offset, letter);
        Self::new(&letters_of(picture, 0).map(placed).collect::<Vec<_>>(), grounding)
    }

    /// The formula that holds where it matches.
    pub fn into_formula(self) -> Formula {
        Formula::All(self.atoms)
    }

    /// The opposite of each atom. Wherever it does not match, one of these holds.
    pub fn into_negated_atoms(self, grounding: &Grounding) -> Vec<Formula> {
        let opposite = |atom| match atom {
            Formula::In(var, values) => {
                Formula::In(var, grounding.domains[grounding.cells[var]] - values)
            }
            Formula::Same(one, other) => Formula::Differ(one, other),
            _ => unreachable!("a match has no other atoms"),
        };
        self.atoms.into_iter().map(opposite).collect()
    }
}

/// For each class letter, the values that all its squares can hold. `None` if some letter can
/// never match.
fn class_values(
    letters: &[(Square, char)],
    grounding: &Grounding,
) -> Option<BTreeMap<char, Values>> {
    let mut classes = BTreeMap::<char, Values>::new();
    for &(square, letter) in letters {
        let mut possible = grounding.alphabet.values(letter) & grounding.domain_at(square);
        if grounding.alphabet.is_class(letter) {
            let shared = classes.entry(letter).or_insert(possible);
            *shared &= possible;
            possible = *shared;
        }
        if possible.is_empty() {
            return None;
        }
    }
    Some(classes)
}

/// The first picture of `never` that lies somewhere in a state.
pub(crate) fn forbidden_picture<'a>(
    state: &[Value],
    grounding: &'a Grounding,
) -> Option<&'a Picture> {
    let lies_at = |picture: &Picture, origin| {
        let found = Match::of_picture(picture, origin, grounding);
        found.is_some_and(|found| found.into_formula().holds(&|var| state[var]))
    };
    let mut pictures = grounding.rules().never.iter().map(|forbidden| &forbidden.picture);
    pictures.find(|picture| {
        grounding.surface.origins(picture, 0).squares().any(|origin| lies_at(picture, origin))
    })
}
