//! Scenes to pictures that need no other program.

mod animation;
mod canvas;
mod dot;
mod figure;
mod film;
mod graph;
mod page;
mod sprites;
mod still;
mod svg;

pub(crate) use animation::{Animation, Scene, Track};
pub(crate) use figure::{Colour, Figure, Point, Rect, hex_colour};
pub use film::Patch;
pub(crate) use film::{Film, Illustrator, Sprite};
pub(crate) use graph::GraphView;
pub(crate) use page::{Label, Level, Node, Page};
pub(crate) use sprites::SpriteSheet;
pub(crate) use still::Still;
pub(crate) use svg::{document, put, tint};
