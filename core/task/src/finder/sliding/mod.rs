//! Finds solutions for tiles that slide into one gap, by ever wider beam searches.
//!
//! On a large board a beam that follows all the tiles gets stuck. So it brings one outer line home
//! at a time, as a person would, with an eye on the other tiles.
//!
//! **What it needs.** An exact task of at most 128 cells, in which every operator swaps the gap
//! with whatever is next to it, all tiles differ, and the goal is a whole board.
//!
//! **Source.** Bisiani, "Beam search" (1987); Hansson, Mayer and Yung, "Criticizing solutions to
//! relaxed models yields powerful admissible heuristics" (1992), for linear conflicts.

mod beam;
mod disorder;
mod finder;
mod peeling;
mod seen;
mod trail;
mod tray;

pub(super) use finder::SlidingFinder;
