//! Mazes in the forms that people save them in.
//!
//! Each form has a reader that says how well a file fits it, and `forms` chooses. The result is a [`Plan`].

mod blocks;
mod border;
mod box_drawing;
mod cells;
mod columns;
mod digits;
mod division;
mod ends;
mod forms;
mod frame;
mod header;
mod heading;
mod image;
mod lattice;
mod legend;
mod marks;
mod moving_ai;
mod page;
mod plan;
mod reading;
mod rooms;
mod sketch;
mod underscores;

pub(crate) use forms::{check_head, read_image, read_text};
pub(crate) use image::is_image;
pub(crate) use page::is_nested_list;
pub(crate) use plan::Plan;
pub use reading::Reading;
pub(crate) use reading::{Origin, Provenance};
pub(crate) use sketch::{MAX_CELLS, Sketch};
