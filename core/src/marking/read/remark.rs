//! Words behind a step, as in `3-4 (a jump)`. They are dropped unless they could change the step.

use super::counts::{begins_with_count, begins_with_distance, find_repeat};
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
            return if find_repeat(comment).is_some() { None } else { Some(steps) };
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

    /// Whether a line is a move with a count that its notation lacks, as `left twice` may be.
    pub fn is_repeated_move(&self, text: &str) -> bool {
        if let Some((before, remark)) = split_comment(text).or_else(|| split_remark(text))
            && let Some(steps) = self.step_reader.moves(before.trim_end())
        {
            return multiplies(remark, &steps);
        }
        find_repeat(text).is_some_and(|offset| self.step_reader.moves(&text[..offset]).is_some())
    }
}

/// Whether the words behind some steps say that the last is made more than once.
pub(super) fn multiplies(remark: &str, steps: &[Step]) -> bool {
    // A shift names both its ends, so words about its length add nothing.
    let could_go_further = match steps {
        [Step { made: Some(made), .. }] => !matches!(made, WrittenMove::Shift { .. }),
        _ => false,
    };
    find_repeat(remark).is_some() || (could_go_further && begins_with_distance(remark))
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
