//! A puzzle with its type erased, a batch of states at a time.
//!
//! Above this module a state is a number or a key of one or two words, so each strategy and store
//! is compiled once, however many puzzles there are.
//!
//! The table of states begins at `registry`. `expansion` makes the children of a batch, and
//! `state_table` numbers them, in an `interner` with its `index`. `parallel` has their threads.

pub mod bits;
mod bucket_block;
mod children;
mod codec;
mod collector;
mod cursor;
mod derived;
mod erased;
mod erasure;
mod expansion;
mod fact_check;
mod finder;
mod index;
mod interner;
mod keys;
mod numbering;
mod orbits;
mod packing;
mod parallel;
mod pending;
mod player;
mod rank_index;
mod registry;
mod replay;
mod route;
mod sample;
mod shard;
mod state_table;
mod symmetry;
mod task_analysis;
mod typed;
mod typed_registry;

pub use children::{Children, Expand};
pub use codec::Key;
pub use codec::sealed::Word;
pub use cursor::{Cursor, Step};
pub use derived::DerivedSpace;
pub use erased::{Capabilities, Space};
pub use erasure::{erase, erase_with};
pub use fact_check::{check_facts, check_facts_within};
pub use finder::{Finder, Incumbent, Prospect};
pub(crate) use interner::Interner;
pub use interner::{Id, NONE};
pub use keys::{Batch, Entry, Symmetry};
pub(crate) use keys::{KeySpace, Keys};
pub use player::{MoveTest, Player};
pub use registry::StateRegistry;
pub use replay::Replay;
pub(crate) use route::Pick;
pub use route::Route;
pub use symmetry::Images;
pub use task_analysis::{
    CursorKind, EstimateFacts, GuidedSpace, HeuristicFactory, MacroMoves, Promise, TaskAnalysis,
};
pub(crate) use typed::rank_out_of_range;
