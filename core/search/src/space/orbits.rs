//! What a table of states needs to give one number to all the states of an *orbit*: those that the
//! puzzle's symmetries turn into each other.
//!
//! The table then holds one *canonical* state for each orbit. If the symmetry changes the order of
//! the moves, the first real state that arrived is kept too, as the orbit's *member*, and is the
//! one that is expanded.
//!
//! So a breadth-first search still finds the first shortest solution in move order. Suppose that a
//! state on that solution were not the first of its orbit to arrive. The first would have an
//! earlier path that is no longer, and a goal just as near, which makes an earlier solution.
//!
//! Any other search gives a path of orbits, which is *lifted* to real moves.
//!
//! **Source:** Domshlak, Katz and Shleyfman, "Enhanced symmetry breaking in cost-optimal planning
//! as forward search", 2012.

use super::codec::Codec;
use super::interner::Id;
use super::typed::TypedSpace;
use crate::model::{Error, Halt, Meter, Orbits, Puzzle, Result};
use crate::runtime::{BudgetVec, OutOfMemory};

pub(super) struct OrbitMerger<P: Puzzle, C: Codec<P>> {
    orbits: Orbits<P::State>,
    codec: C,
    /// By number. `None` where a canonical state serves as well.
    pub members: Option<BudgetVec<C::Stored>>,
}

impl<P: Puzzle, C: Codec<P>> OrbitMerger<P, C> {
    /// `None` unless the search merges orbits, and the puzzle has some.
    pub fn new(space: &TypedSpace<P>, codec: C, meter: &mut Meter) -> Result<Option<Self>, Halt> {
        if !meter.merges_orbits {
            return Ok(None);
        }
        let Some(derive) = space.facts.built_in.orbits else { return Ok(None) };
        let Some(orbits) = derive(&space.puzzle, meter)? else { return Ok(None) };
        let members = (!orbits.keeps_move_order).then(|| BudgetVec::new(&meter.memory));
        Ok(Some(Self { orbits, codec, members }))
    }

    pub fn canonical(&self, puzzle: &P, stored: &C::Stored) -> C::Stored {
        let canonical = self.codec.with_state(puzzle, stored, &self.orbits.canonical);
        self.codec.store(puzzle, canonical)
    }

    /// Replaces each state by the canonical one of its orbit. Where members are kept, the real
    /// states go to `arrivals`.
    pub fn canonicalise(
        &self,
        puzzle: &P,
        states: &mut [C::Stored],
        arrivals: &mut Vec<C::Stored>,
    ) {
        for state in states {
            let canonical = self.canonical(puzzle, state);
            let real = std::mem::replace(state, canonical);
            if self.members.is_some() {
                arrivals.push(real);
            }
        }
    }

    /// Keeps the first of the `arrivals` in each new orbit, given their numbers.
    pub fn keep_new_members(
        &mut self,
        arrivals: &mut Vec<C::Stored>,
        ids: &[Id],
    ) -> Result<(), OutOfMemory> {
        let Some(members) = &mut self.members else { return Ok(()) };
        for (real, &id) in arrivals.drain(..).zip(ids) {
            if id as usize == members.len() {
                members.push(real)?;
            }
        }
        Ok(())
    }

    /// Where the first of the cheapest moves from a state into an orbit leads.
    pub fn step_into(
        &self,
        space: &TypedSpace<P>,
        from: &P::State,
        canonical: &C::Stored,
    ) -> Result<P::State> {
        let puzzle = &space.puzzle;
        let mut least_cost = f64::INFINITY;
        let mut arrival = None;
        puzzle.for_each_move(from, |name, next| {
            let cost = space.facts.declared.cost_of(puzzle, from, &name);
            if cost < least_cost
                && self.codec.store(puzzle, (self.orbits.canonical)(&next)) == *canonical
            {
                least_cost = cost;
                arrival = Some(next);
            }
        })?;
        arrival.ok_or_else(|| Error::unsupported("a derived symmetry gave a path that has a gap"))
    }

    /// The real states from the start through these orbits, of which the first is the start's.
    pub fn lift<'a>(
        &self,
        space: &TypedSpace<P>,
        path: impl Iterator<Item = &'a C::Stored>,
    ) -> Result<Vec<P::State>> {
        let mut states = vec![space.start_state()];
        for canonical in path.skip(1) {
            let next = self.step_into(space, &states[states.len() - 1], canonical)?;
            states.push(next);
        }
        Ok(states)
    }
}
