//! Finds a *label*: words with which a reply calls something its answer.
//!
//! | Line | Label |
//! | --- | --- |
//! | `Answer: ...`, `Final solution: ...` | Firm: whatever follows is the answer |
//! | `The solution is ...`, `moves = ...` | Only if steps follow |
//! | `A possible solution: ...` | None, because of the qualifier |

use mice_search::text::offset_in;

use crate::marking::read::{has_word, words};

/// A label with only these before it is a heading.
const HEADING_WORDS: [&str; 6] = ["final", "my", "so", "the", "therefore", "thus"];
/// After these, a label is about something else.
const QUALIFIERS: [&str; 11] = [
    "available",
    "bad",
    "incorrect",
    "legal",
    "minimum",
    "no",
    "of",
    "possible",
    "total",
    "valid",
    "wrong",
];
/// After these, it is about an answer that the writer has left, unless they return to it.
const EARLIER: [&str; 5] = ["earlier", "first", "initial", "old", "previous"];
const RETURNS: [&str; 7] = ["back", "keep", "return", "returning", "revert", "reverting", "stick"];
/// A label stands near the front of a line that is longer than this.
const MAX_BYTES_SEARCHED: usize = 2000;

pub(super) struct Label {
    /// The offset in its line at which the answer begins.
    pub end: usize,
    /// Whether it calls whatever follows the answer. Otherwise it is a label only if steps stand
    /// beside it, for `The solution is optimal` has none.
    pub is_firm: bool,
    /// Whether it follows `final`, or has only [`HEADING_WORDS`] before it on its line.
    pub is_heading: bool,
}

/// The last label on a line, such as `Answer:`, `The solution is` or `moves =`.
pub(super) fn last_label(line: &str) -> Option<Label> {
    let front = &line[..line.floor_char_boundary(MAX_BYTES_SEARCHED)];
    words(front).rev().find_map(|word| {
        let start = offset_in(line, word);
        label_at(&line[..start], word, &line[start + word.len()..])
    })
}

/// The label that `word` makes, between these two parts of its line.
fn label_at(before: &str, word: &str, after: &str) -> Option<Label> {
    let is = |known: &str| word.eq_ignore_ascii_case(known);
    if !is("answer") && !is("solution") && !is("moves") {
        return None;
    }
    let previous = words(before).next_back().unwrap_or_default();
    let is_tag = before.ends_with(['<', '/']);
    let is_left = has_word(previous, &EARLIER) && !has_word(before, &RETURNS);
    if is_tag || is_left || has_word(previous, &QUALIFIERS) {
        return None;
    }
    let is_final = previous.eq_ignore_ascii_case("final");
    let is_heading = is_final || words(before).all(|word| has_word(word, &HEADING_WORDS));
    let is_firm = is_heading && (is("answer") || (is("solution") && is_final));

    let onward = after.trim_start_matches(['*', ' ']);
    let mut answer = if is("moves") {
        // `moves = [...]`
        onward.strip_prefix('=')?
    } else if onward.is_empty() && is_heading {
        // `## Final answer`
        onward
    } else {
        after_link(onward)?
    };
    // In `**Answer:** 3-4`, the label's own bold ends after the colon.
    let is_in_bold = before.matches("**").count() % 2 == 1 && !after.starts_with("**");
    if is_in_bold {
        answer = answer.strip_prefix("**").unwrap_or(answer);
    }
    let line_len = before.len() + word.len() + after.len();
    Some(Label { end: line_len - answer.len(), is_firm, is_heading })
}

/// What follows the `=`, `:` or `is` with which the text begins.
fn after_link(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(['=', ':']) {
        return Some(rest);
    }
    let rest = text.strip_prefix("is")?;
    let is_longer_word = rest.starts_with(char::is_alphabetic);
    if is_longer_word { None } else { Some(rest.trim_start_matches(':')) }
}
