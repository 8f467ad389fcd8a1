//! A maze from a file or from an array.

use std::sync::Arc;

use super::instance::Maze;
use super::read::{Plan, check_head, is_png, read_png, read_text};
use super::scenario;
use crate::model::{Error, Result};
use crate::puzzles::family::Family;
use crate::puzzles::registration::{Fit, Registration, Settings, Source};
use crate::text::{LineCol, offset_in, quoted};

pub(crate) struct MazeFamily;

impl MazeFamily {
    /// Cells in reading order, of which those equal to `wall` are walls.
    pub fn from_cells<T: PartialEq>(
        (rows, columns): (usize, usize),
        cells: &[T],
        wall: &T,
        settings: &Settings,
    ) -> Result<Arc<dyn Family>> {
        Ok(maze(Plan::from_cells(rows, columns, cells, wall)?, settings))
    }
}

impl Registration for MazeFamily {
    fn noun(&self) -> &'static str {
        "a maze"
    }

    fn fit(&self, source: &Source<'_>) -> Fit {
        if is_png(source.bytes) || other_image(source.bytes).is_some() {
            Fit::Certain
        } else if nested_list(source).is_some() {
            Fit::Likely
        } else {
            Fit::Fallback
        }
    }

    fn read(&self, source: &Source<'_>, settings: &Settings) -> Result<Arc<dyn Family>> {
        let wall = settings.get("wall").map(String::as_str);
        let plan = if is_png(source.bytes) {
            if wall.is_some() {
                return Err(Error::input("wall applies to text; in a PNG, dark is wall"));
            }
            read_png(source.bytes)?
        } else if let Some(kind) = other_image(source.bytes) {
            return Err(Error::input(format_args!("this is a {kind} image; save it as PNG")));
        } else if let Some(line) = nested_list(source) {
            let text = source.text()?;
            return Err(LineCol::of(text, offset_in(text, line)).error("a maze needs a line for each of its rows"));
        } else {
            read_text(source.text()?, wall)?
        };
        Ok(maze(plan, settings))
    }

    fn check_head(&self, head: &[u8]) -> Result<()> {
        check_head(head)
    }

    fn settings(&self) -> &'static [&'static str] {
        &["wall", "neighbours"]
    }

    fn check_setting(&self, name: &str, value: &str) -> Result<()> {
        match name {
            "wall" if value.is_empty() => Err(Error::input("wall needs at least one character")),
            "neighbours" if !matches!(value.trim(), "4" | "8") => {
                Err(Error::input(format_args!("neighbours must be 4 or 8, not {}", quoted(value))))
            }
            _ => Ok(()),
        }
    }

    fn list_extension(&self) -> Option<&'static str> {
        Some(scenario::EXTENSION)
    }
}

fn maze(plan: Plan, settings: &Settings) -> Arc<dyn Family> {
    Arc::new(Maze::new(plan, settings.get("neighbours").map(|count| count.trim() == "8")))
}

/// The file's only line, if that is a list of rows of numbers.
fn nested_list<'a>(source: &'a Source<'_>) -> Option<&'a str> {
    let [line] = source.first_lines(2)[..] else { return None };
    (line.replace(' ', "").contains("],[") && line.contains(['0', '1'])).then_some(line)
}

fn other_image(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], _); 4] =
        [(b"\xFF\xD8\xFF", "JPEG"), (b"GIF8", "GIF"), (b"RIFF", "WebP"), (b"II*\0", "TIFF")];
    signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, kind)| kind)
}
