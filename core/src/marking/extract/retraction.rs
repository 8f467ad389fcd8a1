//! Words below an answer that take it back, or put other moves in its place.
//!
//! Such a reply is an error. To mark the answer could give credit for what its writer gave up, and
//! to look for another would be a second try.
//!
//! Explanations use the same words, and to refuse a right answer is the worse fault. So a phrase
//! counts only if it opens its sentence, interjections aside. `Wait, no.`, `That is wrong.` and
//! `Play 5-4 instead.` take an answer back. `No move is illegal.` does not.

use super::claim::is_outright_claim;
use crate::marking::read::{LineReader, has_word, words};

pub(super) const TAKEN_BACK: &str =
    "this takes back the answer above it; the one that is meant must come last, after `Answer:`";

/// So many lines below an answer are searched, and so much of each.
const MAX_LINES_SEARCHED: usize = 1000;
const MAX_BYTES_SEARCHED: usize = 2000;

/// With these a writer stops to look at the answer again.
const INTERJECTIONS: [&str; 7] = ["actually", "hmm", "no", "oh", "oops", "sorry", "wait"];
const CONJUNCTIONS: [&str; 3] = ["but", "however", "so"];
/// These mean the answer only if nothing else has been spoken of since.
const PRONOUNS: [&str; 4] = ["it", "that", "this", "which"];
/// These mean it anywhere.
const NAMES: [&str; 5] =
    ["my answer", "my solution", "the above", "the answer above", "this answer"];
/// What is said of an answer in taking it back.
const REJECTIONS: [&str; 5] =
    ["is incorrect", "is not correct", "is not right", "is wrong", "was wrong"];
/// These reject moves, but support a claim that there is no solution.
const FAILURES: [&str; 5] = ["does not work", "fails", "is illegal", "is invalid", "will not work"];
/// Only these may go on from a rejection. In `It is illegal to jump`, that states a rule.
const SEQUELS: [&str; 7] = ["after", "and", "as", "because", "either", "since", "too"];
/// These take an answer back by themselves, unless they are about an earlier one.
const RETRACTIONS: [&str; 7] = [
    "disregard that",
    "i am stuck",
    "i give up",
    "i made a mistake",
    "i made an error",
    "i was wrong",
    "scratch that",
];
const EARLIER: [&str; 7] =
    ["before", "earlier", "first", "initial", "initially", "previous", "previously"];
const CORRECTIONS: [&str; 3] = ["corrected", "correction", "revised"];
/// A sentence with one of these is about a case that need not hold, or about a shorter answer.
const ASIDES: [&str; 7] = ["could", "fewer", "if", "shorter", "unless", "without", "would"];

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
    // In `Tile 8 looks a good start. That fails.`, the topic is no longer the answer.
    let mut is_on_topic = true;
    for line in below.flat_map(str::lines).take(MAX_LINES_SEARCHED) {
        // The first line may begin with the end of the tags or the box.
        let line = line.trim_start_matches("</answer>").trim_start_matches(['}', '$', '.']).trim();
        let line = &line[..line.floor_char_boundary(MAX_BYTES_SEARCHED)];
        let texts = line.split_inclusive(['.', '!']);
        for text in texts.filter(|text| text.contains(char::is_alphanumeric)) {
            let sentence = Sentence::new(text);
            is_on_topic |= sentence.has_interjection;
            if sentence.retracts(kind, is_on_topic, reader) {
                return Some(line);
            }
            is_on_topic = sentence.opening.is_empty() || sentence.after("let me").is_some();
        }
    }
    None
}

struct Sentence<'a> {
    text: &'a str,
    /// Its first clause after any interjections, in lower case and with contractions written out.
    opening: String,
    has_interjection: bool,
    /// Whether it begins as `Wait, no` does, and `Actually, no move is wasted` does not.
    says_no: bool,
}

impl<'a> Sentence<'a> {
    fn new(text: &'a str) -> Self {
        let plain = written_out(text);
        let is_lead_in = |word: &&str| INTERJECTIONS.contains(word) || CONJUNCTIONS.contains(word);
        let mut clauses = plain.split([',', ';', ':', '(', '—', '–']).map(words).peekable();
        let mut exclaimed = Vec::new();
        while let Some(clause) = clauses.next_if(|rest| rest.clone().all(|word| is_lead_in(&word)))
        {
            exclaimed.extend(clause);
        }
        exclaimed.retain(|word| INTERJECTIONS.contains(word));
        let opening: Vec<_> = clauses.next().into_iter().flatten().skip_while(is_lead_in).collect();
        let mut lead_in = words(&plain).take_while(is_lead_in);
        Self {
            text,
            opening: opening.join(" "),
            has_interjection: lead_in.any(|word| INTERJECTIONS.contains(&word)),
            says_no: exclaimed.len() > 1 && exclaimed.contains(&"no"),
        }
    }

    /// The rest of the opening, if it begins with this phrase.
    fn after(&self, phrase: &str) -> Option<&str> {
        after_phrase(&self.opening, phrase)
    }

    fn opens_with_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.after(phrase).is_some())
    }

    fn retracts(
        &self,
        kind: AnswerKind,
        is_on_topic: bool,
        reader: Option<&LineReader<'_>>,
    ) -> bool {
        if self.opens_with_any(&RETRACTIONS) {
            return !has_word(&self.opening, &EARLIER) && self.after("i was wrong to").is_none();
        }
        if self.text.contains('?') || has_word(self.text, &ASIDES) {
            return false;
        }
        if self.rejects(&REJECTIONS, is_on_topic) || self.corrects(reader) {
            return true;
        }
        if kind == AnswerKind::Claim {
            return self.says_no && self.opening.is_empty();
        }
        // `Wait, no, that is fine.`
        if self.says_no && !has_word(&self.opening, &["correct", "fine", "right", "works"]) {
            return true;
        }
        self.rejects(&FAILURES, is_on_topic)
            || (is_on_topic && (is_outright_claim(self.text) || self.replaces(reader)))
    }

    /// Whether it says one of the `verdicts` of the answer, as `That is wrong` does.
    fn rejects(&self, verdicts: &[&str], is_on_topic: bool) -> bool {
        let pronouns = if is_on_topic { &PRONOUNS[..] } else { &[] };
        for said in NAMES.iter().chain(pronouns).filter_map(|subject| self.after(subject)) {
            // `This sequence fails`
            let nouns = ["answer", "sequence", "solution"];
            let said = nouns.iter().find_map(|noun| after_phrase(said, noun)).unwrap_or(said);
            if let Some(rest) = verdicts.iter().find_map(|verdict| after_phrase(said, verdict)) {
                return words(rest).next().is_none_or(|next| SEQUELS.contains(&next));
            }
        }
        false
    }

    /// As `Correction: 7 8` and `Here is the revised list:` do.
    fn corrects(&self, reader: Option<&LineReader<'_>>) -> bool {
        let mut last_two = words(&self.opening).rev().take(2);
        let is_heading = last_two.any(|word| CORRECTIONS.contains(&word));
        is_heading && self.text.contains(':') && self.gives_moves(reader)
    }

    /// As `Instead I move 4` and `Play 4 instead` do.
    fn replaces(&self, reader: Option<&LineReader<'_>>) -> bool {
        let says_instead = has_word(self.text, &["instead"]) && !self.text.contains("nstead of");
        let is_plain = self.has_interjection || self.opens_with_any(&["instead", "move", "play"]);
        says_instead && is_plain && self.gives_moves(reader)
    }

    /// Whether it names a move, or leads to the lines below.
    fn gives_moves(&self, reader: Option<&LineReader<'_>>) -> bool {
        let introduces = self.text.trim_end_matches(['*', ' ']).ends_with(':');
        introduces || reader.is_some_and(|reader| reader.holds_move(self.text))
    }
}

fn after_phrase<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    let rest = text.strip_prefix(phrase)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
}

/// The text in lower case, with one form for each way to say a thing.
fn written_out(text: &str) -> String {
    let forms = [
        ("’", "'"),
        ("won't", "will not"),
        ("n't", " not"),
        ("'s", " is"),
        ("'m", " am"),
        (" - ", ","),
        ("on second thought", "wait"),
    ];
    forms.iter().fold(text.to_lowercase(), |text, (other, usual)| text.replace(other, usual))
}
