//! Memory, time, threads, files: all that asks the operating system.

mod cancel;
pub(crate) mod machine;
mod memory;
mod pool;

pub use cancel::Cancel;
pub(crate) use machine::{prefer_huge_pages, prefetch};
pub(crate) use memory::{Charge, Full, Held, Ledger};
pub(crate) use pool::Crew;
