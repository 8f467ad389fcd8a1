//! The native handle of a puzzle, with a constructor for each way to read one.
//!
//! A puzzle is either built in, or a user's *own*, which is made of Python callbacks.

use std::path::PathBuf;

use mice_core::{AnyPuzzle, Error, Puzzle as _, Reader, State};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::call::{exception, guarded};
use crate::cells::walls;
use crate::convert;
use crate::own::Own;
use crate::own_values::OwnState;

/// How to read a puzzle, as names and values.
type Settings = Vec<(String, String)>;

#[pyclass(frozen, eq, module = "mice_solver._native")]
#[derive(Clone, PartialEq)]
pub struct Puzzle {
    pub inner: AnyPuzzle,
    /// Whether it is made of callbacks, which need the GIL.
    pub is_own: bool,
}

impl Puzzle {
    fn built_in(inner: AnyPuzzle) -> Self {
        Self { inner, is_own: false }
    }

    fn read(
        settings: &Settings,
        read: impl FnOnce(&Reader) -> Result<AnyPuzzle, Error>,
    ) -> PyResult<Self> {
        let mut reader = Reader::new();
        for (name, value) in settings {
            reader.set(name, value).map_err(exception)?;
        }
        read(&reader).map(Self::built_in).map_err(exception)
    }

    /// A user's object, or a built-in puzzle's text, as a state.
    pub fn state(&self, state: Bound<'_, PyAny>) -> PyResult<State> {
        if self.is_own {
            let erased = self.inner.erase_state(&OwnState::new(state)?);
            return Ok(erased.expect("a user's puzzle has a user's states"));
        }
        self.inner.read_state(&state.str()?.to_cow()?).map_err(exception)
    }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn parse(text: &str, settings: Settings) -> PyResult<Self> {
        Self::read(&settings, |reader| reader.parse(text))
    }

    /// From a file of any kind.
    #[staticmethod]
    fn content(py: Python<'_>, data: &[u8], settings: Settings) -> PyResult<Self> {
        py.detach(|| Self::read(&settings, |reader| reader.bytes(data)))
    }

    #[staticmethod]
    fn maze(py: Python<'_>, data: &[u8], settings: Settings) -> PyResult<Self> {
        py.detach(|| Self::read(&settings, |reader| reader.maze(data)))
    }

    #[staticmethod]
    fn rules(data: &[u8], settings: Settings) -> PyResult<Self> {
        Self::read(&settings, |reader| reader.rules(data))
    }

    /// From the keys of a rule file in JSON. Its warnings are raised here, for the caller of
    /// `Rules`.
    #[staticmethod]
    fn rule_values(py: Python<'_>, json: &str) -> PyResult<Self> {
        const STACK_LEVEL: u8 = 3;
        let rules: serde_json::Value =
            serde_json::from_str(json).map_err(|error| exception(Error::input(error)))?;
        let (inner, warnings) = Reader::new().rule_values(&rules).map_err(exception)?;
        for warning in warnings {
            py.import("warnings")?.call_method1("warn", (warning, py.None(), STACK_LEVEL))?;
        }
        Ok(Self::built_in(inner))
    }

    #[staticmethod]
    fn maze_rows(py: Python<'_>, rows: Vec<Vec<String>>, settings: Settings) -> PyResult<Self> {
        py.detach(|| Self::read(&settings, |reader| reader.maze_rows(&rows)))
    }

    /// A maze from an array. Each cell has as many bytes as `wall`, in the `format` of `struct`.
    #[staticmethod]
    fn grid(
        py: Python<'_>,
        rows: usize,
        columns: usize,
        cells: &[u8],
        wall: &[u8],
        format: &str,
        settings: Settings,
    ) -> PyResult<Self> {
        let read = |reader: &Reader| match walls(cells, wall, format) {
            Some(walls) => reader.grid(rows, columns, &walls, &true),
            None => Err(Error::input(format_args!("cells of {} bytes cannot be read", wall.len()))),
        };
        py.detach(|| Self::read(&settings, read))
    }

    /// `doubles` has the cost of entering each cell.
    #[staticmethod]
    fn cost_grid(
        py: Python<'_>,
        rows: usize,
        columns: usize,
        doubles: &[u8],
        settings: Settings,
    ) -> PyResult<Self> {
        let settings: Vec<_> =
            settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let (doubles, _) = doubles.as_chunks();
        let costs = doubles.iter().copied().map(f64::from_ne_bytes).collect();
        let inner = py
            .detach(|| mice_core::cost_maze(rows, columns, costs, &settings))
            .map_err(exception)?;
        Ok(Self::built_in(inner))
    }

    #[staticmethod]
    fn own(puzzle: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { inner: AnyPuzzle::new(&Own::new(puzzle)?), is_own: true })
    }

    fn with_ends(&self, start: Option<&str>, goal: Option<&str>) -> PyResult<Self> {
        self.inner.with_ends(start, goal).map(Self::built_in).map_err(exception)
    }

    fn reads_json(&self) -> bool {
        self.inner.reads_json()
    }

    fn title(&self) -> String {
        self.inner.to_string()
    }

    fn start(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::state(py, &guarded(|| Ok(self.inner.start()))?)
    }

    fn goal(&self) -> Option<String> {
        self.inner.goal().map(|goal| goal.to_string())
    }

    fn warnings(&self) -> Vec<String> {
        self.inner.warnings()
    }

    fn is_maze(&self) -> bool {
        self.inner.maze_size().is_some()
    }
}

#[pyfunction]
pub fn read_file(py: Python<'_>, path: PathBuf) -> PyResult<Bound<'_, PyBytes>> {
    let data = py.detach(|| mice_core::read_file(&path)).map_err(exception)?;
    Ok(PyBytes::new(py, &data))
}

#[pyfunction]
pub fn check_maze_size(rows: usize, columns: usize) -> PyResult<()> {
    Reader::check_grid_size(rows, columns).map_err(exception)
}

#[pyfunction]
pub fn catalogue() -> String {
    convert::json(&mice_core::catalogue())
}
