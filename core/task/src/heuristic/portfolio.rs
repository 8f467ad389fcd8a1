//! The best estimate for any task that a search has earned so far.
//!
//! Larger pattern databases are built once the search has done as much work as building them takes,
//! so an easy start never waits. *Work* is counted in steps of a search, and not by the clock.
//!
//! A [`Ladder`] lists the ever larger databases of one method, each with a price in work. If they
//! cost 1, 4 and 16 million and the search has done 5, the second is built. The search is then told
//! that 11 more are *owed* before it should ask again. Of all the estimates at hand, it gets the
//! maximum of those that are worth their cost on some sample states.

use std::sync::Arc;

use mice_search::model::{Halt, Meter};

use super::abstraction::{Collection, Effort, Method, Selector, goal_symmetries};
use super::ladder::{Build, Ladder, SharedDatabases, candidate};
use super::measuring::{Candidate, Samples};
use crate::executor::Executor;
use crate::model::Value;

const METHODS: [Method; 2] = [Method::Merging, Method::Projection];
/// Where there is no other estimate, databases that take no more work than this are built at once.
const FREE_WORK: u64 = 1 << 16;
/// No databases are worth beginning the search again before this much work.
const LEAST_ALLOWANCE: u64 = 1 << 17;
/// The most states in each of the databases that tests force.
const TINY_SIZES: [usize; 4] = [4, 10, 32, 100];

/// A task with a start.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub executor: &'a Executor,
    pub start: &'a [Value],
    pub shared: &'a SharedDatabases,
}

/// The estimate that some work has paid for.
pub(crate) struct Earned {
    pub best: Candidate,
    /// The further work that would pay for larger databases, if any would fit.
    pub owed: Option<u64>,
}

/// The estimates of one start.
pub(crate) struct Portfolio {
    /// Those that do not grow.
    fixed: Vec<Candidate>,
    /// `None` if the task allows no pattern databases.
    selector: Option<Selector>,
    ladders: [Ladder; 2],
    /// Drawn when there is first a choice to make.
    samples: Option<Samples>,
    /// The choice among all, until one of them changes.
    chosen: Option<Vec<Candidate>>,
}

impl Portfolio {
    pub fn new(
        mut fixed: Vec<Candidate>,
        problem: Problem<'_>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let task = &problem.executor.task;
        let selector = match Selector::check(task) {
            Ok(()) => Some(Selector::new(task, problem.start, meter)?),
            Err(_) => None,
        };
        if let Some(selector) = &selector
            && meter.options.forces("tables")
        {
            fixed.extend(tiny_databases(selector, problem, meter)?);
        }
        let ladders = METHODS.map(|method| Ladder::new(method, problem, meter));
        Ok(Self { fixed, selector, ladders, samples: None, chosen: None })
    }

    /// Builds what `work` has paid for.
    pub fn best(
        &mut self,
        work: u64,
        problem: Problem<'_>,
        meter: &mut Meter,
    ) -> Result<Earned, Halt> {
        let work = if self.fixed.is_empty() { work.max(FREE_WORK) } else { work };
        let tried = self.build_paid_for(work, problem, meter)?;
        let chosen = match &self.chosen {
            Some(chosen) => chosen.clone(),
            None => self.choose(problem, meter)?,
        };
        for index in tried {
            self.ladders[index].reprice(&chosen);
        }
        let owed = self.work_owed(work, meter.memory.free());
        Ok(Earned { best: Candidate::maximum(chosen), owed })
    }

    /// Lets each ladder build what `work` pays for. Returns the indices of those that made a build.
    fn build_paid_for(
        &mut self,
        work: u64,
        problem: Problem<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Halt> {
        let Some(selector) = &self.selector else { return Ok(Vec::new()) };
        let mut tried = Vec::new();
        for (index, ladder) in self.ladders.iter_mut().enumerate() {
            let build = ladder.build_paid_for(work, selector, problem, meter)?;
            if build == Build::Succeeded {
                self.chosen = None;
            }
            if build != Build::Skipped {
                tried.push(index);
            }
        }
        Ok(tried)
    }

    /// What must be added to `work` to pay for the cheapest larger databases that fit the `memory`.
    fn work_owed(&self, work: u64, memory: u64) -> Option<u64> {
        let selector = self.selector.as_ref()?;
        let offers = self.ladders.iter().flat_map(|ladder| ladder.offers(selector, memory));
        let least_price = offers.map(|offer| offer.price).min()?;
        // The search begins again with each new estimate, so its work must at least double first.
        Some(least_price.saturating_sub(work).max(work).max(LEAST_ALLOWANCE))
    }

    /// Chooses the estimates that are worth their cost, and remembers the choice.
    fn choose(&mut self, problem: Problem<'_>, meter: &mut Meter) -> Result<Vec<Candidate>, Halt> {
        let mut candidates = self.fixed.clone();
        candidates.extend(self.ladders.iter().filter_map(|ladder| ladder.current.clone()));
        if candidates.len() > 1 {
            let samples = match &mut self.samples {
                Some(samples) => samples,
                none => none.insert(Samples::new(problem.executor, problem.start, meter)?),
            };
            candidates = samples.choose(candidates);
        }
        self.chosen = Some(candidates.clone());
        Ok(candidates)
    }
}

/// For tests on puzzles so small that any usual pattern would keep all of them.
fn tiny_databases(
    selector: &Selector,
    problem: Problem<'_>,
    meter: &mut Meter,
) -> Result<Vec<Candidate>, Halt> {
    let task = &problem.executor.task;
    let mut candidates = Vec::new();
    for method in METHODS {
        for max_states in TINY_SIZES {
            let Some(patterns) = selector.patterns(method, max_states) else { continue };
            let effort = &mut Effort::default();
            let built = Collection::build(task, problem.start, &patterns, effort, meter)?;
            let Some(mut built) = built else { continue };
            for symmetry in goal_symmetries(task) {
                built.add_symmetry(symmetry, problem.start);
            }
            candidates.push(Candidate { is_essential: true, ..candidate(Arc::new(built)) });
        }
    }
    Ok(candidates)
}
