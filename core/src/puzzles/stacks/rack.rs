//! Stacks as the variables of a task: one for each place, stack by stack from the bottom up.
//!
//! So with a height of 3, the stacks `AB/B` are the state `[1, 2, 0, 2, 0, 0]`.

use std::collections::BTreeMap;

use mice_search::model::{Error, ParseError};
use mice_search::text::{counted, quoted};
use mice_task::{Condition, Effect, Source, Value, Values, Var};

use super::written::WrittenStacks;

/// The value of a place with nothing in it. Pieces count from 1, in the order of their names.
pub(crate) const BLANK: Value = 0;
pub(crate) const MAX_STACKS: usize = 30;
const MAX_NAMES: usize = 100;

/// What the stacks hold. That decides their words and their look, but not their moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contents {
    Balls,
    Water,
    Blocks,
}

impl Contents {
    pub fn piece_noun(self) -> &'static str {
        match self {
            Self::Balls => "ball",
            Self::Water => "layer",
            Self::Blocks => "block",
        }
    }

    pub fn stack_noun(self) -> &'static str {
        if self.is_in_tubes() { "tube" } else { "stack" }
    }

    pub fn is_in_tubes(self) -> bool {
        self != Self::Blocks
    }
}

/// Stacks of one height, and the pieces that lie in them.
#[derive(Clone, PartialEq)]
pub(crate) struct Rack {
    pub contents: Contents,
    pub stacks: usize,
    pub height: usize,
    /// Sorted.
    pub names: Vec<String>,
    /// How many pieces have each name.
    pub counts: Vec<usize>,
}

impl Rack {
    /// The rack for what is written, with stacks that hold `height` pieces.
    pub fn new(
        written: &WrittenStacks<'_>,
        height: usize,
        contents: Contents,
    ) -> Result<Self, Error> {
        let piece = contents.piece_noun();
        let stack = contents.stack_noun();
        let stacks = written.stacks.len();
        if stacks < 2 {
            let why = format!("there must be at least two {stack}s, with `/` between them");
            return Err(Error::input(why));
        }
        if stacks > MAX_STACKS {
            return Err(Error::limit(format_args!("{stacks} {stack}s are too many"), MAX_STACKS));
        }
        let mut counts = BTreeMap::new();
        for name in written.pieces() {
            *counts.entry(name.to_owned()).or_insert(0) += 1;
        }
        if counts.is_empty() {
            return Err(Error::input(format_args!("there is no {piece}")));
        }
        if counts.len() > MAX_NAMES {
            let what = format!("{} kinds of {piece} are too many", counts.len());
            return Err(Error::limit(what, MAX_NAMES));
        }
        let (names, counts) = counts.into_iter().unzip();
        Ok(Self { contents, stacks, height, names, counts })
    }

    pub fn var(&self, stack: usize, level: usize) -> Var {
        stack * self.height + level
    }

    pub fn piece_name(&self, piece: Value) -> &str {
        &self.names[usize::from(piece) - 1]
    }

    /// The value of every piece.
    pub fn pieces(&self) -> Values {
        (1..=self.names.len() as Value).collect()
    }

    pub fn domains(&self) -> Vec<Values> {
        vec![self.pieces() | Values::only(BLANK); self.stacks * self.height]
    }

    /// The pieces of one stack, bottom first.
    pub fn stack<'a>(&self, state: &'a [Value], stack: usize) -> &'a [Value] {
        let places = &state[self.var(stack, 0)..][..self.height];
        &places[..places.iter().take_while(|&&value| value != BLANK).count()]
    }

    /// Every ordered pair of stacks, in move order.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..self.stacks).flat_map(|from| (0..self.stacks).map(move |to| (from, to)));
        pairs.filter(|(from, to)| from != to)
    }

    /// The conditions that a stack holds just `count` pieces: one at that height, and none above.
    pub fn holding(&self, stack: usize, count: usize) -> Vec<Condition> {
        let mut conditions = Vec::new();
        if count > 0 {
            conditions.push(Condition::new(self.var(stack, count - 1), self.pieces()));
        }
        if count < self.height {
            conditions.push(Condition::new(self.var(stack, count), Values::only(BLANK)));
        }
        conditions
    }

    /// The effects that take a piece from one place to another.
    pub fn carrying(from: Var, to: Var) -> [Effect; 2] {
        let left = Effect { var: from, source: Source::Const(BLANK) };
        [left, Effect { var: to, source: Source::Copy(from) }]
    }

    /// Fails unless what is written has just this rack's stacks and pieces.
    pub fn state_of(&self, written: &WrittenStacks<'_>) -> Result<Vec<Value>, ParseError> {
        let piece = self.contents.piece_noun();
        let stack_noun = self.contents.stack_noun();
        if written.stacks.len() != self.stacks {
            let found = counted(written.stacks.len() as u64, stack_noun);
            return Err(ParseError::new(0, format!("this has {found}, not {}", self.stacks)));
        }
        let mut state = vec![BLANK; self.stacks * self.height];
        let mut unplaced = self.counts.clone();
        for (stack, names) in written.stacks.iter().enumerate() {
            for (level, &name) in names.iter().enumerate() {
                let Some(index) = self.names.iter().position(|known| known == name) else {
                    let why = format!("the start has no {piece} {}", quoted(name));
                    return Err(written.error_at(name, why));
                };
                if unplaced[index] == 0 {
                    let why = format!("this is one {piece} {} too many", quoted(name));
                    return Err(written.error_at(name, why));
                }
                if level == self.height {
                    let why = format!("a {stack_noun} holds only {}", self.height);
                    return Err(written.error_at(name, why));
                }
                unplaced[index] -= 1;
                state[self.var(stack, level)] = index as Value + 1;
            }
        }
        if let Some(index) = unplaced.iter().position(|&count| count > 0) {
            let why = format!("a {piece} {} is missing", quoted(&self.names[index]));
            return Err(ParseError::new(0, why));
        }
        Ok(state)
    }
}
