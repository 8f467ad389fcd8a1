//! Looks for a progress measure that every move raises: pieces that are used up, or that only go
//! one way.
//!
//! The measure is a weighted sum of three *features* of each value: how many variables hold it, and
//! the sums of their two *potentials*, which on a grid are the row and the column. In peg solitaire
//! it is the number of holes. For frogs that only hop right, it is the sum of their columns.
//!
//! **Sound because** the measure is a linear function of the state, and each operator changes it by
//! an amount that does not depend on the state. So all paths to one state advance equally far, and
//! a search may forget the states behind it.
//!
//! **Needs** a flat task. Values that an effect copies or maps get no weight.
//!
//! **Source:** the sweep-line method (Christensen, Kristensen and Mailund, 2001). The weights are
//! found by the perceptron rule (Rosenblatt, 1958).

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;

use crate::model::{Formula, Hints, Operator, Source, Task, Value, Values};

const MAX_ROUNDS: usize = 64;
/// The most corrections that are tried in all, so a large task gets fewer rounds.
const MAX_WORK: usize = 1 << 21;

/// What is summed over the variables that hold a value: 1, and each of their two potentials.
type Features = [i64; FEATURE_COUNT];
const FEATURE_COUNT: usize = 3;
/// The index of the feature that counts the variables.
const COUNT: usize = 0;

/// How an operator changes the features of one value.
struct Change {
    value: Value,
    features: Features,
}

/// A progress measure.
pub(crate) struct Advance {
    /// How far each operator advances.
    pub steps: Vec<u32>,
    /// The values whose count every operator changes by one and the same amount.
    counters: Values,
}

impl Advance {
    pub fn find(task: &Task, meter: &mut Meter) -> Result<Option<Self>, Halt> {
        let carried = carried_values(&task.operators);
        let mut memory = Reservation::new(&meter.memory);
        let mut changes = Vec::new();
        for operator in task.operators.iter() {
            let own = changes_of(operator, carried, &task.hints);
            memory.add(2 * size_of::<Vec<Change>>() + own.capacity() * size_of::<Change>())?;
            changes.push(own);
            meter.tick(1)?;
        }
        if changes.is_empty() {
            return Ok(None);
        }

        let counters = counters(&changes);
        if !counters.is_empty() {
            return Ok(Some(Self { steps: vec![1; changes.len()], counters }));
        }
        // Two operators that cancel cannot both gain. One look often spares all the rounds.
        if changes.iter().any(|of_operator| cancel(of_operator, &changes[0])) {
            return Ok(None);
        }
        // Counts alone give smaller steps, so they are tried first.
        for feature_count in [COUNT + 1, FEATURE_COUNT] {
            if let Some(steps) = learn_steps(&changes, feature_count, meter)? {
                return Ok(Some(Self { steps, counters }));
            }
        }
        Ok(None)
    }

    /// Whether the one goal fixes the count of a value that every move changes alike.
    pub fn fixes_solution_length(&self, task: &Task) -> bool {
        let [goal] = task.goal.alternatives() else { return false };
        goal.conjuncts().iter().any(|part| match part {
            Formula::Count { vars, values, .. } => {
                vars.len() == task.domains.len()
                    && values.single().is_some_and(|value| self.counters.contains(value))
            }
            _ => false,
        })
    }
}

/// The values that some operator overwrites or writes without naming them.
fn carried_values(operators: &[Operator]) -> Values {
    let mut carried = Values::NONE;
    for operator in operators {
        for effect in operator.effects() {
            for source in [&operator.before(effect.var), &effect.source] {
                if !matches!(source, Source::Const(_)) {
                    carried |= operator.values_of(source);
                }
            }
        }
    }
    carried
}

/// What an operator does to the features of each value that is not `carried`.
fn changes_of(operator: &Operator, carried: Values, hints: &Hints) -> Vec<Change> {
    let mut changes = Vec::<Change>::new();
    for effect in operator.effects() {
        let [first, second] = hints.potentials_of(effect.var);
        for (source, sign) in [(&operator.before(effect.var), -1), (&effect.source, 1)] {
            let Source::Const(value) = *source else { continue };
            if carried.contains(value) {
                continue;
            }
            let features = [sign, sign * first as i64, sign * second as i64];
            match changes.iter_mut().find(|change| change.value == value) {
                Some(change) => add(&mut change.features, &features),
                None => changes.push(Change { value, features }),
            }
        }
    }
    changes
}

fn add(sums: &mut [i64], terms: &[i64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// Whether the changes of two operators add up to none.
fn cancel(one: &[Change], other: &[Change]) -> bool {
    let has_opposite = |change: &Change| {
        let opposite = change.features.map(|feature| -feature);
        other.iter().any(|own| own.value == change.value && own.features == opposite)
    };
    one.len() == other.len() && one.iter().all(has_opposite)
}

/// The values whose count each operator changes, and each by the same amount.
fn counters(changes: &[Vec<Change>]) -> Values {
    let is_shared = |first: &Change| {
        let is_same = |other: &Change| {
            other.value == first.value && other.features[COUNT] == first.features[COUNT]
        };
        changes.iter().all(|of_operator| of_operator.iter().any(is_same))
    };
    let counting = changes[0].iter().filter(|first| first.features[COUNT] != 0 && is_shared(first));
    counting.map(|change| change.value).collect()
}

/// Looks for weights on the first few features under which every operator gains. Each operator that
/// does not gain adds its own changes to the weights.
fn learn_steps(
    changes: &[Vec<Change>],
    feature_count: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Halt> {
    let mut weights = [[0; FEATURE_COUNT]; Values::CAPACITY];
    for _ in 0..MAX_ROUNDS.min(MAX_WORK / changes.len()) {
        let mut all_gain = true;
        for of_operator in changes {
            if gain(&weights, of_operator) > 0 {
                continue;
            }
            all_gain = false;
            for change in of_operator {
                add(&mut weights[usize::from(change.value)], &change.features[..feature_count]);
            }
        }
        if all_gain {
            let gains = changes.iter().map(|of_operator| gain(&weights, of_operator));
            let unit = gains.clone().fold(0, num_integer::gcd);
            return Ok(gains.map(|gain| u32::try_from(gain / unit).ok()).collect());
        }
        meter.tick(changes.len())?;
    }
    Ok(None)
}

/// How much these changes raise the measure.
fn gain(weights: &[Features], changes: &[Change]) -> i64 {
    let mut gain = 0;
    for change in changes {
        for (weight, feature) in weights[usize::from(change.value)].iter().zip(change.features) {
            gain += weight * feature;
        }
    }
    gain
}
