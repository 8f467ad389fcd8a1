//! What is worked out for one start: why it has no solution, or else its heuristics.

use std::sync::{Arc, OnceLock};

use mice_search::model::{Halt, Inference, Meter};
use mice_search::space::{Finder, HeuristicFactory, TaskAnalysis};

use crate::engine::{self, Instance, Interchange, Naming};
use crate::explanation::{Culprit, Explanation, Obstacle};
use crate::factory::{self, TaskHeuristics};
use crate::finder;
use crate::heuristic::{Estimates, HaulageAnalysis, wrong_parity};
use crate::inference::commutation::may_commute;
use crate::inference::conservation::{has_lone_mover, require_rearranging};
use crate::inference::invariant::Invariants;
use crate::inference::reversal::explain_both_ends;

const WRONG_PARITY: &str = "the start has the wrong parity: it is an odd number of swaps from \
    every board that can reach the goal, and no series of moves makes such a swap";

type Refute = Box<dyn Fn() -> Option<String> + Send + Sync>;

/// Answers the planner's questions, each when it is first asked.
pub(crate) struct StartAnalysis {
    instance: Instance,
    /// The front end's own reason why there is no solution.
    refute: Refute,
    estimates: OnceLock<Result<Arc<Estimates>, Obstacle>>,
}

impl StartAnalysis {
    pub fn new(
        instance: Instance,
        refute: impl Fn() -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { instance, refute: Box::new(refute), estimates: OnceLock::new() }
    }

    fn estimates(&self) -> Result<&Arc<Estimates>, Obstacle> {
        let Instance { prepared, start, .. } = &self.instance;
        self.estimates.get_or_init(|| prepared.estimates(start)).as_ref().map_err(|&why| why)
    }

    /// What is derived for a walker that moves pieces about, as in Sokoban.
    fn haulage(&self) -> Result<HaulageAnalysis, Obstacle> {
        HaulageAnalysis::new(&self.instance.prepared, &self.instance.start)
    }

    fn has_wrong_parity(&self) -> Result<bool, Obstacle> {
        wrong_parity(&self.estimates()?.task, &self.instance.start)
    }

    fn invariants(&self) -> Result<&Invariants, Obstacle> {
        let Instance { prepared, start, .. } = &self.instance;
        // Parity and dead squares say more of such a task, and its easy boards must not wait.
        if has_lone_mover(prepared.movers(), start) && require_rearranging(prepared.task()).is_ok()
        {
            return Err(Culprit::Puzzle.because("only has one piece move the others about"));
        }
        prepared.invariants()
    }
}

impl TaskAnalysis for StartAnalysis {
    fn refutation(&self) -> Option<String> {
        if let Some(why) = (self.refute)() {
            return Some(why);
        }
        let Instance { start, labels, .. } = &self.instance;
        if self.has_wrong_parity() == Ok(true) {
            return Some(WRONG_PARITY.to_owned());
        }
        let violation = self.invariants().ok()?.violated_by(start)?;
        Some(violation.in_words(&**labels))
    }

    fn explain(&self, meter: &mut Meter) -> Result<Vec<Inference>, Halt> {
        let Instance { prepared, labels, start, .. } = &self.instance;
        let mut explanation = Explanation::new(&**labels);
        explanation.add("a search from both ends", explain_both_ends(prepared.task()));
        let detail = "no move makes or destroys a piece, so the start must have those of the goal";
        explanation.add("conserved counts", require_rearranging(prepared.task()).map(|()| detail));
        let detail =
            "the moves keep the parity of the pieces' order, which rules out half of all boards";
        explanation.add("parity", self.has_wrong_parity().map(|_| detail));
        explanation.add("linear invariants", self.invariants().and_then(Invariants::in_words));
        let detail = "a breadth-first search tries two moves that commute in only one order";
        let commuting = may_commute(prepared.task(), || prepared.movers(), start);
        explanation.add("commuting moves", commuting.map(|()| detail));
        let haulage = self.haulage();
        HaulageAnalysis::explain(haulage.as_ref().map_err(|&why| why), &mut explanation, meter)?;
        factory::explain(&self.instance, self.estimates(), &mut explanation, meter)?;
        let interchangeable = self.interchangeable(meter)?;
        let none = Culprit::Puzzle.because("has no three parts and no two symbols that are alike");
        explanation.add("interchangeable parts", interchangeable.ok_or(none));
        Ok(explanation.into_inferences())
    }

    fn interchangeable(&self, meter: &mut Meter) -> Result<Option<String>, Halt> {
        Ok(Interchange::of(&self.instance, meter)?.map(|found| found.in_words()))
    }

    fn heuristic_factory(&self) -> Option<Arc<dyn HeuristicFactory>> {
        let tokens = self.estimates().ok().cloned();
        let has_structure = tokens.as_ref().is_some_and(|tokens| tokens.has_structure());
        // The token heuristics are faster where they apply, so haulage is only the fallback.
        let mut haulage = None;
        if !has_structure || !self.instance.allows_special_engines {
            haulage = self.haulage().ok();
        }
        Some(Arc::new(TaskHeuristics::new(&self.instance, tokens, haulage)?))
    }

    fn finder(&self, meter: &mut Meter) -> Result<Option<Box<dyn Finder>>, Halt> {
        let Ok(estimates) = self.estimates() else { return Ok(None) };
        let engine = engine::general(&self.instance, Naming::Canonical);
        finder::for_task(estimates, &self.instance.start, engine, meter)
    }
}
