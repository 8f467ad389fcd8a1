//! The states of one search in the puzzle's own type, each under its number.
//!
//! New states are numbered in two steps: `prepare` hashes them, on any thread, and `number` enters
//! them. A state's number is found in one of three ways:
//!
//! - Usually by its hash, in the [`Interner`].
//! - In a puzzle with ranks by its rank, in a [`RankIndex`].
//! - Where [orbits](super::orbits) are merged, by the hash of its *canonical* form. An *orbit* is
//!   the states that differ only in interchangeable parts, and they then share one number. The
//!   orbit's *member*, where those are kept, is a real state of it that the search has reached.

use std::sync::Arc;

use super::codec::Codec;
use super::interner::{Id, Interner, NONE};
use super::orbits::OrbitMerger;
use super::parallel::Crew;
use super::pending::Pending;
use super::rank_index::RankIndex;
use super::route::{Pick, Route};
use super::typed::{TypedSpace, rank_out_of_range};
use crate::model::{Halt, Meter, NewChildren, Puzzle, Result};
use crate::runtime::{BudgetVec, Cancel, OutOfMemory, Reservation, prefetch, threads};

/// With fewer new states than this, too few waits for their objects would overlap.
const WORTH_PREFETCHING: usize = 8;

pub(super) struct StateTable<P: Puzzle, C: Codec<P>> {
    pub space: Arc<TypedSpace<P>>,
    pub codec: C,
    interner: Interner<C::Stored>,
    /// Where there is one, the interner's own index stays empty.
    by_rank: Option<RankIndex>,
    orbits: Option<OrbitMerger<P, C>>,
    /// These facts are read for every batch, so they are kept at hand.
    pub new_children: Option<NewChildren<P, P::State>>,
    pub pointee: Option<fn(&P::State) -> *const u8>,
    heap_bytes: Option<usize>,
    /// The charge for what the states own on the heap.
    heap: Reservation,
    cancel: Option<Cancel>,
}

impl<P: Puzzle, C: Codec<P>> StateTable<P, C> {
    /// Where the keys are ranks, `ranks` says how many there are.
    pub fn new(
        space: Arc<TypedSpace<P>>,
        codec: C,
        ranks: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        if std::mem::needs_drop::<C::Stored>() && space.facts.built_in.heap_bytes.is_none() {
            meter.sample_the_process();
        }
        let by_rank = match ranks {
            Some(count) if meter.may_index_ranks => RankIndex::new(count, &meter.memory),
            _ => None,
        };
        Ok(Self {
            by_rank,
            interner: Interner::new(&meter.memory)?,
            orbits: OrbitMerger::new(&space, codec, meter)?,
            new_children: space.facts.built_in.new_children,
            pointee: space.facts.built_in.pointee,
            heap_bytes: space.facts.built_in.heap_bytes,
            heap: Reservation::new(&meter.memory),
            cancel: meter.options.cancel.clone(),
            space,
            codec,
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.interner.items().len()
    }

    /// The real state that each number stands for.
    #[inline(always)]
    pub fn states(&self) -> &[C::Stored] {
        match self.members() {
            Some(members) => members,
            None => self.interner.items(),
        }
    }

    pub fn merges_orbits(&self) -> bool {
        self.orbits.is_some()
    }

    #[inline(always)]
    pub fn with_state<R>(&self, id: Id, read: impl FnOnce(&P, &P::State) -> R) -> R {
        let puzzle = &self.space.puzzle;
        self.codec.with_state(puzzle, &self.states()[id as usize], |state| read(puzzle, state))
    }

    pub fn look_up(&self, stored: &C::Stored) -> Option<Id> {
        if let Some(orbits) = &self.orbits {
            return self.interner.find(&orbits.canonical(&self.space.puzzle, stored));
        }
        match &self.by_rank {
            Some(by_rank) => by_rank.get(C::rank(stored)).filter(|&id| id != NONE),
            None => self.interner.find(stored),
        }
    }

    /// Where states are objects elsewhere in memory, begins to fetch this one's into the cache.
    #[inline(always)]
    pub fn prefetch_object(&self, stored: &C::Stored) {
        const CACHE_LINE: usize = 64;
        if let Some(pointee) = self.pointee {
            let object = self.codec.with_state(&self.space.puzzle, stored, pointee);
            prefetch(object);
            prefetch(object.wrapping_byte_add(CACHE_LINE));
        }
    }

    /// Begins to fetch the objects with which new states of these hashes will be compared. A bucket
    /// leads to a state, and that to its object. Each link is followed for all the hashes at once,
    /// so that the waits for memory overlap.
    fn prefetch_equal_objects(&self, hashes: &[u32]) {
        let equals = || hashes.iter().filter_map(|&hash| self.interner.first_with(hash));
        for &hash in hashes {
            self.interner.prefetch(hash);
        }
        for stored in equals() {
            prefetch(stored);
        }
        for stored in equals() {
            self.prefetch_object(stored);
        }
    }

    /// The part of numbering that any thread can do. It must come before [`Self::number`].
    #[inline]
    pub fn prepare(&self, pending: &mut Pending<C::Stored>) {
        if let Some(orbits) = &self.orbits {
            orbits.canonicalise(&self.space.puzzle, &mut pending.states, &mut pending.arrivals);
        }
        if self.by_rank.is_none() {
            pending.hashes.extend(pending.states.iter().map(Interner::hash));
        }
    }

    /// Takes the pending states, and adds their numbers to `ids`.
    #[inline]
    pub fn number(
        &mut self,
        pending: &mut Pending<C::Stored>,
        ids: &mut Vec<Id>,
        crew: &mut Crew,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if let Some(by_rank) = &mut self.by_rank {
            return number_by_rank::<P, C>(
                by_rank,
                self.interner.items_mut(),
                &mut pending.states,
                ids,
            );
        }
        if self.pointee.is_some() && pending.hashes.len() >= WORTH_PREFETCHING {
            self.prefetch_equal_objects(&pending.hashes);
        }
        let first = ids.len();
        self.interner.number_all(&mut pending.states, &pending.hashes, ids, crew, meter)?;
        if let Some(orbits) = &mut self.orbits {
            orbits.keep_new_members(&mut pending.arrivals, &ids[first..])?;
        }
        Ok(self.charge_heap()?)
    }

    /// By number, a real state of each orbit, if those are kept.
    #[inline(always)]
    fn members(&self) -> Option<&BudgetVec<C::Stored>> {
        self.orbits.as_ref()?.members.as_ref()
    }

    fn members_mut(&mut self) -> Option<&mut BudgetVec<C::Stored>> {
        self.orbits.as_mut()?.members.as_mut()
    }

    fn charge_heap(&mut self) -> Result<(), OutOfMemory> {
        let Some(bytes) = self.heap_bytes else { return Ok(()) };
        let copies = if self.members().is_some() { 2 } else { 1 };
        self.heap.set(copies * self.interner.items().len() as u64 * bytes as u64)
    }

    /// Makes the member of the `child` the state that the first move to it from the `parent` gives.
    pub fn follow(&mut self, parent: Id, child: Id) -> Result<()> {
        let Some(orbits) = &self.orbits else { return Ok(()) };
        if orbits.members.is_none() {
            return Ok(());
        }
        let canonical = &self.interner.items()[child as usize];
        let real =
            self.with_state(parent, |_, from| orbits.step_into(&self.space, from, canonical))?;
        let real = self.codec.store(&self.space.puzzle, real);
        if let Some(members) = self.members_mut() {
            members[child as usize] = real;
        }
        Ok(())
    }

    /// Forgets the states whose numbers fail `keep`. The others are renumbered, in order.
    pub fn retain(&mut self, keep: &dyn Fn(usize) -> bool, meter: &mut Meter) -> Result<(), Halt> {
        if let Some(members) = self.members_mut() {
            members.retain_at(keep);
        }
        if let Some(by_rank) = &mut self.by_rank {
            let mut kept = 0;
            for (id, stored) in self.interner.items().iter().enumerate() {
                let is_kept = keep(id);
                by_rank.set(C::rank(stored), if is_kept { kept } else { NONE });
                kept += Id::from(is_kept);
            }
        }
        self.interner.items_mut().retain_at(keep);
        self.charge_heap()?;
        if self.by_rank.is_none() {
            self.interner.reindex(meter)?;
        }
        Ok(())
    }

    pub fn route(&self, path: &[Id], pick: Pick<'_>) -> Result<Route> {
        if let Some(orbits) = &self.orbits {
            let canonical = path.iter().map(|&id| &self.interner.items()[id as usize]);
            let states = orbits.lift(&self.space, canonical)?;
            return self.space.route_through(states.into_iter(), pick);
        }
        let states = path.iter().map(|&id| self.with_state(id, |_, state| state.clone()));
        self.space.route_through(states, pick)
    }
}

/// Takes the `states`, and adds their numbers to `ids`. Those that are new go to the `items`.
#[inline]
fn number_by_rank<P: Puzzle, C: Codec<P>>(
    by_rank: &mut RankIndex,
    items: &mut BudgetVec<C::Stored>,
    states: &mut Vec<C::Stored>,
    ids: &mut Vec<Id>,
) -> Result<(), Halt> {
    for stored in states.drain(..) {
        let rank = C::rank(&stored);
        let mut id = by_rank.get(rank).ok_or_else(rank_out_of_range)?;
        if id == NONE {
            id = items.len() as Id;
            items.push(stored)?;
            by_rank.set(rank, id);
        }
        ids.push(id);
    }
    Ok(())
}

/// Freeing millions of states takes long, so after a cancel that is left to another thread.
impl<P: Puzzle, C: Codec<P>> Drop for StateTable<P, C> {
    fn drop(&mut self) {
        let owns_heap = std::mem::needs_drop::<C::Stored>() && self.heap_bytes != Some(0);
        if owns_heap && !self.space.facts.declared.one_at_a_time {
            threads::discard(self.interner.items_mut().take(), self.cancel.as_ref());
            if let Some(members) = self.members_mut().map(BudgetVec::take) {
                threads::discard(members, self.cancel.as_ref());
            }
        }
    }
}
