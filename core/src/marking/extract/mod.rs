//! Finds the one answer in a reply, by its form alone. A *reply* is all that someone wrote, with
//! any working and remarks.
//!
//! 1. `enclosure` looks for `<answer>` tags or a `\boxed{}`, which set the answer apart.
//! 2. `scanner` cuts the text from there on into *passages*: runs of steps, prose, labels such as
//!    `Answer:`, and so on. Together they are the reply's *outline*.
//! 3. `strays` finds prose among the steps that is more likely a mistyped step.
//! 4. `choice` picks the passages that are the answer.
//! 5. It is an error if `retraction` finds that answer taken back below, or if `lone_number` finds
//!    that it may only count the moves above it.

mod blocks;
mod builder;
mod choice;
mod claim;
mod enclosure;
mod items;
mod known_lines;
mod label;
mod lone_number;
mod own;
mod passage;
mod retraction;
mod scanner;
mod strays;

use std::ops::Range;

use choice::{Choice, Chooser};
use enclosure::Reply;
pub(super) use items::extract_items;
use mice_search::model::{Error, Halt, Meter};
use mice_search::text::{LineCol, offset_in, quoted};
pub(super) use own::extract_own;
use passage::{Kind, Outline, Passage};
use retraction::{AnswerKind, TAKEN_BACK, find_retraction};
use scanner::Scanner;

use super::read::{Form, LineReader, Script, has_word};

const MAX_SKIPPED_LISTED: usize = 100;
/// So much of a line is searched for words about the gap.
const MAX_BYTES_SEARCHED: usize = 1000;

pub(super) enum Extracted {
    Steps {
        script: Script,
        /// The first lines with something on them that are no part of the answer.
        skipped: Vec<usize>,
    },
    ClaimOfNoSolution,
}

impl Extracted {
    pub fn steps(script: Script) -> Self {
        Self::Steps { script, skipped: Vec::new() }
    }
}

/// The answer in a reply to a built-in puzzle. It is an error if that cannot be read.
pub(super) fn extract(
    reply: &str,
    reader: &LineReader<'_>,
    meter: &mut Meter,
) -> Result<Extracted, Halt> {
    let reply = Reply::new(reply, |text| reader.step_reader.moves(text).is_some())?;
    let mut outline = outline_of(&reply, reader, meter)?;
    strays::mark_stray_prose(&mut outline, reader);
    meter.tick(outline.passages.len())?;
    let (choice, kind) = Chooser { outline: &outline, reader }.choose();
    let refuse_if_taken_back =
        |last: usize| match find_retraction(text_below(&outline, last), kind, Some(reader)) {
            Some(line) => Err(reply.error_at(line, TAKEN_BACK)),
            None => Ok(()),
        };
    let chosen = match choice {
        Choice::Passages(chosen) => chosen,
        Choice::ClaimOfNoSolution(claim) => {
            refuse_if_taken_back(claim)?;
            return Ok(Extracted::ClaimOfNoSolution);
        }
        Choice::InDoubt { passage, why } => {
            return Err(reply.error_at(outline.passages[passage].text, why).into());
        }
    };
    let parts = steps_of(&chosen, &outline, &reply, reader)?;
    if let Some(&last) = chosen.last() {
        refuse_if_taken_back(last)?;
    }
    if let [only] = chosen[..]
        && kind == AnswerKind::LabelledMoves
    {
        lone_number::refuse_if_count(&reply, &outline.passages[only], reader, meter)?;
    }
    let skipped = skipped_lines(&outline, &chosen);
    let speaks_of_the_gap = speaks_of_the_gap(&outline, &chosen);
    let mut script = Script::new(outline.steps, parts);
    script.speaks_of_the_gap = speaks_of_the_gap;
    Ok(Extracted::Steps { script, skipped })
}

/// What the reply says after the passage with this index, or after the last bold move in it.
fn text_below<'a>(outline: &Outline<'a>, index: usize) -> impl Iterator<Item = &'a str> {
    let passage = &outline.passages[index];
    let mut own_end = None;
    if passage.form() == Some(Form::InSentence) {
        own_end = passage.text.rsplit(['*', '`']).next();
    }
    own_end.into_iter().chain(outline.passages[index + 1..].iter().map(|passage| passage.text))
}

/// Where the steps of the chosen passages lie. It is an error if one of those cannot be read.
fn steps_of(
    chosen: &[usize],
    outline: &Outline<'_>,
    reply: &Reply<'_>,
    reader: &LineReader<'_>,
) -> Result<Vec<Range<usize>>, Error> {
    let mut parts = Vec::new();
    for passage in chosen.iter().map(|&index| &outline.passages[index]) {
        match &passage.kind {
            Kind::Steps { range, .. } => parts.push(range.clone()),
            Kind::Garbled(_) | Kind::BareNumber | Kind::Prose => {
                return Err(unreadable(&reply.text, passage, reader));
            }
            Kind::Remark | Kind::Fence | Kind::Label | Kind::EndOfEnclosure => {}
        }
    }
    Ok(parts)
}

/// What comes before an enclosed answer is the writer's working, and is not read.
fn outline_of<'a>(
    reply: &'a Reply<'a>,
    reader: &'a LineReader<'a>,
    meter: &mut Meter,
) -> Result<Outline<'a>, Halt> {
    let text = &*reply.text;
    let start = reply.enclosed.as_ref().map_or(reply.start, |enclosed| enclosed.start);
    let first_line = 1 + text[..start].matches('\n').count();
    let mut scanner = Scanner::new(reader, first_line, meter);
    match reply.enclosed.clone() {
        Some(enclosed) => {
            let after = &text[enclosed.end..];
            scanner.add_all(&text[enclosed])?;
            scanner.end_enclosure(after);
            // Only a label could replace that answer.
            if has_word(after.trim_start_matches("</answer>"), &["answer", "solution", "moves"]) {
                scanner.add_all(after)?;
            }
        }
        None => scanner.add_all(&text[start..])?,
    }
    Ok(scanner.finish())
}

/// The error for a passage of the answer that cannot be read.
fn unreadable(reply: &str, passage: &Passage<'_>, reader: &LineReader<'_>) -> Error {
    let mut offset = offset_in(reply, passage.text);
    if let Kind::Garbled(Some(why)) = &passage.kind {
        return LineCol::of(reply, offset).error(why);
    }
    // In a board, the reader can tell which symbol is wrong.
    if passage.text.contains(['<', '/'])
        && let Err(flaw) = reader.step_reader.puzzle.space().read(passage.text)
    {
        offset += flaw.offset;
    }
    let text = quoted(passage.text.trim_end_matches(['*', '`']));
    let problem = if reader.is_repeated_move(passage.text) {
        "has a count that is not read; write out each move".to_owned()
    } else if let Some(why) = reader.step_reader.family.why_misshapen(passage.text) {
        format!("is no board of this puzzle: {why}")
    } else {
        "is neither a move nor a board of this puzzle".to_owned()
    };
    LineCol::of(reply, offset).error(format_args!("{text} {problem}"))
}

/// The numbers of the first lines that say something and were not chosen.
fn skipped_lines(outline: &Outline<'_>, chosen: &[usize]) -> Vec<usize> {
    let mut lines = Vec::new();
    for (index, passage) in outline.passages.iter().enumerate() {
        let is_skipped = match passage.kind {
            // Tags say that the rest is not meant.
            Kind::EndOfEnclosure if chosen.first().is_none_or(|&first| first < index) => break,
            Kind::Fence | Kind::Label | Kind::EndOfEnclosure => false,
            Kind::Remark => passage.markers.is_none(),
            _ => chosen.binary_search(&index).is_err(),
        };
        if is_skipped && lines.len() < MAX_SKIPPED_LISTED {
            lines.push(passage.line);
        }
    }
    lines.dedup();
    lines
}

/// Whether the answer's first line says "blank" or "gap", or the line that leads to it does. In a
/// sliding puzzle, its directions are then those of the gap and not of the tiles.
fn speaks_of_the_gap(outline: &Outline<'_>, chosen: &[usize]) -> bool {
    let Some(&first) = chosen.first() else { return false };
    let before = outline.passages[..first].iter().rfind(|passage| passage.kind != Kind::Fence);
    let introduction = before.filter(|before| before.introduces() || before.kind == Kind::Label);
    let lines = introduction.into_iter().chain([&outline.passages[first]]);
    let mut fronts =
        lines.map(|line| &line.text[..line.text.floor_char_boundary(MAX_BYTES_SEARCHED)]);
    fronts.any(|front| has_word(front, &["blank", "gap"]))
}
