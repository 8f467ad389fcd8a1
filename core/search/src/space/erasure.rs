//! Erases the types of a puzzle.

use std::any::Any;
use std::sync::Arc;

use super::codec::Unpacked;
use super::erased::{Capabilities, Space};
use super::keys::{KeySpace, Keys};
use super::player::{Player, TypedPlayer};
use super::registry::StateRegistry;
use super::replay::{Replay, TypedReplay};
use super::route::Route;
use super::typed::TypedSpace;
use super::typed_registry::TypedRegistry;
use crate::model::{
    ArrayGraph, Blocks, Construction, Cost, Error, Facts, FirstSolution, Halt, Meter, Move,
    ParseError, Puzzle, Result, State,
};

/// Erases a puzzle, with the facts that it declares.
pub fn erase<P: Puzzle>(puzzle: P) -> Arc<dyn Space> {
    let facts = puzzle.facts();
    erase_with(puzzle, facts)
}

/// Erases a puzzle, with these facts in place of its own.
pub fn erase_with<P: Puzzle>(puzzle: P, facts: Facts<P>) -> Arc<dyn Space> {
    Arc::new(TypedSpace::new(puzzle, facts))
}

type LayeredForm<P> = fn(&P) -> Option<Arc<dyn Space>>;

impl<P: Puzzle> Facts<P> {
    /// `form` may give a leaner packed puzzle for the layered stores, with the same moves in the
    /// same order.
    #[doc(hidden)]
    pub fn layered_as(mut self, form: LayeredForm<P>) -> Self {
        self.built_in.layered_form = Some(Box::new(form));
        self
    }
}

impl<P: Puzzle> Space for TypedSpace<P> {
    fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    fn start(&self) -> State {
        self.erased(self.start_state())
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Space>> {
        if self.is_built_in() {
            return None;
        }
        Some(Arc::new(self.starting_at(self.unerased(start)?.into_owned())))
    }

    fn is_goal(&self, state: &State) -> bool {
        self.unerased(state).is_some_and(|state| self.puzzle.is_goal(&state))
    }

    fn successors(&self, state: &State) -> Result<Vec<(Move, State)>> {
        let mut found = Vec::new();
        if let Some(state) = self.unerased(state) {
            self.puzzle.for_each_move(&state, |name, next| {
                found.push((self.describe(&state, name), self.erased(next)));
            })?;
        }
        Ok(found)
    }

    fn wrap(&self, state: &dyn Any) -> Option<State> {
        state.downcast_ref::<P::State>().map(|state| self.erased(state.clone()))
    }

    fn read(&self, text: &str) -> Result<State, ParseError> {
        let Some(notation) = &self.facts.built_in.notation else {
            return Err(Error::unsupported("this puzzle has no notation to read states in").into());
        };
        Ok(self.erased((notation.read)(&self.puzzle, text)?))
    }

    fn prepare(&self, meter: &mut Meter) -> Result<(), Halt> {
        match self.facts.built_in.prepare {
            Some(prepare) => prepare(&self.puzzle, meter),
            None => Ok(()),
        }
    }

    fn registry(self: Arc<Self>, meter: &mut Meter) -> Result<Box<dyn StateRegistry>, Halt> {
        self.prepare(meter)?;
        meter.stats.store = "table";
        match (self.facts.packing(), self.facts.ranking()) {
            (Some(packing), _) => packing.registry(Arc::clone(&self), None, meter),
            (None, Some((count, ranking))) => {
                ranking.registry(Arc::clone(&self), Some(count), meter)
            }
            (None, None) => Ok(Box::new(TypedRegistry::new(self, Unpacked, None, meter)?)),
        }
    }

    fn keys(self: Arc<Self>) -> Option<Keys> {
        if let Some(form) = &self.facts.built_in.layered_form
            && let Some(make_leaner) = form.downcast_ref::<LayeredForm<P>>()
            && let Some(leaner) = make_leaner(&self.puzzle)
        {
            return leaner.keys();
        }
        Some(self.facts.packing()?.keys(Arc::clone(&self)))
    }

    fn ranks(self: Arc<Self>) -> Option<Box<dyn KeySpace<u64>>> {
        let (_, ranking) = self.facts.ranking()?;
        match ranking.keys(Arc::clone(&self)) {
            Keys::OneWord(ranks) => Some(ranks),
            Keys::TwoWords(_) => None,
        }
    }

    fn blocks(&self) -> Option<&Blocks> {
        self.facts.declared.blocks.as_ref()
    }

    fn array_graph(&self) -> Option<&ArrayGraph> {
        self.facts.built_in.array_graph.as_ref()
    }

    fn exact_cost(&self, from: &State, made: &Move) -> Cost {
        match (&self.facts.declared.exact_cost, from.downcast_ref(), made.downcast_ref()) {
            (Some(cost), Some(state), Some(name)) => cost(&self.puzzle, state, name),
            _ => Cost::from(made.cost()),
        }
    }

    fn shortcut(&self) -> Option<Construction> {
        let construct = self.facts.built_in.shortcut?;
        construct(&self.puzzle)
    }

    fn first_solution(&self) -> Option<&FirstSolution> {
        self.facts.built_in.first_solution.as_ref()
    }

    fn rule_of_thumb(&self) -> Result<Construction> {
        match self.facts.built_in.rule_of_thumb {
            Some(construct) => construct(&self.puzzle),
            None => Err(Error::unsupported(
                "strategy march plays a rule of thumb, and this puzzle has none",
            )),
        }
    }

    fn route(&self, choices: Vec<u32>) -> Result<Route> {
        self.route_by_choices(choices)
    }

    fn player(self: Arc<Self>) -> Box<dyn Player> {
        Box::new(TypedPlayer { state: self.start_state(), space: self })
    }

    fn replay(self: Arc<Self>, route: Arc<Route>) -> Box<dyn Replay> {
        Box::new(TypedReplay::new(self, route))
    }
}
