//! Marks answers in three steps, none of which looks ahead to the next.
//!
//! 1. [`extract`] finds the one answer in a reply, by form alone. There is no second try.
//! 2. [`read`] turns it into steps, in the puzzle's notation. What cannot be read is an error.
//! 3. [`judge`] plays those steps, and compares them with the best solution.
//!
//! A line's form includes whether it is written in the notation, so `extract` asks `read` about
//! single lines. Neither ever asks whether a move is legal.
//!
//! [`Checker`] marks answers to one puzzle, and [`Marker`] the lines of a file.

mod attempt;
mod check;
mod check_text;
mod checker;
mod extract;
mod judge;
mod marked;
mod marker;
mod read;
mod record;
mod tally;
mod workers;

pub use check::{Check, CheckStatus};
pub use checker::Checker;
pub use marked::Marked;
pub use marker::Marker;
pub use record::Record;
pub use tally::Tally;
