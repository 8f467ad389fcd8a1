//! Lines with words on them, and the steps that may stand among those.

use mice_search::text::offset_in;

use super::counts::is_count;
use super::emphasis::{blanked, has_marks, spans};
use super::line::{Content, Form, LineReader};
use super::numbering::strip_marker;
use super::remark::multiplies;
use super::step::Step;
use super::words::{has_word, words};
use crate::input::reads_as_title;

/// With so many words that are no notation, a line is a sentence, whatever else it holds.
const WORDS_OF_A_SENTENCE: usize = 2;
/// What follows these is a picture of a position, and no step.
const CAPTION_WORDS: [&str; 8] =
    ["board", "goal", "position", "result", "row", "start", "state", "target"];
/// So many words of a line are searched for a move.
const MAX_WORDS_SEARCHED: usize = 200;
/// Enough for `Pour the 5 litre jug into the 3 litre`.
const MAX_WORDS_IN_A_PHRASE: usize = 10;
/// Below a run of moves, a line that begins with one of these is meant as another.
const MOVE_VERBS: [&str; 13] = [
    "dump", "empty", "fill", "jump", "pour", "push", "put", "repeat", "send", "slide", "swap",
    "transfer", "walk",
];
/// With one of these it is not, as in `Put simply, ...` and `Repeat this pattern for more disks`.
const EXPLAINING_WORDS: [&str; 4] = ["are", "differently", "pattern", "simply"];

/// Moves in bold, and where they begin among the steps of their line.
#[derive(Clone, Copy)]
struct Bold<'a> {
    text: &'a str,
    first_step: usize,
}

impl LineReader<'_> {
    /// What a line is if its `body` is not all steps.
    pub(super) fn among_words(&self, line: &str, body: &str) -> Content {
        if !body.contains(|letter: char| letter.is_alphanumeric() || "<>←↑→↓".contains(letter))
        {
            return Content::Decoration;
        }
        if let Some(content) = self.introduced(body).or_else(|| self.emphasised(line)) {
            return content;
        }
        if self.is_prose(body) { Content::Prose } else { Content::Garbled }
    }

    /// Steps after a few words, as in `My moves: 7 8` or `The path is EES`.
    fn introduced(&self, body: &str) -> Option<Content> {
        let cuts = [":", " is ", " are ", " = "].iter().filter_map(|link| body.rsplit_once(link));
        // The last link counts.
        let (words, rest) = cuts.min_by_key(|(_, rest)| rest.len())?;
        let rest = rest.trim();
        let steps = self.steps_in(rest)?;
        if steps.iter().all(|step| step.made.is_none()) {
            // One board is a picture, and several are an answer.
            return Some(match steps.len() {
                1 => Content::Remark,
                _ => Content::Steps(steps, Form::Opening),
            });
        }
        let bare = rest.trim_end_matches(['.', ' ']);
        let is_number = bare.parse::<u64>().is_ok();
        // `That is right` and `Nothing is left` name no direction, but `Next: left` does.
        let is_linked_by_colon = !body[words.len()..].starts_with(' ');
        let is_idiom = ["left", "right", "up"].contains(&bare)
            && !is_linked_by_colon
            && !has_word(words, &["direction", "move", "moves", "path", "solution"]);
        let is_caption = has_word(words, &CAPTION_WORDS) && !has_word(words, &["moves", "path"]);
        if is_number || is_idiom || is_caption || !self.is_prose(words) {
            return None;
        }
        Some(Content::Steps(steps, Form::Opening))
    }

    /// The moves in bold among the words of a line, and any that are listed between those, as in
    /// `First play **3-4**, and then **5-3**`.
    fn emphasised(&self, line: &str) -> Option<Content> {
        if !has_marks(line) {
            return None;
        }
        let is_item = strip_marker(blanked(line).trim()).is_some();
        let form = if is_item { Form::Run } else { Form::InSentence };
        let line = strip_marker(line).map_or(line, |(_, body)| body);
        let mut steps = Vec::new();
        let mut last_bold = None;
        for span in spans(line) {
            let before = &line[..offset_in(line, span.text)];
            if !span.is_emphasised {
                // `**left** twice`
                let clause = span.text.split([',', ';', '.']).next().unwrap_or_default();
                if last_bold.is_some_and(|bold: Bold| multiplies(clause, &steps[bold.first_step..]))
                {
                    return Some(Content::Garbled);
                }
                self.add_plain_moves(span.text, last_bold, &mut steps);
            } else if is_count(before, span.onward) || strip_marker(span.text).is_some() {
                // `**15 moves**` or `**Step 3:**`
                continue;
            } else if let Some(moves) = self.step_reader.moves(span.text) {
                last_bold = Some(Bold { text: span.text, first_step: steps.len() });
                steps.extend(moves);
            } else if self.is_mistyped_move(span.text) {
                return Some(Content::Garbled);
            }
        }
        last_bold.is_some().then_some(Content::Steps(steps, form))
    }

    /// Adds the moves in plain text. Its first words may finish the bold move before them, as in
    /// `**2** up`.
    fn add_plain_moves(&self, text: &str, bold: Option<Bold<'_>>, steps: &mut Vec<Step>) {
        for (index, part) in text.split([',', ';']).enumerate() {
            let Some(moves) = self.step_reader.moves(part) else { continue };
            steps.extend(moves);
            if index == 0
                && let Some(bold) = bold
                && let Some(joined) = self.step_reader.moves(&format!("{} {part}", bold.text))
                && joined.len() + 1 == steps.len() - bold.first_step
            {
                steps.truncate(bold.first_step);
                steps.extend(joined);
            }
        }
    }

    /// Whether bold text that is no move was meant as one. It was not if it names a piece, as `A`
    /// and `AA` do, or is words or a board.
    fn is_mistyped_move(&self, text: &str) -> bool {
        let is_name = text.chars().all(|letter| text.starts_with(letter));
        !is_name && !self.is_prose(text) && self.step_reader.read(text).is_none()
    }

    fn is_prose(&self, text: &str) -> bool {
        let is_formula = text.contains(['\\', '^']) || text.contains(" = ");
        is_formula || reads_as_title(self.step_reader.puzzle, text) || self.is_sentence(text)
    }

    fn is_sentence(&self, text: &str) -> bool {
        let is_plain = |word: &&str| word.len() > 1 && !self.step_reader.family.is_notation(word);
        words(text).filter(is_plain).take(WORDS_OF_A_SENTENCE).count() == WORDS_OF_A_SENTENCE
    }

    /// Whether a line of prose names a move, or begins as one does, so that skipping it could lose
    /// a step.
    pub fn holds_move(&self, text: &str) -> bool {
        let first_word = words(text).next().unwrap_or_default();
        if has_word(first_word, &["then", "next", "move"]) && !is_header(text) {
            return true;
        }
        // Each run of a few words is tried as a move.
        let parts: Vec<_> = text.split_whitespace().take(MAX_WORDS_SEARCHED).collect();
        for (index, first) in parts.iter().enumerate() {
            let start = offset_in(text, first);
            if is_count(&text[..start], &text[start..]) {
                continue;
            }
            for last in parts[index..].iter().take(MAX_WORDS_IN_A_PHRASE) {
                let phrase = &text[start..offset_in(text, last) + last.len()];
                if self.step_reader.family.read_moves(phrase.trim_end_matches(['!', '?'])).is_some()
                {
                    return true;
                }
            }
        }
        false
    }

    /// The same for a line below moves, where no title stands.
    pub fn may_be_next_move(&self, text: &str) -> bool {
        let first_word =
            words(text).find(|word| !has_word(word, &["and", "finally", "last", "now"]));
        let is_order = first_word.is_some_and(|word| has_word(word, &MOVE_VERBS))
            && !has_word(text, &EXPLAINING_WORDS);
        is_order || self.holds_move(text)
    }
}

/// Whether the words are the columns of a table, as in `move,from,to`.
fn is_header(text: &str) -> bool {
    text.contains([',', '|', '\t']) && !text.contains(|letter: char| letter.is_ascii_digit())
}
