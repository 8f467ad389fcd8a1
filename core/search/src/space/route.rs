//! A way from the start, held compactly, and how one is made from what a search has found.
//!
//! A search gives either the index of each move in the move order, its *choices*, or the states
//! along the way. Both become a [`Route`].

use smallvec::SmallVec;

use super::typed::TypedSpace;
use crate::model::{Construction, Cost, Error, Move, Puzzle, Result, State};

/// Which of several moves between the same two states a route takes.
#[derive(Clone, Copy)]
pub enum Pick<'a> {
    First,
    Cheapest,
    /// For each step, how many such moves to pass over.
    Skipping(&'a [u32]),
}

/// The forms in which a route holds its moves.
#[derive(Clone)]
pub(super) enum Steps {
    /// Each move's index in the move order. Only a built-in puzzle is asked for its moves again.
    Chosen(Vec<u32>),
    /// A user's puzzle is not called again once its search has returned.
    Listed(Vec<ListedStep>),
    Constructed(Construction),
}

#[derive(Clone)]
pub(super) struct ListedStep {
    pub made: Move,
    pub next: State,
}

/// A way from a puzzle's start, which that puzzle can replay.
#[derive(Clone)]
pub struct Route {
    pub(super) steps: Steps,
    pub length: u64,
    pub cost: f64,
}

impl Route {
    pub(crate) fn constructed(construction: &Construction, length: u64) -> Self {
        Self { steps: Steps::Constructed(construction.clone()), length, cost: length as f64 }
    }

    /// Takes the move of a built-in puzzle with each of these indices in turn.
    pub fn chosen(choices: Vec<u32>, cost: f64) -> Self {
        Self { length: choices.len() as u64, steps: Steps::Chosen(choices), cost }
    }

    fn listed(steps: Vec<ListedStep>) -> Self {
        let cost: Cost = steps.iter().map(|step| Cost::from(step.made.cost())).sum();
        Self { length: steps.len() as u64, steps: Steps::Listed(steps), cost: cost.as_f64() }
    }

    /// Each move's index in the move order, where the route is held so.
    pub fn choices(&self) -> Option<&[u32]> {
        match &self.steps {
            Steps::Chosen(choices) => Some(choices),
            Steps::Listed(_) | Steps::Constructed(_) => None,
        }
    }

    /// The state after each move, in a user's puzzle. A built-in puzzle's route lists none.
    pub(crate) fn listed_states(&self) -> Vec<State> {
        match &self.steps {
            Steps::Listed(steps) => steps.iter().map(|step| step.next.clone()).collect(),
            Steps::Chosen(_) | Steps::Constructed(_) => Vec::new(),
        }
    }
}

/// A move between two given states.
struct Joining<M> {
    choice: u32,
    name: M,
}

impl<P: Puzzle> TypedSpace<P> {
    /// The route that takes the move with each of these indices in turn.
    pub(super) fn route_by_choices(&self, choices: Vec<u32>) -> Result<Route> {
        let mut state = self.start_state();
        if !self.is_built_in() {
            let mut steps = Vec::with_capacity(choices.len());
            for choice in choices {
                let made = self.make_move(&mut state, choice)?;
                steps.push(ListedStep { made, next: self.erased(state.clone()) });
            }
            return Ok(Route::listed(steps));
        }

        if self.facts.declared.cost.is_none() {
            let cost = choices.len() as f64;
            return Ok(Route::chosen(choices, cost));
        }
        let mut cost = Cost::ZERO;
        for &choice in &choices {
            cost = cost + self.make_move(&mut state, choice)?.cost().into();
        }
        Ok(Route::chosen(choices, cost.as_f64()))
    }

    /// The route through these states, of which the first is the start.
    pub(super) fn route_through(
        &self,
        mut path: impl Iterator<Item = P::State>,
        pick: Pick<'_>,
    ) -> Result<Route> {
        let mut state = path.next().expect("a path holds the start");
        let mut choices = Vec::with_capacity(path.size_hint().0);
        let mut steps = Vec::new();
        for (step, next) in path.enumerate() {
            let picked = match pick {
                Pick::First => self.nth_joining(&state, &next, 0)?,
                Pick::Cheapest => self.cheapest_joining(&state, &next)?,
                Pick::Skipping(skips) => self.nth_joining(&state, &next, skips[step])?,
            };
            let Joining { choice, name } = picked.ok_or_else(|| self.vanished_move(&state))?;
            // A strategy that counts moves has not looked at this cost, which may be no number.
            self.cost(&state, &name)?;

            if self.is_built_in() {
                choices.push(choice);
            } else {
                let made = self.describe(&state, name);
                steps.push(ListedStep { made, next: self.erased(next.clone()) });
            }
            state = next;
        }
        if self.is_built_in() { self.route_by_choices(choices) } else { Ok(Route::listed(steps)) }
    }

    /// Makes the move with this index, having checked that it exists and that its cost is valid.
    fn make_move(&self, state: &mut P::State, choice: u32) -> Result<Move> {
        let Some((name, next)) = self.nth_move(state, choice)? else {
            return Err(self.vanished_move(state));
        };
        self.cost(state, &name)?;
        let made = self.describe(state, name);
        *state = next;
        Ok(made)
    }

    /// Visits the moves that lead from one state to the other.
    #[inline]
    fn for_each_joining(
        &self,
        from: &P::State,
        to: &P::State,
        mut visit: impl FnMut(Joining<P::Move>),
    ) -> Result<()> {
        let mut choice = 0;
        self.puzzle.for_each_move(from, |name, next| {
            if next == *to {
                visit(Joining { choice, name });
            }
            choice += 1;
        })
    }

    /// Of the moves from one state to the other, the one that comes after `skips` others.
    #[inline]
    fn nth_joining(
        &self,
        from: &P::State,
        to: &P::State,
        skips: u32,
    ) -> Result<Option<Joining<P::Move>>> {
        let mut passed = 0;
        let mut picked = None;
        self.for_each_joining(from, to, |joining| {
            if passed == skips {
                picked = Some(joining);
            }
            passed += 1;
        })?;
        Ok(picked)
    }

    /// Of equally cheap moves from one state to the other, the first.
    fn cheapest_joining(&self, from: &P::State, to: &P::State) -> Result<Option<Joining<P::Move>>> {
        let mut candidates = SmallVec::<[_; 1]>::new();
        self.for_each_joining(from, to, |joining| candidates.push(joining))?;
        let mut cheapest = None;
        let mut least_cost = f64::INFINITY;
        for candidate in candidates {
            let cost = self.cost(from, &candidate.name)?;
            if cost < least_cost {
                cheapest = Some(candidate);
                least_cost = cost;
            }
        }
        Ok(cheapest)
    }

    fn vanished_move(&self, state: &P::State) -> Error {
        Error::input(format_args!(
            "a move that was found from {} is not there on a second look: a state must always have \
             the same moves, and must not be changed in place",
            self.brief(state)
        ))
    }
}
