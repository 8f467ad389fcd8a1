//! The moves of jugs, as they print and as people write them.

use std::fmt::{self, Display};

use crate::puzzles::tokens::{Token, tokens};

const FILLERS: [&str; 10] =
    ["the", "jug", "bucket", "water", "from", "to", "into", "then", "and", "up"];

/// In the singular, these follow the size of a jug. In the plural they would follow an amount.
const UNITS: [&str; 8] = ["l", "liter", "litre", "gal", "gallon", "quart", "pint", "ounce"];
const LETTERS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

/// Jugs count from 0.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Fill(usize),
    Empty(usize),
    Pour { from: usize, to: usize },
}

pub(super) fn letter(jug: usize) -> char {
    char::from(b'A' + jug as u8)
}

/// The jug that a single letter names, whether or not the puzzle has so many.
pub(super) fn jug_named(token: Token<'_>) -> Option<usize> {
    let Token::Word(word) = token else { return None };
    let [letter] = word.as_bytes() else { return None };
    Some(usize::from(letter.to_ascii_uppercase() - b'A'))
}

/// The one jug that has this size, or that has this place from 1 if there is no unit.
fn jug_numbered(number: u64, has_unit: bool, sizes: &[u64]) -> Option<usize> {
    let fits = |&jug: &usize| sizes[jug] == number || (!has_unit && jug as u64 + 1 == number);
    let fitting: Vec<usize> = (0..sizes.len()).filter(fits).collect();
    if let [jug] = fitting[..] { Some(jug) } else { None }
}

/// Replaces each jug that is named by a number, as in `5-gallon`, `3L` or `2`, by its letter.
fn with_letters<'t>(mut rest: &[Token<'t>], sizes: &[u64]) -> Option<Vec<Token<'t>>> {
    let mut lettered = Vec::new();
    while let [first, after @ ..] = rest {
        rest = after;
        let Token::Number(number) = *first else {
            lettered.push(*first);
            continue;
        };
        let mut has_unit = false;
        if let [Token::Dash, unit, after @ ..] | [unit, after @ ..] = rest
            && unit.is_among(&UNITS)
        {
            has_unit = true;
            rest = after;
        }
        lettered.push(Token::Word(LETTERS[jug_numbered(number, has_unit, sizes)?]));
    }
    Some(lettered)
}

/// The tokens after `until it is full` or `until A is empty`, if they begin so. Every step goes on
/// for as long as it can, so that adds nothing.
fn after_until<'a, 't>(tokens: &'a [Token<'t>]) -> Option<&'a [Token<'t>]> {
    let [until, clause @ ..] = tokens else { return None };
    if !until.is_among(&["until", "till"]) {
        return None;
    }
    let is_lead_in = |token: &Token<'_>| {
        token.is_among(&["it", "is", "completely"]) || jug_named(*token).is_some()
    };
    let end = clause.iter().position(|token| !is_lead_in(token))?;
    clause[end].is_among(&["full", "filled", "empty"]).then(|| &clause[end + 1..])
}

impl Step {
    /// Reads steps such as `fill A`, `Pour from jug A into jug B` or `A->B`, if they are all that
    /// the text holds. A jug may also be named by its place, or by its size among the `sizes`.
    pub fn read_all(text: &str, sizes: &[u64]) -> Option<Vec<Self>> {
        let says_nothing = |token: &Token<'_>| {
            token.is_among(&FILLERS) || matches!(token, Token::Close | Token::Sign('/' | '_'))
        };
        let tokens: Vec<_> = tokens(text).filter(|token| !says_nothing(token)).collect();
        let tokens = with_letters(&tokens, sizes)?;
        let mut steps = Vec::new();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let (step, after) = Self::leading(rest)?;
            steps.push(step);
            rest = after_until(after).unwrap_or(after);
        }
        if steps.is_empty() { None } else { Some(steps) }
    }

    /// The step with which the tokens begin, and the tokens after it.
    fn leading<'a, 't>(tokens: &'a [Token<'t>]) -> Option<(Self, &'a [Token<'t>])> {
        let pour = |from, to| Some(Self::Pour { from: jug_named(from)?, to: jug_named(to)? });
        let says_pour = tokens[0].is_among(&["pour", "transfer"]);
        let tokens = if says_pour { &tokens[1..] } else { tokens };
        match tokens {
            [from, Token::Arrow | Token::Dash, to, rest @ ..] => Some((pour(*from, *to)?, rest)),
            [from, to, rest @ ..] if says_pour => Some((pour(*from, *to)?, rest)),
            [verb, jug, rest @ ..] if verb.is_among(&["fill", "refill"]) => {
                Some((Self::Fill(jug_named(*jug)?), rest))
            }
            [verb, jug, rest @ ..] if verb.is_among(&["empty", "dump"]) => {
                Some((Self::Empty(jug_named(*jug)?), rest))
            }
            _ => None,
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fill(jug) => write!(f, "fill {}", letter(jug)),
            Self::Empty(jug) => write!(f, "empty {}", letter(jug)),
            Self::Pour { from, to } => write!(f, "pour {}->{}", letter(from), letter(to)),
        }
    }
}
