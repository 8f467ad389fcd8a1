//! Gathers the children of states, within the budget however many one state has.

use super::codec::Codec;
use super::interner::Id;
use super::state_table::StateTable;
use super::typed::TypedSpace;
use crate::model::{Error, Halt, Meter, Moves, Puzzle};
use crate::runtime::Reservation;

/// Lists of children begin with room for this many, since growing them is much of a tiny search.
const FIRST_CHILDREN: usize = 32;

/// Which children to generate, and what to note of each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expand {
    /// Predecessors in place of children.
    pub backward: bool,
    /// Leave out the children that are provably lost.
    pub prune: bool,
    /// What each move costs.
    pub costs: bool,
    /// How far each move advances.
    pub steps: bool,
    /// Number nothing: a child that is new comes back as `NONE`.
    pub look_only: bool,
}

impl Expand {
    /// Whether nothing is asked but the children themselves.
    pub(super) fn is_plain(self) -> bool {
        !(self.prune || self.costs || self.steps)
    }
}

/// The children of a batch of parents, in move order.
#[derive(Debug)]
pub struct Children {
    pub ids: Vec<Id>,
    /// For each child, its parent's index in the batch.
    pub parents: Vec<u32>,
    /// Empty unless they were asked for, as are the steps.
    pub costs: Vec<f64>,
    pub steps: Vec<u32>,
}

impl Children {
    pub(super) fn clear(&mut self) {
        self.ids.clear();
        self.parents.clear();
        self.costs.clear();
        self.steps.clear();
    }

    /// Gives this parent to all the first `len` children that have none yet.
    #[inline(always)]
    pub(super) fn note_parent(&mut self, parent: u32, len: usize) {
        // Most states have few children, and a fixed number of writes needs no branch to predict.
        const USUAL_CHILDREN: usize = 8;
        self.parents.extend([parent; USUAL_CHILDREN]);
        self.parents.resize(len, parent);
    }

    /// Takes all that the `other` has noted of its children, which have no numbers yet.
    pub(super) fn append(&mut self, other: &mut Self) {
        self.parents.append(&mut other.parents);
        self.costs.append(&mut other.costs);
        self.steps.append(&mut other.steps);
    }

    /// What the move to the child with this index costs: 1 where costs were not asked for.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> f64 {
        self.costs.get(index).copied().unwrap_or(1.0)
    }
}

impl Default for Children {
    fn default() -> Self {
        let list = || Vec::with_capacity(FIRST_CHILDREN);
        Self { ids: list(), parents: list(), costs: Vec::new(), steps: Vec::new() }
    }
}

/// Takes the moves of one state after another. With `PLAIN`, nothing but the children is asked for.
pub(super) struct Collector<'a, P: Puzzle, C: Codec<P>, const PLAIN: bool> {
    pub table: &'a StateTable<P, C>,
    /// That of the table.
    pub space: &'a TypedSpace<P>,
    pub how: Expand,
    pub parent: &'a P::State,
    pub pending: &'a mut Pending<C::Stored>,
    pub children: &'a mut Children,
    pub meter: &'a mut Meter,
}

/// Children that have no number yet.
pub(super) struct Pending<T> {
    pub states: Vec<T>,
    /// Once they are prepared for a table: their hashes, and the real states where `states` has
    /// those that stand for their orbits.
    pub hashes: Vec<u32>,
    pub arrivals: Vec<T>,
    /// What ended the gathering. Later moves are dropped.
    pub halt: Option<Halt>,
    /// What one child takes of the budget.
    pub bytes_each: u64,
    reservation: Reservation,
    /// How many moves are taken between two looks at the budget, and how many until the next.
    interval: usize,
    countdown: usize,
}

impl<T> Pending<T> {
    pub fn new(heap_bytes: usize, interval: usize, meter: &Meter) -> Self {
        /// What [`Children`] holds for each child.
        const NOTES: usize = 3 * size_of::<Id>() + size_of::<f64>();
        let bytes_each = (size_of::<T>() + heap_bytes + NOTES) as u64;
        let reservation = Reservation::new(&meter.memory);
        let is_small = size_of::<T>() <= 64;
        let states = Vec::with_capacity(if is_small { FIRST_CHILDREN } else { 0 });
        Self {
            states,
            hashes: Vec::with_capacity(FIRST_CHILDREN),
            arrivals: Vec::new(),
            halt: None,
            bytes_each,
            reservation,
            interval,
            countdown: interval,
        }
    }

    /// An empty list for states of the same kind.
    pub fn another(&self, meter: &Meter) -> Self {
        Self { bytes_each: self.bytes_each, ..Self::new(0, self.interval, meter) }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.states.clear();
        self.hashes.clear();
        self.arrivals.clear();
    }

    /// Takes all the states of the `other`.
    pub fn append(&mut self, other: &mut Self) {
        self.states.append(&mut other.states);
        self.hashes.append(&mut other.hashes);
        self.arrivals.append(&mut other.arrivals);
    }

    /// Counts one move, and says whether to take it.
    #[inline(always)]
    fn admits(&mut self, meter: &mut Meter) -> bool {
        self.countdown -= 1;
        self.countdown > 0 || self.check(meter)
    }

    /// Looks at the budget, and says whether it allows more moves.
    #[cold]
    fn check(&mut self, meter: &mut Meter) -> bool {
        if self.halt.is_none() {
            self.halt = self.charge(meter).err();
        }
        // After a halt, every move comes here to be refused.
        self.countdown = if self.halt.is_none() { self.interval } else { 1 };
        self.halt.is_none()
    }

    fn charge(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.reserve()?;
        meter.tick(self.interval)
    }

    /// Charges the budget for the children that it holds.
    pub fn reserve(&mut self) -> Result<(), Halt> {
        // The lists keep their room from one batch to the next, so the charge never falls.
        let bytes = self.states.len() as u64 * self.bytes_each;
        if bytes > self.reservation.bytes() {
            self.reservation.set(bytes)?;
        }
        Ok(())
    }
}

impl<P: Puzzle, C: Codec<P>, const PLAIN: bool> Collector<'_, P, C, PLAIN> {
    /// Takes the parent's children, or its predecessors where those are asked for and declared.
    /// Without them the puzzle is reversible, so its children are its predecessors.
    #[inline(always)]
    pub fn collect(&mut self) {
        let TypedSpace { puzzle, facts, .. } = self.space;
        let parent = self.parent;
        if self.how.backward
            && let Some(predecessors) = &facts.declared.predecessors
        {
            let listed = predecessors(puzzle, parent, &mut |before| self.add_predecessor(before));
            if let Err(error) = listed {
                self.fail(error);
            }
        } else {
            puzzle.moves(parent, self);
        }
    }

    /// Takes a state from which one move leads to the parent, and says whether more are wanted.
    fn add_predecessor(&mut self, before: P::State) -> bool {
        let is_admitted = self.pending.admits(self.meter);
        if is_admitted {
            self.pending.states.push(self.table.codec.store(&self.space.puzzle, before));
        }
        is_admitted
    }
}

impl<P: Puzzle, C: Codec<P>, const PLAIN: bool> Moves<P> for Collector<'_, P, C, PLAIN> {
    #[inline(always)]
    fn add(&mut self, name: P::Move, next: P::State) {
        let TypedSpace { puzzle, facts, .. } = self.space;
        if !self.pending.admits(self.meter) {
            return;
        }
        if !PLAIN {
            if self.how.prune
                && let Some(is_lost) = &facts.declared.lost
                && is_lost(puzzle, &next)
            {
                return;
            }
            if self.how.costs {
                match self.space.cost(self.parent, &name) {
                    Ok(cost) => self.children.costs.push(cost),
                    Err(error) => self.pending.halt = Some(error.into()),
                }
            }
            if self.how.steps
                && let Some((_, step)) = &facts.declared.advance
            {
                self.children.steps.push(step(puzzle, &name));
            }
        }
        self.pending.states.push(self.table.codec.store(puzzle, next));
    }

    #[inline(always)]
    fn wants_more(&self) -> bool {
        self.pending.halt.is_none()
    }

    fn fail(&mut self, error: Error) {
        self.pending.halt = Some(error.into());
    }
}
