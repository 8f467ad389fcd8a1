//! States as vectors, and what an operator adds to one.
//!
//! A *fact* is a variable with a value. A state's vector has a 1 in the column of each of its
//! facts.

use super::echelon::Term;
use crate::model::{Operator, Source, Value, Values, Var};

/// A column for each fact. A variable's least value has none, since its weight may be taken as 0.
pub(super) struct Columns {
    domains: Vec<Values>,
    /// The first column of each variable, and then the number of all columns.
    firsts: Vec<usize>,
}

impl Columns {
    pub fn new(domains: &[Values]) -> Self {
        let mut firsts = vec![0];
        let mut next = 0;
        for domain in domains {
            next += domain.iter().skip(1).count();
            firsts.push(next);
        }
        Self { domains: domains.to_vec(), firsts }
    }

    pub fn len(&self) -> usize {
        self.firsts[self.domains.len()]
    }

    /// The variable and the value of each column, in order.
    pub fn facts(&self) -> impl Iterator<Item = (Var, Value)> {
        let domains = self.domains.iter().enumerate();
        domains.flat_map(|(var, domain)| domain.iter().skip(1).map(move |value| (var, value)))
    }

    /// Adds to `vector` that a variable goes from one value to another.
    pub fn add_change(&self, vector: &mut Vec<Term>, var: Var, from: Value, to: Value) {
        self.add_fact(vector, var, from, -1);
        self.add_fact(vector, var, to, 1);
    }

    fn add_fact(&self, vector: &mut Vec<Term>, var: Var, value: Value, factor: i64) {
        let domain = self.domains[var];
        let rank = usize::from(domain.rank(value));
        // An operator that would leave a domain never applies with that value.
        if rank > 0 && domain.contains(value) {
            vector.push(Term { column: self.firsts[var] + rank - 1, factor });
        }
    }

    /// Vectors whose sums include every change that the operator can make.
    ///
    /// Each value that the operator reads adds a part of its own to the change. So it is enough to
    /// take the change for one choice of values, and those for the choices that differ in one.
    pub fn changes_of(&self, operator: &Operator) -> Vec<Vec<Term>> {
        let usual = |var: Var| {
            let allowed = operator.values_of(&Source::Copy(var)) & self.domains[var];
            allowed.iter().next().unwrap_or(0)
        };
        let mut changes = vec![self.change(operator, &usual)];
        for condition in operator.conditions() {
            if condition.twin != condition.var {
                continue;
            }
            for other in (condition.values & self.domains[condition.var]).iter().skip(1) {
                let chosen = |var: Var| if var == condition.var { other } else { usual(var) };
                changes.push(self.change(operator, &chosen));
            }
        }
        changes
    }

    /// The change in a state that has these values. Of variables that must be equal, only the first
    /// is asked for.
    fn change(&self, operator: &Operator, value_of: &impl Fn(Var) -> Value) -> Vec<Term> {
        let before = |var: Var| operator.before(var).value(value_of);
        let mut change = Vec::new();
        for effect in operator.effects() {
            let after = effect.source.value(&before);
            self.add_change(&mut change, effect.var, before(effect.var), after);
        }
        change
    }
}
