//! An exact solver for one-player puzzles. Given a start, moves and a goal, it finds the shortest
//! solution or proves that there is none, and stays within a budget.
//!
//! ```
//! use mice_core::{AnyPuzzle, Options, solve};
//!
//! let mice: AnyPuzzle = "mice:3".parse()?;
//! let solution = solve(&mice, &Options::new())?.solution.unwrap();
//! assert_eq!(solution.length(), 15);
//! assert_eq!(solution.states().last().unwrap().to_string(), "<<<_>>>");
//! # Ok::<(), mice_core::Error>(())
//! ```
//!
//! # Your own puzzle
//!
//! Measure 4 litres with a jug of 3 and a jug of 5:
//!
//! ```
//! use mice_core::{Moves, Options, Puzzle, solve};
//!
//! #[derive(Clone)]
//! struct Jugs;
//!
//! impl Puzzle for Jugs {
//!     type State = (u8, u8);
//!     type Move = &'static str;
//!
//!     fn start(&self) -> (u8, u8) { (0, 0) }
//!
//!     fn is_goal(&self, &(_, large): &(u8, u8)) -> bool { large == 4 }
//!
//!     fn moves(&self, &(small, large): &(u8, u8), moves: &mut impl Moves<Self>) {
//!         let up = small.min(5 - large);
//!         let down = large.min(3 - small);
//!         moves.add("fill small", (3, large));
//!         moves.add("fill large", (small, 5));
//!         moves.add("empty small", (0, large));
//!         moves.add("empty large", (small, 0));
//!         moves.add("pour small", (small - up, large + up));
//!         moves.add("pour large", (small + down, large - down));
//!     }
//! }
//!
//! let solution = solve(&Jugs, &Options::new())?.solution.unwrap();
//! assert_eq!(solution.length(), 6);
//! assert_eq!(solution.moves().next(), Some("fill large"));
//! assert_eq!(solution.states().last(), Some((3, 4)));
//! # Ok::<(), mice_core::Error>(())
//! ```
//!
//! [`Facts`] unlock more strategies and the fast stores that the built-in puzzles use.

#![warn(missing_docs)]

mod api;
mod generate;
mod input;
mod marking;
mod puzzles;

#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-a-puzzle.md")]
struct Manual;

pub use api::*;
pub use input::{Level, LevelFile, Reader, cost_maze, read_file};
pub use marking::{Check, CheckStatus, Checker, Marked, Marker, Record, Tally};
pub use mice_draw::Patch;
pub use mice_search::analysis::PathCount;
pub use mice_search::model::{
    Cost, Error, ErrorKind, Facts, FromFn, Inference, Move, Moves, Options, Outcome, Place, Puzzle,
    Reason, State, Stats, Status, Stop, Strategy, from_fn,
};
pub use mice_search::runtime::Cancel;
pub use mice_search::space::{Key, check_facts, check_facts_within};
pub use puzzles::{AnyPuzzle, Listed, Published, Reading, catalogue};

/// Numbers and users' text as the core's own messages show them, for front ends that add to those.
pub mod wording {
    pub use mice_search::text::{counted, grouped, printable};
}
