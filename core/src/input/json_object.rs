//! One line of JSON Lines as an object, read as people and their tools write it: with keys in any
//! case, keys of their own, and Python's `NaN`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, quoted};
use serde_json::Value;
use serde_json::value::RawValue;

use super::json_value::{parse_value, text_of};

pub(super) const ONE_A_LINE: &str =
    r#"write one object a line, such as {"start": "...", "answer": "..."}"#;
/// What Python writes for a number that is missing or infinite. JSON has no such words.
const NOT_NUMBERS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];

/// The text with `null` for each word of [`NOT_NUMBERS`] that is not within a string.
pub(super) fn with_null_for_nan(text: &str) -> Cow<'_, str> {
    if !NOT_NUMBERS.iter().any(|word| text.contains(word)) {
        return text.into();
    }
    let mut json = String::with_capacity(text.len());
    let mut rest = text;
    let mut is_in_string = false;
    let mut is_escaped = false;
    while let Some(letter) = rest.chars().next() {
        if !is_in_string
            && let Some(after) = NOT_NUMBERS.iter().find_map(|word| rest.strip_prefix(word))
        {
            json.push_str("null");
            rest = after;
            continue;
        }
        if letter == '"' && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = letter == '\\' && !is_escaped;
        json.push(letter);
        rest = &rest[letter.len_utf8()..];
    }
    json.into()
}

/// The values are parsed only when they are asked for, as other keys are the user's own.
pub(super) struct Object<'a> {
    values: BTreeMap<String, &'a RawValue>,
    /// The keys that may have capitals or blanks round them, without those. Most lines have none.
    respelt: Vec<(String, &'a RawValue)>,
}

impl<'a> Object<'a> {
    pub fn parse(text: &'a str, line: usize) -> Result<Self> {
        let error = match serde_json::from_str(text) {
            Ok(values) => return Ok(Self::new(values)),
            Err(error) => error,
        };
        if error.is_data() {
            return Err(
                LineCol { line, column: 1 }.error(format_args!("this is no object; {ONE_A_LINE}"))
            );
        }
        // The parser saw only this line, so its place is replaced by that in the file.
        let own_place = format!(" at line {} column {}", error.line(), error.column());
        let problem = error.to_string().replace(&own_place, "");
        let column = LineCol::of(text, error.column().saturating_sub(1)).column;
        Err(LineCol { line, column }
            .error(format_args!("this is not JSON ({problem}); {ONE_A_LINE}")))
    }

    fn new(values: BTreeMap<String, &'a RawValue>) -> Self {
        let mut respelt = Vec::new();
        for (key, &value) in &values {
            if !key.bytes().all(|letter| letter.is_ascii_lowercase()) {
                respelt.push((key.trim().to_ascii_lowercase(), value));
            }
        }
        Self { values, respelt }
    }

    /// The key may be in any case.
    fn get(&self, key: &str) -> Option<&'a RawValue> {
        if let Some(&value) = self.values.get(key) {
            return Some(value);
        }
        self.respelt.iter().find(|(other, _)| other == key).map(|&(_, value)| value)
    }

    /// As [`Self::get`], but a key that is one slip from a missing one is an error.
    pub fn get_unless_misspelt(&self, key: &str) -> Result<Option<&'a RawValue>> {
        if let Some(value) = self.get(key) {
            return Ok(Some(value));
        }
        let is_slip = |other: &&String| {
            if other.len().abs_diff(key.len()) > 1 {
                return false;
            }
            // One slip leaves one end of a word as it was.
            let other = other.to_lowercase();
            let shares_an_end = other.bytes().next() == key.bytes().next()
                || other.bytes().next_back() == key.bytes().next_back();
            shares_an_end && strsim::osa_distance(&other, key) == 1
        };
        match self.values.keys().find(is_slip) {
            Some(other) => Err(Error::input(format_args!(
                "unknown key {}; did you mean `{key}`?",
                quoted(other)
            ))),
            None => Ok(None),
        }
    }

    /// `null` counts as absent.
    pub fn value(&self, key: &str) -> Result<Option<Value>> {
        let value = self.get(key).map(parse_value).transpose()?;
        Ok(value.filter(|value| !value.is_null()))
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.value(key)?.map(|value| text_under(key, &value)).transpose()
    }
}

/// The text of the value that an object has under this key.
pub(super) fn text_under(key: &str, value: &Value) -> Result<String> {
    text_of(value, "\n").map(Cow::into_owned).map_err(|error| error.within(key))
}
