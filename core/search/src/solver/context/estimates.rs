//! The heuristic's values, h, for the states of a search.
//!
//! The heuristic is the one that the options give, or else the puzzle's own. A *raw* estimate is
//! what that says, in the search's scaled units. A search that promises an optimal answer takes the
//! *audited* one: if the heuristic is a user's, that is 0 at a goal, and an overestimate there is
//! recorded.

use super::SearchContext;
use crate::model::{Error, Halt, Heuristic};
use crate::solver::admissibility;
use crate::space::Id;

/// Where costs are scaled, the units of one move are rounded by less than this share.
const SCALE_ROUNDING: f64 = 1e-6;

impl SearchContext<'_> {
    /// The audited estimate of a state that was reached at `cost`.
    #[inline]
    pub fn estimate(&mut self, state: Id, cost: f64) -> Result<f64, Halt> {
        let estimate = self.raw_estimate(state)?;
        if self.audits_heuristic {
            return Ok(admissibility::corrected(estimate, state, cost, self));
        }
        Ok(estimate)
    }

    /// Replaces `estimates` by the audited ones of these states, which were reached at these costs.
    pub fn estimate_all(
        &mut self,
        states: &[Id],
        costs: impl Iterator<Item = f64>,
        estimates: &mut Vec<f64>,
    ) -> Result<(), Halt> {
        self.raw_estimates(states, estimates)?;
        if self.audits_heuristic {
            for ((&state, cost), estimate) in states.iter().zip(costs).zip(estimates) {
                *estimate = admissibility::corrected(*estimate, state, cost, self);
            }
        }
        Ok(())
    }

    /// Replaces `estimates` by the [raw](Self::raw_estimate) ones of these states.
    pub fn raw_estimates(&mut self, states: &[Id], estimates: &mut Vec<f64>) -> Result<(), Halt> {
        if self.meter.options.heuristic.is_none() {
            return self.states.estimate_all(states, estimates, self.meter);
        }
        // It may be a callback, which must stay on this thread.
        estimates.clear();
        for &state in states {
            estimates.push(self.raw_estimate(state)?);
        }
        Ok(())
    }

    /// What the heuristic says, be that the puzzle's or the one that the options give.
    #[inline]
    pub fn raw_estimate(&mut self, state: Id) -> Result<f64, Halt> {
        let Some(Heuristic::Given(heuristic)) = &self.meter.options.heuristic else {
            return self.states.estimate(state, self.meter);
        };
        let state = self.states.state(state);
        let estimate = heuristic(&state);
        self.meter.tick(1)?;
        if estimate.is_nan() {
            let state = state.brief();
            return Err(Error::input(format_args!("the heuristic is NaN at {state}")).into());
        }
        let rounding = if self.facts.scales_costs { SCALE_ROUNDING } else { 0.0 };
        Ok(estimate.max(0.0) * self.facts.cost_scale * (1.0 - rounding))
    }
}
