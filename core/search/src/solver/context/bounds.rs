//! The two bounds on what a solution costs, as a strategy sees them.
//!
//! A strategy raises the lower bound as it rules solutions out. The upper bound is the cost of the
//! best solution that the [finders](crate::solver::turns) have found beside it. Once the two are
//! within the tolerance, raising the lower one halts the search.

use super::SearchContext;
use crate::model::Halt;

impl SearchContext<'_> {
    /// No way is worth following whose f exceeds this. A user's heuristic may overestimate, so
    /// nothing is dropped on its word.
    pub fn upper_bound(&self) -> f64 {
        match &self.turns {
            Some(turns) if !self.audits_heuristic => turns.upper_bound() * self.facts.cost_scale,
            _ => f64::INFINITY,
        }
    }

    /// Records that no solution has this many moves or fewer.
    pub fn rule_out(&mut self, moves: u64) -> Result<(), Halt> {
        self.meter.rule_out(moves);
        self.end_if_close()
    }

    /// Records that no solution costs less than `cost`. That also rules out the solutions with too
    /// few moves to cost so much.
    pub fn rule_out_below(&mut self, cost: f64) -> Result<(), Halt> {
        let cost = cost / self.facts.cost_scale;
        let is_known = self.meter.proved.by_estimates().is_some_and(|known| known >= cost);
        if is_known || cost.is_infinite() {
            return Ok(());
        }
        let cost = self.meter.proved.raise(cost);
        if let Some(dearest) = self.facts.dearest_move
            && dearest > 0
            && cost >= 1.0
        {
            // Even if each is the dearest, this many moves cost less than the bound.
            self.meter.rule_out((cost as u64 - 1) / u64::from(dearest));
        }

        // A search by macro moves can notice the depth limit only here.
        let is_at_depth_limit = self.meter.no_solution_within == Some(self.meter.max_depth);
        if self.has_macro_moves && is_at_depth_limit {
            return Err(self.meter.cut_short());
        }
        self.end_if_close()
    }

    fn end_if_close(&self) -> Result<(), Halt> {
        match &self.turns {
            Some(turns) => turns.end_if_close(self.meter),
            None => Ok(()),
        }
    }
}
