//! Pictures of a rule puzzle: pieces over a marked floor, and the goal beside them.
//!
//! Begin at `illustration`, which lays out a board. `skin` says what its parts look like.

mod blocks;
mod figures;
mod floor;
mod goal;
mod illustration;
mod legend;
mod lettering;
mod moves;
mod page;
mod palette;
mod pieces;
mod skin;
mod sprites;
mod terminal;
mod walls;

pub(crate) use figures::{OVERALLS, WOOD, crate_of_wood, walker};
pub(crate) use illustration::Illustration;
pub(crate) use skin::{Body, Skin, cell_rect, shaded};
