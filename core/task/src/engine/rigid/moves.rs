//! Generates the moves of rigid pieces, in move order.
//!
//! Indices are taken modulo the length of their array. That never changes them, but it spares the
//! hot loops their bounds checks.

use super::bitboards::Bitboards;
use super::masks::PlaceMasks;
use super::word::Word;
use crate::engine::places::{Cells, MAX_PLACES, MAX_WAYS, Mover, Slide};
use crate::model::Repeat;

const MAX_CELLS: usize = Cells::BITS as usize;

impl<W: Word> Bitboards<W> {
    /// Adds the cost and the result of each move. A piece whose cells are `resting` takes no path.
    #[inline(always)]
    pub fn add_moves(&self, state: W, resting: W, mut add: impl FnMut(u32, W)) {
        let occupied = self.occupied(state);
        for slide in &self.task.slides {
            let mut add = |next| add(slide.cost, next);
            if slide.repeat == Repeat::Path {
                let can_step = |place: &PlaceMasks<W>, _| place.has_open_way(occupied);
                self.each_mover(slide, state, resting, can_step, |mover| {
                    self.add_paths(mover.piece.into(), state, occupied, &mut add);
                });
            } else {
                let can_step =
                    |place: &PlaceMasks<W>, mover: Mover| place.is_open(mover.way.into(), occupied);
                self.each_mover(slide, state, W::EMPTY, can_step, |mover| {
                    self.add_line(mover, slide.repeat, state, occupied, &mut add);
                });
            }
        }
    }

    /// Visits the movers of a slide that `can_step`, in the order of their first cells. It leaves
    /// out a piece whose cells are `resting`.
    #[inline(always)]
    fn each_mover(
        &self,
        slide: &Slide,
        state: W,
        resting: W,
        can_step: impl Fn(&PlaceMasks<W>, Mover) -> bool,
        mut visit: impl FnMut(Mover),
    ) {
        // A bucket sort without a branch: each mover that can step sets the bit of its first cell.
        let mut first_cells = W::EMPTY;
        let mut mover_at = [0_u8; MAX_CELLS];
        for (index, &mover) in slide.movers.iter().enumerate() {
            let piece = &self.task.pieces[usize::from(mover.piece)];
            let place = self.place(piece, piece.number(state));
            let is_free = W::from(u8::from(can_step(place, mover)));
            first_cells = first_cells | (is_free << u32::from(place.first_cell));
            mover_at[usize::from(place.first_cell) % MAX_CELLS] = index as u8;
        }
        for cell in (first_cells & !resting).ones() {
            visit(slide.movers[usize::from(mover_at[cell as usize % MAX_CELLS])]);
        }
    }

    /// Adds each state in which a mover that keeps to one way can stop, the nearest first. Its
    /// first step must be open.
    #[inline(always)]
    fn add_line(
        &self,
        mover: Mover,
        repeat: Repeat,
        state: W,
        occupied: W,
        mut add: impl FnMut(W),
    ) {
        let index = usize::from(mover.piece);
        let way = usize::from(mover.way);
        let piece = &self.task.pieces[index];
        let mut place = self.place(piece, piece.number(state));
        let others = occupied ^ place.cells;
        loop {
            let to = place.next[way % MAX_WAYS];
            place = self.place(piece, to);
            let goes_on = repeat != Repeat::Once && place.is_open(way, others);
            if !goes_on || repeat == Repeat::Any {
                add(self.after_move(state, index, to));
            }
            if !goes_on {
                return;
            }
        }
    }

    /// Adds each state that a path of one piece leads to, breadth first.
    #[inline(always)]
    fn add_paths(&self, index: usize, state: W, occupied: W, mut add: impl FnMut(W)) {
        let piece = &self.task.pieces[index];
        let from = piece.number(state);
        let mut place = self.place(piece, from);
        let others = occupied ^ place.cells;
        let mut unseen = !W::only(from);
        // The numbers of the places that wait are `queue[head..len]`.
        let mut queue = [0_u8; MAX_PLACES];
        let mut head = 0;
        let mut len = 0;
        loop {
            let mut new = place.open_neighbours(others) & unseen;
            if new != W::EMPTY {
                unseen = unseen ^ new;
                // Which ways are new is hard to predict, so each is queued, and then counted or
                // not.
                for (&number, &as_set) in place.next.iter().zip(&place.next_as_set) {
                    queue[len % MAX_PLACES] = number;
                    len += usize::from(new.meets(as_set));
                    new = new & !as_set;
                }
            }
            if head == len {
                return;
            }
            let to = queue[head % MAX_PLACES];
            head += 1;
            add(self.after_move(state, index, to));
            place = self.place(piece, to);
        }
    }
}
