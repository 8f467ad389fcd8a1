//! An answer that the reply sets apart: between `<answer>` tags, or in LaTeX's `\boxed`.

use std::borrow::Cow;
use std::ops::Range;

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, offset_in};

use crate::marking::read::{begins_with_count, begins_with_unit, names_a_count};

const BOX: &str = "\\boxed{";
const ARROW_COMMANDS: [&str; 3] = ["\\to", "\\rightarrow", "\\Rightarrow"];

/// The part of a reply that can hold its answer.
pub(super) struct Reply<'a> {
    /// All of it. The markup of the last box is blanked, so that every place stays as it was.
    pub text: Cow<'a, str>,
    /// Where the reply begins, after any `</think>`.
    pub start: usize,
    /// What the last pair of tags or the last box holds.
    pub enclosed: Option<Range<usize>>,
}

impl<'a> Reply<'a> {
    /// `is_step` tells whether a number in a box is a move, or only says how many there are.
    pub fn new(text: &'a str, is_step: impl Fn(&str) -> bool) -> Result<Self> {
        let start = last_tag(text, "</think>").map_or(0, |tag| tag.end);
        if let Some(thought) = last_tag(&text[start..], "<think>") {
            let place = LineCol::of(text, start + thought.start);
            return Err(place.error("this <think> is never closed, so the reply was cut off"));
        }
        let tagged = between_tags(text, start)?;
        let mut reply = Self { text: text.into(), start, enclosed: tagged.clone() };
        let after = tagged.map_or(start, |tagged| tagged.start);
        if let Some(boxed) = last_box(text, after) {
            let plain = without_latex(&text[boxed.clone()]);
            let said = plain.trim();
            // `\boxed{15}` and `\boxed{15 moves}` only count the moves.
            let is_count =
                said.parse::<u64>().is_ok() && (!is_step(said) || is_called_a_count(text, &boxed));
            if !is_count && !begins_with_count(said) {
                reply.text.to_mut().replace_range(boxed.clone(), &plain);
                reply.enclosed = Some(boxed);
            }
        }
        Ok(reply)
    }

    /// An error at `part`, which is a slice of the text.
    pub fn error_at(&self, part: &str, why: &str) -> Error {
        LineCol::of(&self.text, offset_in(&self.text, part)).error(why)
    }
}

/// Whether the sentence round a box says that it holds a count of moves.
fn is_called_a_count(text: &str, boxed: &Range<usize>) -> bool {
    let after = text[boxed.end..].trim_start_matches(['}', '$', '\\', ')', ' ']);
    begins_with_unit(after) || names_a_count(&text[..boxed.start - BOX.len()])
}

/// Where the tag last stands, in capitals or not.
fn last_tag(text: &str, tag: &str) -> Option<Range<usize>> {
    let mut ranges = text.rmatch_indices('<').map(|(offset, _)| offset..offset + tag.len());
    ranges
        .find(|range| text.get(range.clone()).is_some_and(|found| found.eq_ignore_ascii_case(tag)))
}

/// What the last `<answer>` after the offset `start` holds, if there is one.
fn between_tags(text: &str, start: usize) -> Result<Option<Range<usize>>> {
    let reply = &text[start..];
    let close = last_tag(reply, "</answer>");
    let before_close = close.as_ref().map_or(reply, |close| &reply[..close.start]);
    let Some(open) = last_tag(before_close, "<answer>") else { return Ok(None) };
    let Some(close) = close else {
        let place = LineCol::of(text, start + open.start);
        return Err(place.error("this <answer> is never closed, so it may be cut off"));
    };
    Ok(Some(start + open.end..start + close.start))
}

/// What the last `\boxed` after an offset holds.
fn last_box(text: &str, after: usize) -> Option<Range<usize>> {
    let start = after + text[after..].rfind(BOX)? + BOX.len();
    let mut depth = 1;
    for (offset, brace) in text[start..].match_indices(['{', '}']) {
        depth += if brace == "{" { 1 } else { -1 };
        if depth == 0 {
            return Some(start..start + offset);
        }
    }
    None
}

/// Text of the same length, with blanks for commands and braces, and arrows as `->`.
fn without_latex(latex: &str) -> String {
    let mut plain = String::new();
    let mut rest = latex;
    while let Some(offset) = rest.find(['\\', '{', '}']) {
        plain.push_str(&rest[..offset]);
        rest = &rest[offset..];
        let letters = rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = if rest.starts_with('\\') { 1 + letters } else { 1 };
        let (markup, after) = rest.split_at(length);
        let replacement = if ARROW_COMMANDS.contains(&markup) { "->" } else { "" };
        plain.push_str(replacement);
        plain.push_str(&" ".repeat(length - replacement.len()));
        rest = after;
    }
    plain + rest
}
