//! What one abstraction keeps of a state.

use crate::model::{Value, Values, Var};

/// An abstract state gives each variable one of the `distinct` values, or the background.
#[derive(Clone, PartialEq)]
pub(super) struct Pattern {
    /// For each variable. One that is forgotten always holds the background.
    pub is_kept: Vec<bool>,
    /// The values that stay apart. The background is none of them.
    pub distinct: Values,
    /// It stands for all other values.
    pub background: Value,
    /// The database pays its share of a step that overwrites one of these in a variable that it
    /// keeps. No two patterns of a collection own one value in one variable.
    pub owned: Values,
    /// Every abstract state holds each distinct value in exactly one variable.
    pub has_only_lone_pieces: bool,
}

impl Pattern {
    /// The abstract values of these real ones.
    #[inline]
    pub fn merge_all(&self, values: Values) -> Values {
        let kept = values & self.distinct;
        if kept == values { kept } else { kept | Values::only(self.background) }
    }

    /// The real values for which an abstract one may stand.
    #[inline]
    pub fn stands_for(&self, var: Var, held: Value) -> Values {
        if !self.is_kept[var] {
            Values::ALL
        } else if held == self.background {
            Values::ALL - self.distinct
        } else {
            Values::only(held)
        }
    }
}
