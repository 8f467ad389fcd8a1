//! A state of rigid pieces: where each piece stands, and how a move changes that.
//!
//! The moves themselves come from [`moves`](super::moves).

use std::hint::select_unpredictable;

use mice_search::space::bits::Bits;

use super::masks::PlaceMasks;
use super::word::Word;
use crate::engine::places::{Piece, PlaceGoal, PlaceTask};

impl Piece {
    /// The number of its place.
    #[inline(always)]
    pub(super) fn number<W: Word>(&self, state: W) -> u8 {
        (state >> self.offset).into() as u8 & self.mask
    }

    /// The state with this piece in another place.
    #[inline(always)]
    fn moved<W: Word>(&self, state: W, to: u8) -> W {
        state ^ (W::from(self.number(state) ^ to) << self.offset)
    }
}

/// A task, with the masks of all its places.
pub(super) struct Bitboards<W> {
    pub task: PlaceTask,
    /// One for each of the task's places.
    masks: Vec<PlaceMasks<W>>,
    /// The index of the piece that each bit of a state belongs to.
    piece_of_bit: Vec<usize>,
    /// Every goal has the `goal_bits` under this mask, so one comparison rules out most states.
    goal_mask: W,
    goal_bits: W,
}

impl<W: Word> Bitboards<W> {
    pub fn new(task: PlaceTask) -> Self {
        let mut masks = Vec::with_capacity(task.places.len());
        let mut piece_of_bit = Vec::new();
        for (index, piece) in task.pieces.iter().enumerate() {
            piece_of_bit.resize((piece.offset + piece.mask.count_ones()) as usize, index);
            // Pieces of one group share their places, so only the first adds them.
            if piece.places.start == masks.len() {
                let places = &task.places[piece.places.clone()];
                masks.extend(places.iter().map(|place| PlaceMasks::new(place, places)));
            }
        }
        let pinned = task.pinned_by_goals();
        Self {
            task,
            masks,
            piece_of_bit,
            goal_mask: W::narrowed(pinned.mask),
            goal_bits: W::narrowed(pinned.bits),
        }
    }

    #[inline(always)]
    pub fn place(&self, piece: &Piece, number: u8) -> &PlaceMasks<W> {
        &self.masks[piece.places.start + usize::from(number)]
    }

    #[inline(always)]
    pub fn occupied(&self, state: W) -> W {
        let mut cells = W::EMPTY;
        for piece in &self.task.pieces {
            cells = cells | self.place(piece, piece.number(state)).cells;
        }
        cells
    }

    #[inline(always)]
    pub fn is_goal(&self, state: W) -> bool {
        state & self.goal_mask == self.goal_bits
            && self.task.goals.iter().any(|goal| self.meets_goal(goal, state))
    }

    fn meets_goal(&self, goal: &PlaceGoal, state: W) -> bool {
        let are_placed = goal.restrictions.iter().all(|restriction| {
            let number = self.task.pieces[restriction.piece].number(state);
            restriction.allowed.get(number.into())
        });
        are_placed && !W::narrowed(goal.covered).meets(!self.occupied(state))
    }

    /// The state after the piece at `index` has moved `to` another place. One pass of an insertion
    /// sort keeps its peers in order: if 1 moves to 6, the numbers `1 4 9` become `4 6 9`.
    #[inline(always)]
    pub fn after_move(&self, mut state: W, mut index: usize, to: u8) -> W {
        let pieces = &self.task.pieces;
        let peers = &pieces[index].peers;
        while index > peers.start && pieces[index - 1].number(state) > to {
            state = pieces[index].moved(state, pieces[index - 1].number(state));
            index -= 1;
        }
        while index + 1 < peers.end && pieces[index + 1].number(state) < to {
            state = pieces[index].moved(state, pieces[index + 1].number(state));
            index += 1;
        }
        pieces[index].moved(state, to)
    }

    /// The cells of the piece whose move has led from `before` to `state`.
    ///
    /// Its peers may have been sorted again, so several numbers may differ. If they rose, as from
    /// `1 4 9` to `4 6 9`, it is the last of those. If they fell, it is the first.
    #[inline(always)]
    pub fn last_moved(&self, before: W, state: W) -> Option<W> {
        let changed = before ^ state;
        let piece_of = |bit: u32| &self.task.pieces[self.piece_of_bit[bit as usize]];
        let first = piece_of(changed.first_from(0)?);
        let last = piece_of(changed.last()?);
        let moved = select_unpredictable(first.number(state) > first.number(before), last, first);
        Some(self.place(moved, moved.number(state)).cells)
    }
}
