//! The engine for any task. It presents the [`Executor`] to the search as a [`Puzzle`].
//!
//! | file | job |
//! | --- | --- |
//! | [`moves`] | the successors and predecessors of a state |
//! | [`facts`] | tells the search what has been inferred of the task |
//! | [`replay`] | turns a path that another engine has found into a route of this one |

mod facts;
mod moves;
mod replay;

use std::sync::Arc;

use mice_search::model::{Facts, Moves, Puzzle, Result};
use mice_search::space::{MacroMoves, Route, Space, erase, erase_with};
use smallvec::SmallVec;

use super::macro_moves::MacroEngine;
use super::{Instance, Naming};
use crate::executor::layout::PackedState;
use crate::executor::{Executor, Trace};
use crate::heuristic::{Engine, Estimate, Walks};
use crate::model::{Task, Value};

/// A task from one start, on packed states of type `S`.
#[derive(Clone)]
pub(super) struct GeneralEngine<S> {
    instance: Instance,
    naming: Naming,
    start: S,
}

impl<S: PackedState> GeneralEngine<S> {
    pub fn new(instance: &Instance, naming: Naming) -> Self {
        let mut engine = Self { instance: instance.clone(), naming, start: S::zeros(0) };
        engine.start = engine.pack(&instance.start);
        engine
    }

    #[inline(always)]
    pub fn executor(&self) -> &Executor {
        &self.instance.prepared.executor
    }

    fn task(&self) -> &Task {
        self.instance.prepared.task()
    }

    fn pack(&self, values: &[Value]) -> S {
        let state = self.executor().pack(values);
        match self.naming {
            Naming::Canonical => self.executor().canonical(&state),
            Naming::AsGiven => state,
        }
    }

    /// The cost of a move.
    pub fn cost(&self, trace: &Trace) -> u32 {
        self.task().actions[trace.action as usize].cost
    }
}

impl<S: PackedState> Puzzle for GeneralEngine<S> {
    type State = S;
    type Move = Trace;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.executor().goal.holds(state)
    }

    #[inline(always)]
    fn moves(&self, state: &S, moves: &mut impl Moves<Self>) {
        self.add_moves(state, moves);
    }

    fn facts(&self) -> Facts<Self> {
        self.inferred_facts()
    }
}

impl<S: PackedState> Engine for GeneralEngine<S> {
    fn space(&self, estimate: Option<Arc<dyn Estimate>>) -> Arc<dyn Space> {
        let mut facts = self.facts();
        if let Some(estimate) = estimate {
            facts = facts.heuristic(move |engine, state| {
                let values: SmallVec<[Value; 128]> =
                    engine.executor().layout.values(state).collect();
                estimate.estimate(&values)
            });
        }
        erase_with(self.clone(), facts)
    }

    fn macro_space(
        &self,
        walks: Arc<Walks>,
        estimate: Arc<dyn Estimate>,
    ) -> (Arc<dyn Space>, Box<dyn MacroMoves>) {
        let engine = MacroEngine { general: self.clone(), walks, estimate };
        (erase(engine.clone()), Box::new(engine))
    }

    fn route_through(&self, states: &[Vec<Value>]) -> Result<Route> {
        self.replay_states(states)
    }

    fn route(&self, operators: &[u32]) -> Result<Route> {
        self.replay_operators(operators)
    }
}
