//! From rules to the ground task: every rule at every spot of one board.

mod domains;
mod pattern;
mod pieces;
mod placement;
mod task;

pub(crate) use domains::{Domains, Symbols};
pub(crate) use pattern::Variant;
pub(crate) use pieces::{RigidPiece, alike_pieces, rigid_pieces};
pub(crate) use placement::{CellRule, Placement, Term, may_coincide};
pub(crate) use task::{Target, Task};
