//! The side table of a task: which cell each variable is, and which rule each action and operator.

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
    /// It has no sites yet.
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

        let mut actions = Vec::new();
        let mut first = 0;
        while let Some(variant) = patterns.variants.get(first) {
            let rule = &definition.rules().moves[variant.rule];
            let len = if rule.repeat == Repeat::Path { rule.turns.len() } else { 1 };
            actions.push(first..first + len);
            first += len;
        }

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

    /// A picture of the board's size.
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

    pub fn symbol_at(&self, state: &[Value], square: Square) -> char {
        let value = match self.var_at(square) {
            Some(var) => Some(state[var]),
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

    pub fn rule_of(&self, action: usize) -> &Rule {
        &self.rules().moves[self.patterns.variants[self.actions[action].start].rule]
    }

    /// The direction of one of an action's ways. An action without a travel has the way 0.
    pub fn turn_of(&self, action: usize, way: u8) -> u8 {
        self.patterns.variants[self.actions[action].start + usize::from(way)].turn as u8
    }
}
