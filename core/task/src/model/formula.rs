//! Statements about a state.

use std::sync::Arc;

use super::values::{Value, Values, Var};

/// A statement about a state. There is no negation, since every atom but `Count` has its opposite.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Formula {
    /// The variable holds one of these values.
    In(Var, Values),
    Same(Var, Var),
    Differ(Var, Var),
    /// Exactly `wanted` of the variables hold one of the values. Each variable is listed once.
    Count {
        vars: Arc<[Var]>,
        values: Values,
        wanted: i64,
    },
    /// Among the parts, no variable has more than one `In`.
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Formula {
    pub const FALSE: Self = Self::Any(Vec::new());

    /// Whether it is true of the state in which each variable has `value_of` it.
    pub fn holds(&self, value_of: &impl Fn(Var) -> Value) -> bool {
        match self {
            Self::In(var, values) => values.contains(value_of(*var)),
            Self::Same(one, other) => value_of(*one) == value_of(*other),
            Self::Differ(one, other) => value_of(*one) != value_of(*other),
            Self::Count { vars, values, wanted } => count(vars, *values, value_of) == *wanted,
            Self::All(parts) => parts.iter().all(|part| part.holds(value_of)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(value_of)),
        }
    }

    /// At least so many variables must change to make it true. A part that is [`Self::FALSE`]
    /// counts as one variable that is wrong for ever.
    pub fn distance(&self, value_of: &impl Fn(Var) -> Value) -> u64 {
        match self {
            Self::In(..) | Self::Same(..) | Self::Differ(..) => u64::from(!self.holds(value_of)),
            Self::Count { vars, values, wanted } => wanted.abs_diff(count(vars, *values, value_of)),
            Self::Any(parts) => parts.iter().map(|part| part.distance(value_of)).min().unwrap_or(1),
            Self::All(parts) => {
                // Atoms on different variables add up. One change may serve several other parts.
                let mut wrong = 0;
                let mut farthest = 0;
                for part in parts {
                    match part {
                        Self::In(var, values) => {
                            wrong += u64::from(!values.contains(value_of(*var)))
                        }
                        Self::Any(none) if none.is_empty() => wrong += 1,
                        _ => farthest = farthest.max(part.distance(value_of)),
                    }
                }
                farthest.max(wrong)
            }
        }
    }

    /// Whether its form alone shows that it never holds.
    pub(crate) fn is_unsatisfiable(&self) -> bool {
        match self {
            Self::In(_, values) => values.is_empty(),
            Self::Same(..) | Self::Differ(..) | Self::Count { .. } => false,
            Self::All(parts) => parts.iter().any(Self::is_unsatisfiable),
            Self::Any(parts) => parts.iter().all(Self::is_unsatisfiable),
        }
    }

    /// The formulas of which any one will do.
    pub fn alternatives(&self) -> &[Self] {
        match self {
            Self::Any(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn satisfiable_alternatives(&self) -> impl Iterator<Item = &Self> {
        self.alternatives().iter().filter(|part| !part.is_unsatisfiable())
    }

    /// The formulas that must all hold.
    pub(crate) fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// What it allows in each variable, if it is a conjunction of `In` and of counts of 0.
    pub(crate) fn allowed_values(&self, domains: &[Values]) -> Option<Vec<Values>> {
        let mut allowed = domains.to_vec();
        let is_exact = self.restrict(&mut allowed);
        is_exact.then_some(allowed)
    }

    /// Removes from the `allowed` values of each variable those that a conjunct `In`, or a count of
    /// 0, rules out. Returns false if it has other conjuncts too, which are ignored.
    pub(crate) fn restrict(&self, allowed: &mut [Values]) -> bool {
        let mut is_exact = true;
        for part in self.conjuncts() {
            match part {
                Self::In(var, values) => allowed[*var] &= *values,
                Self::Count { vars, values, wanted: 0 } => {
                    for &var in vars.iter() {
                        allowed[var] &= Values::ALL - *values;
                    }
                }
                _ => is_exact = false,
            }
        }
        is_exact
    }

    /// Visits each part, however deep, that is neither `All` nor `Any`.
    pub(crate) fn each_atom<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    part.each_atom(visit);
                }
            }
            atom => visit(atom),
        }
    }

    /// About how many variables are read to test it.
    pub(crate) fn work(&self) -> usize {
        match self {
            Self::In(..) | Self::Same(..) | Self::Differ(..) => 1,
            Self::Count { vars, .. } => vars.len(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::work).sum(),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                size_of::<Self>() + parts.iter().map(Self::bytes).sum::<usize>()
            }
            _ => size_of::<Self>(),
        }
    }
}

fn count(vars: &[Var], values: Values, value_of: &impl Fn(Var) -> Value) -> i64 {
    vars.iter().filter(|&&var| values.contains(value_of(var))).count() as i64
}
