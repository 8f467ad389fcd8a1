//! What follows from a ground task. Each inference answers "unknown" for what it cannot prove.

mod advance;
mod counts;
mod refutation;
mod reversal;
mod symmetry;
mod tokens;
mod warnings;

pub(crate) use advance::{Advance, find_advance};
pub(crate) use counts::miscounted;
pub(crate) use refutation::why_never_met;
pub(crate) use reversal::{Reversal, reversal, slides_are_reversible};
pub(crate) use symmetry::{Automorphism, symmetries};
pub(crate) use tokens::{count_tokens, token_task, tokens_of};
pub(crate) use warnings::find_warnings;
