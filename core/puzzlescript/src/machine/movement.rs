//! Moves the objects that the key and the rules have set in motion.
//!
//! An object moves only into an empty slot of its layer. One that is blocked may be freed by
//! another that moves later, so those that wait are tried again until a whole pass moves none.

use super::program::Program;
use super::world::World;
use crate::model::{Content, Movement, NOTHING};

/// A set of rigid groups, with a bit for each one's number. Bit 0 stands for all the marks that are
/// no group's number.
pub(super) type RigidGroups = u32;

/// Moves all that can move and stops the rest. Returns the rigid groups that were blocked.
///
/// `movers` is room to work in.
#[inline]
pub(super) fn resolve(program: &Program, world: &mut World, movers: &mut Vec<u32>) -> RigidGroups {
    movers.clear();
    for &slot in &world.touched {
        if world.slots[slot as usize].content.is_moving() {
            movers.push(slot);
        }
    }
    // Of two objects that want one cell, the first in the order of cells gets it.
    movers.sort_unstable();
    while !movers.is_empty() {
        let waiting = movers.len();
        // The movers that are still blocked are gathered at the front.
        // `retain` would call `try_move` out of line.
        let mut blocked = 0;
        for index in 0..waiting {
            movers[blocked] = movers[index];
            blocked += usize::from(!try_move(program, world, movers[index] as usize));
        }
        movers.truncate(blocked);
        if blocked == waiting {
            break;
        }
    }

    let blocked = if program.rigid_groups > 0 { blocked_groups(program, world, movers) } else { 0 };
    for &slot in movers.iter() {
        let kind = world.slots[slot as usize].content.kind();
        world.write(program, slot as usize, Content::still(kind));
    }
    blocked
}

/// Moves the slot's object, or ends its action. False if it is blocked.
#[inline(always)]
fn try_move(program: &Program, world: &mut World, slot: usize) -> bool {
    let mover = world.slots[slot].content;
    let movement = mover.movement();
    if movement == Movement::Action {
        world.write(program, slot, Content::still(mover.kind()));
        return true;
    }
    if !program.stays_on_board(program.packing.numbering.cell(slot), movement) {
        return false;
    }
    let target = slot.wrapping_add_signed(program.grid.step(movement));
    let vacancy = world.slots[target].content;
    if vacancy.kind() != NOTHING {
        return false;
    }
    world.write(program, target, Content::new(mover.kind(), vacancy.movement()));
    world.write(program, slot, Content::EMPTY);
    true
}

/// The rigid groups that set the movements of the `blocked` slots. Such a group leaves its number
/// in the slot as a *mark*. In each cell, only the lowest layer that is blocked and marked counts.
#[cold]
fn blocked_groups(program: &Program, world: &World, blocked: &[u32]) -> RigidGroups {
    let numbering = program.packing.numbering;
    let is_culprit =
        |slot: usize| world.slots[slot].rigid_mark != 0 && world.slots[slot].content.is_moving();
    let mut groups = 0;
    for slot in blocked.iter().map(|&slot| slot as usize).filter(|&slot| is_culprit(slot)) {
        let mut below =
            (0..numbering.layer(slot)).map(|layer| numbering.slot(layer, numbering.cell(slot)));
        if !below.any(is_culprit) {
            let mark = world.slots[slot].rigid_mark;
            groups |= if mark <= program.rigid_groups { 1 << mark } else { 1 };
        }
    }
    groups
}
