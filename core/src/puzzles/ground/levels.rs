//! The starts from which `generate` makes a model's levels.

use fastrand::Rng;
use mice_search::model::{Halt, Meter, State};
use mice_task::{Formula, Value, Values};

use super::labels::{position, state_at};
use super::model::Model;
use crate::puzzles::arrangements::{AllGoals, Arrangements};

/// Makes starts, as a dealer of cards makes hands, and knows which states are fit to be one.
pub(crate) trait Dealer {
    fn is_level(&self, state: &[Value]) -> bool;

    /// A state that differs from this one in about so many pieces.
    fn rearranged(&self, state: &[Value], pieces: usize, random: &mut Rng) -> Vec<Value>;

    /// States among which are all the levels, unless those are more than `most`.
    fn all(&self, most: usize) -> Option<Vec<Vec<Value>>>;
}

/// For a task in which every state is a level, unless it is forbidden.
pub(crate) struct AnyValues {
    pub domains: Vec<Values>,
    pub forbidden: Formula,
}

impl Dealer for AnyValues {
    fn is_level(&self, state: &[Value]) -> bool {
        !self.forbidden.holds(&|var| state[var])
    }

    fn rearranged(&self, state: &[Value], pieces: usize, random: &mut Rng) -> Vec<Value> {
        let mut state = state.to_vec();
        for _ in 0..pieces {
            let var = random.usize(..state.len());
            let values: Vec<_> = self.domains[var].iter().collect();
            state[var] = values[random.usize(..values.len())];
        }
        state
    }

    fn all(&self, most: usize) -> Option<Vec<Vec<Value>>> {
        let mut states = vec![Vec::new()];
        for domain in &self.domains {
            if states.len() * domain.iter().count() > most {
                return None;
            }
            let mut longer = Vec::new();
            for front in &states {
                longer.extend(domain.iter().map(|value| [&front[..], &[value]].concat()));
            }
            states = longer;
        }
        Some(states)
    }
}

/// A dealer's states as positions.
pub(super) struct Levels<M> {
    pub model: M,
    pub dealer: Box<dyn Dealer>,
}

impl<M: Model> Arrangements for Levels<M> {
    fn as_start(&self, state: &State) -> Option<State> {
        let is_level = self.dealer.is_level(&state_at(&self.model, state)?);
        is_level.then(|| state.clone())
    }

    fn rearranged(&self, state: &State, pieces: usize, random: &mut Rng) -> Option<State> {
        let state = self.dealer.rearranged(&state_at(&self.model, state)?, pieces, random);
        Some(position(&self.model, &state))
    }

    fn all(&self, steps: usize, meter: &mut Meter) -> Result<Option<Vec<State>>, Halt> {
        /// Writing one state counts as so many steps.
        const STEPS_PER_STATE: usize = 128;
        let Some(states) = self.dealer.all(steps / STEPS_PER_STATE) else { return Ok(None) };
        let mut levels = Vec::new();
        for state in states {
            if self.dealer.is_level(&state) {
                levels.push(position(&self.model, &state));
            }
            meter.tick(1)?;
        }
        Ok(Some(levels))
    }

    fn all_goals(&self, _: &mut Meter) -> Result<Option<AllGoals>, Halt> {
        Ok(None)
    }
}
