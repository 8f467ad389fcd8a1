//! The starts from which a climb may go on, and which of them is next.
//!
//! A hard start has hard neighbours more often than an easy one, so the hardest comes first. But
//! each try makes a start count as a little easier, so that the climb leaves a local maximum.
//!
//! Until a start with a solution is known, the climb walks at random.

use std::cmp::Ordering;

use mice_search::model::State;

use super::rater::Rated;

/// Past this many starts, the least promising is forgotten.
const MAX_PARENTS: usize = 256;
/// A start gains nothing by costing more than so many times what is wanted.
const MAX_PROMISE: f64 = 1.3;
/// Each try takes this share of the wanted cost off a start.
const LOSS_PER_TRY: f64 = 0.01;

pub(super) struct Parent {
    pub start: State,
    pub cost: f64,
    tries: u32,
}

impl Parent {
    /// Its cost as a share of the one that is wanted, less what its tries have taken off.
    fn promise(&self, wanted_cost: f64) -> f64 {
        let share = self.cost / wanted_cost.max(1.0);
        share.min(MAX_PROMISE) - LOSS_PER_TRY * f64::from(self.tries)
    }
}

pub(super) struct Parents {
    /// Those with a solution, the oldest first.
    solved: Vec<Parent>,
    /// The last start without one. It counts as costing nothing.
    unsolved: Parent,
}

impl Parents {
    pub fn new(first: Rated) -> Self {
        let unsolved = Parent { start: first.start.clone(), cost: 0.0, tries: 0 };
        let mut parents = Self { solved: Vec::new(), unsolved };
        parents.add(first, 0.0);
        parents
    }

    /// A start that is there already keeps its tries.
    pub fn add(&mut self, Rated { start, cost }: Rated, wanted_cost: f64) {
        let Some(cost) = cost else {
            self.unsolved.start = start;
            return;
        };
        if self.solved.iter().any(|parent| parent.cost == cost && parent.start == start) {
            return;
        }
        if self.solved.len() == MAX_PARENTS
            && let Some((worst, _)) = self.promises(wanted_cost).min_by(by_promise)
        {
            self.solved.remove(worst);
        }
        self.solved.push(Parent { start, cost, tries: 0 });
    }

    /// The most promising start, which is charged a try. Of equals it is the newest.
    pub fn next(&mut self, wanted_cost: f64) -> &Parent {
        let Some((best, _)) = self.promises(wanted_cost).max_by(by_promise) else {
            return &self.unsolved;
        };
        self.solved[best].tries += 1;
        &self.solved[best]
    }

    /// Each solved start's index and promise.
    fn promises(&self, wanted_cost: f64) -> impl Iterator<Item = (usize, f64)> {
        self.solved.iter().map(move |parent| parent.promise(wanted_cost)).enumerate()
    }
}

fn by_promise((_, one): &(usize, f64), (_, other): &(usize, f64)) -> Ordering {
    one.total_cmp(other)
}
