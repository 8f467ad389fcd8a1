//! Words behind a step, as in `3-4 (a jump)`. They are dropped unless they could change the step.

use super::counts::{begins_with_count, begins_with_repeat, find_closing_repeat, is_distance};
use super::line::LineReader;
use super::step::Step;
use super::words::has_word;
use crate::input::reads_as_title;
use crate::puzzles::WrittenMove;

/// A remark with one of these goes on with the answer, or takes it back.
const UNSAFE_REMARK_WORDS: [&str; 8] =
    ["and", "instead", "maybe", "next", "not", "or", "then", "wait"];

impl LineReader<'_> {
    /// The steps before a comment, a count such as `(2 moves)`, or an explanation.
    pub(super) fn before_remark(&self, text: &str) -> Option<Vec<Step>> {
        if let Some((before, comment)) = split_comment(text) {
            let steps = self.step_reader.read(before.trim_end())?;
            return if multiplies(comment, &steps) { None } else { Some(steps) };
        }
        let (before, remark) = split_remark(text)?;
        let steps = self.step_reader.read(before.trim_end())?;
        // A count must be that of the steps, for in `up (3 steps)` it is part of the move.
        let is_remark = if begins_with_count(remark) {
            remark.split(' ').next()?.parse() == Ok(steps.len())
        } else {
            reads_as_title(self.step_reader.puzzle, remark)
                && !has_word(remark, &UNSAFE_REMARK_WORDS)
                && !multiplies(remark, &steps)
        };
        is_remark.then_some(steps)
    }

    /// The moves before brackets that only say them again, as in `B+2 (2 squares down)`. `whole` is
    /// how all of the text reads.
    pub(super) fn before_restatement(&self, text: &str, whole: &[Step]) -> Option<Vec<Step>> {
        let (before, _) = text.trim_end_matches('.').strip_suffix(')')?.split_once(" (")?;
        // Without a number of its own, as in `east (2 steps)`, the brackets are part of the move.
        if before.contains('(') || !before.contains(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        let steps = self.step_reader.moves(before)?;
        let twice = steps.iter().chain(&steps).map(|step| &step.made);
        twice.eq(whole.iter().map(|step| &step.made)).then_some(steps)
    }

    /// Whether a line is a move with a count that its notation lacks, as `left twice` may be.
    pub fn is_repeated_move(&self, text: &str) -> bool {
        if let Some((before, remark)) = split_comment(text).or_else(|| split_remark(text))
            && let Some(steps) = self.step_reader.moves(before.trim_end())
        {
            return multiplies(remark, &steps);
        }
        let Some(offset) = find_closing_repeat(text) else { return false };
        let steps = self.step_reader.moves(&text[..offset]);
        steps.is_some_and(|steps| multiplies(&text[offset..], &steps))
    }
}

/// Whether the words behind one move say that it is made more than once. Behind several, or one
/// with a distance of its own, they only restate it, as in `RR (push twice)`.
pub(super) fn multiplies(remark: &str, steps: &[Step]) -> bool {
    let [Step { made: Some(made), .. }] = steps else { return false };
    match made {
        WrittenMove::Named(name) if has_distance(name) => false,
        // A shift names both its ends, so words about its length add nothing.
        WrittenMove::Shift { .. } => begins_with_repeat(remark),
        _ => begins_with_repeat(remark) || is_distance(remark),
    }
}

/// Whether a move's name says that it goes further than one cell, as `B+3` and `A down 2` do.
fn has_distance(name: &str) -> bool {
    let (_, last) = name.rsplit_once(['+', '-', ' ']).unwrap_or_default();
    last.parse::<u64>().is_ok_and(|cells| cells > 1)
}

/// Cuts `3-4 # a step` into what comes before the comment, and the comment.
fn split_comment(text: &str) -> Option<(&str, &str)> {
    let start = [" # ", "\t# ", " // "].iter().filter_map(|sign| text.find(sign)).min()?;
    Some(text.split_at(start))
}

/// Cuts `3-4 (a step)` or `3-4 - a step` into what comes before the remark, and the remark.
fn split_remark(text: &str) -> Option<(&str, &str)> {
    if let Some(unclosed) = text.trim_end_matches('.').strip_suffix(')')
        && let Some(parts) = unclosed.rsplit_once(" (")
    {
        return Some(parts);
    }
    [" - ", " – ", " — "].iter().find_map(|dash| text.split_once(dash))
}
