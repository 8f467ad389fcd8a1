//! Splits written crossings into words. A bracket or a semicolon ends a group of them.

use crate::puzzles::ground::Syntax;
use crate::puzzles::written_move::WrittenMove;

/// The boat can only go to the other bank, so a direction says nothing either.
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

    let mut moves = Vec::new();
    for group in joined.split([']', ')', '}', ';']) {
        let mut words: Vec<_> = group.split(separates_words).collect();
        words.retain(|word| !word.is_empty() && !is_filler(word));
        if !words.is_empty() {
            moves.extend(read_group(&words)?.into_iter().map(WrittenMove::Named));
        } else if group.contains(['[', '(']) {
            moves.push(WrittenMove::Named("nobody".to_owned()));
        }
    }
    if moves.is_empty() { None } else { Some(moves) }
}

/// Whether a list in brackets holds the passengers of one crossing, and no other list.
pub(crate) fn is_one_crossing(list: &str, syntax: &impl Syntax) -> bool {
    let is_flat = list.matches(['[', '(']).count() == 1;
    is_flat && syntax.read_moves(list).is_some_and(|moves| moves.len() == 1)
}
