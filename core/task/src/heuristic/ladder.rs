//! A *ladder*: ever larger pattern databases by one method of abstraction, with what each would
//! cost to build.
//!
//! Each rung limits the states of one database to a power of 4. A rung that is worth building is an
//! *offer*, and its *price* is the work that building is expected to take. Work is counted in steps
//! of a search, and not by the clock. Each build corrects the expected cost of a state, and one
//! that turns out not to help makes the next dearer.

use std::sync::{Arc, Mutex, PoisonError};

use mice_search::model::{Halt, Meter, Reason};

use super::abstraction::{Collection, Effort, Method, Patterns, Selector, goal_symmetries};
use super::measuring::{Candidate, Samples};
use super::portfolio::Problem;
use crate::model::Task;

/// For each rung, the most states in one database.
const MAX_STATES: [usize; 9] =
    [1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24];
/// Even the smallest databases take about this much work.
const LEAST_PRICE: u64 = 1 << 14;
/// The work of finding one abstract transition.
const WORK_PER_TRANSITION: f64 = 2.0;
/// The transitions of one abstract state, before any have been counted.
const TRANSITIONS_PER_STATE: f64 = 8.0;
/// Each alternative of the goal costs a state about one more transition, up to this many.
const MAX_PRICED_GOALS: usize = 32;
/// Databases that did not help make the next ones this many times as dear.
const PENALTY: f64 = 4.0;
/// About what one abstract state takes of the memory, which it must leave mostly to the search.
const BYTES_PER_STATE: f64 = 64.0;

/// The databases of one rung.
#[derive(Clone)]
struct Built {
    collection: Arc<Collection>,
    patterns: Patterns,
    rung: usize,
}

/// The largest databases of one task, by method. Every start that they cover can use them.
#[derive(Default)]
pub(crate) struct SharedDatabases(Mutex<[Option<Built>; 2]>);

impl SharedDatabases {
    fn get(&self, method: Method) -> Option<Built> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)[method as usize].clone()
    }

    fn keep_if_largest(&self, method: Method, built: &Built) {
        let slot = &mut self.0.lock().unwrap_or_else(PoisonError::into_inner)[method as usize];
        if slot.as_ref().is_none_or(|known| known.rung <= built.rung) {
            *slot = Some(built.clone());
        }
    }
}

/// Databases that could be built next.
pub(super) struct Offer {
    patterns: Patterns,
    rung: usize,
    pub price: u64,
}

/// What came of [`Ladder::build_paid_for`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Build {
    /// No offer was paid for, or the memory ran out.
    Skipped,
    /// The build gave no databases.
    Empty,
    /// The ladder has a new estimate.
    Succeeded,
}

pub(super) struct Ladder {
    method: Method,
    /// The estimate of its latest databases. `None` until some are built.
    pub current: Option<Candidate>,
    /// The patterns of the last build.
    last_patterns: Option<Patterns>,
    /// The lowest rung that has not been built or passed over.
    next_rung: usize,
    /// The last build gave up a pattern that was larger than expected.
    was_cut: bool,
    transitions_per_state: f64,
    /// The factor on its prices. It grows by [`PENALTY`] with each build that does not help.
    markup: f64,
}

impl Ladder {
    /// It begins with the databases of an earlier start, if they cover this one and fit the memory.
    pub fn new(method: Method, problem: Problem<'_>, meter: &Meter) -> Self {
        let mut ladder = Self {
            method,
            current: None,
            last_patterns: None,
            next_rung: 0,
            was_cut: false,
            transitions_per_state: expected_transitions(&problem.executor.task),
            markup: 1.0,
        };
        if let Some(built) = problem.shared.get(method)
            && built.collection.covers(problem.start)
            && 2 * built.collection.bytes() < meter.memory.free()
        {
            ladder.adopt(built);
        }
        ladder
    }

    fn adopt(&mut self, built: Built) {
        self.move_past(built.rung, built.patterns);
        self.current = Some(candidate(built.collection));
    }

    fn move_past(&mut self, rung: usize, patterns: Patterns) {
        self.last_patterns = Some(patterns);
        self.next_rung = rung + 1;
    }

    /// What could be built in so much memory, the smallest first.
    pub fn offers(&self, selector: &Selector, memory: u64) -> Vec<Offer> {
        let mut offers = Vec::<Offer>::new();
        for (rung, &max_states) in MAX_STATES.iter().enumerate().skip(self.next_rung) {
            let Some(patterns) = selector.patterns(self.method, max_states) else { continue };
            // Under a higher limit the same patterns give the same databases, unless the lower
            // limit cut their build short.
            let below = offers.last().map(|offer| &offer.patterns).or(self.last_patterns.as_ref());
            let is_repeat =
                below.is_some_and(|below| below.are_those_of(&patterns)) && !self.was_cut;
            let states = self.expected_states(&patterns, rung);
            if !is_repeat && states * BYTES_PER_STATE <= memory as f64 {
                let work = states * self.transitions_per_state * WORK_PER_TRANSITION * self.markup;
                offers.push(Offer { patterns, rung, price: LEAST_PRICE.max(work as u64) });
            }
        }
        offers
    }

    fn expected_states(&self, patterns: &Patterns, rung: usize) -> f64 {
        if self.was_cut { patterns.states.max(MAX_STATES[rung] as f64) } else { patterns.states }
    }

    /// Builds the largest offer whose price is within `work`.
    pub fn build_paid_for(
        &mut self,
        work: u64,
        selector: &Selector,
        problem: Problem<'_>,
        meter: &mut Meter,
    ) -> Result<Build, Halt> {
        let offers = self.offers(selector, meter.memory.free());
        let paid_for = offers.into_iter().take_while(|offer| offer.price <= work).last();
        let Some(Offer { patterns, rung, .. }) = paid_for else { return Ok(Build::Skipped) };

        let task = &problem.executor.task;
        let mut effort = Effort::default();
        let outcome = Collection::build(task, problem.start, &patterns, &mut effort, meter);
        if matches!(outcome, Err(Halt::Stop(Reason::MaxMemory))) {
            // Larger ones would not fit either. The search goes on with what it has.
            self.next_rung = MAX_STATES.len();
            return Ok(Build::Skipped);
        }
        let collection = outcome?;
        self.was_cut = effort.was_cut;
        let measured = effort.transitions as f64 / self.expected_states(&patterns, rung);
        self.transitions_per_state = measured.max(TRANSITIONS_PER_STATE / 4.0);

        let Some(mut collection) = collection else {
            self.move_past(rung, patterns);
            return Ok(Build::Empty);
        };
        add_helpful_symmetries(&mut collection, problem, meter)?;
        let built = Built { collection: Arc::new(collection), patterns, rung };
        problem.shared.keep_if_largest(self.method, &built);
        self.adopt(built);
        Ok(Build::Succeeded)
    }

    /// After a build: raises the prices, unless its estimate is among those `chosen` for the
    /// search.
    pub fn reprice(&mut self, chosen: &[Candidate]) {
        let is_chosen = |current: &Candidate| chosen.iter().any(|kept| kept.is(current));
        let helps = self.current.as_ref().is_some_and(is_chosen);
        self.markup = if helps { 1.0 } else { self.markup * PENALTY };
    }
}

/// Lets the databases be read through each symmetry of the goal that helps on sample states.
fn add_helpful_symmetries(
    collection: &mut Collection,
    problem: Problem<'_>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let symmetries = goal_symmetries(&problem.executor.task);
    if symmetries.is_empty() {
        return Ok(());
    }
    let samples = Samples::new(problem.executor, problem.start, meter)?;
    for symmetry in symmetries {
        if collection.gains_from(&symmetry, samples.states()) {
            collection.add_symmetry(symmetry, problem.start);
        }
    }
    Ok(())
}

fn expected_transitions(task: &Task) -> f64 {
    TRANSITIONS_PER_STATE + task.goal.alternatives().len().min(MAX_PRICED_GOALS) as f64
}

/// The estimate that these databases give.
pub(super) fn candidate(collection: Arc<Collection>) -> Candidate {
    Candidate {
        description: collection.to_string(),
        bytes: collection.bytes(),
        work: collection.work(),
        is_essential: false,
        estimate: collection,
    }
}
