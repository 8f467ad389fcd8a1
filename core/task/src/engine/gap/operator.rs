//! Operators compiled to a few masks on [keys](super::layout).
//!
//! One comparison tests all conditions. The next key is made of three parts: the bits that are
//! kept, the constants that are written, and one field that is copied to another place.

use super::layout::GapLayout;
use crate::model::{Operator, Source, Value, Values, Var};

/// An operator for keys that have the gap where it needs it.
#[derive(Clone, Copy, Default)]
pub(super) struct KeyOperator {
    /// The bits that its conditions test, and what those must be.
    tested: u64,
    wanted: u64,
    /// The bits that it leaves alone.
    kept: u64,
    /// The bits of the constants that it writes, and of the gap's new place.
    set: u64,
    /// The bits of the one field that it copies, if any. A `rotation` to the left moves them.
    copied: u64,
    rotation: u32,
    /// What it adds to the task's [progress measure](crate::inference::advance).
    pub advance: u32,
}

impl KeyOperator {
    /// `None` unless each condition names one value or allows all, and at most one field is copied.
    pub fn new(operator: &Operator, layout: &GapLayout, domains: &[Values]) -> Option<Self> {
        if operator.has_twins() || operator.guard().is_some() {
            return None;
        }
        let all_fields = (1 << layout.gap_offset) - 1;
        let mut compiled = Self { kept: all_fields, ..Self::default() };
        for condition in operator.conditions() {
            let var = condition.var;
            match condition.values.single() {
                // The operator is tried only where this holds.
                Some(value) if value == layout.gap => {}
                Some(value) => {
                    compiled.tested |= layout.mask(var);
                    compiled.wanted |= layout.bits(var, value);
                }
                // Every value but the gap passes, and the gap is elsewhere.
                None if (domains[var] & layout.coded).is_subset_of(condition.values) => {}
                None => return None,
            }
            match operator.after(var) {
                Source::Copy(origin) if origin == var => continue,
                Source::Const(value) => compiled.set |= layout.bits(var, value),
                Source::Copy(origin) if compiled.copied == 0 => {
                    compiled.copied = layout.mask(origin);
                    compiled.rotation = layout.offset(var).wrapping_sub(layout.offset(origin));
                }
                Source::Copy(_) | Source::Map(..) => return None,
            }
            compiled.kept &= !layout.mask(var);
        }
        Some(compiled)
    }

    /// It wants a bit that it does not test.
    pub fn never_applying() -> Self {
        Self { tested: 0, wanted: 1, ..Self::default() }
    }

    #[inline(always)]
    pub fn applies_to(&self, key: u64) -> bool {
        key & self.tested == self.wanted
    }

    /// The key after it, which is meaningless unless it applies.
    #[inline(always)]
    pub fn apply(&self, key: u64) -> u64 {
        let copy = (key & self.copied).rotate_left(self.rotation);
        (key & self.kept) | self.set | copy
    }
}

/// The variable in which the operator needs the `gap`, if it takes one gap and leaves one.
pub(super) fn gap_place(operator: &Operator, gap: Value) -> Option<Var> {
    let gap = Source::Const(gap);
    let vars = || operator.conditions().iter().map(|condition| condition.var);
    let before: Vec<_> = vars().filter(|&var| operator.before(var) == gap).collect();
    let count_after = vars().filter(|&var| operator.after(var) == gap).count();
    match before[..] {
        [place] if count_after == 1 => Some(place),
        _ => None,
    }
}
