//! Scenes to pictures that need no other program.

mod animation;
mod dot;
mod graph;
mod still;
mod svg;

pub(crate) use animation::{Animation, Point, Scene, Track};
pub(crate) use graph::GraphView;
pub(crate) use still::Still;
pub(crate) use svg::{document, escaped, put, tint};
