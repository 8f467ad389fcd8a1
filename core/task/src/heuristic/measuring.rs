//! Chooses among estimates by what they say of sample states, against what they cost.
//!
//! The largest of several admissible estimates is admissible, so the choice decides only speed.
//! Costs are counted and samples are seeded, so it is the same in every run.

use std::sync::Arc;

use fastrand::Rng;
use mice_search::model::{Halt, Meter};
use mice_search::space::bits::Wide;

use super::tokens::Estimate;
use crate::executor::Executor;
use crate::model::Value;

/// The index of the start among the samples.
const START: usize = 0;
const WALKS: usize = 4;
const STEPS_PER_WALK: usize = 24;
/// An estimate that takes all the time spent on a state is kept if it beats the others on this
/// share of the samples. One that takes half the time needs half the share.
const LEAST_SHARE: f64 = 0.2;

/// An admissible estimate, and what it costs.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub estimate: Arc<dyn Estimate>,
    pub description: String,
    /// What its tables hold.
    pub bytes: u64,
    /// About how many variables could be read in the time of one call.
    pub work: usize,
    /// It finds dead ends that random walks seldom meet, so it stays whatever the samples say.
    pub is_essential: bool,
}

impl Candidate {
    /// The largest of some estimates, which is 0 if there are none.
    pub fn maximum(mut candidates: Vec<Self>) -> Self {
        if candidates.len() == 1 {
            return candidates.remove(0);
        }
        let descriptions: Vec<_> = candidates.iter().map(|own| own.description.as_str()).collect();
        Self {
            description: descriptions.join(", "),
            bytes: candidates.iter().map(|own| own.bytes).sum(),
            work: total_work(&candidates),
            is_essential: false,
            estimate: Arc::new(Maximum(candidates.into_iter().map(|own| own.estimate).collect())),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.estimate, &other.estimate)
    }
}

struct Maximum(Vec<Arc<dyn Estimate>>);

impl Estimate for Maximum {
    fn estimate(&self, state: &[Value]) -> f64 {
        self.0.iter().map(|own| own.estimate(state)).fold(0.0, f64::max)
    }

    fn estimate_up_to(&self, state: &[Value], limit: f64) -> f64 {
        let mut largest = 0.0;
        for own in &self.0 {
            largest = own.estimate_up_to(state, limit).max(largest);
            if largest > limit {
                break;
            }
        }
        largest
    }
}

/// States that can be reached from the start, which is the first.
pub(crate) struct Samples(Vec<Vec<Value>>);

impl Samples {
    /// Takes random walks. Each ends early at a state that has no move.
    pub fn new(executor: &Executor, start: &[Value], meter: &mut Meter) -> Result<Self, Halt> {
        let mut random = Rng::with_seed(0);
        let mut samples = vec![start.to_vec()];
        for _ in 0..WALKS {
            let mut state: Wide = executor.pack(start);
            for _ in 0..STEPS_PER_WALK {
                meter.poll()?;
                let Some(next) = random_successor(executor, &state, &mut random) else { break };
                samples.push(executor.unpack(&next));
                state = next;
            }
        }
        Ok(Self(samples))
    }

    pub fn states(&self) -> &[Vec<Value>] {
        &self.0
    }

    /// Those of the candidates that are worth their cost. The dearest are dropped first.
    pub fn choose(&self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        candidates.sort_by_key(|candidate| candidate.work);
        let estimates_of = |candidate: &Candidate| -> Vec<f64> {
            self.0.iter().map(|state| candidate.estimate.estimate(state)).collect()
        };
        let mut estimates: Vec<Vec<f64>> = candidates.iter().map(estimates_of).collect();

        for index in (0..candidates.len()).rev() {
            if candidates[index].is_essential {
                continue;
            }
            let own = estimates.remove(index);
            let work_per_state = self.variable_count() + total_work(&candidates);
            if is_worth_keeping(&own, &estimates, candidates[index].work, work_per_state) {
                estimates.insert(index, own);
            } else {
                candidates.remove(index);
            }
        }
        candidates
    }

    fn variable_count(&self) -> usize {
        self.0[0].len()
    }
}

fn total_work(candidates: &[Candidate]) -> usize {
    candidates.iter().map(|candidate| candidate.work).sum()
}

/// Whether an estimate beats all `others` often enough for its `work`, out of `work_per_state`.
/// Each estimate is given by its values on the samples.
fn is_worth_keeping(own: &[f64], others: &[Vec<f64>], work: usize, work_per_state: usize) -> bool {
    let beats_others =
        |sample: usize| own[sample] > others.iter().map(|other| other[sample]).fold(0.0, f64::max);
    if beats_others(START) {
        return true;
    }
    let wins = (0..own.len()).filter(|&sample| beats_others(sample)).count();
    let share = wins as f64 / own.len() as f64;
    share * work_per_state as f64 > LEAST_SHARE * work as f64
}

/// A random successor, by reservoir sampling. `None` if there is none, or if a rule fails: that is
/// for the search to report, if it gets there.
fn random_successor(executor: &Executor, state: &Wide, random: &mut Rng) -> Option<Wide> {
    let mut chosen = None;
    let mut count = 0;
    let listed = executor.each_outcome(state, |_, next| {
        count += 1;
        if random.u32(..count) == 0 {
            chosen = Some(next.clone());
        }
        Ok(())
    });
    listed.ok().and(chosen)
}
