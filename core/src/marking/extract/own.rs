//! The answer to a user's own puzzle, whose moves may be named anyhow.
//!
//! There is no notation to tell steps from words. So each line is a step, or each item of a list.

use mice_search::model::{Halt, Meter};
use mice_search::text::{LineCol, is_fence, offset_in};

use super::Extracted;
use super::claim::claims_none;
use super::enclosure::Reply;
use super::label::last_label;
use super::retraction::{AnswerKind, TAKEN_BACK, find_retraction};
use crate::marking::read::{List, ListMarker, Script, Step, StepTable, leading_list, strip_marker};
use crate::puzzles::WrittenMove;

/// `is_first_step` tells whether a text names the start, or a move from there.
pub(crate) fn extract_own(
    reply: &str,
    is_first_step: &dyn Fn(&str) -> bool,
    meter: &mut Meter,
) -> Result<Extracted, Halt> {
    let reply = Reply::new(reply, |_| true)?;
    let range = reply.enclosed.clone().unwrap_or(reply.start..reply.text.len());
    let below = &reply.text[range.end..];
    let is_claim = !below.is_empty() && claims_none(&reply.text[range.clone()]);
    let kind = if is_claim { AnswerKind::Claim } else { AnswerKind::LabelledMoves };
    if let Some(line) = find_retraction([below].into_iter(), kind, None) {
        return Err(reply.error_at(line, TAKEN_BACK).into());
    }
    let text = after_last_label(&reply.text[range.clone()]);
    let first_line = LineCol::of(&reply.text, range.end - text.len()).line;
    let lines = (first_line..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !is_fence(line));

    let mut steps = StepTable::new(&meter.memory);
    let Some((number, first)) = lines.clone().next() else {
        return Ok(Extracted::steps(Script::of_all(steps)));
    };
    // A name of the puzzle's own may look like a claim or a list.
    let is_step = is_first_step(first);
    if !is_step && lines.clone().count() == 1 && claims_none(first) {
        return Ok(Extracted::ClaimOfNoSolution);
    }

    if let Some(list) = list_to_the_end(&text[offset_in(text, first)..], meter)?
        && !is_step
    {
        for item in list.items() {
            add(&mut steps, item, number, meter)?;
        }
        return Ok(Extracted::steps(Script::of_all(steps)));
    }

    // A step a line, as `fill small` or `1. fill small`.
    let is_numbered = lines.clone().all(|(_, line)| unnumbered(line).is_some());
    for (number, line) in lines {
        let name = if is_numbered { unnumbered(line).unwrap_or(line) } else { line };
        add(&mut steps, name, number, meter)?;
    }
    Ok(Extracted::steps(Script::of_all(steps)))
}

/// The list that makes up all of the text, such as `["fill small", "pour small"]`.
fn list_to_the_end<'a>(text: &'a str, meter: &mut Meter) -> Result<Option<List<'a>>, Halt> {
    let text = text.trim_end_matches(|letter: char| letter.is_whitespace() || letter == '`');
    let list = leading_list(text, meter)?;
    Ok(list.filter(|list| list.is_closed && list.text == text))
}

/// What follows the last `Answer:` or `moves = [`, or all the text if it has none.
fn after_last_label(text: &str) -> &str {
    for line in text.lines().rev() {
        let Some(label) = last_label(line) else { continue };
        if label.is_firm || line[label.end..].trim_start().starts_with('[') {
            return &text[offset_in(text, line) + label.end..];
        }
    }
    text
}

/// An item of a numbered list without its number. `None` for any other line.
fn unnumbered(line: &str) -> Option<&str> {
    match strip_marker(line)? {
        (ListMarker::Number(_), body) if !body.is_empty() => Some(body),
        _ => None,
    }
}

fn add(steps: &mut StepTable, name: &str, line: usize, meter: &mut Meter) -> Result<(), Halt> {
    let step = steps.intern(Step::of_move(WrittenMove::Named(name.to_owned())));
    steps.push(&[step], line)?;
    meter.tick(1)
}
