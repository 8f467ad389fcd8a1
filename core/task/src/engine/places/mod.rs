//! Recasts a task in which nothing but shifts moves: each rigid piece becomes one variable that
//! holds its place.
//!
//! A piece then never changes its shape, so its places are those that it could reach if it were
//! alone. A step from one to the next needs only that the cells which it enters are free. Here a
//! *cell* is a variable of the original task, and a *way* is one shift, such as "to the left".
//!
//! ```text
//! cells   . A A .      place 0: A A . .      The state holds 1 for `A`.
//!                      place 1: . A A .      One way leads from there to place 0, and one to 2.
//!                      place 2: . . A A
//! ```
//!
//! This file has the recast task. [`recast`] builds it, from the [`groups`] of alike pieces and the
//! alternatives of the [`goal`].

mod goal;
mod groups;
mod recast;

use std::ops::Range;

use mice_search::space::bits::Bits;
use smallvec::SmallVec;

pub(super) use self::goal::PlaceGoal;
use self::groups::{Body, are_interchangeable, bodies};
use crate::model::{Repeat, Task, Value};

/// A set of cells.
pub(super) type Cells = u128;
/// The most shifts that may move one piece.
pub(super) const MAX_WAYS: usize = 4;
/// The most places of one piece, so that a set of them fits two words.
pub(super) const MAX_PLACES: usize = u128::BITS as usize;

/// Where a piece can stand.
pub(super) struct Place {
    pub cells: Cells,
    /// For each way of the piece, the number of the place that a step leads to. `None` where it
    /// cannot step even on an empty board.
    pub next: [Option<u8>; MAX_WAYS],
}

/// A variable of the recast task. It holds the number of a place.
pub(super) struct Piece {
    pub value: Value,
    /// Its places in [`PlaceTask::places`], in the order of their first cells. They are numbered
    /// from 0 within this range.
    pub places: Range<usize>,
    /// Where its number lies in a state.
    pub offset: u32,
    pub mask: u8,
    /// The pieces with which it can change places, itself among them. A state keeps their numbers
    /// sorted, so that swapping two of them gives no new state.
    pub peers: Range<usize>,
}

/// A piece that an action can move.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    /// An index into [`PlaceTask::pieces`].
    pub piece: u8,
    /// Which of the piece's ways the action takes. A path takes them all.
    pub way: u8,
}

/// An action of the recast task.
pub(super) struct Slide {
    pub cost: u32,
    pub repeat: Repeat,
    pub movers: SmallVec<[Mover; 16]>,
}

/// A task with a variable for each rigid piece.
pub(super) struct PlaceTask {
    pub pieces: Vec<Piece>,
    pub places: Vec<Place>,
    pub slides: Vec<Slide>,
    /// The alternatives of the goal.
    pub goals: Vec<PlaceGoal>,
    pub start: u128,
    state_bits: u32,
    cell_count: usize,
    blank: Value,
}

impl PlaceTask {
    /// How wide a word must be to hold a state, a set of cells, and a set of one piece's places.
    pub fn word_bits(&self) -> u32 {
        let most_places = self.pieces.iter().map(|piece| piece.places.len()).max().unwrap_or(0);
        self.state_bits.max(self.cell_count.max(most_places) as u32)
    }

    pub fn places_of(&self, piece: usize) -> &[Place] {
        &self.places[self.pieces[piece].places.clone()]
    }

    /// The recast form of a state of the task, if each of its pieces stands in one of its places.
    pub fn pack(&self, task: &Task, values: &[Value]) -> Option<u128> {
        let mut unplaced = bodies(values, self.blank);
        let mut state = 0;
        for (index, piece) in self.pieces.iter().enumerate() {
            let places = self.places_of(index);
            let number_of = |body: &Body| {
                if !are_interchangeable(task, body.value, piece.value) {
                    return None;
                }
                places.iter().position(|place| place.cells == body.cells)
            };
            let matching = unplaced.iter().position(|body| number_of(body).is_some())?;
            let body = unplaced.remove(matching);
            state |= (number_of(&body)? as u128) << piece.offset;
        }
        unplaced.is_empty().then_some(state)
    }

    /// The value of each cell.
    pub fn unpack(&self, state: u128) -> Vec<Value> {
        let mut values = vec![self.blank; self.cell_count];
        for (index, piece) in self.pieces.iter().enumerate() {
            let number = (state >> piece.offset) as u8 & piece.mask;
            for cell in self.places_of(index)[usize::from(number)].cells.ones() {
                values[cell as usize] = piece.value;
            }
        }
        values
    }
}

/// The numbers of the places that a piece reaches if it goes one way for as long as it can.
pub(super) fn places_ahead(
    places: &[Place],
    from: usize,
    way: usize,
) -> impl Iterator<Item = usize> {
    let step = move |&number: &usize| places[number].next[way].map(usize::from);
    std::iter::successors(step(&from), step)
}

/// Whether the places lie in a line: one way leads only to the next, one only to the previous, and
/// there is no other. Pieces in a line cannot pass each other.
pub(super) fn is_lane(places: &[Place]) -> bool {
    let mut way_onward = None;
    let mut way_back = None;
    for (from, place) in places.iter().enumerate() {
        for (way, to) in place.next.iter().enumerate() {
            let way_of_direction = match to.map(usize::from) {
                None => continue,
                Some(to) if to == from + 1 => &mut way_onward,
                Some(to) if to + 1 == from => &mut way_back,
                Some(_) => return false,
            };
            if way_of_direction.is_some_and(|earlier| earlier != way) {
                return false;
            }
            *way_of_direction = Some(way);
        }
    }
    way_onward.is_none() || way_onward != way_back
}
