//! Running a search: its options, the GIL, Ctrl-C and progress.
//!
//! A search reports progress on the calling thread. A [`Watch`] uses that to let Python handle
//! signals and run the user's callback. If either raises, it cancels the search, keeps the
//! exception, and raises it again once the search has returned.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use mice_core::{Cancel, Error, Options, State, Stats};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::call::{call_back, exception, guarded};
use crate::convert::{self, json};
use crate::own_values::shown;
use crate::puzzle::Puzzle;

/// The options, as the package passes them.
#[derive(FromPyObject)]
pub struct Request {
    settings: Vec<(String, String)>,
    progress: Option<Py<PyAny>>,
    /// A user's heuristic for a built-in puzzle.
    heuristic: Option<Py<PyAny>>,
}

fn estimate(heuristic: &Py<PyAny>, state: &State) -> f64 {
    call_back(|py| {
        let estimate = heuristic.bind(py).call1((convert::state(py, state)?,))?;
        estimate.extract().map_err(|_| {
            let estimate = shown(&estimate);
            PyTypeError::new_err(format!(
                "the heuristic gave {estimate} for the state {state}, not a number"
            ))
        })
    })
}

/// The exception that cancelled a search, until the search has ended.
type Raised = Arc<Mutex<Option<PyErr>>>;

/// Options under which a signal, or an exception in the progress callback, cancels the search.
pub struct Watch {
    pub options: Options,
    /// The options hold it only weakly, so that this is the one reference for the garbage collector
    /// to see.
    progress: Option<Arc<Py<PyAny>>>,
    raised: Raised,
}

/// What a search calls on its own thread, about twenty times a second.
struct Poller {
    cancel: Cancel,
    progress: Weak<Py<PyAny>>,
    raised: Raised,
}

impl Poller {
    fn poll(&self, stats: &Stats) {
        if self.cancel.is_cancelled() {
            return;
        }
        if let Some(Err(error)) = Python::try_attach(|py| self.run_python(py, stats)) {
            *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            self.cancel.cancel();
        }
    }

    fn run_python(&self, py: Python<'_>, stats: &Stats) -> PyResult<()> {
        py.check_signals()?;
        if let Some(progress) = self.progress.upgrade() {
            progress.call1(py, (json(stats),))?;
        }
        Ok(())
    }
}

impl Watch {
    pub fn new(Request { settings, progress, heuristic }: Request) -> PyResult<Self> {
        let cancel = Cancel::new();
        let mut options = Options::new().naming_arguments().cancel_with(&cancel);
        for (name, value) in &settings {
            options.set(name, value).map_err(exception)?;
        }
        if let Some(heuristic) = heuristic {
            options = options.heuristic(move |state| estimate(&heuristic, state));
        }

        let progress = progress.map(Arc::new);
        let raised = Raised::default();
        let poller = Poller {
            cancel,
            progress: progress.as_ref().map(Arc::downgrade).unwrap_or_default(),
            raised: Arc::clone(&raised),
        };
        let options = options.on_progress(move |stats| poller.poll(stats));
        Ok(Self { options, progress, raised })
    }

    pub fn traverse(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.progress.as_deref())
    }

    /// Runs work that calls no Python code on this thread, with the GIL released.
    pub fn detached<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.finish(guarded(|| py.detach(|| work(&self.options))))
    }

    /// Runs work that calls back, with the GIL held.
    pub fn attached<T>(&self, work: impl FnOnce(&Options) -> Result<T, Error>) -> PyResult<T> {
        self.finish(guarded(|| work(&self.options)))
    }

    /// Runs a search, with the GIL released unless the puzzle is made of callbacks.
    pub fn search<T: Send>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        search: impl FnOnce(&Options) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if puzzle.is_own { self.attached(search) } else { self.detached(py, search) }
    }

    /// The exception that cancelled the work takes the place of its result.
    fn finish<T>(&self, result: PyResult<T>) -> PyResult<T> {
        match self.raised.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(raised) => Err(raised),
            None => result,
        }
    }
}
