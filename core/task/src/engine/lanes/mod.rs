//! Partial-order reduction for a breadth-first search, where every piece keeps to its own line.
//!
//! A *step* takes a piece from one place to the next, and a *slide* is a move of one or more steps.
//! All steps are numbered in move order, so that a set of them is one integer. [`tables`] works
//! those sets out.
//!
//! **Sound because** two slides that touch no cell in common give one state in either order, and a
//! queue finds that state first with the two in move order. So a slide need only be followed by
//! later ones, and by those that it made room for. The search reaches the same states in the same
//! order, by far fewer moves.
//!
//! **Needs** rigid pieces alone, each in a lane where it may stop anywhere, and at most 127 steps.
//!
//! **Source:** sleep sets (Godefroid, 1996), and move pruning (Burch and Holte, 2011).

mod tables;

use mice_search::space::bits::Bits;

use super::rigid::Word;

/// A bit for each step of one piece from one place to the next, in move order.
type Steps = u128;
/// Tables have this length, and are indexed modulo it, which spares the bounds checks.
const BITS: usize = u128::BITS as usize;
/// The last bit is no step. It is always blocked, so a slide ends there.
const NO_STEP: u8 = BITS as u8 - 1;

/// A step as the search takes it.
#[derive(Clone, Copy)]
struct Step<W> {
    /// The bits of a state that it flips.
    change: W,
    /// The step with which the same slide can go on, or `NO_STEP`.
    next: u8,
}

/// What a piece does to the steps by standing in one place.
#[derive(Clone, Copy, Default)]
struct StepsAtPlace {
    /// Its own steps from there.
    offers: Steps,
    /// The other pieces' steps that enter its cells.
    blocks: Steps,
}

/// One piece: where its number lies in a state, and where its rows begin in the tables.
struct Lane {
    offset: u32,
    mask: u8,
    /// How many places it has.
    len: usize,
    first_place: usize,
    first_slide: usize,
}

impl Lane {
    /// The number of its place in a state.
    #[inline(always)]
    fn place<W: Word>(&self, state: W) -> usize {
        usize::from((state >> self.offset).into() as u8 & self.mask)
    }

    /// Where the slide between two places is in `Lanes::followers`.
    #[inline(always)]
    fn slide_index(&self, from: usize, to: usize) -> usize {
        self.first_slide + from * self.len + to
    }
}

/// Lanes that lie side by side in at most one byte of a state, and so need only one look-up.
struct Bundle {
    offset: u32,
    mask: u8,
    /// By those bits of a state, what its pieces do together.
    at_places: Vec<StepsAtPlace>,
}

pub(super) struct Lanes<W> {
    lanes: Vec<Lane>,
    bundles: Vec<Bundle>,
    /// The lane that each bit of a state belongs to.
    lane_of_bit: [u8; BITS],
    steps: [Step<W>; BITS],
    /// By lane, and then by place.
    at_places: Vec<StepsAtPlace>,
    /// For a slide from one place to another, the steps with which the next move may begin.
    followers: Vec<Steps>,
}

impl<W: Word> Lanes<W> {
    /// In move order, the children of `state` that a queue may not hold yet, if it first reached
    /// that from `before`.
    #[inline]
    pub fn add_new_children(&self, before: W, state: W, children: &mut Vec<W>) {
        let mut offered = 0;
        let mut blocked = 1 << NO_STEP;
        for bundle in &self.bundles {
            let places = (state >> bundle.offset).into() as u8 & bundle.mask;
            let here = bundle.at_places[usize::from(places)];
            offered |= here.offers;
            blocked |= here.blocks;
        }
        // Only the piece that has just moved differs in the two states.
        let changed_bit = (before ^ state).last().unwrap_or(0) as usize;
        let moved = &self.lanes[usize::from(self.lane_of_bit[changed_bit % BITS])];
        let followers = self.followers[moved.slide_index(moved.place(before), moved.place(state))];

        for first in (offered & !blocked & followers).ones() {
            let mut step = &self.steps[first as usize % BITS];
            let mut child = state;
            loop {
                child = child ^ step.change;
                children.push(child);
                if blocked.get(step.next.into()) {
                    break;
                }
                step = &self.steps[usize::from(step.next) % BITS];
            }
        }
    }
}
