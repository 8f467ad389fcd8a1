//! What a rule can change, given the contents that each slot can hold.
//!
//! A *slot* is one layer of one cell, and its *content* is a kind of object with a movement. So
//! `[ > Player | Crate ] -> [ > Player | > Crate ]` has the change from a still crate to a moving
//! one, in each cell where a crate can lie ahead of a player.

use super::Reach;
use crate::analysis::CellSet;
use crate::model::{Content, Effect, Rule, Test};

/// A content that one cell of a rule can make out of another.
pub(crate) struct Change {
    /// Among [`Rule::cells`].
    cell_index: usize,
    pub layer: usize,
    pub before: Content,
    pub after: Content,
    /// Where on the board.
    pub cells: CellSet,
}

impl Reach {
    /// Where each cell of a rule can lie in a match, in the order of [`Rule::cells`]. `None` if
    /// the rule cannot match. An ellipsis is taken to allow any two places.
    fn places(&self, rule: &Rule) -> Option<Vec<CellSet>> {
        let mut places = Vec::new();
        for segment in rule.patterns.iter().flatten() {
            let starts = self.starts(segment, rule.direction);
            if starts.is_empty() {
                return None;
            }
            let offsets =
                (0..segment.len() as isize).map(|index| index * self.grid.step(rule.direction));
            places.extend(offsets.map(|offset| starts.shifted(offset)));
        }
        Some(places)
    }

    /// Every change that a rule can make, or `None` if it cannot match.
    pub fn changes(&self, rule: &Rule) -> Option<Vec<Change>> {
        let places = self.places(rule)?;
        let mut changes: Vec<Change> = Vec::new();
        let mut cell_index = 0;
        for pattern in &rule.patterns {
            let earlier = changes.len();
            for cell in pattern.iter().flatten() {
                for effect in &cell.effects {
                    // An earlier pattern may lie on the same cell, and leave anything in it.
                    let is_disturbed =
                        changes[..earlier].iter().any(|made| made.layer == effect.layer);
                    let test = if is_disturbed { None } else { cell.test_of(effect.layer) };
                    self.list_changes(effect, test, cell_index, &places[cell_index], &mut changes);
                }
                cell_index += 1;
            }
        }
        Some(changes)
    }

    /// Adds what an effect makes of each content that can be in `place` and pass the test, if any.
    fn list_changes(
        &self,
        effect: &Effect,
        test: Option<&Test>,
        cell_index: usize,
        place: &CellSet,
        changes: &mut Vec<Change>,
    ) {
        let layer = effect.layer;
        for &before in self.contents(layer) {
            if !test.is_none_or(|test| test.accepts(before)) {
                continue;
            }
            let after = effect.apply(before);
            if after != before && place.meets(self.cells_with(layer, before)) {
                let cells = place.clone().intersection(self.cells_with(layer, before));
                changes.push(Change { cell_index, layer, before, after, cells });
            }
        }
    }

    /// Drops the effects of a rule that can change nothing here. False if it cannot match at all.
    pub fn specialise(&self, rule: &mut Rule) -> bool {
        let Some(changes) = self.changes(rule) else { return false };
        for (index, cell) in rule.cells_mut().enumerate() {
            cell.effects.retain(|effect| {
                changes.iter().any(|made| made.cell_index == index && made.layer == effect.layer)
            });
        }
        true
    }
}
