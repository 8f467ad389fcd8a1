//! Writes the right side of a rule over one match, which is given by the cell of its anchor.

use super::code::{RigidMark, RuleCode, SegmentCode};
use super::program::Program;
use super::world::World;

/// Writes a segment's replacement, and says whether that changed anything.
#[inline(always)]
pub(super) fn replace(
    program: &Program,
    world: &mut World,
    rule: &RuleCode,
    segment: &SegmentCode,
    anchor: usize,
) -> bool {
    let mut has_changed = false;
    for write in &segment.writes {
        let cell = anchor.wrapping_add_signed(write.offset as isize);
        let slot = program.packing.numbering.slot(write.layer as usize, cell);
        let old = world.slots[slot].content;
        let new = program.code.effects[write.table as usize + old.index()];
        if new != old {
            world.write(program, slot, new);
            has_changed = true;
        }
    }
    if !segment.rigid_marks.is_empty() {
        has_changed |= mark_rigid(program, world, rule.rigid_number, segment, anchor);
    }
    has_changed
}

/// Notes which rigid group set the movements of a match. A new mark counts as a change.
#[cold]
fn mark_rigid(
    program: &Program,
    world: &mut World,
    rigid_number: u8,
    segment: &SegmentCode,
    anchor: usize,
) -> bool {
    let slot_of = |mark: &RigidMark| {
        program.packing.numbering.slot(mark.layer, anchor.wrapping_add_signed(mark.offset))
    };
    let mut has_changed = false;
    for in_cell in segment.rigid_marks.chunk_by(|one, other| one.offset == other.offset) {
        if in_cell.iter().all(|mark| world.slots[slot_of(mark)].rigid_mark != 0) {
            continue;
        }
        for slot in in_cell.iter().map(slot_of) {
            // The official engine merges two groups' numbers in just this way.
            world.slots[slot].rigid_mark |= rigid_number;
            world.touch(slot);
        }
        has_changed = true;
    }
    has_changed
}
