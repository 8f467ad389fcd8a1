//! Pictures that need no other program.

/// Appends a line of markup.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        $text.push_str(&format!($($format)*));
        $text.push('\n');
    }};
}

mod board;
mod coins;
mod dot;
mod film;
mod graph;
mod maze;
mod mice;
mod svg;

pub(crate) use film::{Film, Scenery};
pub(crate) use graph::GraphView;
pub(crate) use maze::MazeView;
