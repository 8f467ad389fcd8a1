//! Solving, and replaying solutions.

use std::ops::ControlFlow;

use mice_core::{Batch, Reason, Replay, Show, Solution};
use pyo3::prelude::*;

use crate::call::{exception, guarded};
use crate::convert;
use crate::picture::{Drawing, Picture};
use crate::puzzle::Puzzle;
use crate::watch::{Request, Watch};

#[pyclass(frozen, module = "mice_solver._native")]
pub struct Report(pub mice_core::Report);

#[pyfunction]
pub fn solve(py: Python<'_>, puzzle: &Puzzle, request: Request) -> PyResult<Report> {
    Watch::new(request)?
        .search(py, puzzle, |options| mice_core::solve(&puzzle.inner, options))
        .map(Report)
}

fn was_cancelled(report: &mice_core::Report) -> bool {
    report.stop.as_ref().is_some_and(|stop| stop.reason == Reason::Cancelled)
}

/// For built-in puzzles only, since these are solved on other threads.
#[pyfunction]
pub fn solve_many(
    py: Python<'_>,
    puzzles: Vec<PyRef<'_, Puzzle>>,
    request: Request,
) -> PyResult<Vec<Report>> {
    let puzzles: Vec<_> = puzzles.iter().map(|puzzle| puzzle.inner.clone()).collect();
    Watch::new(request)?.detached(py, |options| {
        let mut answers = Vec::new();
        // Why it ended early is in the last answer.
        let _ = Batch::new(options).solve(&puzzles, |answer| {
            let is_last = answer.as_ref().map_or(true, was_cancelled);
            answers.push(answer.map(Report));
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        answers.into_iter().collect()
    })
}

#[pymethods]
impl Report {
    fn status(&self) -> &'static str {
        self.0.status.as_str()
    }

    fn length(&self) -> Option<u64> {
        self.0.solution.as_ref().map(|solution| solution.length())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn summary(&self) -> String {
        convert::json(&self.0.showing(Show::Summary))
    }

    /// The strategy that gives the same solution again without a search, if one does.
    fn constructed_by(&self) -> Option<&'static str> {
        let stats = &self.0.stats;
        (stats.store == "none").then_some(stats.strategy.as_str())
    }

    fn path(&self) -> Option<Path> {
        self.0.path().cloned().map(Path)
    }

    fn best(&self) -> Option<Path> {
        self.0.best.clone().map(Path)
    }

    fn draw(&self, py: Python<'_>, drawing: Drawing) -> PyResult<Picture> {
        drawing.make(py, |_, format, options| self.0.draw_within(format, options))
    }
}

#[pyclass(frozen, module = "mice_solver._native")]
pub struct Path(pub Solution);

#[pymethods]
impl Path {
    fn length(&self) -> u64 {
        self.0.length()
    }

    fn cost(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::cost(py, guarded(|| Ok(self.0.cost()))?)
    }

    fn is_optimal(&self) -> bool {
        self.0.is_optimal()
    }

    fn cells(&self) -> Option<Vec<(u32, u32)>> {
        self.0.states().map(|state| convert::cell(&state)).collect()
    }

    fn cursor(&self) -> Cursor {
        Cursor(self.0.moves())
    }

    fn maze_text(&self) -> PyResult<String> {
        self.0.maze_text().map_err(exception)
    }

    fn draw(&self, py: Python<'_>, drawing: Drawing) -> PyResult<Picture> {
        drawing.make(py, |_, format, options| self.0.draw_within(format, options))
    }
}

/// Replays a path from its start, a move at a time.
#[pyclass(module = "mice_solver._native")]
pub struct Cursor(Replay);

#[pymethods]
impl Cursor {
    /// Makes this many moves, without making objects of them.
    fn skip(&mut self, py: Python<'_>, moves: u64) -> PyResult<()> {
        /// The moves between two looks at Ctrl-C.
        const STRETCH: u64 = 1 << 16;
        for _ in 0..moves / STRETCH {
            py.detach(|| self.0.nth(STRETCH as usize - 1));
            py.check_signals()?;
        }
        for _ in 0..moves % STRETCH {
            self.0.next();
        }
        Ok(())
    }

    fn step(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.0.next().map(|made| convert::a_move(py, &made)).transpose()
    }

    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::state(py, &self.0.state())
    }
}
