//! An invariant whose total differs between a start and the goal, and how it is put in words.
//!
//! A *fact* is a variable with a value, and a state's total is the weight of its facts. An *ending*
//! is one way to meet the goal.

use std::collections::BTreeMap;

use mice_search::text::counted;

use super::LARGE_PRIME;
use crate::labels::Labels;
use crate::model::{Value, Var};

/// The most that weights are multiplied by to make whole numbers of them.
const MAX_DENOMINATOR: i64 = 720;
/// Sums of weights up to this cannot reach the large prime, so they hold over the integers too.
const MAX_WHOLE_WEIGHT: i64 = 1 << 14;
/// The most places that are named.
const MAX_NAMED: usize = 40;

/// The weight of one fact.
pub(super) struct Weight {
    pub var: Var,
    pub value: Value,
    pub weight: i64,
}

/// No move changes the total of these weights, and the start's total is not that of an ending.
pub(crate) struct Violation {
    pub(super) weights: Vec<Weight>,
    /// `None` for the integers.
    pub(super) modulus: Option<i64>,
    pub(super) start_total: i64,
    pub(super) goal_total: i64,
    /// How many more endings there are, each with a violation of its own.
    pub(super) other_endings: usize,
}

impl Violation {
    /// `difference` is the start's total less that of the ending.
    pub(super) fn new(
        weights: Vec<Weight>,
        modulus: i64,
        start: &[Value],
        difference: i64,
    ) -> Self {
        let held = weights.iter().filter(|fact| start[fact.var] == fact.value);
        let total: i64 = held.map(|fact| fact.weight).sum();
        let mut violation = Self {
            weights,
            modulus: Some(modulus),
            start_total: total.rem_euclid(modulus),
            goal_total: (total - difference).rem_euclid(modulus),
            other_endings: 0,
        };
        if modulus == LARGE_PRIME.into() {
            violation.make_whole();
        }
        violation
    }

    /// Residues of the large prime stand for fractions. This multiplies them into small integers.
    fn make_whole(&mut self) {
        let prime = i64::from(LARGE_PRIME);
        // The product as the residue that is nearest to 0, which may be negative.
        let scaled = |residue: i64, times: i64| (residue * times + prime / 2) % prime - prime / 2;
        let is_enough = |&times: &i64| {
            self.weights.iter().all(|fact| scaled(fact.weight, times).abs() <= MAX_WHOLE_WEIGHT)
        };
        let Some(times) = (1..=MAX_DENOMINATOR).find(is_enough) else { return };
        for fact in &mut self.weights {
            fact.weight = scaled(fact.weight, times);
        }
        self.start_total = scaled(self.start_total, times);
        self.goal_total = scaled(self.goal_total, times);
        self.modulus = None;
    }

    /// Why there is no solution, in the puzzle's own names.
    pub fn in_words(&self, labels: &dyn Labels) -> String {
        let facts = self.named_facts(labels);
        let start = self.start_total;
        let goal = self.goal_total;
        let reason = match self.modulus {
            Some(2) => {
                let parity = |total: i64| if total == 0 { "even" } else { "odd" };
                format!(
                    "count {facts}. Every move changes that count by an even number, but it is {} \
                     at the start and {} in the goal",
                    parity(start),
                    parity(goal)
                )
            }
            modulus => {
                let modulo = modulus.map_or(String::new(), |prime| format!(" modulo {prime}"));
                format!(
                    "count {facts}. No move changes that total{modulo}, but it is {start} at the \
                     start and {goal} in the goal"
                )
            }
        };
        match self.other_endings {
            0 => reason,
            others => {
                let others = counted(others as u64, "other way");
                format!(
                    "{reason}, if that is met in the first way. Such a count rules out {others}"
                )
            }
        }
    }

    /// Such as "2 for each `o` at 0,1 3,2 and 1 for each `x` at 1,1".
    fn named_facts(&self, labels: &dyn Labels) -> String {
        let mut places = BTreeMap::<(Value, i64), Vec<String>>::new();
        for fact in self.weights.iter().take(MAX_NAMED) {
            places.entry((fact.value, fact.weight)).or_default().push(labels.var_name(fact.var));
        }

        let mut groups = Vec::new();
        for ((value, weight), places) in places {
            let each = format!("each {} at {}", labels.value_name(value), places.join(" "));
            groups.push(if self.modulus == Some(2) {
                each
            } else {
                format!("{weight} for {each}")
            });
        }
        if self.weights.len() > MAX_NAMED {
            groups.push(counted((self.weights.len() - MAX_NAMED) as u64, "more place"));
        }
        if groups.is_empty() { "nothing".into() } else { groups.join(" and ") }
    }
}
