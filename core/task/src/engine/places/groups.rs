//! Finds the pieces on a board and their places, and groups those that can stand in for each other.
//!
//! A *place* is a set of cells that a piece can come to cover, if it is alone on the board.

use mice_search::space::bits::Bits;
use smallvec::SmallVec;

use super::{Cells, MAX_PLACES, MAX_WAYS, Place};
use crate::model::{Shift, Task, Value};

/// One shift of one action.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub action: usize,
    pub shift: &'a Shift,
}

/// A piece as it lies on one board: all the cells that hold one value.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub value: Value,
    pub cells: Cells,
}

/// Interchangeable pieces that share their places, such as the four small squares of Klotski.
pub(super) struct Group<'a> {
    /// In the order of their first cells, as the places are.
    pub bodies: SmallVec<[Body; 4]>,
    pub ways: SmallVec<[Way<'a>; MAX_WAYS]>,
    pub places: SmallVec<[Cells; 8]>,
}

/// The pieces of a state, in the order of their first cells.
pub(super) fn bodies(values: &[Value], blank: Value) -> SmallVec<[Body; 16]> {
    let mut bodies = SmallVec::<[Body; 16]>::new();
    for (cell, &value) in values.iter().enumerate() {
        if value == blank {
            continue;
        }
        match bodies.iter_mut().find(|body| body.value == value) {
            Some(body) => body.cells |= 1 << cell,
            None => bodies.push(Body { value, cells: 1 << cell }),
        }
    }
    bodies
}

pub(super) fn are_interchangeable(task: &Task, one: Value, other: Value) -> bool {
    one == other
        || task.interchangeable.iter().any(|set| set.contains(&one) && set.contains(&other))
}

/// Where one step takes a piece that is alone on the board, or `None` if it cannot step.
fn shifted(cells: Cells, shift: &Shift) -> Option<Cells> {
    let first = cells.trailing_zeros() as usize;
    let mut image = 0;
    for cell in cells.ones() {
        if !shift.is_on_track(first, cell as usize) {
            return None;
        }
        image |= 1 << shift.successors[cell as usize]?;
    }
    Some(image)
}

/// `None` if a piece has too many ways, or too many places.
pub(super) fn groups<'a>(task: &Task, bodies: &[Body], ways: &[Way<'a>]) -> Option<Vec<Group<'a>>> {
    let mut groups = Vec::<Group<'_>>::new();
    for &body in bodies {
        let mut group = Group::of_one(body, ways)?;
        while let Some(index) =
            groups.iter().position(|other| group.shares_places_with(other, task))
        {
            group.absorb(groups.remove(index));
        }
        if group.places.len() > MAX_PLACES {
            return None;
        }
        groups.push(group);
    }
    Some(groups)
}

impl<'a> Group<'a> {
    /// One piece, with the places that a breadth-first search finds for it.
    fn of_one(body: Body, all_ways: &[Way<'a>]) -> Option<Self> {
        let own_ways = all_ways.iter().filter(|way| way.shift.pieces.contains(body.value));
        let mut group = Self {
            bodies: SmallVec::from_elem(body, 1),
            ways: own_ways.copied().collect(),
            places: SmallVec::from_elem(body.cells, 1),
        };
        if group.ways.len() > MAX_WAYS {
            return None;
        }
        let mut head = 0;
        while let Some(&cells) = group.places.get(head) {
            for way in &group.ways {
                if let Some(next) = shifted(cells, way.shift)
                    && !group.places.contains(&next)
                {
                    group.places.push(next);
                }
            }
            if group.places.len() > MAX_PLACES {
                return None;
            }
            head += 1;
        }
        group.sort();
        Some(group)
    }

    /// Whether their pieces are interchangeable, and could stand in the same place.
    fn shares_places_with(&self, other: &Self, task: &Task) -> bool {
        other.places.iter().any(|place| self.places.contains(place))
            && are_interchangeable(task, self.bodies[0].value, other.bodies[0].value)
    }

    fn absorb(&mut self, other: Self) {
        self.bodies.extend(other.bodies);
        self.places.extend(other.places);
        self.sort();
    }

    fn sort(&mut self) {
        self.bodies.sort_unstable_by_key(|body| body.cells.trailing_zeros());
        self.places.sort_unstable_by_key(|&cells| (cells.trailing_zeros(), cells));
        self.places.dedup();
    }

    /// The number of the place that has these cells, if it is one of the group's.
    pub fn number_of(&self, cells: Cells) -> Option<u8> {
        self.places.iter().position(|&place| place == cells).map(|number| number as u8)
    }

    /// The place that has these cells, with the steps from it.
    pub fn place(&self, cells: Cells) -> Place {
        let mut next = [None; MAX_WAYS];
        for (number, way) in next.iter_mut().zip(&self.ways) {
            *number = shifted(cells, way.shift).and_then(|image| self.number_of(image));
        }
        Place { cells, next }
    }
}
