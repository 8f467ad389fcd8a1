//! Turns the variants of a rule into tests and effects, a layer at a time.
//!
//! Each side of a cell is sorted into *mentions*, one for each layer that it names. A mention on
//! the left makes a test, and the two sides' mentions together make an effect. In
//! `right [ > Player | Crate ] -> [ > Player | > Crate ]`, the second cell tests for a crate, and
//! its effect puts a crate that moves right. The first cell's effect is *idle*, since it puts back
//! just what was matched, and is dropped.

use std::collections::BTreeMap;

use super::idle::drop_idle_effects;
use super::variant::Variant;
use crate::model::{
    CellRule, Effect, Error, Game, Kind, Kinds, Movement, MovementChange, NOTHING, ObjectChange,
    Result, Rule, Segment, Test,
};
use crate::syntax::{Modifier, Names, Noun, Term, WrittenCell, WrittenRule};

/// What one side of a cell says about one layer.
#[derive(Default)]
struct Mention {
    /// The terms that name what is there. More than one cannot be true.
    present: Vec<Term>,
    /// The kinds after `no`.
    absent: Vec<Kind>,
}

/// One side of a cell, by layer.
type Mentions = BTreeMap<usize, Mention>;

struct Lowering<'a> {
    written: &'a WrittenRule,
    names: &'a Names,
    game: &'a Game,
}

/// Variants that can never match are left out. One that asks for two objects of a layer in one
/// cell is among those, but if every variant does, the rule is refused as a mistake.
pub(super) fn lower_all(
    written: &WrittenRule,
    variants: &[Variant],
    names: &Names,
    game: &Game,
) -> Result<Vec<Rule>> {
    let lowering = Lowering { written, names, game };
    lowering.check_written()?;

    let mut rules = Vec::new();
    let mut clashes = Vec::new();
    for variant in variants {
        let mut cells = variant.cells();
        match cells.find_map(|cell| lowering.clash(&lowering.mentions(&cell.before))) {
            Some(clash) => clashes.push(clash),
            None => rules.extend(lowering.lower(variant)?),
        }
    }
    if clashes.len() == variants.len() {
        return Err(clashes.swap_remove(0));
    }
    Ok(rules)
}

impl Lowering<'_> {
    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.written.line, message)
    }

    fn name(&self, term: Term) -> String {
        self.names.quoted(term.noun, &self.game.objects)
    }

    /// Refuses what is wrong in every variant: `random` on the left, or a cell on the right that
    /// both gets an object and loses it.
    fn check_written(&self) -> Result<()> {
        for cell in self.written.patterns.iter().flatten() {
            if cell.before.iter().any(|term| term.modifier == Modifier::Random) {
                return Err(self.error("`random` can stand only on the right of the arrow"));
            }
            for absent in cell.after.iter().filter(|term| term.modifier == Modifier::No) {
                let members = self.names.members(&absent.noun);
                let contradicts = |term: &&Term| match term.noun {
                    Noun::Object(id) => term.modifier != Modifier::No && members.contains(&id),
                    _ => false,
                };
                if let Some(&present) = cell.after.iter().find(contradicts) {
                    let message = format!("a cell gets both {} and `no` of it", self.name(present));
                    return Err(self.error(message));
                }
            }
        }
        Ok(())
    }

    /// Sorts the terms of one side of a cell by layer. Objects that chance picks are left out.
    fn mentions(&self, terms: &[Term]) -> Mentions {
        let mut mentions = Mentions::new();
        for term in terms.iter().filter(|term| term.modifier != Modifier::Random) {
            // In a variant, all the members of a noun lie in one layer.
            let object = &self.game.objects[self.names.members(&term.noun)[0]];
            let mention = mentions.entry(object.layer).or_default();
            if term.modifier == Modifier::No {
                mention.absent.push(object.kind);
            } else {
                mention.present.push(*term);
            }
        }
        for mention in mentions.values_mut() {
            mention.absent.sort_unstable();
            mention.absent.dedup();
        }
        mentions
    }

    /// The error for two objects of one layer in one cell, if there are any.
    fn clash(&self, mentions: &Mentions) -> Option<Error> {
        let crowded = mentions.values().find(|mention| mention.present.len() > 1)?;
        Some(self.error(format_args!(
            "{} and {} are in one layer, so cannot share a cell",
            self.name(crowded.present[0]),
            self.name(crowded.present[1])
        )))
    }

    /// `None` if the variant can never match.
    fn lower(&self, variant: &Variant) -> Result<Option<Rule>> {
        let mut rule = Rule {
            line: self.written.line,
            direction: variant.direction,
            patterns: Vec::new(),
            commands: self.written.commands,
            is_rigid: self.written.is_rigid,
            is_random: self.written.is_random,
            random_layers: Vec::new(),
        };
        for written_pattern in &variant.patterns {
            let Some(pattern) = self.lower_pattern(written_pattern)? else { return Ok(None) };
            rule.patterns.push(pattern);
        }
        for cell in variant.cells() {
            rule.random_layers.extend(self.random_layers(&cell.after));
        }
        rule.is_random |= !rule.random_layers.is_empty();
        drop_idle_effects(&mut rule, self.game);
        Ok(Some(rule))
    }

    /// Cuts a pattern into segments at its ellipses. `None` if it can never match.
    fn lower_pattern(&self, cells: &[WrittenCell]) -> Result<Option<Vec<Segment>>> {
        let mut pattern = Vec::new();
        // Two ellipses in a row are as one.
        for run in cells.split(|cell| cell.is_ellipsis).filter(|run| !run.is_empty()) {
            let mut segment = Vec::new();
            for cell in run {
                let Some(lowered) = self.lower_cell(&cell.before, &cell.after)? else {
                    return Ok(None);
                };
                segment.push(lowered);
            }
            pattern.push(segment);
        }
        Ok(Some(pattern))
    }

    /// The layers that `random` and `randomdir` among these terms write to.
    fn random_layers(&self, terms: &[Term]) -> Vec<usize> {
        let random = terms
            .iter()
            .filter(|term| matches!(term.modifier, Modifier::Random | Modifier::RandomDirection));
        let members = random.flat_map(|term| self.names.members(&term.noun));
        members.map(|&id| self.game.objects[id].layer).collect()
    }

    /// `None` if the cell can never match, as when it asks for an object and also for `no` of a
    /// property that has it.
    fn lower_cell(&self, before: &[Term], after: &[Term]) -> Result<Option<CellRule>> {
        let mut cell = CellRule::default();
        let before = self.mentions(before);
        for (&layer, mention) in &before {
            let Some(test) = self.test(layer, mention) else { return Ok(None) };
            cell.tests.push(test);
        }
        if !self.written.has_replacement {
            return Ok(Some(cell));
        }

        let mut after = self.mentions(after);
        if let Some(clash) = self.clash(&after) {
            return Err(clash);
        }
        // A layer that only the left names has an effect too: its object is removed.
        for &layer in before.keys() {
            after.entry(layer).or_default();
        }
        for (layer, mention) in after {
            let effect = self.effect(layer, before.get(&layer), mention);
            if self.written.is_rigid && matches!(effect.movement, MovementChange::Set(_)) {
                cell.rigid_layers.push(layer);
            }
            cell.effects.push(effect);
        }
        Ok(Some(cell))
    }

    /// `None` if nothing can pass.
    fn test(&self, layer: usize, mention: &Mention) -> Option<Test> {
        // With only `no` terms, anything else passes, and so does an empty slot.
        let Some(term) = mention.present.first() else {
            return Some(Test {
                layer,
                kinds: Kinds::NoneOf(mention.absent.clone()),
                movement: None,
            });
        };
        let members = self.names.members(&term.noun).iter();
        let mut kinds: Vec<Kind> = members.map(|&id| self.game.objects[id].kind).collect();
        kinds.retain(|kind| !mention.absent.contains(kind));
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.is_empty() || term.modifier == Modifier::RandomDirection {
            return None;
        }
        Some(Test { layer, kinds: Kinds::AnyOf(kinds), movement: movement_of(term) })
    }

    /// What becomes of one layer of a cell. `before` is `None` if the left does not name the layer.
    fn effect(&self, layer: usize, before: Option<&Mention>, after: Mention) -> Effect {
        let old = before.and_then(|mention| mention.present.first());
        let new = after.present.first();

        // A property on the right is the one that the left has matched here, so its object is kept.
        let object = match (old, new.map(|term| term.noun)) {
            (_, Some(Noun::Object(id))) => ObjectChange::Put(self.game.objects[id].kind),
            (Some(_), None) => ObjectChange::Put(NOTHING),
            _ if after.absent.is_empty() => ObjectChange::Keep,
            _ => ObjectChange::Remove(after.absent),
        };
        let movement = match (old, new) {
            (_, Some(new)) if let Some(movement) = movement_of(new) => {
                MovementChange::Set(movement)
            }
            // An object that vanishes takes its movement along.
            (Some(_), None) => MovementChange::Set(Movement::Still),
            // One that appears in a layer that the left says nothing about stands still.
            (None, Some(_)) if before.is_none() => MovementChange::Set(Movement::Still),
            // A movement that the left names and the right does not is taken away.
            _ => match old.and_then(movement_of) {
                Some(Movement::Still) | None => MovementChange::Keep,
                Some(movement) => MovementChange::Stop(movement),
            },
        };
        Effect { layer, object, movement }
    }
}

/// `None` if the term names no fixed movement.
fn movement_of(term: &Term) -> Option<Movement> {
    match term.modifier {
        Modifier::Fixed(movement) => Some(movement),
        _ => None,
    }
}
