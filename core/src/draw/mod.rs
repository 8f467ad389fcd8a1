//! Scenes to pictures that need no other program.

mod dot;
mod film;
mod graph;
mod svg;

pub(crate) use film::{Film, Point, Scene, Track};
pub(crate) use graph::GraphView;
pub(crate) use svg::{document, escaped, put, tint};
