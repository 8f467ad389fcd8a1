//! A puzzle's whole state graph, which Python's `Analysis` asks for distances, hints and edges.

use std::sync::{Mutex, PoisonError};

use mice_core::{Edge, Outcome};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::call::{exception, guarded};
use crate::convert::{self, json};
use crate::picture::{Drawing, Picture};
use crate::puzzle::Puzzle;
use crate::watch::{Request, Watch};

#[pyclass(frozen, module = "mice_solver._native")]
pub struct Analysis {
    outcome: Outcome<mice_core::Analysis>,
    puzzle: Puzzle,
}

#[pyfunction]
pub fn analyze(py: Python<'_>, puzzle: &Puzzle, request: Request) -> PyResult<Analysis> {
    let outcome = Watch::new(request)?
        .search(py, puzzle, |options| mice_core::analyze(&puzzle.inner, options))?;
    Ok(Analysis { outcome, puzzle: puzzle.clone() })
}

impl Analysis {
    fn complete(&self) -> PyResult<&mice_core::Analysis> {
        match &self.outcome {
            Outcome::Complete(analysis) => Ok(analysis),
            Outcome::Stopped { stop, .. } => Err(PyRuntimeError::new_err(stop.to_string())),
        }
    }
}

#[pymethods]
impl Analysis {
    fn summary(&self) -> String {
        json(&self.outcome)
    }

    fn stop(&self) -> Option<String> {
        if let Outcome::Stopped { stop, .. } = &self.outcome {
            Some(stop.to_string())
        } else {
            None
        }
    }

    fn first_moves(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let judged = &self.complete()?.summary().first_moves;
        convert::moves(py, judged.iter().map(|first| first.name.clone()))
    }

    fn distance(&self, state: Bound<'_, PyAny>) -> PyResult<Option<u64>> {
        let analysis = self.complete()?;
        let state = self.puzzle.state(state)?;
        guarded(|| analysis.distance(&state))
    }

    fn hint(&self, state: Bound<'_, PyAny>) -> PyResult<Option<Py<PyAny>>> {
        let py = state.py();
        let analysis = self.complete()?;
        let state = self.puzzle.state(state)?;
        guarded(|| analysis.hint(&state))?.map(|best| convert::a_move(py, &best)).transpose()
    }

    fn fatal_moves(&self, state: Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>> {
        let py = state.py();
        let analysis = self.complete()?;
        let state = self.puzzle.state(state)?;
        convert::moves(py, guarded(|| analysis.fatal_moves(&state))?)
    }

    /// Pairs of a state and its distance: all, or those at one distance.
    fn states(&self, only: Option<u64>) -> PyResult<Items> {
        let states = self
            .complete()?
            .states()
            .filter(move |&(_, distance)| only.is_none() || distance == only);
        Ok(Items::new(states, |py, (state, distance)| {
            (convert::state(py, &state)?, distance).into_py_any(py)
        }))
    }

    /// For each move: a state, the next, the move and its cost.
    fn edges(&self) -> PyResult<Items> {
        Ok(Items::new(self.complete()?.edges_with_costs(), |py, edge| {
            let Edge { from, name, to, cost, .. } = edge.map_err(exception)?;
            let from = convert::state(py, &from)?;
            let to = convert::state(py, &to)?;
            (from, to, convert::a_move(py, &name)?, convert::cost(py, cost)?).into_py_any(py)
        }))
    }

    fn draw(&self, py: Python<'_>, drawing: Drawing) -> PyResult<Picture> {
        let analysis = self.complete()?;
        drawing.make(py, |_, format, options| analysis.draw_within(format, options))
    }
}

type NextItem = Box<dyn FnMut(Python<'_>) -> PyResult<Option<Py<PyAny>>> + Send>;

/// An iterator that converts as it goes. A class must be `Sync`; the lock is never contended.
#[pyclass(module = "mice_solver._native")]
pub struct Items(Mutex<NextItem>);

impl Items {
    fn new<T: 'static>(
        mut items: impl Iterator<Item = T> + Send + 'static,
        convert: fn(Python<'_>, T) -> PyResult<Py<PyAny>>,
    ) -> Self {
        Self(Mutex::new(Box::new(move |py| {
            guarded(|| Ok(items.next()))?.map(|item| convert(py, item)).transpose()
        })))
    }
}

#[pymethods]
impl Items {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let next_item = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        next_item(py)
    }
}
