//! What one line of a reply is: steps, mistyped steps, or words.
//!
//! A *step* is a move, a board, or both. Steps are *valid* if all their boards are this puzzle's.
//! A *marker* is the number or bullet of an item of a list, as in `3. left` or `- left`.
//!
//! Markdown and the marker are taken off, and the rest is read as steps, perhaps with a remark at
//! the end. If that fails, `prose.rs` looks for steps among its words.
//!
//! | Line | Marker | Content |
//! | --- | --- | --- |
//! | `3-4, 5-3` | | two steps |
//! | `2. **5-3** (a jump)` | 2 | one step |
//! | `2 5-3` | 2, which is *doubtful*: in some puzzles a bare number is a move | one step |
//! | `That gets stuck.` | | prose |

use mice_search::text::offset_in;

use super::emphasis::{blanked, has_marks};
use super::numbering::{
    ListMarker, ListMarkers, strip_doubtful_number, strip_marker, without_further_numbers,
};
use super::step::{Step, StepReader, are_valid};
use super::words::{has_word, without_link};
use crate::input::is_comment;

/// `["A", "C"]` is one move, with an opening bracket and four quotes. A list of moves has more.
const MAX_MARKS_IN_A_MOVE: usize = 5;

/// How steps stand on their line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// They are all of it, as in `3-4, 5-3`, or all that an item of a list sets off in bold.
    Run,
    /// They are set off in bold within a sentence, as in `First play **3-4**`.
    InSentence,
    /// They follow words that introduce them, as in `My moves: 3-4`, or are a whole list in
    /// brackets. Either way they begin an answer.
    Opening,
}

pub(crate) enum Content {
    Steps(Vec<Step>, Form),
    /// It looks like steps, but cannot be read.
    Garbled,
    /// A number that is a heading if a board follows, and otherwise a mistyped move.
    BareNumber,
    Prose,
    /// A comment, a caption or a heading, which may stand within an answer.
    Remark,
    /// A rule, a bracket or the like, which says nothing.
    Decoration,
}

pub(crate) struct Line {
    /// `None` unless it is one or more items of a list.
    pub markers: Option<ListMarkers>,
    /// Where the line goes on after its marker.
    pub body_offset: usize,
    pub content: Content,
}

impl Line {
    /// A line that is no item of a list, and is read from its first character.
    fn unmarked(content: Content) -> Self {
        Self { markers: None, body_offset: 0, content }
    }
}

/// Reads the lines of a reply to a built-in puzzle.
pub(crate) struct LineReader<'a> {
    pub step_reader: StepReader<'a>,
}

impl LineReader<'_> {
    /// `line` has no blanks round it.
    pub fn read(&self, line: &str) -> Line {
        // Some boards have stars, dashes and hashes of their own. So a line that looks like
        // Markdown is first tried as it stands.
        let may_be_markup = has_marks(line) || line.starts_with(['-', '*', '#', '>']);
        if may_be_markup && let Some(steps) = self.steps_with_valid_boards(line) {
            return Line::unmarked(Content::Steps(steps, Form::Run));
        }
        // A quotation in Markdown is read as what it quotes.
        if let Some(quote) = line.strip_prefix("> ")
            && quote.contains(char::is_alphanumeric)
        {
            let quote = quote.trim_start_matches(['>', ' ']);
            let read = self.read(quote);
            return Line { body_offset: offset_in(line, quote) + read.body_offset, ..read };
        }
        if is_comment(line) {
            return Line::unmarked(Content::Remark);
        }
        self.read_without_markup(line)
    }

    /// Reads a line whose Markdown, if it has any, is no part of a board.
    fn read_without_markup(&self, line: &str) -> Line {
        // Blanks replace the marks of emphasis, so an offset in `plain` is also one in `line`.
        let plain = blanked(line);
        let text = plain.trim();
        // `3. left` or `- left`
        if let Some((marker, body)) = strip_marker(text) {
            let start = offset_in(&plain, body);
            return self.read_item(line, marker, body, start);
        }
        let start = offset_in(&plain, text);
        let whole = self.steps_in(text);
        let is_valid = whole.as_deref().is_some_and(are_valid);
        if !is_valid && let Some((marker, content)) = self.after_doubtful_number(text) {
            let markers = Some(ListMarkers::of_one_item(marker));
            return Line { markers, body_offset: start, content };
        }
        let content = match whole {
            Some(steps) => Content::Steps(steps, form_of(text)),
            None => self.among_words(line, text),
        };
        Line { markers: None, body_offset: start, content }
    }

    /// The steps of a line as it stands, if each of them has a valid board.
    fn steps_with_valid_boards(&self, line: &str) -> Option<Vec<Step>> {
        let line = match strip_marker(line) {
            Some((ListMarker::Number(_), body)) => body,
            _ => line,
        };
        let steps = self.step_reader.read(line)?;
        steps.iter().all(|step| matches!(step.board, Some(Ok(_)))).then_some(steps)
    }

    /// Reads what follows a marker. `body` begins at the offset `start` of the `line`.
    fn read_item(&self, line: &str, marker: ListMarker, body: &str, start: usize) -> Line {
        // One line may hold several items, as in `1. left 2. up`.
        let (body, last) = match marker {
            ListMarker::Bullet => (body.into(), marker),
            ListMarker::Number(first) => {
                let (body, last) = without_further_numbers(body, first);
                (body, ListMarker::Number(last))
            }
        };
        // The marker is the step's number, so in `1. Move 7` that is a piece.
        let after_verb = body.strip_prefix("Move ").or_else(|| body.strip_prefix("move "));
        let steps = self.steps_after_number(&body).or_else(|| self.steps_in(after_verb?));
        let content = match steps {
            Some(steps) => Content::Steps(steps, Form::Run),
            None if body.is_empty() => Content::Remark,
            None => self.among_words(line, &body),
        };
        Line { markers: Some(ListMarkers { first: marker, last }), body_offset: start, content }
    }

    /// Reads `3 5-4` or `Move 3`, with the number as that of the step. `None` if there is no such
    /// number, or if it is more likely a move, as tiles are.
    fn after_doubtful_number(&self, text: &str) -> Option<(ListMarker, Content)> {
        let (marker, body) = strip_doubtful_number(text)?;
        let number = &text[..offset_in(text, body)];
        let digits = number.trim_matches(|letter: char| !letter.is_ascii_digit());
        let says_move = has_word(number, &["move"]);
        let could_be_move = self.step_reader.moves(digits).is_some();
        if body.is_empty() {
            // `Move 3` on a line of its own
            let is_heading = says_move && !could_be_move;
            return Some((marker, if is_heading { Content::Remark } else { Content::BareNumber }));
        }
        let steps = self.steps_after_number(body)?;
        if could_be_move && steps.iter().all(|step| step.board.is_none()) {
            return None;
        }
        Some((marker, Content::Steps(steps, Form::Run)))
    }

    /// A dash after a number may link it to the step, or be the gap with which a board begins.
    fn steps_after_number(&self, body: &str) -> Option<Vec<Step>> {
        let with_dash = self.steps_in(body);
        if with_dash.as_deref().is_some_and(are_valid) {
            return with_dash;
        }
        self.steps_in(without_link(body)).or(with_dash)
    }

    /// The steps that make up `text`, but for a remark at its end.
    pub(super) fn steps_in(&self, text: &str) -> Option<Vec<Step>> {
        let whole = self.step_reader.read(text);
        if let Some(steps) = whole.as_deref().filter(|steps| are_valid(steps)) {
            return self.before_restatement(text, steps).or(whole);
        }
        self.before_remark(text).or(whole)
    }
}

/// A whole list, such as `[[1, 2], [3, 4], ...]`, opens an answer. Its items are in quotes or
/// brackets, so it begins with two of those.
fn form_of(text: &str) -> Form {
    let is_list = ["[[", "[(", "[\"", "['"].iter().any(|opening| text.starts_with(opening));
    let is_one_move = text.matches(['[', '(', '"', '\'']).count() <= MAX_MARKS_IN_A_MOVE;
    if is_list && !is_one_move { Form::Opening } else { Form::Run }
}
