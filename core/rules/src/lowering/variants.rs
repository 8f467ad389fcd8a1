//! Turns each rule of a file in each of its directions.
//!
//! A move in one direction is a *variant*. Each `from` and `to` in one direction is a [`Pattern`].
//! A variant can have several: one for its first step, one for its later steps, and those of its
//! forced rules. A *turn* is a direction, as so many quarter turns clockwise from right.

use std::ops::Range;

use mice_search::model::{Halt, Meter};

use super::alphabet::Alphabet;
use super::pattern::{Pattern, TurnedRewrite};
use crate::syntax::{Board, Definition, Forced, Motion, PartCell, Rule};

/// A move in one of its directions. Its patterns are indices into [`Patterns::all`].
pub(super) struct Variant {
    pub rule: usize,
    pub turn: usize,
    /// For a move that has a pattern.
    pub steps: Option<StepPatterns>,
    /// Its own forced rules.
    pub after: Range<usize>,
}

/// The patterns of the first step of a move and of the later ones, which differ if it has `while`.
#[derive(Clone, Copy)]
pub(super) struct StepPatterns {
    pub first: usize,
    pub later: usize,
}

/// The patterns of a whole rule set.
pub(super) struct Patterns {
    pub all: Vec<Pattern>,
    /// In move order.
    pub variants: Vec<Variant>,
    /// The file's forced rules.
    pub after: Range<usize>,
}

impl Patterns {
    pub fn new(
        definition: &Definition,
        alphabet: &Alphabet,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let rules = definition.rules();
        let mut list = PatternList { all: Vec::new(), board: &definition.start, alphabet };
        let mut variants = Vec::new();
        for (index, rule) in rules.moves.iter().enumerate() {
            for &turn in &rule.turns {
                let steps = list.add_steps(rule, turn);
                let after = list.add_forced(&rule.after, turn);
                meter.tick((1 + after.len()) * definition.start.marks.len())?;
                variants.push(Variant { rule: index, turn, steps, after });
            }
        }
        let after = list.add_forced(&rules.after, 0);
        Ok(Self { all: list.all, variants, after })
    }
}

/// The patterns so far.
struct PatternList<'a> {
    all: Vec<Pattern>,
    board: &'a Board,
    alphabet: &'a Alphabet,
}

impl PatternList<'_> {
    fn add(&mut self, turned: &TurnedRewrite<'_>) -> usize {
        self.all.push(Pattern::new(turned, self.board, self.alphabet));
        self.all.len() - 1
    }

    fn add_steps(&mut self, rule: &Rule, turn: usize) -> Option<StepPatterns> {
        let Motion::Pattern(rewrite, later_marks) = &rule.motion else { return None };
        let mover = rule.mover(self.board.rules.edge);
        let turned = TurnedRewrite { rewrite, later_marks: None, mover, turn, place: rule.place };
        let first = self.add(&turned);
        let later = match later_marks {
            Some(marks) => self.add(&TurnedRewrite { later_marks: Some(marks), ..turned }),
            None => first,
        };
        Some(StepPatterns { first, later })
    }

    /// Each forced rule in each of its directions, all turned further by `turn`.
    fn add_forced(&mut self, list: &[Forced], turn: usize) -> Range<usize> {
        let first = self.all.len();
        for Forced { rewrite, turns, place } in list {
            let mover = PartCell::default();
            for own_turn in turns {
                self.add(&TurnedRewrite {
                    rewrite,
                    later_marks: None,
                    mover,
                    turn: own_turn + turn,
                    place: *place,
                });
            }
        }
        first..self.all.len()
    }
}
