//! Ball sort and water sort: colours are gathered, each into tubes of its own.

mod levels;
mod model;
mod registration;
mod task;

pub(crate) use registration::SortFamily;
