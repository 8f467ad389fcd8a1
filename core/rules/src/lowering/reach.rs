//! Which symbols each cell can ever hold: its *domain*.
//!
//! This is relaxed reachability, as in the grounding of Fast Downward (Helmert, 2009): a pattern
//! counts as matching if each of its cells can hold the right symbol at some time. So the domains
//! may be too large, but are never too small. With the rule `>_` to `_>` on the row `>__#`, the
//! first three cells come to have the domain `>_`, and the last keeps `#` alone.
//!
//! A worklist holds the *placements*, each one part of a pattern at one position. When a cell gains
//! a symbol, the placements that read it are queued again.
//!
//! Two things are overestimated further, to save time. The parts of a rule in several places are
//! not combined: each is taken alone, and they share only the values that their letters can match.
//! And rigid pieces are not followed: each may be wherever an empty cell or any of them can be.

use std::collections::VecDeque;
use std::ops::Range;

use mice_search::model::{Halt, Meter};
use mice_task::Values;

use super::alphabet::Alphabet;
use super::pattern::{BindingValues, Output, Pattern, PatternPart};
use super::variants::Patterns;
use crate::syntax::{Definition, EMPTY, Square, Surface};

/// One part of a pattern at one *origin*, which is the square under its first cell.
#[derive(Clone, Copy)]
struct Placement {
    pattern: u32,
    part: u32,
    origin: Square,
}

/// A *binding* is a letter of a pattern, with the values that it can match.
///
/// For each part of a pattern in several places, this has the values that the pattern's bindings
/// can have at any origin of that part. It is `None` for a part that matches nowhere yet.
struct PartBindings(Vec<Option<BindingValues>>);

impl PartBindings {
    fn none(pattern: &Pattern) -> Self {
        Self(vec![None; pattern.parts.len()])
    }

    /// Adds the values of one match of a part, and says whether any was new.
    fn add(&mut self, part: usize, bound: &BindingValues) -> bool {
        let Some(known) = &mut self.0[part] else {
            self.0[part] = Some(bound.clone());
            return true;
        };
        let mut has_grown = false;
        for (known_values, &values) in known.iter_mut().zip(bound) {
            has_grown |= !values.is_subset_of(*known_values);
            *known_values |= values;
        }
        has_grown
    }

    /// Narrows the bindings to what every part allows. False if the parts cannot match together.
    fn narrow(&self, bound: &mut BindingValues) -> bool {
        for known in &self.0 {
            let Some(known) = known else { return false };
            for (values, &known_values) in bound.iter_mut().zip(known) {
                *values &= known_values;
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
pub(super) fn reachable_domains(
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
    let mut by_pattern: Vec<_> = patterns.all.iter().map(PartBindings::none).collect();

    while let Some(index) = closure.worklist.pop() {
        let placement = placements[index];
        let pattern = &patterns.all[placement.pattern as usize];
        meter.tick(pattern.parts.len() * pattern.bindings.len())?;
        let Some(mut bound) = closure.bind(pattern, placement) else { continue };
        if pattern.parts.len() > 1 {
            let part_bindings = &mut by_pattern[placement.pattern as usize];
            if part_bindings.add(placement.part as usize, &bound) {
                // The other parts may now match, or write more.
                let others = placements_of(placement.pattern, &placements);
                meter.tick(others.len())?;
                closure.worklist.push_all(others);
            }
            if !part_bindings.narrow(&mut bound) {
                continue;
            }
        }
        closure.write(pattern, placement, &bound);
    }
    Ok(closure.domains)
}

impl Closure<'_> {
    /// The values that the pattern's bindings can have at a placement. `None` if the part cannot
    /// match there yet.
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
        for pattern_cell in &pattern.parts[placement.part as usize].cells {
            let Some(cell) = self.surface.cell(placement.origin + pattern_cell.offset) else {
                continue;
            };
            let written = match &pattern_cell.output {
                Output::Symbol(value) => Values::only(*value),
                Output::Binding(binding) => bound[*binding],
                Output::Cycled(map) => bound[pattern_cell.binding].mapped(map),
            };
            if !written.is_subset_of(self.domains[cell]) {
                self.domains[cell] |= widened(written, self.rigid_or_empty);
                self.worklist.push_all(self.readers[cell].iter().copied());
            }
        }
    }
}

/// Sorted by pattern.
fn all_placements(patterns: &Patterns) -> Vec<Placement> {
    let mut placements = Vec::new();
    for (Pattern { parts, .. }, pattern) in patterns.all.iter().zip(0..) {
        for (PatternPart { origins, .. }, part) in parts.iter().zip(0..) {
            placements.extend(origins.iter().map(|&origin| Placement { pattern, part, origin }));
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

/// For each cell, the indices of the placements that read it.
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
        for pattern_cell in &part.cells {
            if let Some(cell) = surface.cell(placement.origin + pattern_cell.offset) {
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
