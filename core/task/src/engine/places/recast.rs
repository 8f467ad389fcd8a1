//! Builds a [`PlaceTask`], or finds that the task does not suit one.
//!
//! Each action becomes a slide. Each group of alike pieces gets its *places*, the sets of cells on
//! which one of them can stand, and each piece a field of the state for the number of its place.

use mice_search::space::bits::Bits;
use smallvec::SmallVec;

use super::groups::{Group, Way, bodies, groups};
use super::{Cells, Mover, Piece, Place, PlaceTask, Slide, is_lane, places_ahead};
use crate::model::{Repeat, Task, Value};

impl PlaceTask {
    /// `None` unless every action only shifts, no two give the same state, and all fits two words.
    pub fn new(task: &Task, start: &[Value]) -> Option<Self> {
        if start.len() > Cells::BITS as usize || !task.forbidden.is_unsatisfiable() {
            return None;
        }
        let mut ways = Vec::new();
        let mut slides = Vec::new();
        for (index, action) in task.actions.iter().enumerate() {
            let (repeat, shifts) = action.as_shifts()?;
            ways.extend(shifts.into_iter().map(|shift| Way { action: index, shift }));
            slides.push(Slide { cost: action.cost, repeat, movers: SmallVec::new() });
        }
        let blank = ways.first()?.shift.blank;
        if ways.iter().any(|way| way.shift.blank != blank) {
            return None;
        }

        let mut recast = Self {
            pieces: Vec::new(),
            places: Vec::new(),
            slides,
            goals: Vec::new(),
            start: 0,
            state_bits: 0,
            cell_count: start.len(),
            blank,
        };
        for group in groups(task, &bodies(start, blank), &ways)? {
            recast.add_group(&group)?;
        }
        for goal in task.goal.satisfiable_alternatives() {
            recast.add_goal(goal, start)?;
        }
        Some(recast)
    }

    /// Adds the places and the pieces of a group. `None` if the state outgrows two words, or if two
    /// moves of a piece could end in one place.
    fn add_group(&mut self, group: &Group<'_>) -> Option<()> {
        let first_place = self.places.len();
        self.places.extend(group.places.iter().map(|&cells| group.place(cells)));
        let places = first_place..self.places.len();
        if !self.has_distinct_moves(&group.ways, &self.places[places.clone()]) {
            return None;
        }

        // The bits that the number of a place takes.
        let width = group.places.len().next_power_of_two().ilog2().max(1);
        let members = self.pieces.len()..self.pieces.len() + group.bodies.len();
        // Pieces in one lane never pass each other, so their numbers need no sorting.
        let keeps_order = is_lane(&self.places[places.clone()]);
        for (body, index) in group.bodies.iter().zip(members.clone()) {
            let offset = self.state_bits;
            self.state_bits += width;
            if self.state_bits > u128::BITS {
                return None;
            }
            self.start |= u128::from(group.number_of(body.cells)?) << offset;
            self.pieces.push(Piece {
                value: body.value,
                places: places.clone(),
                offset,
                mask: u8::MAX >> (8 - width),
                peers: if keeps_order { index..index + 1 } else { members.clone() },
            });
            self.add_mover(index, &group.ways);
        }
        Some(())
    }

    /// Lists a piece among the movers of each slide that can ever move it. The ways of a path
    /// belong to one slide, which lists the piece once.
    fn add_mover(&mut self, piece: usize, ways: &[Way<'_>]) {
        for (index, way) in ways.iter().enumerate() {
            let can_step = self.places_of(piece).iter().any(|place| place.next[index].is_some());
            let movers = &mut self.slides[way.action].movers;
            let is_listed = movers.last().is_some_and(|mover| usize::from(mover.piece) == piece);
            if can_step && !is_listed {
                movers.push(Mover { piece: piece as u8, way: index as u8 });
            }
        }
    }

    /// Whether the moves of a piece from any one place all end in different places.
    fn has_distinct_moves(&self, ways: &[Way<'_>], places: &[Place]) -> bool {
        // One path visits each place once, but any other action could end where the path does.
        if ways.iter().any(|way| self.slides[way.action].repeat == Repeat::Path) {
            return ways.iter().all(|way| way.action == ways[0].action);
        }
        for from in 0..places.len() {
            let mut reached = 1_u128 << from;
            for way in 0..ways.len() {
                for to in places_ahead(places, from, way) {
                    if reached.get(to as u32) {
                        return false;
                    }
                    reached |= 1 << to;
                }
            }
        }
        true
    }
}
