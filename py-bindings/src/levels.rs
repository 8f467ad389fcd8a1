//! Making levels, and putting them on a page.

use mice_core::LevelRequest;
use pyo3::prelude::*;

use crate::convert::json;
use crate::picture::{Drawing, Picture};
use crate::puzzle::Puzzle;
use crate::watch::{Request, Watch};

/// Which levels to make, from a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    least: u64,
    most: u64,
    levels: Option<usize>,
    seed: u64,
    unique: bool,
}

/// The levels that were made, as a dict.
#[derive(IntoPyObject)]
pub struct Made {
    starts: Vec<String>,
    costs: Vec<u64>,
    status: &'static str,
    reason: Option<&'static str>,
    /// As JSON.
    stats: String,
    text: String,
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    puzzle: &Puzzle,
    wanted: Wanted,
    request: Request,
) -> PyResult<Made> {
    let Wanted { least, most, levels, seed, unique } = wanted;
    let mut wanted = LevelRequest::rising(least..=most).seed(seed).unique(unique);
    if let Some(count) = levels {
        wanted = wanted.levels(count);
    }
    let made = Watch::new(request)?
        .search(py, puzzle, |options| mice_core::generate(&puzzle.inner, wanted, options))?;
    Ok(Made {
        starts: made.starts.iter().map(ToString::to_string).collect(),
        status: made.status.as_str(),
        reason: made.stop.as_ref().map(|stop| stop.reason.as_str()),
        stats: json(&made.stats),
        text: made.to_string(),
        costs: made.costs,
    })
}

#[pyfunction]
pub fn draw_levels(py: Python<'_>, starts: Vec<String>, drawing: Drawing) -> PyResult<Picture> {
    drawing.make(py, |puzzle, format, options| {
        mice_core::draw_levels(puzzle, &starts, format, options)
    })
}
