//! Finds where a segment of a rule matches. A *segment* is a run of cells with no ellipsis in it,
//! and a match is given by the board's cell under its *anchor*, the cell with the rarest test.
//!
//! A plane's *summary* tells which of its 64-bit words have any cells. Only those words of the
//! anchor's plane are visited, and in each the other tests are made for 64 cells at once.

use super::bits::ones;
use super::code::{RuleCode, SegmentCode};
use super::program::Program;
use super::world::World;

/// Adds the anchors of a segment's matches to `found`, column by column. Returns the steps taken.
#[inline(always)]
pub(super) fn scan(
    program: &Program,
    world: &World,
    segment: &SegmentCode,
    found: &mut Vec<u32>,
) -> usize {
    let mut steps = 1;
    for bit in ones(world.summaries[segment.anchor_plane as usize] & segment.allowed_summary) {
        for word in program.planes.geometry.words_of(bit) {
            steps += 1;
            for place in ones(world.anchors(program, segment, word)) {
                found.push((word * 64 + place) as u32);
            }
        }
    }
    steps
}

#[inline(always)]
pub(super) fn matches_somewhere(program: &Program, world: &World, segment: &SegmentCode) -> bool {
    for bit in ones(world.summaries[segment.anchor_plane as usize] & segment.allowed_summary) {
        for word in program.planes.geometry.words_of(bit) {
            if world.anchors(program, segment, word) != 0 {
                return true;
            }
        }
    }
    false
}

/// A scan finds anchors column by column. A rule that is read across needs them row by row.
#[inline(always)]
pub(super) fn put_in_order(program: &Program, rule: &RuleCode, anchors: &mut [u32]) {
    if anchors.len() > 1 && rule.direction.is_horizontal() {
        anchors.sort_unstable_by_key(|&anchor| program.reading_ranks[anchor as usize]);
    }
}

/// Where the second of two segments matches, past an ellipsis from the first at `anchor`. The
/// nearest comes first.
#[inline(always)]
pub(super) fn past_ellipsis<'a>(
    program: &'a Program,
    world: &'a World,
    rule: &RuleCode,
    segments: &'a [SegmentCode],
    anchor: u32,
) -> impl Iterator<Item = u32> + use<'a> {
    let next = &segments[1];
    let nearest = segments[0].cells_after + 1 + next.cells_before;
    let farthest = program.grid.room(anchor as usize, rule.direction);
    let step = program.grid.step(rule.direction);
    let cells = (nearest..farthest + 1).map(move |steps| anchor as isize + steps as isize * step);
    cells
        .filter(move |&cell| world.matches_at(program, next, cell as usize))
        .map(|cell| cell as u32)
}
