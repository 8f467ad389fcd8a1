//! Mazes in the forms that people save them in.
//!
//! Each form has a reader that says how well a file fits it, and `forms` chooses. The result is a
//! [`Plan`].
//!
//! | form | reader | shares |
//! | --- | --- | --- |
//! | `#` or another character for a wall | `blocks` | `table` |
//! | 1 and 0 | `digits` | `table` |
//! | walls between rooms | `lattice`, `box_drawing`, `underscores` | `rooms` |
//! | Moving AI maps | `moving_ai` | |
//! | images | `image` | |
//!
//! A *page* is all the lines of a file, and the *picture* is those that draw the maze. The *ends*
//! are the start and the goal, and a *mark* is a letter such as `S` that stands on one. An
//! *opening* is a gap in the outer wall.

mod axis;
mod blocks;
mod border;
mod box_drawing;
mod columns;
mod data_frame;
mod digits;
mod division;
mod draft;
mod ends;
mod forms;
pub mod grid;
mod header;
mod hull;
mod image;
mod lattice;
mod legend;
mod marks;
mod moving_ai;
mod own_marks;
mod page;
mod plan;
mod provenance;
mod rooms;
mod sketch;
mod stated_end;
mod table;
mod titles;
mod two_tones;
mod underscores;

pub use forms::{check_head, read_image, read_text};
pub use hull::{Hull, Outside};
pub use image::is_image;
pub use page::is_nested_list;
pub use plan::Plan;
pub use provenance::{Origin, Provenance};
pub use sketch::{MAX_CELLS, Sketch};
