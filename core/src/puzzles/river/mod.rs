//! Actors and their agents cross a river. No actor is with another's agent unless their own is
//! there. It is also known as the jealous husbands.

mod model;
mod people;
mod picture;
mod registration;
mod syntax;

pub(crate) use registration::RiverFamily;
