//! An answer that is one number, where a number is also a move, as among tiles.

use mice_search::model::{Halt, Meter};
use mice_search::text::offset_in;

use super::blocks::blocks;
use super::enclosure::Reply;
use super::passage::Passage;
use super::scanner::Scanner;
use crate::marking::read::LineReader;

/// Fails for `Answer: 2` below a block of two moves, for it could be a move or their count.
pub(super) fn refuse_if_count(
    reply: &Reply<'_>,
    answer: &Passage<'_>,
    reader: &LineReader<'_>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let digits = answer.text.trim_matches(['*', '`', '$', '.', ' ']);
    let Ok(number) = digits.parse::<usize>() else { return Ok(()) };
    if answer.step_count() != 1 {
        return Ok(());
    }
    // What stands above an enclosed answer has not been read yet.
    let before = &reply.text[reply.start..offset_in(&reply.text, answer.text)];
    let Some((above, _)) = before.rsplit_once('\n') else { return Ok(()) };
    let mut scanner = Scanner::new(reader, 1, meter);
    scanner.add_all(above)?;
    let outline = scanner.finish();
    let blocks = blocks(&outline, 0..outline.passages.len(), reader);
    let Some(last) = blocks.iter().rfind(|block| block.has_move(&outline)) else { return Ok(()) };

    let moves: usize = last.members.iter().map(|&member| outline.move_count(member)).sum();
    // In `Move 1 left` and `Answer: 1`, both readings agree.
    let is_restated = moves == 1
        && last.members.iter().any(|&member| outline.passages[member].text.contains(digits));
    if moves != number || is_restated {
        return Ok(());
    }
    let why = "this number could be a move, or the count of the moves above it";
    Err(reply.error_at(answer.text, why).into())
}
