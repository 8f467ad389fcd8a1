//! Finds the form of a maze from its content.

use super::image::is_png;
use super::plan::Plan;
use super::{blocks, image, lattice, moving_ai, page};
use crate::model::{ErrorKind, Result};

pub(crate) fn read_png(bytes: &[u8]) -> Result<Plan> {
    image::read(bytes)
}

/// Fails if the first bytes of a file announce a maze that is too large.
pub(crate) fn check_head(head: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(head);
    let read = match is_png(head) {
        true => image::check_header(head),
        false => {
            page::lines(text.trim_start_matches('\u{feff}')).and_then(|lines| moving_ai::read(&lines, None)).map(drop)
        }
    };
    read.or_else(|error| if error.kind() == ErrorKind::Limit { Err(error) } else { Ok(()) })
}

/// Finds the form from the content.
pub(crate) fn read_text(text: &str, wall: Option<&str>) -> Result<Plan> {
    let lines = page::lines(text)?;
    let lines = if wall.is_some_and(|wall| wall.contains('`')) { &lines } else { page::unfenced(&lines) };
    if let Some(plan) = moving_ai::read(lines, wall)? {
        return Ok(plan);
    }
    match lattice::first_line(lines).filter(|_| wall.is_none()) {
        Some(first) => lattice::check_above(&lines[..first]).and_then(|()| lattice::read(&lines[first..])),
        None => blocks::read(lines, wall),
    }
}
