//! A level as one line of JSON: a `start` or a `puzzle`, and perhaps an `id`, a `goal`, settings
//! and an `answer`.

use mice_search::model::{Error, Result};
use serde_json::Value;

use super::json_object::{ONE_A_LINE, Object, text_under, with_null_for_nan};
use crate::puzzles::{AnyPuzzle, Setting};

/// The settings that a line may give. Others, such as `level` and `count`, are too likely to be a
/// user's own keys.
const SETTINGS: [Setting; 5] =
    [Setting::BASE, Setting::CAR, Setting::DIRECTIONS, Setting::OUTSIDE, Setting::SYMBOLS];

pub(super) struct JsonLine {
    pub id: Option<Value>,
    pub question: Result<Question>,
    /// As JSON. `None` if the line has no such key.
    pub answer: Option<Result<String>>,
}

/// The puzzle that a line sets. It has a start, a puzzle, or both.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Question {
    /// A name, or the text of a level.
    pub puzzle: Option<String>,
    pub start: Option<End>,
    pub goal: Option<End>,
    /// By name.
    pub settings: Vec<(&'static str, String)>,
}

/// A start or a goal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct End {
    /// As it was given, or if that was a list, with its items joined by `text_of`.
    text: String,
    /// The list as JSON, if it is one.
    json: Option<String>,
}

impl End {
    /// In the form that this puzzle reads.
    pub fn text_for(&self, puzzle: &AnyPuzzle) -> &str {
        match &self.json {
            Some(json) if puzzle.reads_json() => json,
            _ => &self.text,
        }
    }
}

/// Whether the line is meant as JSON. A start such as `{1, 2, 0}` or `[[1, 2], [3, 0]]` is not.
pub(super) fn is_json(line: &str) -> bool {
    let Some(rest) = line.trim_start_matches(['[', ' ', '\t']).strip_prefix('{') else {
        return false;
    };
    let rest = rest.trim_start();
    rest.is_empty() || (rest.starts_with(['"', '\'']) && rest.contains(':'))
}

/// Fails if a file that begins with these bytes is an array of objects, whose lines would each be
/// an error.
pub(super) fn refuse_array(head: &[u8]) -> Result<()> {
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
    let visible = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    if visible.take(3).eq(b"[{\"") {
        let message = format!("this is one JSON array; {ONE_A_LINE}, as `jq -c '.[]'` does");
        return Err(Error::input(message));
    }
    Ok(())
}

impl JsonLine {
    pub fn read(text: &str, line: usize) -> Self {
        let json = with_null_for_nan(text.trim_end_matches(','));
        let object = match Object::parse(&json, line) {
            Ok(object) => object,
            Err(error) => {
                // A line that was cut off within its answer was still meant as one.
                let answer = text.contains("\"answer\"").then(|| Err(error.clone()));
                return Self { id: None, question: Err(error), answer };
            }
        };
        let question = object.question().map_err(|error| error.within(format_args!("line {line}")));
        let answer = match object.get_unless_misspelt("answer") {
            Ok(answer) => answer.map(|answer| Ok(answer.get().to_owned())),
            Err(typo) => Some(Err(typo)),
        };
        Self { id: object.value("id").unwrap_or_default(), question, answer }
    }
}

impl Object<'_> {
    fn end(&self, key: &str) -> Result<Option<End>> {
        let Some(value) = self.value(key)? else { return Ok(None) };
        let json = value.is_array().then(|| value.to_string());
        Ok(Some(End { text: text_under(key, &value)?, json }))
    }

    fn question(&self) -> Result<Question> {
        // A misspelt end would otherwise pass for a key of the user's own.
        self.get_unless_misspelt("start")?;
        self.get_unless_misspelt("goal")?;
        let mut question =
            Question { start: self.end("start")?, goal: self.end("goal")?, ..Question::default() };
        // A number is the user's own label for the puzzle.
        if self.value("puzzle")?.is_some_and(|puzzle| !puzzle.is_number()) {
            question.puzzle = self.text("puzzle")?;
        }
        if question.start.is_none() && question.puzzle.is_none() {
            return Err(Error::input(format_args!("there is no `start`; {ONE_A_LINE}")));
        }
        for setting in SETTINGS {
            if let Some(value) = self.text(setting.name)? {
                question.settings.push((setting.name, value));
            }
        }
        Ok(question)
    }
}
