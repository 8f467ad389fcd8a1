//! A sample of a puzzle's states, on which its facts are tested.

use std::cell::RefCell;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::typed::TypedSpace;
use crate::model::{Error, Halt, Meter, Moves, Puzzle, Result};

/// How many states are taken near the start, as many near the goals, and as many on random walks.
const PART_LEN: usize = 4096;
const WALK_LEN: usize = 256;

/// A move, and the state that it leads to.
type Successor<P> = (<P as Puzzle>::Move, <P as Puzzle>::State);

/// A move between two states of the sample, which are given by their indices.
pub(super) struct Edge<M> {
    pub from: usize,
    pub name: M,
    pub to: usize,
}

/// Gathers what a puzzle lists for one state, which may be without end, until the budget runs out.
struct Listing<'a, T> {
    items: Vec<T>,
    meter: &'a RefCell<Meter>,
    outcome: Result<(), Halt>,
}

impl<'a, T> Listing<'a, T> {
    fn new(meter: &'a RefCell<Meter>) -> Self {
        Self { items: Vec::new(), meter, outcome: Ok(()) }
    }

    fn push(&mut self, item: T) {
        if self.outcome.is_ok() {
            self.items.push(item);
            self.outcome = self.meter.borrow_mut().tick(1);
        }
    }

    fn finish(self) -> Result<Vec<T>, Halt> {
        self.outcome?;
        self.meter.borrow_mut().tick(1)?;
        Ok(self.items)
    }
}

impl<P: Puzzle> Moves<P> for Listing<'_, (P::Move, P::State)> {
    fn add(&mut self, name: P::Move, next: P::State) {
        self.push((name, next));
    }

    fn wants_more(&self) -> bool {
        self.outcome.is_ok()
    }

    fn fail(&mut self, error: Error) {
        self.outcome = Err(error.into());
    }
}

pub(super) struct Sample<'a, P: Puzzle> {
    pub space: TypedSpace<P>,
    /// The start first.
    pub states: Vec<P::State>,
    indices: HashMap<P::State, usize>,
    pub meter: &'a RefCell<Meter>,
}

impl<'a, P: Puzzle> Sample<'a, P> {
    /// It takes no more states than the meter's `max_states`.
    pub fn new(puzzle: &P, meter: &'a RefCell<Meter>) -> Result<Self, Halt> {
        let space = TypedSpace::new(puzzle.clone(), puzzle.facts());
        let goals = space.facts.declared.goals.clone().unwrap_or_default();
        let mut sample = Self { space, states: Vec::new(), indices: HashMap::default(), meter };
        sample.spread(vec![puzzle.start()], Self::successors)?;
        sample.spread(goals, Self::states_before)?;
        for walk in 0..PART_LEN / WALK_LEN {
            sample.walk_at_random(walk)?;
        }
        Ok(sample)
    }

    pub fn moves(&self, state: &P::State) -> Result<Vec<Successor<P>>, Halt> {
        let mut listing = Listing::<Successor<P>>::new(self.meter);
        self.space.puzzle.moves(state, &mut listing);
        listing.finish()
    }

    pub fn successors(&self, state: &P::State) -> Result<Vec<P::State>, Halt> {
        Ok(self.moves(state)?.into_iter().map(|(_, next)| next).collect())
    }

    /// `None` if the puzzle does not declare them.
    pub fn predecessors(&self, state: &P::State) -> Result<Option<Vec<P::State>>, Halt> {
        let Some(predecessors) = &self.space.facts.declared.predecessors else { return Ok(None) };
        let mut listing = Listing::new(self.meter);
        predecessors(&self.space.puzzle, state, &mut |before| {
            listing.push(before);
            listing.outcome.is_ok()
        })?;
        listing.finish().map(Some)
    }

    /// The moves that stay within the sample.
    pub fn edges(&self) -> Result<Vec<Edge<P::Move>>, Halt> {
        let mut edges = Vec::new();
        for (from, state) in self.states.iter().enumerate() {
            for (name, next) in self.moves(state)? {
                if let Some(&to) = self.indices.get(&next) {
                    edges.push(Edge { from, name, to });
                }
            }
        }
        Ok(edges)
    }

    /// The states one move before this one, as far as the facts tell.
    fn states_before(&self, state: &P::State) -> Result<Vec<P::State>, Halt> {
        match self.predecessors(state)? {
            Some(listed) => Ok(listed),
            None if self.space.facts.declared.reversible => self.successors(state),
            None => Ok(Vec::new()),
        }
    }

    /// Counts one step of work, and halts if the budget has run out.
    pub fn tick(&self) -> Result<(), Halt> {
        self.meter.borrow_mut().tick(1)
    }

    /// There is always room for the start.
    fn is_full(&self) -> bool {
        self.states.len() as u64 >= self.meter.borrow().max_states.max(1)
    }

    fn add(&mut self, state: P::State) {
        if !self.is_full() && !self.indices.contains_key(&state) {
            self.indices.insert(state.clone(), self.states.len());
            self.states.push(state);
        }
    }

    /// Adds states breadth first.
    fn spread(
        &mut self,
        from: Vec<P::State>,
        neighbours: impl Fn(&Self, &P::State) -> Result<Vec<P::State>, Halt>,
    ) -> Result<(), Halt> {
        let mut head = self.states.len();
        let full_len = head + PART_LEN;
        for state in from.into_iter().take(PART_LEN) {
            self.add(state);
        }
        while head < self.states.len() && self.states.len() < full_len && !self.is_full() {
            for state in neighbours(self, &self.states[head])? {
                self.add(state);
            }
            head += 1;
        }
        Ok(())
    }

    /// Adds the states of a walk from the start, which depends only on `seed`.
    fn walk_at_random(&mut self, seed: usize) -> Result<(), Halt> {
        let mut state = self.space.start_state();
        for step in 0..WALK_LEN {
            if self.is_full() {
                break;
            }
            let mut choices = self.successors(&state)?;
            if choices.is_empty() {
                break;
            }
            let random = FixedState::default().hash_one((seed, step)) as usize;
            state = choices.swap_remove(random % choices.len());
            self.add(state.clone());
        }
        Ok(())
    }
}
