//! Works out a real state's keys for all databases of a collection at once.

use super::keys::{Digit, Keys};
use super::selection::MAX_PATTERNS;
use crate::model::Value;

/// So many sums are formed side by side, which the compiler turns into vector additions.
const LANES: usize = 4;

enum Terms {
    /// Where every key is a sum: for each group of [`LANES`] databases, by variable and then by
    /// value, what each database adds.
    Addends(Vec<Vec<[u64; LANES]>>),
    /// Otherwise: by variable, then by value, and then by database.
    Digits(Vec<Digit>),
}

pub(super) struct KeyTable {
    terms: Terms,
    database_count: usize,
    value_count: usize,
    background: Value,
}

impl KeyTable {
    /// All values are below `value_count`.
    pub fn new(all_keys: &[Keys], var_count: usize, value_count: usize, background: Value) -> Self {
        let values_of = |var| (0..value_count).map(move |value| (var, value as Value));
        let facts = || (0..var_count).flat_map(values_of);

        let terms = if all_keys.iter().all(|keys| keys.count().is_some()) {
            let of_group =
                |group: &[Keys]| facts().map(|(var, value)| addends(group, var, value)).collect();
            Terms::Addends(all_keys.chunks(LANES).map(of_group).collect())
        } else {
            let mut digits = Vec::new();
            for (var, value) in facts() {
                digits.extend(all_keys.iter().map(|keys| keys.digit(var, value)));
            }
            Terms::Digits(digits)
        };
        Self { terms, database_count: all_keys.len(), value_count, background }
    }

    /// For a state that fits the task's domains. The first key is that of the first database.
    #[inline]
    pub fn keys(&self, state: &[Value]) -> [u64; MAX_PATTERNS] {
        let mut keys = [0; MAX_PATTERNS];
        match &self.terms {
            Terms::Addends(groups) => {
                for (keys, addends) in keys.as_chunks_mut().0.iter_mut().zip(groups) {
                    *keys = self.sums(addends, state);
                }
            }
            Terms::Digits(digits) => {
                self.append_digits(digits, state, &mut keys[..self.database_count]);
            }
        }
        keys
    }

    #[inline]
    fn sums(&self, addends: &[[u64; LANES]], state: &[Value]) -> [u64; LANES] {
        let mut sums = [0_u64; LANES];
        for (var, &value) in state.iter().enumerate() {
            let terms = &addends[var * self.value_count + usize::from(value)];
            for (sum, &term) in sums.iter_mut().zip(terms) {
                *sum = sum.wrapping_add(term);
            }
        }
        sums
    }

    #[inline]
    fn append_digits(&self, digits: &[Digit], state: &[Value], keys: &mut [u64]) {
        for (var, &value) in state.iter().enumerate() {
            if value == self.background {
                continue;
            }
            let first = (var * self.value_count + usize::from(value)) * keys.len();
            for (key, digit) in keys.iter_mut().zip(&digits[first..]) {
                *key = digit.append_to(*key);
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        match &self.terms {
            Terms::Addends(groups) => groups.iter().map(|own| size_of_val(&**own) as u64).sum(),
            Terms::Digits(digits) => size_of_val(&**digits) as u64,
        }
    }
}

/// What one fact adds to each key of a group. Lanes without a database get 0.
fn addends(group: &[Keys], var: usize, value: Value) -> [u64; LANES] {
    std::array::from_fn(|lane| group.get(lane).map_or(0, |keys| keys.digit(var, value).addend))
}
