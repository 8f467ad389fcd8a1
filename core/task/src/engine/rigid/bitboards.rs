//! Generates the moves of rigid pieces. A step is open if the cells that it enters are all free,
//! which one `and` with the occupied cells tells.
//!
//! Indices are taken modulo the length of their array. That never changes them, but it spares the
//! hot loops their bounds checks.

use mice_search::space::bits::Bits;

use super::word::Word;
use crate::engine::places::{Cells, MAX_WAYS, Mover, Piece, Place, PlaceGoal, PlaceTask, Slide};
use crate::model::Repeat;

const MAX_CELLS: usize = Cells::BITS as usize;

impl Piece {
    /// The number of its place.
    #[inline(always)]
    fn number<W: Word>(&self, state: W) -> u8 {
        (state >> self.offset).into() as u8 & self.mask
    }

    /// The state with this piece in another place.
    #[inline(always)]
    fn moved<W: Word>(&self, state: W, to: u8) -> W {
        state ^ (W::from(self.number(state) ^ to) << self.offset)
    }
}

/// A place, laid out so that a step can be tested without a branch.
struct PlaceMasks<W> {
    cells: W,
    /// For each way, the cells that a step enters. Where there is no such step it is every cell,
    /// so the piece blocks itself.
    enters: [W; MAX_WAYS],
    /// For each way, the number of the place that a step leads to, or 0 if there is no step.
    next: [u8; MAX_WAYS],
    first_cell: u8,
}

impl<W: Word> PlaceMasks<W> {
    /// For one of `all_places` of a piece.
    fn new(place: &Place, all_places: &[Place]) -> Self {
        let entered = |next: u8| W::narrowed(all_places[usize::from(next)].cells & !place.cells);
        Self {
            cells: W::narrowed(place.cells),
            enters: place.next.map(|next| next.map_or(!W::EMPTY, entered)),
            next: place.next.map(|next| next.unwrap_or(0)),
            first_cell: place.cells.trailing_zeros() as u8,
        }
    }

    /// Whether there is a step this way, and none of the `others` is in its way.
    #[inline(always)]
    fn is_open(&self, way: usize, others: W) -> bool {
        !self.enters[way % MAX_WAYS].meets(others | self.cells)
    }

    /// Whether any step is open. The `occupied` cells must include its own.
    #[inline(always)]
    fn has_open_way(&self, occupied: W) -> bool {
        let mut is_any_open = false;
        for entered in &self.enters {
            is_any_open |= !entered.meets(occupied);
        }
        is_any_open
    }
}

/// A task, with the masks of all its places.
pub(super) struct Bitboards<W> {
    pub task: PlaceTask,
    /// One for each of the task's places.
    masks: Vec<PlaceMasks<W>>,
    /// Every goal has the `goal_bits` under this mask, so one comparison rules out most states.
    goal_mask: W,
    goal_bits: W,
}

impl<W: Word> Bitboards<W> {
    pub fn new(task: PlaceTask) -> Self {
        let mut masks = Vec::with_capacity(task.places.len());
        for piece in &task.pieces {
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
            goal_mask: W::narrowed(pinned.mask),
            goal_bits: W::narrowed(pinned.bits),
        }
    }

    #[inline(always)]
    fn place(&self, piece: &Piece, number: u8) -> &PlaceMasks<W> {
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
    fn after_move(&self, mut state: W, mut index: usize, to: u8) -> W {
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

    /// Visits the movers of a slide that `can_step`, in the order of their first cells.
    #[inline(always)]
    fn each_mover(
        &self,
        slide: &Slide,
        state: W,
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
        for cell in first_cells.ones() {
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
        let others = occupied ^ self.place(piece, from).cells;
        // The places that have been reached, after an unused slot for `from`. Any `u8` indexes it.
        let mut queue = [0_u8; 256];
        let mut len = 1_u8;
        let mut head = 0_u8;
        let mut seen = W::from(1) << u32::from(from);
        let mut here = from;
        loop {
            // Which steps are open is hard to predict, so each is queued, and then counted or not.
            let place = self.place(piece, here);
            for way in 0..MAX_WAYS {
                let to = place.next[way];
                let is_new = place.is_open(way, others) & !seen.get(to.into());
                seen = seen | (W::from(u8::from(is_new)) << u32::from(to));
                queue[usize::from(len)] = to;
                len += u8::from(is_new);
            }
            head += 1;
            if head == len {
                return;
            }
            here = queue[usize::from(head)];
            add(self.after_move(state, index, here));
        }
    }

    /// Adds the cost and the result of each move. A piece that lies on any `resting` cell takes no
    /// path.
    #[inline(always)]
    pub fn add_moves(&self, state: W, occupied: W, resting: W, mut add: impl FnMut(u32, W)) {
        for slide in &self.task.slides {
            let mut add = |next| add(slide.cost, next);
            if slide.repeat == Repeat::Path {
                let can_step = |place: &PlaceMasks<W>, _| {
                    place.has_open_way(occupied) & !place.cells.meets(resting)
                };
                self.each_mover(slide, state, can_step, |mover| {
                    self.add_paths(mover.piece.into(), state, occupied, &mut add);
                });
            } else {
                let can_step =
                    |place: &PlaceMasks<W>, mover: Mover| place.is_open(mover.way.into(), occupied);
                self.each_mover(slide, state, can_step, |mover| {
                    self.add_line(mover, slide.repeat, state, occupied, &mut add);
                });
            }
        }
    }
}
