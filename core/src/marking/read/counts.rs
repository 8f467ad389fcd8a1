//! Numbers that count moves, as in `15 moves`, or that repeat one, as in `left (3 times)`.

use mice_search::text::offset_in;

use super::words::{has_word, strip_word, words};

const MOVE_UNITS: [&str; 5] = ["moves", "move", "steps", "step", "pushes"];
const DISTANCE_UNITS: [&str; 5] = ["cells", "pushes", "spaces", "squares", "steps"];
const NUMBER_WORDS: [&str; 10] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "several"];
/// A clause with one of these is about how many moves there are.
const COUNT_NAMES: [&str; 8] = [
    "minimum moves",
    "move count",
    "moves needed",
    "number of moves",
    "number of steps",
    "solution length",
    "total moves",
    "total steps",
];
/// Only these may stand between such a name and its number.
const COUNT_LINKS: &str = "exactly goal is it needed puzzle reach required solve the therefore \
    this thus to";
/// These may lead to a repeat count or a distance.
const LEAD_INS: [&str; 9] = ["by", "do", "for", "go", "move", "push", "repeat", "repeated", "walk"];
/// A repeat count stands within so many terms of its move, as in `left (do this twice)`.
const MAX_TERMS_IN_A_REPEAT: usize = 3;
/// No clause about a count is longer.
const MAX_CLAUSE_BYTES: usize = 120;

/// Whether the text begins with a count such as `3 moves.`, which `3 moves left` need not be.
pub(crate) fn begins_with_count(text: &str) -> bool {
    let text = text.trim_start_matches(['(', '*']);
    let after_number = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    after_number.len() < text.len() && begins_with_unit(after_number)
}

/// Whether the text after a number makes a count of it, as `moves in all.` does.
pub(crate) fn begins_with_unit(text: &str) -> bool {
    let unit = text.trim_start_matches([' ', '*', '`']);
    let Some(rest) = MOVE_UNITS.into_iter().find_map(|word| strip_word(unit, word)) else {
        return false;
    };
    let clause = rest.split([',', '.', ':', ';', '!', ')', '*', '\n']).next().unwrap_or_default();
    clause.split_whitespace().all(|word| ["in", "all", "total"].contains(&word))
}

/// Whether the text before a number makes a count of it, as `The least number of moves is` does.
pub(crate) fn names_a_count(before: &str) -> bool {
    let tail = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_CLAUSE_BYTES))..];
    let ends_clause = |letter: char| ",.;!?".contains(letter) || letter.is_ascii_digit();
    let clause = tail.rsplit(ends_clause).next().unwrap_or_default().to_lowercase();
    // `The answer with the least number of moves is` leads to the moves themselves.
    let names_moves = has_word(&clause, &["answer", "sequence", "tile", "with"]);
    let is_link = |word: &str| COUNT_LINKS.split(' ').any(|link| link == word);
    let mut cuts = COUNT_NAMES.iter().filter_map(|name| clause.rsplit_once(name));
    !names_moves && cuts.any(|(_, between)| words(between).all(is_link))
}

/// Whether `onward` begins with a number that its sentence calls a count of moves. The two
/// arguments are the sentence, cut in two.
pub(crate) fn is_count(before: &str, onward: &str) -> bool {
    let mut parts = onward.split_whitespace();
    let first_word = parts.next().unwrap_or_default();
    let is_number = first_word.trim_end_matches(['*', '`', '.', '!']).parse::<u64>().is_ok();
    // In `Moves needed: **2** then **5**`, the number is the first of a series.
    let goes_on = parts.next().is_some_and(|next| {
        ["and", "then", "->", "→"].contains(&next) || next.starts_with(['*', '`'])
    });
    begins_with_count(onward) || (is_number && !goes_on && names_a_count(before))
}

/// The words of a text, with their digits and any `×`.
fn terms(text: &str) -> Vec<&str> {
    let terms = text.split(|letter: char| !letter.is_alphanumeric() && letter != '×');
    terms.filter(|term| !term.is_empty()).collect()
}

fn is_more_than_one(term: &str) -> bool {
    term.parse::<u64>().is_ok_and(|number| number > 1) || has_word(term, &NUMBER_WORDS)
}

/// Whether a term repeats a move by itself, as `twice`, `x3` and `3×` do.
fn is_multiplier(term: &str) -> bool {
    let factor = term.strip_prefix(['x', '×']).or_else(|| term.strip_suffix(['x', '×']));
    factor.is_some_and(|factor| factor.parse::<u64>().is_ok())
        || has_word(term, &["twice", "thrice", "repeatedly"])
}

/// Whether the first of these terms begins a repeat count, such as `twice` or `three times`.
fn opens_repeat(terms: &[&str]) -> bool {
    match terms {
        [term, ..] if is_multiplier(term) => true,
        [number, "times", ..] | [number, "more", "times", ..] => is_more_than_one(number),
        ["×", number] | [number, "×"] => is_more_than_one(number),
        _ => false,
    }
}

/// Whether a text begins with a repeat count, as `twice` and `push it 3 times` do.
pub(super) fn begins_with_repeat(text: &str) -> bool {
    let text = text.to_lowercase();
    let terms = terms(&text);
    let terms_tried = if has_lead_in(&terms) { MAX_TERMS_IN_A_REPEAT } else { 1 };
    (0..terms.len()).take(terms_tried).any(|index| opens_repeat(&terms[index..]))
}

fn has_lead_in(terms: &[&str]) -> bool {
    terms.first().is_some_and(|first| has_word(first, &LEAD_INS))
}

/// The offset of a repeat count among the last words of a text.
pub(super) fn find_closing_repeat(text: &str) -> Option<usize> {
    let terms = terms(text);
    let last = &terms[terms.len().saturating_sub(MAX_TERMS_IN_A_REPEAT)..];
    let index = (0..last.len()).find(|&index| opens_repeat(&last[index..]))?;
    Some(offset_in(text, last[index]))
}

/// Whether a text only says how far a move goes, as `three squares` and `by 2 cells down` do.
pub(super) fn is_distance(text: &str) -> bool {
    let terms = terms(text);
    let ([number, unit] | [number, unit, _]) = terms[usize::from(has_lead_in(&terms))..] else {
        return false;
    };
    let is_still_to_go = has_word(text, &["away", "left", "remain", "remaining"]);
    is_more_than_one(number) && has_word(unit, &DISTANCE_UNITS) && !is_still_to_go
}
