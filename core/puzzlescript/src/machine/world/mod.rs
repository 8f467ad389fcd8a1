//! The board during play, in three forms that are kept in step: slots, planes and the packed state.
//!
//! - A *slot* is one layer of one cell. The slots say what is in a given place.
//! - A *plane* is the bitboard of the cells that pass one test. The planes say where a given thing
//!   is. They follow the slots at each write.
//! - The packed state is what a search stores. It catches up only when a turn is committed.
//!
//! When a crate is pushed, the slot that it leaves and the one that it enters are written, and so
//! *touched*, and their bits flip in the planes of crates. [`World::commit`] then packs only the
//! touched slots, or [`World::roll_back`] gives them back what they held.

mod queries;

use super::bits::ones;
use super::code::Write;
use super::packing::WON;
use super::planes::EVERYWHERE;
use super::program::Program;
use crate::analysis::CellSet;
use crate::model::Content;

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub content: Content,
    /// What it held when the turn began.
    before_turn: Content,
    /// The rigid group that set its movement, or 0.
    pub rigid_mark: u8,
    /// It is listed in [`World::touched`].
    is_touched: bool,
}

/// A change that the planes have yet to follow: some of the 64 slots that share a word of a plane
/// all went from one content to another.
#[derive(Clone, Copy)]
struct PlaneUpdate {
    /// The slot of the word's lowest bit.
    first_slot: usize,
    old: Content,
    new: Content,
    /// A bit for each of those slots.
    cells: u64,
}

impl PlaneUpdate {
    const NONE: Self = Self { first_slot: 0, old: Content::EMPTY, new: Content::EMPTY, cells: 0 };

    #[inline(always)]
    fn of(slot: usize, old: Content, new: Content) -> Self {
        Self { first_slot: slot - slot % 64, old, new, cells: 1 << (slot % 64) }
    }

    #[inline(always)]
    fn can_merge_with(self, other: Self) -> bool {
        self.first_slot == other.first_slot && self.old == other.old && self.new == other.new
    }
}

pub(super) struct World {
    pub slots: Vec<Slot>,
    /// The slots that this turn has written to.
    pub touched: Vec<u32>,
    planes: Vec<u64>,
    /// For each plane, a bit for each of its words that has cells. Past 4,096 cells a bit stands
    /// for several words, and stays set once it is.
    pub summaries: Vec<u64>,
    /// The board as it was when the turn began.
    pub state: Vec<u64>,
}

impl World {
    pub fn new(program: &Program) -> Self {
        let geometry = program.planes.geometry;
        let mut world = Self {
            slots: vec![Slot::default(); program.packing.fields.len()],
            touched: Vec::new(),
            planes: vec![0; geometry.array_len(program.planes.count)],
            summaries: vec![0; program.planes.count],
            state: program.packing.pack(&program.origin),
        };

        let all = CellSet::all(program.grid);
        world.planes[geometry.start(EVERYWHERE)..][..geometry.words].copy_from_slice(all.words());
        world.summaries[EVERYWHERE as usize] = geometry.summary(all.words());
        let mut pending = PlaneUpdate::NONE;
        for layer in 0..program.origin.layers() {
            for cell in 0..program.grid.cells() {
                let slot = program.packing.numbering.slot(layer, cell);
                let content = Content::still(program.origin.get(layer, cell));
                world.set_between_turns(program, slot, content, &mut pending);
            }
        }
        world.flush(program, pending);
        world
    }

    /// Changes a slot during a turn.
    #[inline(always)]
    pub fn write(&mut self, program: &Program, slot: usize, content: Content) {
        let old = self.slots[slot].content;
        self.slots[slot].content = content;
        self.touch(slot);
        self.update_planes(program, PlaneUpdate::of(slot, old, content));
    }

    /// Applies an effect to each of some matches, given by their `anchors`: the cells from which
    /// the offset of the write counts. Says whether that changed anything.
    #[inline(always)]
    pub fn write_all(&mut self, program: &Program, write: &Write, anchors: &[u32]) -> bool {
        let first_slot = program.packing.numbering.slot(write.layer as usize, 0);
        let origin = first_slot.wrapping_add_signed(write.offset as isize);
        let effect = &program.code.effects[write.table as usize..];
        let mut pending = PlaneUpdate::NONE;
        for &anchor in anchors {
            let slot = origin.wrapping_add(anchor as usize);
            let old = self.slots[slot].content;
            let new = effect[old.index()];
            if new != old {
                self.slots[slot].content = new;
                self.touch(slot);
                self.queue(program, &mut pending, PlaneUpdate::of(slot, old, new));
            }
        }
        self.flush(program, pending);
        pending.cells != 0
    }

    /// Lists a slot among those to commit or roll back.
    #[inline(always)]
    pub fn touch(&mut self, slot: usize) {
        if !self.slots[slot].is_touched {
            self.slots[slot].is_touched = true;
            self.touched.push(slot as u32);
        }
    }

    /// Changes a slot between turns. The caller must flush `pending` in the end.
    #[inline(always)]
    fn set_between_turns(
        &mut self,
        program: &Program,
        slot: usize,
        content: Content,
        pending: &mut PlaneUpdate,
    ) {
        let old = self.slots[slot].content;
        self.slots[slot] = Slot { content, before_turn: content, ..Slot::default() };
        if old != content {
            self.queue(program, pending, PlaneUpdate::of(slot, old, content));
        }
    }

    /// Adds an update to the `pending` one, or else applies that and takes its place. Neighbouring
    /// slots often change alike, and their planes are then updated together.
    #[inline(always)]
    fn queue(&mut self, program: &Program, pending: &mut PlaneUpdate, update: PlaneUpdate) {
        if pending.can_merge_with(update) {
            pending.cells |= update.cells;
        } else {
            self.flush(program, *pending);
            *pending = update;
        }
    }

    #[inline(always)]
    fn flush(&mut self, program: &Program, pending: PlaneUpdate) {
        if pending.cells != 0 {
            self.update_planes(program, pending);
        }
    }

    /// Flips the cells in each plane that has just one of the old content and the new, and keeps
    /// the summaries of those planes in step.
    #[inline(always)]
    fn update_planes(&mut self, program: &Program, update: PlaneUpdate) {
        let geometry = program.planes.geometry;
        let numbering = program.packing.numbering;
        let word = numbering.cell(update.first_slot) / 64;
        let summary_bit = 1 << (word >> geometry.summary_shift);
        // A bit that stands for several words is never cleared, since another may have cells.
        let bit_to_clear = if geometry.summary_shift == 0 { summary_bit } else { 0 };

        for bundle in &program.planes.bundles[numbering.layer(update.first_slot)] {
            let changed =
                bundle.membership[update.old.index()] ^ bundle.membership[update.new.index()];
            for index in ones(changed) {
                let plane = bundle.planes[index];
                let cells = &mut self.planes[geometry.start(plane) + word];
                *cells ^= update.cells;
                let bit_to_set = if *cells == 0 { 0 } else { summary_bit };
                let summary = &mut self.summaries[plane as usize];
                *summary = *summary & !bit_to_clear | bit_to_set;
            }
        }
    }

    /// Ends a turn, and says whether it changed the board.
    #[inline]
    pub fn commit(&mut self, program: &Program) -> bool {
        let packing = &program.packing;
        let mut has_changed = false;
        for index in self.touched.drain(..) {
            let slot = &mut self.slots[index as usize];
            if slot.content != slot.before_turn {
                let field = packing.fields[index as usize];
                let old = packing.encode(field, slot.before_turn.kind());
                let new = packing.encode(field, slot.content.kind());
                self.state[field.word as usize] ^= old ^ new;
                has_changed = true;
            }
            *slot = Slot { content: slot.content, before_turn: slot.content, ..Slot::default() };
        }
        has_changed
    }

    /// Undoes the turn so far.
    pub fn roll_back(&mut self, program: &Program) {
        let mut pending = PlaneUpdate::NONE;
        while let Some(slot) = self.touched.pop() {
            self.set_between_turns(
                program,
                slot as usize,
                self.slots[slot as usize].before_turn,
                &mut pending,
            );
        }
        self.flush(program, pending);
    }

    /// Goes to another state, between turns. Only the slots whose fields differ are written.
    #[inline]
    pub fn load(&mut self, program: &Program, state: &[u64]) {
        let packing = &program.packing;
        // The bit `WON` belongs to no slot, so it must not be among the differences below.
        self.state[0] = self.state[0] & !WON | state[0] & WON;
        let mut pending = PlaneUpdate::NONE;
        for (index, &word) in state[..packing.words].iter().enumerate() {
            let mut differences = self.state[index] ^ word;
            self.state[index] = word;
            while differences != 0 {
                let bit = index * 64 + differences.trailing_zeros() as usize;
                let slot = packing.slot_of_bit[bit] as usize;
                let field = packing.fields[slot];
                let content = Content::still(packing.decode(field, word));
                self.set_between_turns(program, slot, content, &mut pending);
                differences &= !field.mask();
            }
        }
        self.flush(program, pending);
    }
}
