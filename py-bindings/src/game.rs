//! A game in progress.

use mice_core::Puzzle as _;
use pyo3::prelude::*;

use crate::call::guarded;
use crate::convert;
use crate::puzzle::Puzzle;
use crate::report::Path;

#[pyclass(module = "mice_solver._native")]
pub struct Game {
    pub inner: mice_core::Game,
    puzzle: Puzzle,
}

#[pymethods]
impl Game {
    #[new]
    fn new(puzzle: &Puzzle) -> Self {
        Self { inner: mice_core::Game::new(&puzzle.inner), puzzle: puzzle.clone() }
    }

    fn copy(&self) -> Self {
        Self { inner: self.inner.clone(), puzzle: self.puzzle.clone() }
    }

    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::state(py, &self.inner.state())
    }

    fn board(&self) -> String {
        self.puzzle.inner.board(&self.inner.state())
    }

    fn is_won(&self) -> PyResult<bool> {
        guarded(|| Ok(self.inner.is_won()))
    }

    fn history(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        convert::moves(py, self.inner.history())
    }

    /// Each legal move with the state that it leads to.
    fn successors(&self, py: Python<'_>) -> PyResult<Vec<(Py<PyAny>, Py<PyAny>)>> {
        let mut found = Vec::new();
        guarded(|| {
            self.puzzle
                .inner
                .for_each_move(&self.inner.state(), |name, next| found.push((name, next)))
        })?;
        found
            .iter()
            .map(|(name, next)| Ok((convert::a_move(py, name)?, convert::state(py, next)?)))
            .collect()
    }

    fn play(&mut self, text: &str) -> PyResult<()> {
        guarded(|| self.inner.play(text))
    }

    fn play_nth(&mut self, index: usize) -> PyResult<()> {
        guarded(|| self.inner.play_nth(index))
    }

    /// The move that is taken back, or none at the start. It is a list, since a user's move may
    /// itself be `None`.
    fn undo(&mut self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        convert::moves(py, self.inner.undo())
    }

    fn reset(&mut self) {
        self.inner.reset();
    }

    fn path(&self) -> PyResult<Path> {
        guarded(|| self.inner.path()).map(Path)
    }
}
