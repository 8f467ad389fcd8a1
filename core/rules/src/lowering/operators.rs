//! Grounds each pattern: makes an operator for every position at which it can match.
//!
//! A position is an *origin* for each part of the pattern, which is the square under the part's
//! first cell. The parts are placed one after another by backtracking, and may not overlap. Each
//! narrows the pattern's *bindings*, the sets of values that its letters can match, to what the
//! squares under it can ever hold. A position that leaves a binding empty is dropped.
//!
//! So `from = ">_"`, `to = "_>"` on the row `>__` gives two operators. The first has the conditions
//! that cell 0 holds `>` and cell 1 holds `_`, and the effects that swap them. A square that never
//! changes needs neither a condition nor an effect.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;
use mice_task::{Condition, Effect, Formula, Operator, Source, Var};
use smallvec::SmallVec;

use super::grounding::Grounding;
use super::matching::Match;
use super::pattern::{BindingValues, Output, Pattern, PatternCell, PatternPart};
use super::sites::Sites;
use crate::syntax::Square;

/// The operators in move order, and where each lies.
pub(super) fn ground(
    grounding: &Grounding,
    memory: &mut Reservation,
    meter: &mut Meter,
) -> Result<(Vec<Operator>, Sites), Halt> {
    let mut grounder = Grounder {
        grounding,
        keeps_idle_steps: !grounding.rules().is_plain(),
        operators: Vec::new(),
        sites: Sites::default(),
        origins: Vec::new(),
        taken: Vec::new(),
        memory,
        meter,
    };
    for (index, pattern) in grounding.patterns.all.iter().enumerate() {
        grounder.add_pattern(index, pattern)?;
    }
    Ok((grounder.operators, grounder.sites))
}

/// The operators so far, and the state of the backtracking.
struct Grounder<'a> {
    grounding: &'a Grounding,
    /// A step that changes nothing still counts if it is repeated, or if forced rules follow it.
    keeps_idle_steps: bool,
    operators: Vec<Operator>,
    sites: Sites,
    /// The origin of each part that is placed so far.
    origins: Vec<Square>,
    /// The squares under the cells of those parts.
    taken: Vec<Square>,
    memory: &'a mut Reservation,
    meter: &'a mut Meter,
}

impl Grounder<'_> {
    fn add_pattern(&mut self, index: usize, pattern: &Pattern) -> Result<(), Halt> {
        // Origins at which a part cannot match alone are dropped once, not in every combination.
        let mut choices = Vec::new();
        for part in &pattern.parts {
            let mut origins = part.origins.clone();
            if pattern.parts.len() > 1 {
                self.meter.tick(origins.len() * part.cells.len())?;
                origins.retain(|&origin| self.bind(part, origin, &pattern.bindings).is_some());
            }
            choices.push(origins);
        }
        if choices.is_empty() || choices.iter().any(Vec::is_empty) {
            return Ok(());
        }
        self.place_next_part(index, pattern, &choices, &pattern.bindings)
    }

    /// The bindings `so_far`, narrowed by a part at an origin. `None` if it cannot match there.
    fn bind(
        &self,
        part: &PatternPart,
        origin: Square,
        so_far: &BindingValues,
    ) -> Option<BindingValues> {
        let mut bound = BindingValues::from_slice(so_far);
        let matches = part.bind(origin, &mut bound, |square| self.grounding.domain_at(square));
        matches.then_some(bound)
    }

    /// Places the next part at each of its `choices` of origin, and then the parts after it.
    /// `index` is the number of the pattern.
    fn place_next_part(
        &mut self,
        index: usize,
        pattern: &Pattern,
        choices: &[Vec<Square>],
        so_far: &BindingValues,
    ) -> Result<(), Halt> {
        let depth = self.origins.len();
        let Some(part) = pattern.parts.get(depth) else {
            return self.add_operator(index, pattern, so_far);
        };
        let surface = self.grounding.surface;
        let taken_before = self.taken.len();
        for &origin in &choices[depth] {
            self.meter.tick(1 + part.cells.len() * (1 + taken_before))?;
            let Some(bound) = self.bind(part, origin, so_far) else { continue };
            let squares = || part.cells.iter().map(|cell| surface.wrapped(origin + cell.offset));
            if squares().any(|square| self.taken.contains(&square)) {
                continue;
            }
            self.taken.extend(squares());
            self.origins.push(origin);
            self.place_next_part(index, pattern, choices, &bound)?;
            self.origins.pop();
            self.taken.truncate(taken_before);
        }
        Ok(())
    }

    /// For a pattern all of whose parts are placed.
    fn add_operator(
        &mut self,
        index: usize,
        pattern: &Pattern,
        bound: &BindingValues,
    ) -> Result<(), Halt> {
        let Some(operator) = self.operator(pattern, bound) else { return Ok(()) };
        if self.keeps_idle_steps || !operator.effects().is_empty() {
            self.memory.add(operator.bytes() + Sites::bytes_for(&self.origins))?;
            self.operators.push(operator);
            self.sites.push(index, &self.origins);
        }
        Ok(())
    }

    /// `None` if `unless` always stops it.
    fn operator(&self, pattern: &Pattern, bound: &BindingValues) -> Option<Operator> {
        let changing = self.changing_cells(pattern);
        // The first variable of each binding is the *twin* that its others must equal.
        let mut first_vars = SmallVec::<[Option<Var>; 4]>::from_elem(None, bound.len());
        let mut conditions = Vec::with_capacity(changing.len());
        for &(cell, var) in &changing {
            let twin = *first_vars[cell.binding].get_or_insert(var);
            conditions.push(Condition { var, values: bound[cell.binding], twin });
        }
        let mut effects = Vec::with_capacity(changing.len());
        for &(cell, var) in &changing {
            effects.push(Effect { var, source: source_of(cell, var, bound, &first_vars) });
        }

        let Some(unless) = self.unless_match(pattern) else {
            return Some(Operator::new(conditions, effects));
        };
        // The operator applies only where one of these holds, so that `unless` does not match.
        let negated = unless.into_negated_atoms(self.grounding);
        match negated[..] {
            [] => None,
            // A plain condition is faster than a guard, and more can be inferred from it.
            [Formula::In(var, values)] if conditions.iter().all(|known| known.var != var) => {
                conditions.push(Condition::new(var, values));
                Some(Operator::new(conditions, effects))
            }
            _ => Some(Operator::new(conditions, effects).guarded(Formula::Any(negated))),
        }
    }

    /// The cells of a placed pattern that lie on variables.
    fn changing_cells<'p>(&self, pattern: &'p Pattern) -> SmallVec<[(&'p PatternCell, Var); 8]> {
        let mut changing = SmallVec::new();
        for (part, &origin) in pattern.parts.iter().zip(&self.origins) {
            for cell in &part.cells {
                if let Some(var) = self.grounding.var_at(origin + cell.offset) {
                    changing.push((cell, var));
                }
            }
        }
        changing
    }

    /// The `unless` of a placed pattern, if it has one that can match.
    fn unless_match(&self, pattern: &Pattern) -> Option<Match> {
        if !pattern.has_unless {
            return None;
        }
        let mut letters = Vec::new();
        for (part, &origin) in pattern.parts.iter().zip(&self.origins) {
            letters.extend(part.unless.iter().map(|found| (origin + found.offset, found.letter)));
        }
        Match::new(&letters, self.grounding)
    }
}

/// What a pattern's cell writes to its variable. `first_vars` has a variable of each binding.
fn source_of(
    cell: &PatternCell,
    var: Var,
    bound: &BindingValues,
    first_vars: &[Option<Var>],
) -> Source {
    match &cell.output {
        Output::Symbol(value) => Source::Const(*value),
        Output::Binding(binding) => match bound[*binding].single() {
            Some(value) => Source::Const(value),
            None => Source::Copy(first_vars[*binding].expect("only a variable has a choice")),
        },
        Output::Cycled(map) => {
            let turns_any =
                bound[cell.binding].iter().any(|value| map[usize::from(value)] != value);
            if turns_any { Source::Map(var, map.clone()) } else { Source::Copy(var) }
        }
    }
}
