//! One place of a rigid piece, laid out so that a step can be tested without a branch. A step is
//! open if the cells that it enters are all free, which one `and` with the occupied cells tells.

use std::hint::select_unpredictable;

use super::word::Word;
use crate::engine::places::{MAX_WAYS, Place};

pub(super) struct PlaceMasks<W> {
    pub cells: W,
    /// For each way, the cells that a step enters. Where there is no such step it is every cell,
    /// so the piece blocks itself.
    enters: [W; MAX_WAYS],
    /// For each way, the number of the place that a step leads to, or 0 if there is no step.
    pub next: [u8; MAX_WAYS],
    /// The same as a set of places, which is empty if there is no step.
    pub next_as_set: [W; MAX_WAYS],
    pub first_cell: u8,
}

impl<W: Word> PlaceMasks<W> {
    /// For one of `all_places` of a piece.
    pub fn new(place: &Place, all_places: &[Place]) -> Self {
        let entered = |next: u8| W::narrowed(all_places[usize::from(next)].cells & !place.cells);
        Self {
            cells: W::narrowed(place.cells),
            enters: place.next.map(|next| next.map_or(!W::EMPTY, entered)),
            next: place.next.map(|next| next.unwrap_or(0)),
            next_as_set: place.next.map(|next| next.map_or(W::EMPTY, W::only)),
            first_cell: place.cells.trailing_zeros() as u8,
        }
    }

    /// Whether there is a step this way, and none of the `others` is in its way.
    #[inline(always)]
    pub fn is_open(&self, way: usize, others: W) -> bool {
        !self.enters[way % MAX_WAYS].meets(others | self.cells)
    }

    /// Whether any step is open. The `occupied` cells must include its own.
    #[inline(always)]
    pub fn has_open_way(&self, occupied: W) -> bool {
        let mut is_any_open = false;
        for entered in &self.enters {
            is_any_open |= !entered.meets(occupied);
        }
        is_any_open
    }

    /// The set of places that one step leads to, if none of the `others` may be in its way.
    #[inline(always)]
    pub fn open_neighbours(&self, others: W) -> W {
        let mut places = W::EMPTY;
        for (entered, &next) in self.enters.iter().zip(&self.next_as_set) {
            places = select_unpredictable(entered.meets(others), places, places | next);
        }
        places
    }
}
