//! The disk store: frontier search with delayed duplicate detection, for a puzzle that outgrows
//! memory.
//!
//! **It holds** each level as a file of sorted keys. A census keeps only the levels that a move can
//! lead back to, and a search for a solution keeps them all. Levels are those of the level store:
//! one depth each, or one total advance.
//!
//! **It needs** states that pack into keys. Fewer levels are kept and read if moves advance or can
//! be undone.
//!
//! **A level is made** in three steps:
//!
//! 1. [`expansion`] generates the children of the levels before it. They are not looked up, but
//!    sorted in memory, a bufferful at a time, and written as [`run`]s.
//! 2. [`merge`] merges those runs with the levels that a move can lead back to. Copies of a state
//!    meet there, and what is left is new.
//! 3. The level gets a line in the [`journal`], from which a later search resumes.
//!
//! See Korf, Zhang, Thayer and Hohwald, "Frontier Search", and Korf, "Linear-time disk-based
//! implicit graph search" (2008). We find duplicates by sorting, where the latter hashes.

mod expansion;
mod fingerprint;
mod folder;
mod frontier;
mod journal;
mod merge;
mod page;
mod retention;
mod run;
mod tally;

pub use frontier::Frontier;
