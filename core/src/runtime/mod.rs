//! Memory, time, threads, files: all that asks the operating system.

mod cancel;
pub(crate) mod files;
mod generator;
pub(crate) mod machine;
mod memory;
mod pool;
pub(crate) mod threads;

pub use cancel::Cancel;
pub(crate) use generator::Generator;
pub(crate) use machine::{equal_lanes, prefer_huge_pages, prefetch};
pub(crate) use memory::{BudgetVec, MemoryBudget, OutOfMemory, Reservation};
pub(crate) use pool::WorkerPool;
