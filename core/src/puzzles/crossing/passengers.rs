//! Splits written crossings into words. A bracket or a semicolon ends a group of them.

use mice_task::Value;

use super::banks::{LEFT, RIGHT, other_bank};
use crate::puzzles::ground::Syntax;
use crate::puzzles::written_move::WrittenMove;

/// These name no passenger. [`destinations`] reads the directions among them.
const FILLERS: [&str; 27] = [
    "and", "with", "then", "the", "move", "send", "take", "bring", "cross", "crosses", "return",
    "returns", "go", "goes", "back", "across", "alone", "from", "to", "left", "right", "bank", "&",
    "->", "<-", "→", "←",
];

fn separates_words(letter: char) -> bool {
    letter.is_whitespace() || ",/.:\"'‘’“”[({".contains(letter)
}

/// Writes `A₂` and LaTeX's `$A_{2}$` with plain digits.
fn without_subscripts(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut is_in_braces = false;
    for letter in text.chars() {
        match letter {
            '₀'..='₉' => plain.extend(char::from_digit(letter as u32 - '₀' as u32, 10)),
            '{' if plain.ends_with('_') => is_in_braces = true,
            '}' if is_in_braces => is_in_braces = false,
            '$' => {}
            _ => plain.push(letter),
        }
    }
    plain
}

/// The crossings that make up all of `text`. `read_group` gives the names of those in one group of
/// words.
pub(crate) fn read_crossings(
    text: &str,
    read_group: impl Fn(&[&str]) -> Option<Vec<String>>,
) -> Option<Vec<WrittenMove>> {
    let text = without_subscripts(text);
    // A plus joins passengers into one word.
    let joined = text.split('+').map(str::trim).collect::<Vec<_>>().join("+");
    let is_filler = |word: &str| FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));

    let mut names = Vec::new();
    for group in joined.split([']', ')', '}', ';']) {
        let mut words: Vec<_> = group.split(separates_words).collect();
        words.retain(|word| !word.is_empty() && !is_filler(word));
        if !words.is_empty() {
            names.extend(read_group(&words)?);
        } else if group.contains(['[', '(']) {
            names.push("nobody".to_owned());
        }
    }
    if names.is_empty() {
        return None;
    }
    let mut destinations = destinations(&text);
    if destinations.len() > names.len() {
        // `from right to left` says one thing twice.
        destinations.dedup();
    }
    // Unless each crossing says its way, it is not known which of them do.
    if destinations.len() != names.len() {
        return Some(names.into_iter().map(WrittenMove::Named).collect());
    }
    let crossings = names.into_iter().zip(destinations);
    Some(crossings.map(|(name, to)| WrittenMove::Crossing { name, to }).collect())
}

fn bank_named(word: &str) -> Option<Value> {
    match word {
        "left" => Some(LEFT),
        "right" => Some(RIGHT),
        _ => None,
    }
}

/// The banks to which a line says that the boat goes, as `to the left`, `from the right` and `<-`
/// do. Unless the line has a `<-` too, a bare `->` may only link two moves. A bare `left` may be
/// either end.
fn destinations(text: &str) -> Vec<Value> {
    let text = text.to_lowercase();
    let words = text.split(|letter| separates_words(letter) || "])};".contains(letter));
    let words: Vec<_> = words.filter(|word| !["", "the", "bank"].contains(word)).collect();
    let has_left_arrow = words.iter().any(|word| ["<-", "←"].contains(word));
    let mut banks = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let next = words.get(index + 1).and_then(|next| bank_named(next));
        let follows_bank = index > 0 && bank_named(words[index - 1]).is_some();
        match word {
            "to" => banks.extend(next),
            "from" => banks.extend(next.map(other_bank)),
            "->" | "→" if follows_bank => banks.extend(next),
            "->" | "→" if has_left_arrow => banks.push(RIGHT),
            "<-" | "←" if !follows_bank => banks.push(LEFT),
            _ => {}
        }
    }
    banks
}

/// Whether a list in brackets holds the passengers of one crossing, and no other list.
pub(crate) fn is_one_crossing(list: &str, syntax: &impl Syntax) -> bool {
    let is_flat = list.matches(['[', '(']).count() == 1;
    is_flat && syntax.read_moves(list).is_some_and(|moves| moves.len() == 1)
}
