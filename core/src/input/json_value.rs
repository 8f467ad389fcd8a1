//! Boards, moves and answers that are given as JSON values.

use std::borrow::Cow;

use mice_search::model::{Error, Result};
use mice_search::text::{normalise, quoted};
use serde_json::Value;
use serde_json::value::RawValue;

use super::answer::OwnedAnswer;

pub(super) fn parse_value(raw: &RawValue) -> Result<Value> {
    serde_json::from_str(raw.get()).map_err(Error::input)
}

/// An answer is text, or a list of moves or boards. `null` is a blank answer.
pub(crate) fn answer_of(json: &str) -> Result<OwnedAnswer> {
    if !json.trim_start().starts_with('[') {
        return match serde_json::from_str(json).map_err(Error::input)? {
            Value::Null => Ok(OwnedAnswer::Reply(String::new())),
            value => Ok(OwnedAnswer::Reply(text_of(&value, "/")?.into_owned())),
        };
    }
    // A long list is read an item at a time, for as one value it would take many times its size.
    let items: Vec<&RawValue> = serde_json::from_str(json).map_err(Error::input)?;
    let mut steps = Vec::with_capacity(items.len());
    for (item, number) in items.into_iter().zip(1..) {
        steps.push(step_of(item).map_err(|error| error.within(format_args!("item {number}")))?);
    }
    Ok(OwnedAnswer::Items(steps))
}

/// An item of an answer, on one line.
fn step_of(item: &RawValue) -> Result<String> {
    let value = parse_value(item)?;
    Ok(text_of(&value, "/")?.trim().replace('\n', "/"))
}

/// A board, a cell or a move as text. With `/` between rows, lists become:
///
/// | List | Holds | Text |
/// | --- | --- | --- |
/// | `[">", "_", "<"]` | The symbols of a row | `>_<` |
/// | `["AAB", "__B"]` | Rows | `AAB/__B` |
/// | `[[2, 1], []]` | Piles, or rows of numbers | `[2 1] []` |
/// | `["A", "up"]` | The parts of a move, or numbered cells | `A up` |
pub(super) fn text_of<'a>(value: &'a Value, between_rows: &str) -> Result<Cow<'a, str>> {
    let items = match value {
        Value::String(text) => return Ok(normalise(text.into())),
        // A table with gaps holds its whole numbers as 7.0.
        Value::Number(number) => {
            return Ok(number.to_string().trim_end_matches(".0").to_owned().into());
        }
        Value::Array(items) => items,
        _ => {
            let value = quoted(&value.to_string());
            return Err(Error::input(format_args!("{value} is no text, number or list")));
        }
    };
    let parts = items.iter().map(|item| text_of(item, " ")).collect::<Result<Vec<_>>>()?;
    // Two symbols are the ends of a move.
    let text = if items.len() > 2 && items.iter().all(is_symbol) {
        parts.concat()
    } else if are_rows(items, &parts) {
        parts.join(between_rows)
    } else if items.iter().all(Value::is_array) {
        format!("[{}]", parts.join("] ["))
    } else {
        parts.join(" ")
    };
    Ok(text.into())
}

/// One character that is no digit.
fn is_symbol(item: &Value) -> bool {
    item.as_str().is_some_and(|text| text.chars().count() == 1 && text.parse::<u8>().is_err())
}

/// Whether the items are rows of symbols, and not numbers or the words of a move such as `A up`.
fn are_rows(items: &[Value], parts: &[Cow<'_, str>]) -> bool {
    let is_text = |item: &Value| item.is_string() || item.get(0).is_some_and(Value::is_string);
    let is_row = |part: &Cow<'_, str>| part.len() > 1 && part.parse::<u8>().is_err();
    let names_piece = parts.len() == 2 && parts[0].len() == 1;
    items.iter().all(is_text) && parts.iter().any(is_row) && !names_piece
}
