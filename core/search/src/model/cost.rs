//! Costs that add up without rounding.
//!
//! A cost is a *double-double*: the nearest `f64`, and a second one for what that rounded away.
//! Together they have about 106 bits.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::iter::Sum;
use std::ops::Add;

use serde::{Serialize, Serializer};

/// From here on, an `f64` does not hold every whole number.
pub const FIRST_ROUNDED: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
/// Below this, whole costs are exact.
pub const WHOLE_LIMIT: f64 = (1_u128 << 100) as f64;

/// The cost of a move or a path. Whole costs add up exactly below 2¹⁰⁰, and others to twice the
/// precision of an `f64`, so that the order of the moves does not show.
///
/// ```
/// use mice_core::Cost;
///
/// let sum = Cost::from(1_u64 << 53) + Cost::from(1_u64);
/// assert_eq!(sum.as_whole(), Some((1 << 53) + 1));
/// assert_eq!((sum + Cost::from(0.5)).as_whole(), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    rounded: f64,
    /// What rounding took away.
    rest: f64,
}

impl Cost {
    /// No cost.
    pub const ZERO: Self = Self { rounded: 0.0, rest: 0.0 };
    pub(crate) const INFINITE: Self = Self { rounded: f64::INFINITY, rest: 0.0 };

    /// The nearest `f64`.
    pub fn as_f64(self) -> f64 {
        self.rounded
    }

    /// Whether it is greater than `other` by more than rounding explains. Costs that are not whole
    /// were each rounded once, so equal totals such as 0.1 + 0.2 and 0.3 may differ by two units in
    /// the last place.
    #[doc(hidden)]
    #[inline]
    pub fn exceeds(self, other: Self) -> bool {
        match self.as_whole().zip(other.as_whole()) {
            Some((own, other)) => own > other,
            None => self.rounded > other.rounded.next_up().next_up(),
        }
    }

    /// The exact number, if it is whole and below 2¹⁰⁰.
    pub fn as_whole(self) -> Option<u128> {
        if (0.0..FIRST_ROUNDED).contains(&self.rounded) {
            // The rest is left out, so that ten tenths make 1.
            let whole = self.rounded as u64;
            return (whole as f64 == self.rounded).then_some(whole.into());
        }
        let is_whole = (0.0..WHOLE_LIMIT).contains(&self.rounded) && self.rest.fract() == 0.0;
        is_whole.then(|| (self.rounded as i128 + self.rest as i128) as u128)
    }
}

impl From<f64> for Cost {
    fn from(cost: f64) -> Self {
        Self { rounded: cost, rest: 0.0 }
    }
}

impl From<u64> for Cost {
    #[inline]
    fn from(cost: u64) -> Self {
        let rounded = cost as f64;
        if rounded < FIRST_ROUNDED {
            Self { rounded, ..Self::ZERO }
        } else {
            u128::from(cost).into()
        }
    }
}

impl From<u128> for Cost {
    fn from(cost: u128) -> Self {
        let rounded = cost as f64;
        // The difference is negative where rounding went up.
        let rest = cost.wrapping_sub(rounded as u128) as i128;
        Self { rounded, rest: rest as f64 }
    }
}

/// Knuth's two-sum: the rounded sum, and its exact error.
#[inline]
fn two_sum(left: f64, right: f64) -> (f64, f64) {
    let sum = left + right;
    let from_right = sum - left;
    (sum, (left - (sum - from_right)) + (right - from_right))
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (sum, error) = two_sum(self.rounded, other.rounded);
        if !sum.is_finite() {
            return sum.into();
        }
        let (rounded, rest) = two_sum(sum, error + self.rest + other.rest);
        Self { rounded, rest }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Adding zero turns minus zero into zero.
        let compare = |left: f64, right: f64| (left + 0.0).total_cmp(&(right + 0.0));
        compare(self.rounded, other.rounded).then_with(|| compare(self.rest, other.rest))
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cost {}

/// Compares the nearest `f64`.
impl PartialEq<f64> for Cost {
    fn eq(&self, other: &f64) -> bool {
        self.rounded == *other
    }
}

/// A whole cost in full, and any other to six decimals.
impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_whole() {
            Some(whole) => whole.fmt(f),
            None => {
                let decimals = format!("{:.6}", self.rounded);
                f.pad(decimals.trim_end_matches('0').trim_end_matches('.'))
            }
        }
    }
}

/// Without a fraction if its value is whole, and exactly if that fits 64 bits.
impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_whole().and_then(|whole| u64::try_from(whole).ok()) {
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.rounded),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::SQRT_2;
    use std::iter::repeat_n;

    use super::Cost;

    #[test]
    fn the_order_of_costs_does_not_change_their_total() {
        let diagonals_first: Cost =
            repeat_n(SQRT_2, 777).chain(repeat_n(1.0, 555)).map(Cost::from).sum();
        let diagonals_last: Cost =
            repeat_n(1.0, 555).chain(repeat_n(SQRT_2, 777)).map(Cost::from).sum();
        assert_eq!(diagonals_first, diagonals_last);
    }
}
