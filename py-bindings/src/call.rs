//! Calling the core: options, the GIL, Ctrl-C, and errors in both directions.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use mice_core::{Cancel, Error, ErrorKind, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::json;
use crate::exit;
use crate::puzzle::Puzzle;

pub fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Leaves the search from inside a callback if that failed. [`guarded`] receives the exception.
#[inline]
pub fn or_raise<T>(result: PyResult<T>) -> T {
    exit::sleep_if_exiting();
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs anything that may reach a callback, a `__hash__` or an `__eq__`.
pub fn guarded<T>(call: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => result.map_err(exception),
        Err(payload) => Err(*payload.downcast::<PyErr>().unwrap_or_else(|panic| resume_unwind(panic))),
    }
}

/// Options by name and a progress callback, as the package passes them.
#[derive(FromPyObject)]
pub struct Request(Vec<(String, String)>, Option<Py<PyAny>>);

/// Options under which a signal, or an exception in the progress callback, cancels the search.
pub struct Watch {
    pub options: Options,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Watch {
    pub fn new(Request(settings, progress): Request) -> PyResult<Self> {
        let (cancel, raised) = (Cancel::new(), Arc::new(Mutex::new(None)));
        let mut options = Options::new().cancel_with(&cancel);
        settings.iter().try_for_each(|(name, value)| options.set(name, value)).map_err(exception)?;
        let keeper = Arc::clone(&raised);
        let options = options.on_progress(move |stats| {
            let poll = |py: Python<'_>| {
                py.check_signals().and_then(|()| {
                    progress.iter().try_for_each(|progress| progress.call1(py, (json(stats),)).map(drop))
                })
            };
            if let Some(Err(error)) = (!cancel.is_cancelled()).then(|| Python::attach(poll)) {
                *keeper.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                cancel.cancel();
            }
        });
        Ok(Self { options, raised })
    }

    /// Runs work that calls no Python code on this thread, with the GIL released.
    pub fn detached<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.finish(guarded(|| py.detach(|| work(&self.options))))
    }

    /// Runs a search, with the GIL released unless the puzzle is made of callbacks.
    pub fn search<T: Send>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        search: impl FnOnce(&Options) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if puzzle.is_own {
            self.finish(exit::counted(|| guarded(|| search(&self.options))))
        } else {
            self.detached(py, search)
        }
    }

    fn finish<T>(&self, result: PyResult<T>) -> PyResult<T> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(result, Err)
    }
}
