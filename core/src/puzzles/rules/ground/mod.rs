//! From rules to the ground task: every rule at every spot of one board.

mod domains;
mod placement;

pub(crate) use domains::{Domains, Symbols};
pub(crate) use placement::{CellRule, Placement, Term, is_reversible, may_repeat};
