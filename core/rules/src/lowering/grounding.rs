//! The side table of a task: which cell each variable is, and which rule each action and operator.
//!
//! A task has only numbered variables, values, operators and actions. To print a state, name a move
//! or blame a rule, those must be turned back into the terms of the file:
//!
//! | In the task | In the file |
//! | --- | --- |
//! | A variable | A cell that can hold more than one symbol |
//! | A value | A symbol |
//! | An operator | A *pattern*, which is a rule turned in one direction, at one position |
//! | An action | A *variant*, which is a move in one direction. A `path` has all its variants in one |
//!
//! A *cell* is an index into the board. A *square* is a row and a column, and may lie beyond it.

use std::ops::Range;

use mice_task::{Value, Values, Var};

use super::alphabet::Alphabet;
use super::pattern::Pattern;
use super::pieces::{alike_pieces, rigid_pieces};
use super::sites::Sites;
use super::variants::Patterns;
use crate::syntax::{Board, Definition, Goal, Picture, Repeat, Rule, RuleSet, Square, Surface};

/// What the numbers in a task stand for.
pub(crate) struct Grounding {
    /// What was lowered. The task may serve other starts too.
    pub definition: Definition,
    pub alphabet: Alphabet,
    pub surface: Surface,
    /// The values that each cell can hold.
    pub domains: Vec<Values>,
    /// The cell of each variable.
    pub cells: Vec<usize>,
    /// The variable of each cell that can change.
    pub(super) vars: Vec<Option<Var>>,
    pub(super) patterns: Patterns,
    pub(super) sites: Sites,
    /// The variants of each action: all those of a path, and one of any other move.
    pub(super) actions: Vec<Range<usize>>,
    /// Sets of rigid pieces that are alike, each in the reading order of the start.
    pub(super) alike: Vec<Vec<char>>,
}

impl Grounding {
    /// Numbers the variables and the actions. The sites are filled in once the operators are
    /// ground.
    pub(super) fn new(
        definition: &Definition,
        alphabet: Alphabet,
        patterns: Patterns,
        domains: Vec<Values>,
    ) -> Self {
        let mut cells = Vec::new();
        let mut vars = vec![None; domains.len()];
        for (cell, domain) in domains.iter().enumerate() {
            if domain.single().is_none() {
                vars[cell] = Some(cells.len());
                cells.push(cell);
            }
        }

        let actions = variants_by_action(&patterns, definition.rules());
        Self {
            definition: definition.clone(),
            alphabet,
            surface: Surface::of(&definition.start),
            domains,
            cells,
            vars,
            patterns,
            sites: Sites::default(),
            actions,
            alike: alike_pieces(definition, &rigid_pieces(&definition.start)),
        }
    }

    pub fn rules(&self) -> &RuleSet {
        self.definition.rules()
    }

    /// The pieces at the start. Most callers only need the size of the board from it.
    pub fn board(&self) -> &Picture {
        &self.definition.start.pieces
    }

    /// Whether the task is right for another start of the same rules and goals.
    pub fn serves(&self, other: &Definition) -> bool {
        other.start.marks == self.definition.start.marks
            && self.state_of(&other.start.pieces).is_some()
            && alike_pieces(other, &rigid_pieces(&other.start)) == self.alike
    }

    /// The value of each variable, if the pieces fit the domains.
    pub fn state_of(&self, pieces: &Picture) -> Option<Vec<Value>> {
        if !pieces.is_shaped_as(self.board()) {
            return None;
        }
        let mut state = Vec::with_capacity(self.cells.len());
        for (cell, &symbol) in pieces.cells.iter().enumerate() {
            let value = self.alphabet.value(symbol)?;
            if !self.domains[cell].contains(value) {
                return None;
            }
            if self.vars[cell].is_some() {
                state.push(value);
            }
        }
        Some(state)
    }

    pub fn board_of(&self, state: &[Value]) -> Board {
        let mut pieces = self.board().clone();
        for (&cell, &value) in self.cells.iter().zip(state) {
            pieces.cells[cell] = self.alphabet.symbol(value);
        }
        self.definition.start.with_pieces(pieces)
    }

    pub fn symbol_at(&self, value_of: impl Fn(Var) -> Value, square: Square) -> char {
        let value = match self.var_at(square) {
            Some(var) => Some(value_of(var)),
            None => self.domain_at(square).single(),
        };
        self.alphabet.symbol(value.expect("a square that never changes has one value"))
    }

    /// The values that a square can hold, on the board or beyond it.
    #[inline]
    pub(super) fn domain_at(&self, square: Square) -> Values {
        self.surface.cell(square).map_or(self.alphabet.beyond, |cell| self.domains[cell])
    }

    /// The variable of a square that can change.
    #[inline]
    pub(super) fn var_at(&self, square: Square) -> Option<Var> {
        self.vars[self.surface.cell(square)?]
    }

    /// The values that a cell can hold, and that a goal allows there.
    pub fn allowed_by(&self, goal: &Goal, cell: usize) -> Values {
        self.alphabet.values(goal.letter(cell, &self.definition.start)) & self.domains[cell]
    }

    pub fn pattern_of(&self, operator: usize) -> &Pattern {
        &self.patterns.all[self.sites.pattern(operator)]
    }

    /// The square under the first cell of each part of an operator's pattern.
    pub fn origins_of(&self, operator: usize) -> &[Square] {
        self.sites.origins(operator, self.pattern_of(operator).parts.len())
    }

    /// The square under the top left corner of an operator's pattern.
    pub fn corner_of(&self, operator: usize) -> Square {
        self.origins_of(operator)[0] + self.pattern_of(operator).corner
    }

    /// The index of an action's rule among the file's moves.
    pub(super) fn rule_index(&self, action: usize) -> usize {
        self.patterns.variants[self.actions[action].start].rule
    }

    pub fn rule_of(&self, action: usize) -> &Rule {
        &self.rules().moves[self.rule_index(action)]
    }

    /// The direction of one of an action's variants, which the task calls its *ways*. Only a path
    /// has more than the way 0.
    pub fn turn_of(&self, action: usize, way: u8) -> u8 {
        self.patterns.variants[self.actions[action].start + usize::from(way)].turn as u8
    }
}

/// A path can turn between its steps, so all its directions make one action.
fn variants_by_action(patterns: &Patterns, rules: &RuleSet) -> Vec<Range<usize>> {
    let mut actions = Vec::new();
    let mut first = 0;
    while let Some(variant) = patterns.variants.get(first) {
        let rule = &rules.moves[variant.rule];
        let len = if rule.repeat == Repeat::Path { rule.turns.len() } else { 1 };
        actions.push(first..first + len);
        first += len;
    }
    actions
}
