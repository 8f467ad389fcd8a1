//! The states and moves of jugs as text, such as `A=3 B=0` and `pour A->B`.

use mice_search::model::{Move, ParseError};
use mice_search::text::{counted, is_near};
use mice_task::Value;

use super::model::Jugs;
use super::step::{Step, jug_named, letter};
use crate::puzzles::ground::{Syntax, named_move};
use crate::puzzles::tokens::{Token, tokens};
use crate::puzzles::written_move::WrittenMove;

/// Reads `3 0`, `(3, 0)` or `A=3 B=0`.
fn read_amounts(text: &str) -> Option<Vec<u64>> {
    let mut amounts = Vec::new();
    for token in tokens(text) {
        match token {
            Token::Number(amount) => amounts.push(amount),
            Token::Close | Token::Sign('=' | '/') => {}
            _ if jug_named(token) == Some(amounts.len()) => {}
            _ => return None,
        }
    }
    Some(amounts)
}

impl Jugs {
    fn why_no_amount(&self, jug: usize, amount: u64) -> String {
        let capacity = self.amount(self.capacities[jug]);
        if amount > capacity.into() {
            format!("jug {} holds only {capacity}, not {amount}", letter(jug))
        } else {
            format!("in jugs so large, an amount must be a multiple of {}", self.unit)
        }
    }
}

impl Syntax for Jugs {
    fn write(&self, state: &[Value]) -> String {
        let jugs = state.iter().enumerate();
        let amounts = jugs.map(|(jug, &units)| format!("{}={}", letter(jug), self.amount(units)));
        amounts.collect::<Vec<_>>().join(" ")
    }

    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError> {
        let amounts = read_amounts(text).unwrap_or_default();
        let jugs = self.capacities.len();
        if amounts.len() != jugs {
            let wanted = counted(jugs as u64, "amount");
            let why = format!("expected {wanted}, such as {}", self.write(&self.capacities));
            return Err(ParseError::new(0, why));
        }
        let mut state = Vec::new();
        for (jug, amount) in amounts.into_iter().enumerate() {
            let refusal = || ParseError::new(0, self.why_no_amount(jug, amount));
            state.push(self.in_units(jug, amount).ok_or_else(refusal)?);
        }
        Ok(state)
    }

    fn resembles_state(&self, text: &str) -> bool {
        read_amounts(text).is_some_and(|amounts| amounts.len() == self.capacities.len())
    }

    fn move_between(&self, before: &[Value], after: &[Value]) -> Option<Move> {
        let changed: Vec<_> = (0..before.len()).filter(|&jug| before[jug] != after[jug]).collect();
        let has_gained = |jug: usize| after[jug] > before[jug];
        let step = match changed[..] {
            [jug] if has_gained(jug) => Step::Fill(jug),
            [jug] => Step::Empty(jug),
            [from, to] if has_gained(to) => Step::Pour { from, to },
            [to, from] => Step::Pour { from, to },
            _ => return None,
        };
        Some(named_move(step.to_string()))
    }

    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        let steps = Step::read_all(text, &self.sizes())?;
        Some(steps.iter().map(|step| WrittenMove::Named(step.to_string())).collect())
    }

    fn is_notation(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        word.contains("->") || ["fill", "empty", "pour"].iter().any(|verb| is_near(&word, verb))
    }
}
