//! Memory, time, threads, files: all that asks the operating system.

mod budget_vec;
mod cancel;
pub mod files;
mod generator;
mod intrinsics;
pub mod machine;
mod memory;
mod poll_timer;
mod pool;
mod sampler;
pub mod threads;

pub use budget_vec::BudgetVec;
pub use cancel::Cancel;
pub use generator::Generator;
pub(crate) use intrinsics::equal_lanes;
pub use intrinsics::{prefer_huge_pages, prefetch};
pub use memory::{MemoryBudget, OutOfMemory, Reservation};
pub(crate) use poll_timer::PollTimer;
pub use pool::WorkerPool;
pub(crate) use sampler::MemorySampler;
