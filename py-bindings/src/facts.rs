//! Tests of what a puzzle declares, and of a heuristic.

use std::time::Duration;

use pyo3::prelude::*;

use crate::call::complete;
use crate::convert;
use crate::own::Own;
use crate::puzzle::Puzzle;
use crate::watch::{Request, Watch};

/// In words, a fact of a user's own puzzle that is false. `seconds_spent` of the timeout are gone.
#[pyfunction]
pub fn false_fact(
    puzzle: Bound<'_, PyAny>,
    request: Request,
    seconds_spent: f64,
) -> PyResult<Option<String>> {
    let own = Own::new(&puzzle)?;
    let mut watch = Watch::new(request)?;
    if let Some(timeout) = &mut watch.options.timeout {
        *timeout = timeout.saturating_sub(Duration::from_secs_f64(seconds_spent));
    }
    match watch.attached(|options| Ok(mice_core::check_facts_within(&own, options)))? {
        Ok(outcome) => complete(puzzle.py(), outcome).map(|()| None),
        Err(false_fact) => Ok(Some(false_fact.to_string())),
    }
}

#[derive(IntoPyObject)]
pub struct HeuristicCheck {
    admissible: bool,
    consistent: bool,
    overestimates_at: Option<Py<PyAny>>,
    inconsistent_at: Option<Py<PyAny>>,
    states: u64,
    exhaustive: bool,
    text: String,
}

#[pyfunction]
pub fn check_heuristic(
    py: Python<'_>,
    puzzle: &Puzzle,
    request: Request,
) -> PyResult<HeuristicCheck> {
    let outcome = Watch::new(request)?
        .search(py, puzzle, |options| mice_core::check_heuristic(&puzzle.inner, options))?;
    let found = complete(py, outcome)?;
    let convert = |state| convert::state(py, state);
    Ok(HeuristicCheck {
        admissible: found.overestimates_at.is_none(),
        consistent: found.inconsistent_at.is_none(),
        overestimates_at: found.overestimates_at.as_ref().map(convert).transpose()?,
        inconsistent_at: found.inconsistent_at.as_ref().map(convert).transpose()?,
        states: found.states,
        exhaustive: found.exhaustive,
        text: found.to_string(),
    })
}
