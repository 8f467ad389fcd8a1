//! Replays a solution that another engine has found. That checks it, and gives the [`Route`]: the
//! index of each move among those of its state.

use mice_search::model::{Error, Puzzle, Result};
use mice_search::space::Route;

use super::GeneralEngine;
use crate::executor::layout::PackedState;
use crate::model::Value;

impl<S: PackedState> GeneralEngine<S> {
    /// `states` has the state after each move. Every move must cost 1.
    pub(super) fn replay_states(&self, states: &[Vec<Value>]) -> Result<Route> {
        let mut state = self.start();
        let mut choices = Vec::with_capacity(states.len());
        for values in states {
            let next = self.pack(values);
            choices.push(self.index_of_move(&state, &next)?);
            state = next;
        }
        if !self.is_goal(&state) {
            return Err(bad_path());
        }
        Ok(Route::chosen(choices, states.len() as f64))
    }

    /// For a flat task.
    pub(super) fn replay_operators(&self, operators: &[u32]) -> Result<Route> {
        let actions = self.instance.prepared.flat_actions.as_ref().ok_or_else(bad_path)?;
        let mut state = self.start();
        let mut choices = Vec::with_capacity(operators.len());
        let mut cost = 0.0;
        for &operator in operators {
            let operator = operator as usize;
            let next = self.executor().matcher.apply(operator, &state).ok_or_else(bad_path)?;
            choices.push(self.index_of_move(&state, &next)?);
            cost += f64::from(self.task().actions[actions[operator] as usize].cost);
            state = next;
        }
        if !self.is_goal(&state) {
            return Err(bad_path());
        }
        Ok(Route::chosen(choices, cost))
    }

    /// Which of the moves from `state` gives `next`.
    fn index_of_move(&self, state: &S, next: &S) -> Result<u32> {
        let mut found = None;
        let mut index = 0;
        self.for_each_move(state, |_, other| {
            if other == *next {
                found = Some(index);
            }
            index += 1;
        })?;
        found.ok_or_else(bad_path)
    }
}

fn bad_path() -> Error {
    Error::unsupported("a derived estimate gave a path that does not replay")
}
