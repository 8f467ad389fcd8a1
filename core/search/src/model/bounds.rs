//! The lower bound on what a solution costs, and how far from it a solution may be.
//!
//! The upper bound is the cost of the [`Incumbent`](crate::space::Incumbent), the best solution so
//! far. The lower bound rises only in the meter of an admissible search.

use super::error::{Error, Result};

/// Rounding can raise a sum of costs and an estimate by up to this share.
pub(crate) const ROUNDING: f64 = 1e-9;

/// What is known of the costs of a puzzle's moves.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum MoveCosts {
    #[default]
    Any,
    Whole,
    Unit,
}

/// The cost below which there is provably no solution.
#[derive(Clone, Copy, Default)]
pub(crate) struct LowerBound {
    costs: MoveCosts,
    by_estimates: Option<f64>,
}

impl LowerBound {
    /// Nothing is proved yet.
    pub fn new(costs: MoveCosts) -> Self {
        Self { costs, by_estimates: None }
    }

    pub fn costs(&self) -> MoveCosts {
        self.costs
    }

    /// What searches that go by f = g + h have proved.
    #[inline]
    pub fn by_estimates(&self) -> Option<f64> {
        self.by_estimates
    }

    /// Records that no solution costs less than `cost`, and gives the bound that follows.
    pub fn raise(&mut self, cost: f64) -> f64 {
        // Where costs are whole, a bound of 2.3 proves 3. But one of 2.000000001 may be a rounded
        // 2.
        let rounded_up = match self.costs {
            MoveCosts::Any => cost,
            MoveCosts::Whole | MoveCosts::Unit => {
                (cost * (1.0 - ROUNDING)).ceil().max(cost.floor())
            }
        };
        let bound = rounded_up.max(self.by_estimates.unwrap_or(0.0));
        self.by_estimates = Some(bound);
        bound
    }

    /// The bound, where it is also known that no solution has `ruled_out` moves or fewer.
    pub fn cost(&self, ruled_out: Option<u64>) -> f64 {
        let by_moves = match ruled_out {
            Some(moves) if self.costs == MoveCosts::Unit => moves as f64 + 1.0,
            _ => 0.0,
        };
        by_moves.max(self.by_estimates.unwrap_or(0.0))
    }
}

/// Whether a solution of this cost is proved within `tolerance`, a share of the least cost.
pub(crate) fn is_within(tolerance: f64, cost: f64, lower_bound: f64) -> bool {
    cost.is_finite() && (tolerance.is_infinite() || cost <= lower_bound * (1.0 + tolerance))
}

pub(crate) fn check_tolerance(tolerance: f64) -> Result<()> {
    if tolerance >= 0.0 {
        return Ok(());
    }
    Err(Error::input(format_args!("tolerance must be a share from 0 up, not {tolerance}")))
}
