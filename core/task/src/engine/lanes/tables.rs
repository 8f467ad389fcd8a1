//! Numbers the steps, and works out which of them each place blocks and each slide lets follow.

use mice_search::space::bits::Bits;

use super::{BITS, Bundle, Lane, Lanes, NO_STEP, Step, Steps, StepsAtPlace};
use crate::engine::places::{Cells, MAX_WAYS, PlaceTask, is_lane, places_ahead};
use crate::engine::rigid::Word;
use crate::model::Repeat;

/// A step as the task has it.
struct TaskStep {
    piece: usize,
    from: usize,
    way: usize,
    repeat: Repeat,
}

/// For each cell, a set of steps.
struct StepsByCell([Steps; BITS]);

impl StepsByCell {
    fn new() -> Self {
        Self([0; BITS])
    }

    fn add(&mut self, cells: Cells, step: usize) {
        for cell in cells.ones() {
            self.0[cell as usize] |= 1 << step;
        }
    }

    fn union_over(&self, cells: Cells) -> Steps {
        cells.ones().fold(0, |steps, cell| steps | self.0[cell as usize])
    }
}

/// Every step in move order, unless the task does not suit the reduction.
fn steps_in_order(task: &PlaceTask) -> Option<Vec<TaskStep>> {
    if !(0..task.pieces.len()).all(|piece| is_lane(task.places_of(piece))) {
        return None;
    }
    let mut steps = Vec::with_capacity(NO_STEP.into());
    let mut repeats = vec![None; task.pieces.len()];
    for slide in &task.slides {
        let repeat = slide.repeat;
        let first = steps.len();
        for mover in &slide.movers {
            let piece = usize::from(mover.piece);
            let way = usize::from(mover.way);
            let stops_anywhere = matches!(repeat, Repeat::Once | Repeat::Any);
            let has_two_repeats = repeats[piece].is_some_and(|earlier| earlier != repeat);
            if !stops_anywhere || has_two_repeats {
                return None;
            }
            repeats[piece] = Some(repeat);
            for (from, place) in task.places_of(piece).iter().enumerate() {
                if place.next[way].is_some() {
                    steps.push(TaskStep { piece, from, way, repeat });
                }
            }
        }
        steps[first..].sort_unstable_by_key(|step| {
            task.places_of(step.piece)[step.from].cells.trailing_zeros()
        });
    }
    (steps.len() <= NO_STEP.into()).then_some(steps)
}

impl<W: Word> Lanes<W> {
    /// `None` if the task does not suit the reduction.
    pub fn new(task: &PlaceTask) -> Option<Self> {
        let order = steps_in_order(task)?;
        let mut lanes = Self::without_steps(task);
        lanes.add_steps(&order, task);
        lanes.add_blocks(&order, task);
        lanes.add_followers(&order, task);
        lanes.add_bundles();
        Some(lanes)
    }

    /// The lanes, with empty tables of the right lengths.
    fn without_steps(task: &PlaceTask) -> Self {
        let mut lanes = Vec::with_capacity(task.pieces.len());
        let mut lane_of_bit = [0; BITS];
        let mut place_count = 0;
        let mut slide_count = 0;
        for (index, piece) in task.pieces.iter().enumerate() {
            let len = piece.places.len();
            lane_of_bit[piece.offset as usize..].fill(index as u8);
            lanes.push(Lane {
                offset: piece.offset,
                mask: piece.mask,
                len,
                first_place: place_count,
                first_slide: slide_count,
            });
            place_count += len;
            slide_count += len * len;
        }
        Self {
            lanes,
            bundles: Vec::new(),
            lane_of_bit,
            steps: [Step { change: W::EMPTY, next: NO_STEP }; BITS],
            at_places: vec![StepsAtPlace::default(); place_count],
            followers: vec![0; slide_count],
        }
    }

    /// Notes what each step does, which one may follow it, and which place offers it.
    fn add_steps(&mut self, order: &[TaskStep], task: &PlaceTask) {
        // By place and way, the number of the step.
        let mut numbers = vec![[NO_STEP; MAX_WAYS]; self.at_places.len()];
        for (number, step) in order.iter().enumerate() {
            let place = self.lanes[step.piece].first_place + step.from;
            numbers[place][step.way] = number as u8;
            self.at_places[place].offers |= 1 << number;
        }
        for (number, step) in order.iter().enumerate() {
            let lane = &self.lanes[step.piece];
            let Some(to) = task.places_of(step.piece)[step.from].next[step.way] else { continue };
            self.steps[number].change = W::from(step.from as u8 ^ to) << lane.offset;
            if step.repeat == Repeat::Any {
                self.steps[number].next = numbers[lane.first_place + usize::from(to)][step.way];
            }
        }
    }

    /// A piece blocks the steps of other pieces that enter its cells.
    fn add_blocks(&mut self, order: &[TaskStep], task: &PlaceTask) {
        let mut entering = StepsByCell::new();
        let mut own_steps: Vec<Steps> = vec![0; self.lanes.len()];
        for (number, step) in order.iter().enumerate() {
            let places = task.places_of(step.piece);
            let Some(to) = places[step.from].next[step.way] else { continue };
            entering.add(places[usize::from(to)].cells & !places[step.from].cells, number);
            own_steps[step.piece] |= 1 << number;
        }
        for (piece, lane) in self.lanes.iter().enumerate() {
            for (number, place) in task.places_of(piece).iter().enumerate() {
                let blocks = entering.union_over(place.cells) & !own_steps[piece];
                self.at_places[lane.first_place + number].blocks = blocks;
            }
        }
    }

    /// Puts each lane in the last bundle if it fits, and otherwise in a new one.
    fn add_bundles(&mut self) {
        for lane in &self.lanes {
            let end = lane.offset + lane.mask.count_ones();
            if self.bundles.last().is_none_or(|last| end - last.offset > u8::BITS) {
                let at_places = vec![StepsAtPlace::default()];
                self.bundles.push(Bundle { offset: lane.offset, mask: 0, at_places });
            }
            let bundle = self.bundles.last_mut().expect("there is one by now");

            // The lane's bits go above the bundle's, so the table is repeated for each place. It is
            // first padded to a row for every value of those bits.
            let lower_len = usize::from(bundle.mask) + 1;
            bundle.at_places.resize(lower_len, StepsAtPlace::default());
            let mut at_places = Vec::with_capacity(lower_len * lane.len);
            for own in &self.at_places[lane.first_place..][..lane.len] {
                at_places.extend(bundle.at_places.iter().map(|others| StepsAtPlace {
                    offers: others.offers | own.offers,
                    blocks: others.blocks | own.blocks,
                }));
            }
            bundle.at_places = at_places;
            bundle.mask = ((1_u16 << (end - bundle.offset)) - 1) as u8;
        }
    }

    /// A slide may be followed by the steps from its own first one on in move order, and by any
    /// earlier slide that could enter a cell which it has left.
    fn add_followers(&mut self, order: &[TaskStep], task: &PlaceTask) {
        // For each cell, the first steps of the moves that could enter it.
        let mut passing = StepsByCell::new();
        for (number, step) in order.iter().enumerate() {
            let places = task.places_of(step.piece);
            let swept =
                places_ahead(places, step.from, step.way).fold(0, |all, to| all | places[to].cells);
            passing.add(swept & !places[step.from].cells, number);
        }

        for (number, step) in order.iter().enumerate() {
            let lane = &self.lanes[step.piece];
            let places = task.places_of(step.piece);
            let mut followers = Steps::MAX << number;
            let mut previous = step.from;
            for to in places_ahead(places, step.from, step.way) {
                let vacated = places[previous].cells & !places[to].cells;
                followers |= passing.union_over(vacated);
                previous = to;
                // Two slides of one piece are one slide, or none. Two single steps are not.
                let own = self.at_places[lane.first_place + to].offers;
                self.followers[lane.slide_index(step.from, to)] =
                    if step.repeat == Repeat::Any { followers & !own } else { followers | own };
            }
        }
    }
}
