//! Words below an answer that take it back, or put other moves in its place.
//!
//! Such a reply is an error. To mark the answer could give credit for what its writer gave up, and
//! to look for another would be a second try.
//!
//! Each sentence is matched against the lists of phrases below. `Wait, no.`, `That is wrong.` and
//! `Play 5-4 instead.` take an answer back. `If that is wrong, tell me.` does not.

use super::claim::claims_none;
use crate::marking::read::{LineReader, has_word, words};

pub(super) const TAKEN_BACK: &str =
    "this takes back the answer above it; the one that is meant must come last, after `Answer:`";

/// So many lines below an answer are searched, and so much of each.
const MAX_LINES_SEARCHED: usize = 1000;
const MAX_BYTES_SEARCHED: usize = 2000;

/// What a writer calls their own answer. One of `REJECTIONS` must follow it directly.
const SUBJECTS: [&str; 8] =
    ["above", "answer", "it", "sequence", "solution", "that", "this", "which"];
const REJECTIONS: [&str; 13] = [
    "does not work",
    "failed",
    "fails",
    "is illegal",
    "is incorrect",
    "is invalid",
    "is not correct",
    "is not right",
    "is not valid",
    "is wrong",
    "was incorrect",
    "was wrong",
    "will not work",
];
/// These take an answer back by themselves.
const RETRACTIONS: [&str; 16] = [
    "actually no",
    "disregard that",
    "hmm no",
    "i am stuck",
    "i am wrong",
    "i give up",
    "i made a mistake",
    "i made an error",
    "i was wrong",
    "ignore that",
    "my mistake",
    "never mind",
    "no wait",
    "on second thought",
    "scratch that",
    "wait no",
];
/// These could be about something else, so they count only against an answer without a label.
const MISGIVINGS: [&str; 10] = [
    "am stuck",
    "give up",
    "i cannot",
    "is incorrect",
    "is wrong",
    "not correct",
    "not right",
    "not sure",
    "not work",
    "was wrong",
];
/// With one of these, a sentence that names or introduces moves puts them in the answer's place.
const REPLACEMENT_WORDS: [&str; 6] =
    ["corrected", "correction", "instead", "rather", "real", "revised"];
/// A sentence with one of these is about a case that need not hold, or about a shorter answer.
const ASIDES: [&str; 11] = [
    "could",
    "fewer",
    "if",
    "instead of",
    "otherwise",
    "rather than",
    "shorter",
    "unless",
    "whether",
    "would",
    "you can",
];

/// What a reply gave as its answer, which decides what counts as taking it back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AnswerKind {
    /// Moves in tags, in a box or after a label.
    LabelledMoves,
    UnlabelledMoves,
    /// That there is no solution.
    Claim,
}

/// The first line of the texts `below` an answer that takes it back. A user's own puzzle has no
/// `reader`.
pub(super) fn find_retraction<'t>(
    below: impl Iterator<Item = &'t str>,
    kind: AnswerKind,
    reader: Option<&LineReader<'_>>,
) -> Option<&'t str> {
    for line in below.flat_map(str::lines).take(MAX_LINES_SEARCHED) {
        // The first line may begin with the end of the tags or the box.
        let line = line.trim_start_matches("</answer>").trim_start_matches(['}', '$', '.']).trim();
        let line = &line[..line.floor_char_boundary(MAX_BYTES_SEARCHED)];
        let mut sentences = line.split_inclusive(['.', '!']);
        let contradicts_moves = kind != AnswerKind::Claim && claims_none(line);
        if contradicts_moves || sentences.any(|sentence| retracts(sentence, kind, reader)) {
            return Some(line);
        }
    }
    None
}

fn retracts(sentence: &str, kind: AnswerKind, reader: Option<&LineReader<'_>>) -> bool {
    let words = Words::of(sentence);
    if words.has_any(&RETRACTIONS) {
        return true;
    }
    if words.has_any(&ASIDES) {
        return false;
    }
    let has_misgivings = kind == AnswerKind::UnlabelledMoves && words.has_any(&MISGIVINGS);
    if has_misgivings || words.rejects_the_answer() {
        return true;
    }
    if !has_word(sentence, &REPLACEMENT_WORDS) {
        return false;
    }
    let introduces = sentence.trim_end_matches(['*', ' ']).ends_with(':');
    introduces || reader.is_some_and(|reader| reader.holds_move(sentence))
}

/// A sentence in lower case, with contractions written out and one blank round each word.
struct Words(String);

impl Words {
    fn of(sentence: &str) -> Self {
        let mut text = sentence.to_lowercase().replace('’', "'");
        let contractions = [
            ("can't", "cannot"),
            ("won't", "will not"),
            ("n't", " not"),
            ("'s", " is"),
            ("'m", " am"),
        ];
        for (short, long) in contractions {
            text = text.replace(short, long);
        }
        let words: Vec<_> = words(&text).collect();
        Self(format!(" {} ", words.join(" ")))
    }

    fn has(&self, phrase: &str) -> bool {
        self.0.contains(&format!(" {phrase} "))
    }

    fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.has(phrase))
    }

    /// As `that is wrong` does, and `moving 8 first is wrong` does not.
    fn rejects_the_answer(&self) -> bool {
        let mut rejections = REJECTIONS.iter().filter(|rejection| self.has(rejection));
        rejections.any(|rejection| {
            SUBJECTS.iter().any(|subject| self.has(&format!("{subject} {rejection}")))
        })
    }
}
