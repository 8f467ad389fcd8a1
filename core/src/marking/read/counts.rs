//! Numbers that count moves, as in `15 moves`, or that repeat one, as in `left (3 times)`.

use mice_search::text::offset_in;

use super::words::{has_word, strip_word, words};

const MOVE_UNITS: [&str; 5] = ["moves", "move", "steps", "step", "pushes"];
const DISTANCE_UNITS: [&str; 7] =
    ["cells", "moves", "pushes", "spaces", "squares", "steps", "units"];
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
/// No such clause is longer.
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
    !names_moves && COUNT_NAMES.iter().any(|name| clause.contains(name))
}

/// Whether `onward` begins with a number that its sentence calls a count of moves. The two
/// arguments are the sentence, cut in two.
pub(crate) fn is_count(before: &str, onward: &str) -> bool {
    let first_word = onward.split_whitespace().next().unwrap_or_default();
    let is_number = first_word.trim_end_matches(['*', '`', '.', '!']).parse::<u64>().is_ok();
    begins_with_count(onward) || (is_number && names_a_count(before))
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
    term == "×"
        || factor.is_some_and(|factor| factor.parse::<u64>().is_ok())
        || has_word(term, &["twice", "thrice", "repeat", "repeated", "repeatedly"])
}

/// The offset of the first words that repeat a move, such as `twice`, `x3` or `three times`.
pub(super) fn find_repeat(text: &str) -> Option<usize> {
    let terms = terms(text);
    for (index, term) in terms.iter().enumerate() {
        let mut following = terms[index + 1..].iter().take(2);
        // `2 times`, or `2 more times`
        let is_factor = is_more_than_one(term) && following.any(|next| has_word(next, &["times"]));
        if is_factor || is_multiplier(term) {
            return Some(offset_in(text, term));
        }
    }
    None
}

/// Whether a text begins by saying how far a move goes, as `three squares` and `by 2 cells` do.
pub(super) fn begins_with_distance(text: &str) -> bool {
    let is_distance =
        |pair: &[&str]| is_more_than_one(pair[0]) && has_word(pair[1], &DISTANCE_UNITS);
    let has_lead_in = words(text)
        .next()
        .is_some_and(|first| has_word(first, &["by", "for", "go", "move", "push", "walk"]));
    // After a word such as `by`, the distance may begin at the second term.
    let pairs_tried = if has_lead_in { 2 } else { 1 };
    terms(text).windows(2).take(pairs_tried).any(is_distance)
}
