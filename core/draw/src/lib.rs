//! Scenes to pictures that need no other program.

mod animation;
mod animation_file;
mod apng;
mod budget;
mod canvas;
mod figure;
mod film;
mod graph;
pub mod page;
mod sprites;
mod still;
mod svg;
pub mod theme;
mod tree;

pub use animation::{Animation, Scene, Track};
pub use budget::{DrawingBudget, Output};
pub use figure::{Colour, Figure, Point, Rect, hex_colour};
pub use film::{Film, Illustrator, Patch, Sprite};
pub use graph::GraphView;
pub use sprites::SpriteSheet;
pub use still::Still;
pub use svg::{document, tint};
pub use tree::{TreeNode, search_tree};
