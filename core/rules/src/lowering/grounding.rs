//! The side table of a task: which cell each variable is, and which rule each action and operator.

use std::ops::Range;

use mice_task::{Hop, Spot, Trace, Value, Values, Var};
use smallvec::{SmallVec, smallvec};

use super::alphabet::Alphabet;
use super::pattern::Pattern;
use super::pieces::{alike_pieces, rigid_pieces};
use super::variants::Patterns;
use crate::syntax::{
    Board, Definition, Goal, MAX_CELLS, Motion, Picture, Repeat, Rule, RuleSet, Square, Surface,
};

/// A spot holds a square as two fields of so many bits, so that spots are in reading order.
const AXIS_BITS: u32 = 15;
/// No picture hangs so far over the board that this leaves a row or a column negative.
const AXIS_BIAS: i32 = MAX_CELLS as i32;
/// Marks the spot of a mover that has left the board. No step begins at such a spot.
const HAS_LEFT: Spot = 1 << (2 * AXIS_BITS);

/// The pattern of an operator, and where its origins begin in the list of all.
#[derive(Clone, Copy)]
struct Site {
    pattern: u32,
    first_origin: u32,
}

/// Where each operator lies. They go by pattern, and then by the origin of each part.
#[derive(Default)]
pub(super) struct Sites {
    sites: Vec<Site>,
    origins: Vec<Square>,
}

impl Sites {
    pub fn push(&mut self, pattern: usize, origins: &[Square]) {
        self.sites.push(Site { pattern: pattern as u32, first_origin: self.origins.len() as u32 });
        self.origins.extend(origins);
    }

    /// About what one site takes, in lists that have room to spare.
    pub fn bytes_for(origins: &[Square]) -> usize {
        2 * (size_of::<Site>() + size_of_val(origins))
    }

    /// The operators of some patterns.
    pub fn operators_of(&self, patterns: Range<usize>) -> Range<usize> {
        let first_of =
            |pattern| self.sites.partition_point(|site| (site.pattern as usize) < pattern);
        first_of(patterns.start)..first_of(patterns.end)
    }
}

/// A move in the terms of its rule file.
pub(crate) struct Made {
    /// An index into the moves of the rule set.
    pub rule: usize,
    /// The mover's square before and after. For a rigid piece, that is its first cell. A move
    /// without a mover has the square 0,0 for both.
    pub mover: [Square; 2],
    /// For a rule in several places, a square for each.
    pub places: SmallVec<[Square; 4]>,
    /// The direction of each step.
    pub steps: SmallVec<[u8; 16]>,
}

impl Made {
    /// The squares by which it can be named: those of its places, or else its mover's.
    pub fn squares(&self) -> &[Square] {
        if self.places.is_empty() { &self.mover[..1] } else { &self.places }
    }
}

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
        &self.patterns.all[self.sites.sites[operator].pattern as usize]
    }

    /// The square under the first cell of each part of an operator's pattern.
    pub fn origins_of(&self, operator: usize) -> &[Square] {
        let first = self.sites.sites[operator].first_origin as usize;
        &self.sites.origins[first..first + self.pattern_of(operator).parts.len()]
    }

    /// The square under the top left corner of an operator's pattern.
    pub fn corner_of(&self, operator: usize) -> Square {
        self.origins_of(operator)[0] + self.pattern_of(operator).corner
    }

    /// The square of an operator's mover before its step, and after it.
    fn mover_of(&self, operator: usize) -> [Square; 2] {
        let origins = self.origins_of(operator);
        let mover = self.pattern_of(operator).mover;
        mover.map(|end| self.surface.wrapped(origins[end.part] + end.offset))
    }

    /// The spots between which an operator takes its mover.
    pub(super) fn hop_of(&self, operator: usize) -> Hop {
        let [from, to] = self.mover_of(operator);
        let has_left = if self.surface.cell(to).is_none() { HAS_LEFT } else { 0 };
        Hop { from: spot_of(from), to: spot_of(to) | has_left }
    }

    /// The square that names each place of an operator, if it has several.
    fn places_of(&self, operator: usize) -> SmallVec<[Square; 4]> {
        let parts = &self.pattern_of(operator).parts;
        if parts.len() == 1 {
            return SmallVec::new();
        }
        let placed = parts.iter().zip(self.origins_of(operator));
        placed.map(|(part, &origin)| self.surface.wrapped(origin + part.landmark)).collect()
    }

    pub fn rule_of(&self, action: usize) -> &Rule {
        &self.rules().moves[self.patterns.variants[self.actions[action].start].rule]
    }

    /// The direction of one of an action's ways. An action without a travel has the way 0.
    pub fn turn_of(&self, action: usize, way: u8) -> u8 {
        self.patterns.variants[self.actions[action].start + usize::from(way)].turn as u8
    }

    /// The move of an action that only chooses an operator, when it chooses this one.
    pub fn single_step(&self, action: usize, operator: usize) -> Made {
        self.made(&Trace { action: action as u32, operator: operator as u32, ..Trace::default() })
    }

    pub fn made(&self, trace: &Trace) -> Made {
        let action = trace.action as usize;
        let rule = self.rule_of(action);
        let spots = [trace.from, trace.to];
        let mut places = SmallVec::new();
        let mover = match rule.motion {
            Motion::Pattern(..) if rule.repeat == Repeat::Once => {
                places = self.places_of(trace.operator as usize);
                self.mover_of(trace.operator as usize)
            }
            Motion::Pattern(..) => spots.map(square_of),
            Motion::Piece { .. } => spots.map(|var| self.board().square(self.cells[var as usize])),
            Motion::Still => [Square::default(); 2],
        };
        let steps = match &trace.ways[..] {
            [] => smallvec![self.turn_of(action, 0)],
            ways => ways.iter().map(|&way| self.turn_of(action, way)).collect(),
        };
        Made { rule: self.patterns.variants[self.actions[action].start].rule, mover, places, steps }
    }
}

fn spot_of(square: Square) -> Spot {
    ((square.row + AXIS_BIAS) << AXIS_BITS | (square.column + AXIS_BIAS)) as Spot
}

fn square_of(spot: Spot) -> Square {
    let axis = |shift: u32| (spot >> shift & ((1 << AXIS_BITS) - 1)) as i32 - AXIS_BIAS;
    Square { row: axis(AXIS_BITS), column: axis(0) }
}
