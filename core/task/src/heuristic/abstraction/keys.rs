//! An abstract state as one word, its *key*. No two states have one key.
//!
//! The first of three forms that suits the pattern is used. With four variables and the background
//! `.`, they are:
//!
//! ```text
//! form     suits                           state   key
//! places   pieces that exist exactly once  .b.a    3 + 1 × 4 = 7    `a` is in variable 3, `b` in 1
//! fields   few variables                   .x.x    0b1010           a field each, the first lowest
//! list     few pieces on a large board     .x.x    2 × 5 + 4 = 14   `x` is in the 2nd and the 4th
//! ```
//!
//! In the first two, a key is a sum with one term for each variable.

use smallvec::SmallVec;

use super::pattern::Pattern;
use crate::model::{Value, Values, Var};

/// The key of a state that has a value outside its domain, or too many pieces to list.
pub(super) const NO_KEY: u64 = u64::MAX;

/// A variable and its abstract value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fact {
    pub var: u32,
    pub value: Value,
}

pub(super) type Facts = SmallVec<[Fact; 16]>;

/// What one variable's value does to a key: it becomes `key × radix + addend`. Variables are taken
/// in order. An overflow saturates to [`NO_KEY`].
#[derive(Clone, Copy)]
pub(super) struct Digit {
    radix: u64,
    pub addend: u64,
}

impl Digit {
    const ZERO: Self = Self::term(0);
    const INVALID: Self = Self::term(NO_KEY);

    const fn term(addend: u64) -> Self {
        Self { radix: 1, addend }
    }

    #[inline(always)]
    pub fn append_to(self, key: u64) -> u64 {
        key.saturating_mul(self.radix).saturating_add(self.addend)
    }
}

/// One digit of a number in mixed radix. Each of its values stands for a fact.
type Choices = Vec<Fact>;

enum Form {
    /// For each piece, the places where it can be.
    Places(Vec<Choices>),
    /// For each variable that is not always background, the values that it can hold.
    Fields(Vec<Choices>),
    /// The fact that each digit stands for, from 1 up.
    List(Vec<Fact>),
}

impl Form {
    fn new(pattern: &Pattern, domains: &[Values]) -> Self {
        let kept = (0..domains.len()).filter(|&var| pattern.is_kept[var]);
        let mut fields: Vec<Choices> = kept.map(|var| facts_of(var, pattern, domains)).collect();
        let is_piece = |fact: &Fact| fact.value != pattern.background;
        fields.retain(|field| field.iter().any(is_piece));
        let pieces: Vec<Fact> = fields.iter().flatten().copied().filter(is_piece).collect();

        if pattern.has_only_lone_pieces {
            let places_of =
                |value| pieces.iter().copied().filter(|fact| fact.value == value).collect();
            let places = Self::Places(pattern.distinct.iter().map(places_of).collect());
            if places.key_count().is_some() {
                return places;
            }
        }
        let fields = Self::Fields(fields);
        if fields.key_count().is_some() { fields } else { Self::List(pieces) }
    }

    /// `None` for a list, and if the keys outgrow a word.
    fn key_count(&self) -> Option<u64> {
        let (Self::Places(digits) | Self::Fields(digits)) = self else { return None };
        digits.iter().try_fold(1_u64, |count, choices| count.checked_mul(self.radix(choices)))
    }

    /// A field takes whole bits, so that it can be read without a division.
    fn radix(&self, choices: &Choices) -> u64 {
        match self {
            Self::Fields(_) => choices.len().next_power_of_two() as u64,
            _ => choices.len() as u64,
        }
    }
}

/// The abstract values that a kept variable can hold. The background comes first, so that it adds
/// nothing to a key.
fn facts_of(var: Var, pattern: &Pattern, domains: &[Values]) -> Choices {
    let values = pattern.merge_all(domains[var]);
    let mut facts: Choices = values.iter().map(|value| Fact { var: var as u32, value }).collect();
    facts.sort_by_key(|fact| fact.value != pattern.background);
    facts
}

/// Translates between the abstract states of one pattern and their keys.
pub(super) struct Keys {
    form: Form,
    /// By variable, and then by real value.
    digits: Vec<Digit>,
    value_count: usize,
    background: Value,
}

impl Keys {
    /// All values are below `value_count`.
    pub fn new(pattern: &Pattern, domains: &[Values], value_count: usize) -> Self {
        let form = Form::new(pattern, domains);
        let mut keys =
            Self { form, digits: Vec::new(), value_count, background: pattern.background };
        keys.digits = keys.all_digits(pattern, domains);
        keys
    }

    fn all_digits(&self, pattern: &Pattern, domains: &[Values]) -> Vec<Digit> {
        let mut digits = vec![Digit::ZERO; domains.len() * self.value_count];
        for var in (0..domains.len()).filter(|&var| pattern.is_kept[var]) {
            for value in (pattern.distinct - domains[var]).iter() {
                digits[self.index(var as u32, value)] = Digit::INVALID;
            }
        }
        match &self.form {
            Form::Places(all_choices) | Form::Fields(all_choices) => {
                let mut weight = 1;
                for choices in all_choices {
                    for (code, fact) in (0..).zip(choices) {
                        digits[self.index(fact.var, fact.value)] = Digit::term(code * weight);
                    }
                    weight *= self.form.radix(choices);
                }
            }
            Form::List(facts) => {
                let radix = facts.len() as u64 + 1;
                for (addend, fact) in (1..).zip(facts) {
                    digits[self.index(fact.var, fact.value)] = Digit { radix, addend };
                }
            }
        }
        digits
    }

    /// If each key is the sum of its digits' addends, the number below which they all lie.
    pub fn count(&self) -> Option<u64> {
        self.form.key_count()
    }

    #[inline(always)]
    fn index(&self, var: u32, value: Value) -> usize {
        var as usize * self.value_count + usize::from(value)
    }

    /// For a real value, or an abstract one. That of the background changes no key.
    #[inline(always)]
    pub fn digit(&self, var: Var, value: Value) -> Digit {
        self.digits[self.index(var as u32, value)]
    }

    /// The key of the abstract state that stands for a real one.
    pub fn of_state(&self, state: &[Value]) -> u64 {
        state.iter().enumerate().fold(0, |key, (var, &value)| self.digit(var, value).append_to(key))
    }

    /// Lists the variables that do not hold the background. They are in order, except where the
    /// key holds places.
    #[inline]
    pub fn read(&self, mut key: u64, facts: &mut Vec<Fact>) {
        facts.clear();
        match &self.form {
            Form::Places(pieces) => {
                for places in pieces {
                    let radix = places.len() as u64;
                    facts.push(places[(key % radix) as usize]);
                    key /= radix;
                }
            }
            Form::Fields(fields) => {
                for field in fields {
                    let radix = field.len().next_power_of_two() as u64;
                    let fact = field[(key & (radix - 1)) as usize];
                    if fact.value != self.background {
                        facts.push(fact);
                    }
                    key >>= radix.trailing_zeros();
                }
            }
            Form::List(by_digit) => {
                let radix = by_digit.len() as u64 + 1;
                while key > 0 {
                    facts.push(by_digit[(key % radix) as usize - 1]);
                    key /= radix;
                }
                facts.reverse();
            }
        }
    }

    /// The key of a state after some `writes`, each to another variable and within its domain.
    #[inline(always)]
    pub fn after(&self, before: &Unpacked<'_>, writes: &[Fact]) -> u64 {
        if let Form::List(_) = self.form {
            return self.list_after(before, writes);
        }
        // Midway a piece may be counted twice, so the sum may wrap round.
        let mut key = before.key;
        for write in writes {
            let var = write.var as Var;
            key = key.wrapping_sub(self.digit(var, before.board[var]).addend);
            key = key.wrapping_add(self.digit(var, write.value).addend);
        }
        key
    }

    fn list_after(&self, before: &Unpacked<'_>, writes: &[Fact]) -> u64 {
        let is_unwritten = |fact: &&Fact| writes.iter().all(|write| write.var != fact.var);
        let mut facts: Facts = before.facts.iter().filter(is_unwritten).copied().collect();
        facts.extend_from_slice(writes);
        facts.sort_unstable_by_key(|fact| fact.var);
        facts.iter().fold(0, |key, fact| self.digit(fact.var as Var, fact.value).append_to(key))
    }
}

/// An abstract state in all its forms.
pub(super) struct Unpacked<'a> {
    pub key: u64,
    pub facts: &'a [Fact],
    /// The abstract value of each variable.
    pub board: &'a [Value],
}
