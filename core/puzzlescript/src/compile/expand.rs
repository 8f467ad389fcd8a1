//! Spells a written rule out into its variants.
//!
//! The order of the variants is part of the language, since it decides which of two rival matches
//! comes first: by direction, then by movements, the last cell's first, and then by the members of
//! properties, the first cell's first.
//!
//! With `Box = Red or Blue` in the legend, `[ > Box | ] -> [ | Box ]` has eight variants: one for
//! each of four directions and two members. Two of them are:
//!
//! ```text
//! right [ right Red | ] -> [ | Red ]
//! right [ right Blue | ] -> [ | Blue ]
//! ```
//!
//! A *property* is a name that is defined with `or`, and an *aggregate* one with `and`. `Box`
//! *travels* here: a cell has it on the right but not on the left, so its member must be known. A
//! *choice* is a word such as `moving`, and is *open* until one movement has been put in its place.

use foldhash::HashSet;

use super::variant::{Variant, choice_of, property_of, travelling_properties, turned};
use crate::model::{Error, Movement, Object, ObjectId, Result, limits};
use crate::syntax::{Modifier, Names, Noun, Term, WrittenCell, WrittenRule};

/// The movement that was chosen for a term such as `moving crate`.
#[derive(Clone, Copy)]
struct ChosenMovement {
    term: Term,
    movement: Movement,
}

/// The member that was chosen for a property in one cell.
#[derive(Clone, Copy)]
struct ChosenMember {
    property: Noun,
    member: ObjectId,
}

pub(super) struct Expander<'a> {
    names: &'a Names,
    objects: &'a [Object],
    /// The size of all variants so far.
    size: usize,
    /// The line of the rule in hand, and its finished variants.
    line: usize,
    variants: Vec<Variant>,
}

impl<'a> Expander<'a> {
    pub fn new(names: &'a Names, objects: &'a [Object]) -> Self {
        Self { names, objects, size: 0, line: 0, variants: Vec::new() }
    }

    pub fn expand(&mut self, rule: &WrittenRule) -> Result<Vec<Variant>> {
        self.line = rule.line;
        let mut patterns = rule.patterns.clone();
        for cell in patterns.iter_mut().flatten() {
            self.simplify_cell(cell)?;
        }

        // Single cells without a relative movement read alike in all directions, so one will do.
        let has_length = patterns.iter().any(|pattern| pattern.len() > 1);
        let mut terms =
            patterns.iter().flatten().flat_map(|cell| cell.before.iter().chain(&cell.after));
        let is_directed = has_length || terms.any(|term| term.modifier.is_relative());
        let directions = if is_directed { &rule.directions[..] } else { &rule.directions[..1] };
        for &direction in directions {
            self.choose_movements(turned(&patterns, direction), &mut Vec::new())?;
        }

        Ok(without_duplicates(std::mem::take(&mut self.variants), has_length))
    }

    /// Adds to the size of all variants, which can grow exponentially, and refuses too much.
    fn count(&mut self, size: usize) -> Result<()> {
        self.size += size;
        if self.size > limits::EXPANDED_TERMS {
            let what = "the rules name too many objects once their properties are spelt out";
            return Err(Error::limit(self.line, what, limits::EXPANDED_TERMS));
        }
        Ok(())
    }

    fn simplify_cell(&mut self, cell: &mut WrittenCell) -> Result<()> {
        // What is absent before need not be removed.
        cell.after.retain(|term| term.modifier != Modifier::No || !cell.before.contains(term));
        cell.before = self.split_compounds(&cell.before)?;
        cell.after = self.split_compounds(&cell.after)?;
        Ok(())
    }

    /// Replaces each aggregate, and each property after `no`, by all its members. An aggregate's
    /// first member takes its place, and the others go to the end of the cell.
    fn split_compounds(&mut self, terms: &[Term]) -> Result<Vec<Term>> {
        let mut split = Vec::new();
        let mut further_members = Vec::new();
        for term in terms {
            let members = self.names.members(&term.noun);
            let mut parts = members.iter().map(|&id| Term { noun: Noun::Object(id), ..*term });
            match (term.modifier, term.noun) {
                // "Not all of these" cannot be tested a layer at a time.
                (Modifier::No, Noun::Aggregate(_)) => {
                    let name = self.names.quoted(term.noun, self.objects);
                    let message = format!("`no` cannot take {name}, which is defined with `and`");
                    return Err(Error::new(self.line, message));
                }
                (Modifier::No, _) => split.extend(parts),
                (_, Noun::Aggregate(_)) => {
                    split.extend(parts.next());
                    further_members.extend(parts);
                }
                _ => split.push(*term),
            }
        }
        split.append(&mut further_members);
        self.count(split.len())?;
        Ok(split)
    }

    /// Tries every movement for each term such as `moving crate` on the left.
    fn choose_movements(
        &mut self,
        mut variant: Variant,
        chosen: &mut Vec<ChosenMovement>,
    ) -> Result<()> {
        let open = variant.cells().enumerate().filter_map(|(index, cell)| {
            cell.before.iter().find_map(|term| Some((index, *term, choice_of(term)?)))
        });
        // Once no choice is open on the left, the properties are next.
        let Some((index, term, choice)) = open.last() else {
            self.infer_movements(&mut variant, chosen)?;
            let travelling = travelling_properties(&variant);
            return self.choose_members(variant, &travelling, &mut Vec::new());
        };

        for &movement in choice.movements(variant.direction) {
            self.count(variant.size())?;
            let mut next = variant.clone();
            let cell = next.cell_mut(index);
            for same in cell.before.iter_mut().chain(&mut cell.after).filter(|same| **same == term)
            {
                same.modifier = Modifier::Fixed(movement);
            }
            chosen.push(ChosenMovement { term, movement });
            self.choose_movements(next, chosen)?;
            chosen.pop();
        }
        Ok(())
    }

    /// A choice that is still open on the right follows the only such choice on the left for the
    /// same object, or else the only one for any object.
    fn infer_movements(&self, variant: &mut Variant, chosen: &[ChosenMovement]) -> Result<()> {
        for term in variant.terms_after().filter(|term| choice_of(term).is_some()) {
            let for_same_object = only(chosen.iter().filter(|made| made.term == *term));
            let for_any = only(chosen.iter().filter(|made| made.term.modifier == term.modifier));
            let Some(made) = for_same_object.or(for_any) else {
                let name = self.names.quoted(term.noun, self.objects);
                let message = format!("the left of the rule does not tell which way {name} moves");
                return Err(Error::new(self.line, message));
            };
            term.modifier = Modifier::Fixed(made.movement);
        }
        Ok(())
    }

    /// Tries every member for each property on the left that travels or spans layers.
    fn choose_members(
        &mut self,
        mut variant: Variant,
        travelling: &[Noun],
        chosen: &mut Vec<ChosenMember>,
    ) -> Result<()> {
        let must_choose = |noun: &Noun| travelling.contains(noun) || self.spans_layers(noun);
        let open = variant.cells().enumerate().find_map(|(index, cell)| {
            Some((index, cell.before.iter().filter_map(property_of).find(must_choose)?))
        });
        // Once no property on the left needs a member, the variant can be finished.
        let Some((index, property)) = open else {
            self.infer_members(&mut variant, travelling, chosen)?;
            self.variants.push(variant);
            return Ok(());
        };

        for &member in self.names.members(&property) {
            self.count(variant.size())?;
            let mut next = variant.clone();
            let cell = next.cell_mut(index);
            for term in cell.before.iter_mut().chain(&mut cell.after) {
                if property_of(term) == Some(property) {
                    term.noun = Noun::Object(member);
                }
            }
            chosen.push(ChosenMember { property, member });
            self.choose_members(next, travelling, chosen)?;
            chosen.pop();
        }
        Ok(())
    }

    /// A property that has travelled to another cell is the member that the left has, if the left
    /// has that property only once.
    fn infer_members(
        &self,
        variant: &mut Variant,
        travelling: &[Noun],
        chosen: &[ChosenMember],
    ) -> Result<()> {
        for term in variant.terms_after() {
            if !property_of(term).is_some_and(|property| travelling.contains(&property)) {
                continue;
            }
            let Some(made) = only(chosen.iter().filter(|made| made.property == term.noun)) else {
                let name = self.names.quoted(term.noun, self.objects);
                let message = format!("the left of the rule does not tell which object {name} is");
                return Err(Error::new(self.line, message));
            };
            term.noun = Noun::Object(made.member);
        }
        Ok(())
    }

    fn spans_layers(&self, noun: &Noun) -> bool {
        let members = self.names.members(noun);
        members.iter().any(|&id| self.objects[id].layer != self.objects[members[0]].layer)
    }
}

/// Of equal variants, keeps the last. Their directions count only if some pattern `has_length`,
/// that is, more than one cell.
fn without_duplicates(variants: Vec<Variant>, has_length: bool) -> Vec<Variant> {
    let mut seen = HashSet::default();
    let mut distinct = Vec::new();
    for variant in variants.into_iter().rev() {
        let direction = if has_length { variant.direction } else { Movement::Still };
        if seen.insert((direction, variant.patterns.clone())) {
            distinct.push(variant);
        }
    }
    distinct.reverse();
    distinct
}

/// The item, if there is exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    match (items.next(), items.next()) {
        (Some(item), None) => Some(item),
        _ => None,
    }
}
