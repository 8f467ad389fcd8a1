//! Rule files, and the classics that lower to rules, as families of puzzles.
//!
//! The crate `mice-rules` reads and compiles them. Here they get their pictures, their other starts
//! and their written answers.

mod alike;
mod answers;
mod arranging;
mod classic;
mod classic_answers;
mod examples;
mod family;
mod lowered;
mod reading;
mod registration;
mod scene;

pub(crate) use classic::Classic;
pub(crate) use classic_answers::ClassicMoves;
pub(crate) use lowered::Lowered;
pub(crate) use mice_rules::notation::{Written, direction_named};
pub(crate) use mice_rules::syntax::{
    ANY, Action, Board, DIRECTIONS, Dialect, EMPTY, Goal, MAX_CELLS, Picture, WALL,
};
pub(crate) use registration::RulesFamily;
pub(crate) use scene::{Body, OVERALLS, Skin, WOOD, cell_rect, crate_of_wood, shaded, walker};
