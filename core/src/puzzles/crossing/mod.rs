//! What the river crossings share: two banks, a boat, and the passengers of a move.
//!
//! Each says who may be together, as [`CrossingRules`], and where they are drawn, as [`Crowd`].
//! [`Crossing`] adds a goal, and makes a model and a picture of that.

mod banks;
mod model;
mod passengers;
mod picture;

pub(super) use banks::{BANK_NAMES, Banks, LEFT, RIGHT, other_bank};
pub(super) use model::{Crossing, CrossingRules};
pub(super) use passengers::{is_one_crossing, read_crossings};
pub(super) use picture::{Crowd, Seat};
