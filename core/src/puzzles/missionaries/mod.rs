//! Missionaries and cannibals cross a river. Cannibals never outnumber missionaries who are
//! present.

mod model;
mod party;
mod picture;
mod registration;
mod syntax;
mod triple;

pub(crate) use registration::MissionariesFamily;
