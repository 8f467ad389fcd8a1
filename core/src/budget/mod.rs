//! What a search may spend, and the accounts that hold it to that.

mod crew;
mod machine;
mod memory;
mod meter;
mod options;
mod verdict;

pub(crate) use crew::Crew;
pub(crate) use machine::{prefer_huge_pages, prefetch};
pub(crate) use memory::{Charge, Full, Held, Ledger};
pub(crate) use meter::{Halt, Meter};
pub use options::{Cancel, Options, Strategy};
pub(crate) use verdict::worded;
pub use verdict::{Outcome, Reason, Stats, Status, Stop};
