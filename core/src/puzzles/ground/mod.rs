//! What the families share that build a ground task themselves, with no rule file between.
//!
//! Such a family implements three traits. [`Model`] gives its rules and its goal, [`Syntax`] the
//! text of its states and moves, and [`Picture`] its look. [`Grounded`] makes a `Family` of them.

mod family;
mod illustration;
mod labels;
mod levels;
mod model;
mod operators;
mod page;
mod picture;
mod syntax;

pub(super) use family::Grounded;
pub(super) use levels::{AnyValues, Dealer};
pub(super) use model::{Model, Posed, goal_state};
pub(super) use operators::Operators;
pub(super) use picture::{Picture, WOOD};
pub(super) use syntax::{Syntax, named_move};
