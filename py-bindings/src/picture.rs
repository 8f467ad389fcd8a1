//! Drawing, within a budget.

use std::path::PathBuf;

use mice_core::{AnyPuzzle, Error, Format, Options, Outcome};
use pyo3::prelude::*;

use crate::call::{complete, exception};
use crate::puzzle::Puzzle;
use crate::watch::{Request, Watch};

/// What every picture is made from, as the package passes it.
#[derive(FromPyObject)]
pub struct Drawing {
    puzzle: Py<Puzzle>,
    /// A file name, whose extension chooses the format.
    name: PathBuf,
    request: Request,
}

impl Drawing {
    pub fn make(
        self,
        py: Python<'_>,
        draw: impl FnOnce(&AnyPuzzle, Format, &Options) -> Result<Drawn, Error> + Send,
    ) -> PyResult<Picture> {
        let format = Format::of(&self.name).map_err(exception)?;
        let puzzle = self.puzzle.get();
        let drawn = Watch::new(self.request)?
            .search(py, puzzle, |options| draw(&puzzle.inner, format, options))?;
        complete(py, drawn).map(Picture)
    }
}

type Drawn = Outcome<mice_core::Picture>;

#[pyclass(frozen, module = "mice_solver._native")]
pub struct Picture(mice_core::Picture);

#[pymethods]
impl Picture {
    fn data(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn warning(&self) -> Option<&str> {
        self.0.warning()
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(&path)).map_err(exception)
    }
}

#[pyfunction]
pub fn draw_start(py: Python<'_>, drawing: Drawing) -> PyResult<Picture> {
    drawing.make(py, mice_core::draw_start)
}

#[pyfunction]
pub fn draw_trace(py: Python<'_>, drawing: Drawing) -> PyResult<Picture> {
    drawing.make(py, mice_core::draw_trace)
}
