//! Prose that stands among steps, and so is more likely a mistyped step than an explanation.

use super::passage::{Kind, Outline, Passage};
use crate::marking::read::{Form, LineReader};

/// Marks as garbled the prose that belongs with the steps next to it, so that it is not skipped.
/// A numbered heading is part of its list too, but says nothing.
pub(super) fn mark_stray_prose(outline: &mut Outline<'_>, reader: &LineReader<'_>) {
    let passages = &outline.passages;
    let strays: Vec<_> = (0..passages.len())
        .filter(|&index| passages[index].kind == Kind::Prose && is_stray(passages, index, reader))
        .collect();
    for index in strays {
        outline.passages[index].kind = Kind::Garbled(None);
    }
    for passage in &mut outline.passages {
        let is_numbered = passage.item_number().is_some();
        if passage.kind == Kind::Prose && is_numbered && passage.introduces() {
            passage.kind = Kind::Remark;
        }
    }
}

/// Whether the prose at `index` is in one list with the steps next to it, or touches plain lines
/// of steps on both sides, or touches them on one side and names a move. A move with a repeat count
/// need only be next to a run of steps.
fn is_stray(passages: &[Passage<'_>], index: usize, reader: &LineReader<'_>) -> bool {
    let prose = &passages[index];
    let before = passages[..index].last().filter(|before| before.is_steps());
    let after = passages.get(index + 1).filter(|after| after.is_steps());
    if prose.introduces() {
        return false;
    }
    let is_beside_run =
        before.into_iter().chain(after).any(|steps| steps.form() == Some(Form::Run));
    if is_beside_run && reader.is_repeated_move(prose.text) {
        return true;
    }
    if prose.markers.is_some() {
        return before.is_some_and(|before| before.is_item_before(prose))
            || after.is_some_and(|after| prose.is_item_before(after));
    }
    let is_plain_run =
        |steps: &Passage<'_>| steps.markers.is_none() && steps.form() == Some(Form::Run);
    let touches_before = prose.touches_previous && before.is_some_and(is_plain_run);
    let touches_after = after.is_some_and(|after| after.touches_previous && is_plain_run(after));
    match (touches_before, touches_after) {
        (true, true) => true,
        (false, false) => false,
        (true, false) => reader.may_be_next_move(prose.text),
        (false, true) => reader.holds_move(prose.text),
    }
}
