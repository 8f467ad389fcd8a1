//! Least costs, the states on cheapest solutions, and searches from several starts.

use mice_core::{Distances, Puzzle as Searchable, Starts};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PySet};

use crate::call::{complete, guarded};
use crate::convert;
use crate::own::Own;
use crate::puzzle::Puzzle;
use crate::report::Report;
use crate::watch::{Request, Watch};

/// Each state's cost, under the key that `key` makes of the state.
fn dict<'py, P: Searchable>(
    py: Python<'py>,
    mut distances: Distances<P>,
    key: impl Fn(P::State) -> PyResult<Py<PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let found = PyDict::new(py);
    while let Some((state, cost)) = guarded(|| Ok(distances.next()))? {
        found.set_item(key(state)?, convert::cost(py, cost)?)?;
        py.check_signals()?;
    }
    Ok(found)
}

#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    request: Request,
) -> PyResult<Bound<'py, PyDict>> {
    let found = Watch::new(request)?
        .search(py, puzzle, |options| mice_core::distances(&puzzle.inner, options))?;
    dict(py, complete(py, found)?, |state| convert::state(py, &state))
}

/// Whether boards that differ only in the labels of alike pieces are one state.
#[pyfunction]
pub fn has_alike_pieces(puzzle: &Puzzle) -> bool {
    puzzle.inner.has_alike_pieces()
}

/// The board under which `distances` and `best_states` list this one, if it is one of the puzzle's.
#[pyfunction]
pub fn representative(puzzle: &Puzzle, board: &str) -> PyResult<Option<String>> {
    guarded(|| {
        let Ok(state) = puzzle.inner.read_state(board) else { return Ok(None) };
        Ok(puzzle.inner.representative(&state).map(|listed| listed.to_string()))
    })
}

/// The number of columns, and each cell's cost as the bytes of a double.
#[pyfunction]
pub fn maze_distances<'py>(
    py: Python<'py>,
    maze: &Puzzle,
    request: Request,
) -> PyResult<(usize, Bound<'py, PyBytes>)> {
    let found = Watch::new(request)?
        .search(py, maze, |options| mice_core::maze_distances(&maze.inner, options))?;
    let found = complete(py, found)?;
    let bytes = PyBytes::new_with(py, size_of_val(&*found.costs), |bytes| {
        let (doubles, _) = bytes.as_chunks_mut();
        for (double, cost) in doubles.iter_mut().zip(&found.costs) {
            *double = cost.to_ne_bytes();
        }
        Ok(())
    })?;
    Ok((found.columns, bytes))
}

#[pyfunction]
pub fn best_states<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    request: Request,
) -> PyResult<Bound<'py, PySet>> {
    let found = Watch::new(request)?
        .search(py, puzzle, |options| mice_core::best_states(&puzzle.inner, options))?;
    let states = PySet::empty(py)?;
    for state in complete(py, found)? {
        match convert::cell(&state) {
            Some(cell) => states.add(cell)?,
            None => states.add(convert::state(py, &state)?)?,
        }
    }
    Ok(states)
}

// These take a `mice_solver.Puzzle`, with any number of starts.

#[pyfunction]
pub fn solve_from_starts(puzzle: &Bound<'_, PyAny>, request: Request) -> PyResult<Report> {
    let own = Own::new(puzzle)?;
    let report =
        Watch::new(request)?.attached(|options| Starts::new(&own, own.starts())?.solve(options))?;
    Ok(Report(report.into_erased()))
}

#[pyfunction]
pub fn distances_from_starts<'py>(
    puzzle: &Bound<'py, PyAny>,
    request: Request,
) -> PyResult<Bound<'py, PyDict>> {
    let py = puzzle.py();
    let own = Own::new(puzzle)?;
    let found = Watch::new(request)?
        .attached(|options| Starts::new(&own, own.starts())?.distances(options))?;
    dict(py, complete(py, found)?, |state| Ok(state.object))
}

#[pyfunction]
pub fn best_states_from_starts<'py>(
    puzzle: &Bound<'py, PyAny>,
    request: Request,
) -> PyResult<Bound<'py, PySet>> {
    let py = puzzle.py();
    let own = Own::new(puzzle)?;
    let found = Watch::new(request)?
        .attached(|options| Starts::new(&own, own.starts())?.best_states(options))?;
    PySet::new(py, complete(py, found)?.into_iter().map(|state| state.object))
}
