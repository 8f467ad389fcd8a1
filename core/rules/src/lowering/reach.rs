//! Which symbols each cell can ever hold.
//!
//! This is relaxed reachability, as in the grounding of Fast Downward (Helmert, 2009): a pattern
//! counts as matching if each of its cells can hold the right symbol at some time. So the sets may
//! be too large, but are never too small. The places of a rule are taken one by one, and share only
//! the values that their class letters can have.

use std::collections::VecDeque;
use std::ops::Range;

use mice_search::model::{Halt, Meter};
use mice_task::Values;

use super::alphabet::Alphabet;
use super::pattern::{BindingValues, Output, Pattern};
use super::variants::Patterns;
use crate::syntax::{Definition, EMPTY, Square, Surface};

/// One part of a pattern at one origin.
#[derive(Clone, Copy)]
struct Placement {
    pattern: u32,
    part: u32,
    origin: Square,
}

/// For each part of a pattern in several places, the values that its bindings can have at any of
/// its origins. A part that matches nowhere yet has none.
struct PartBindings(Vec<Option<BindingValues>>);

impl PartBindings {
    /// Says whether the part offers more than before.
    fn add(&mut self, part: usize, bound: &BindingValues) -> bool {
        let Some(offer) = &mut self.0[part] else {
            self.0[part] = Some(bound.clone());
            return true;
        };
        let mut has_grown = false;
        for (offered, &values) in offer.iter_mut().zip(bound) {
            has_grown |= !values.is_subset_of(*offered);
            *offered |= values;
        }
        has_grown
    }

    /// Narrows the bindings to what every part offers. False if the parts cannot match together.
    fn narrow(&self, bound: &mut BindingValues) -> bool {
        for offer in &self.0 {
            let Some(offer) = offer else { return false };
            for (values, &offered) in bound.iter_mut().zip(offer) {
                *values &= offered;
            }
        }
        bound.iter().all(|values| !values.is_empty())
    }
}

/// The domains so far, and the placements that may still add to them.
struct Closure<'a> {
    domains: Vec<Values>,
    surface: Surface,
    alphabet: &'a Alphabet,
    rigid_or_empty: Values,
    /// For each cell, the indices of the placements that read it.
    readers: Vec<Vec<u32>>,
    worklist: Worklist,
}

/// Applies every pattern that could match, until no cell gains a symbol.
pub(super) fn close(
    mut domains: Vec<Values>,
    definition: &Definition,
    alphabet: &Alphabet,
    patterns: &Patterns,
    meter: &mut Meter,
) -> Result<Vec<Values>, Halt> {
    let rigid_or_empty = rigid_or_empty_values(definition, alphabet);
    for domain in &mut domains {
        *domain = widened(*domain, rigid_or_empty);
    }

    let surface = Surface::of(&definition.start);
    let placements = all_placements(patterns);
    let readers = readers_by_cell(domains.len(), &surface, patterns, &placements, meter)?;
    let worklist = Worklist::of_all(placements.len());
    let mut closure = Closure { domains, surface, alphabet, rigid_or_empty, readers, worklist };
    let no_offers = |pattern: &Pattern| PartBindings(vec![None; pattern.parts.len()]);
    let mut offers: Vec<_> = patterns.all.iter().map(no_offers).collect();

    while let Some(index) = closure.worklist.pop() {
        let placement = placements[index];
        let pattern = &patterns.all[placement.pattern as usize];
        meter.tick(pattern.parts.len() * pattern.bindings.len())?;
        let Some(mut bound) = closure.bind(pattern, placement) else { continue };
        if pattern.parts.len() > 1 {
            let offers = &mut offers[placement.pattern as usize];
            if offers.add(placement.part as usize, &bound) {
                let others = placements_of(placement.pattern, &placements);
                meter.tick(others.len())?;
                closure.worklist.push_all(others);
            }
            if !offers.narrow(&mut bound) {
                continue;
            }
        }
        closure.write(pattern, placement, &bound);
    }
    Ok(closure.domains)
}

impl Closure<'_> {
    /// `None` if the part cannot match there yet.
    fn bind(&self, pattern: &Pattern, placement: Placement) -> Option<BindingValues> {
        let domain_at = |square| match self.surface.cell(square) {
            Some(cell) => self.domains[cell],
            None => self.alphabet.beyond,
        };
        let mut bound = BindingValues::from_slice(&pattern.bindings);
        let part = &pattern.parts[placement.part as usize];
        part.bind(placement.origin, &mut bound, domain_at).then_some(bound)
    }

    /// Adds what one part writes to the domains.
    fn write(&mut self, pattern: &Pattern, placement: Placement, bound: &BindingValues) {
        for own in &pattern.parts[placement.part as usize].cells {
            let Some(cell) = self.surface.cell(placement.origin + own.offset) else { continue };
            let written = match &own.output {
                Output::Symbol(value) => Values::only(*value),
                Output::Binding(binding) => bound[*binding],
                Output::Cycled(map) => bound[own.binding].mapped(map),
            };
            if !written.is_subset_of(self.domains[cell]) {
                self.domains[cell] |= widened(written, self.rigid_or_empty);
                self.worklist.push_all(self.readers[cell].iter().copied());
            }
        }
    }
}

/// By pattern.
fn all_placements(patterns: &Patterns) -> Vec<Placement> {
    let mut placements = Vec::new();
    for (own, pattern) in patterns.all.iter().zip(0..) {
        for (own_part, part) in own.parts.iter().zip(0..) {
            let placed = |&origin: &Square| Placement { pattern, part, origin };
            placements.extend(own_part.origins.iter().map(placed));
        }
    }
    placements
}

/// The indices of one pattern's placements.
fn placements_of(pattern: u32, placements: &[Placement]) -> Range<u32> {
    let first_of = |pattern| placements.partition_point(|known| known.pattern < pattern) as u32;
    first_of(pattern)..first_of(pattern + 1)
}

/// The rigid pieces and the empty cell, if there are any such pieces.
fn rigid_or_empty_values(definition: &Definition, alphabet: &Alphabet) -> Values {
    let mut rigid_or_empty = Values::NONE;
    for &symbol in &alphabet.symbols {
        if definition.rules().is_rigid(symbol) {
            rigid_or_empty |= alphabet.values(symbol) | alphabet.values(EMPTY);
        }
    }
    rigid_or_empty
}

/// A cell that can be empty, or hold a rigid piece, is taken to be in reach of all such pieces.
fn widened(values: Values, rigid_or_empty: Values) -> Values {
    if values.intersects(rigid_or_empty) { values | rigid_or_empty } else { values }
}

fn readers_by_cell(
    cell_count: usize,
    surface: &Surface,
    patterns: &Patterns,
    placements: &[Placement],
    meter: &mut Meter,
) -> Result<Vec<Vec<u32>>, Halt> {
    let mut readers = vec![Vec::new(); cell_count];
    for (placement, index) in placements.iter().zip(0..) {
        let part = &patterns.all[placement.pattern as usize].parts[placement.part as usize];
        for own in &part.cells {
            if let Some(cell) = surface.cell(placement.origin + own.offset) {
                readers[cell].push(index);
            }
        }
        meter.tick(part.cells.len())?;
    }
    Ok(readers)
}

/// A queue of indices that holds each at most once.
struct Worklist {
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

impl Worklist {
    fn of_all(len: usize) -> Self {
        Self { queue: (0..len as u32).collect(), is_queued: vec![true; len] }
    }

    fn pop(&mut self) -> Option<usize> {
        let index = self.queue.pop_front()? as usize;
        self.is_queued[index] = false;
        Some(index)
    }

    fn push_all(&mut self, indices: impl Iterator<Item = u32>) {
        for index in indices {
            if !self.is_queued[index as usize] {
                self.is_queued[index as usize] = true;
                self.queue.push_back(index);
            }
        }
    }
}
