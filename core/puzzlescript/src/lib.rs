//! PuzzleScript games, read as their designers wrote them and played fast.
//!
//! From the bottom up: `model` says what a compiled [`Game`] is, `syntax` and `compile` make one
//! from text, and `analysis` finds what can happen in one level and what of that matters. From
//! those `machine` builds a program for the level, which a [`Machine`] runs, and `estimate` tells
//! how far a state is from winning. A [`SearchLevel`] offers those to a search. A [`Play`] is one
//! player's game, with every object and with restarts.
//!
//! `tests/reference/` is a plain interpreter for the tests, and the best place to learn what a
//! turn is.

mod analysis;
mod compile;
mod estimate;
mod machine;
mod model;
mod notation;
mod play;
mod search_level;
mod syntax;
#[cfg(test)]
mod tests;

pub use estimate::{Novelty, NoveltyTable};
pub use machine::Machine;
pub use model::{Board, Colour, Error, Game, Key, Level, Object, SPRITE_SIDE, Sprite};
pub use play::Play;
pub use search_level::SearchLevel;
pub use syntax::is_game;
