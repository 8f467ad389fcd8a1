//! Mazes in the forms that people save them in.

mod blocks;
mod forms;
mod heading;
mod image;
mod lattice;
mod legend;
mod moving_ai;
mod page;
mod plan;
mod sketch;

pub(crate) use forms::{check_head, read_png, read_text};
pub(crate) use image::is_png;
pub(crate) use plan::Plan;
pub(crate) use sketch::{MAX_CELLS, Sketch};
