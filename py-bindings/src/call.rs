//! Errors across the boundary: the core's as exceptions, and exceptions through a search.
//!
//! The core's callbacks cannot return an error. So when Python code raises, [`call_back`] unwinds
//! the stack with the exception as its payload, and [`guarded`] catches that outside the search.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use mice_core::{Error, ErrorKind, Outcome};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::exit;

/// An `OSError` for a file, and otherwise a `ValueError`.
pub fn exception(error: Error) -> PyErr {
    if cfg!(unix)
        && let Some((code, path)) = error.os_error()
    {
        return Python::attach(|py| os_error(py, code, path)).unwrap_or_else(|failure| failure);
    }
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        _ => PyValueError::new_err(error.naming_arguments().to_string()),
    }
}

/// Given a number, `OSError` makes the subclass that goes with it.
fn os_error(py: Python<'_>, code: i32, path: &Path) -> PyResult<PyErr> {
    let words = py.import("os")?.call_method1("strerror", (code,))?.unbind();
    Ok(PyOSError::new_err((code, words, path.as_os_str().to_owned())))
}

/// What was found, or else `SearchStopped`.
pub fn complete<T>(py: Python<'_>, outcome: Outcome<T>) -> PyResult<T> {
    match outcome {
        Outcome::Complete(found) => Ok(found),
        Outcome::Stopped { stop, .. } => {
            let class = py.import("mice_solver._options")?.getattr("SearchStopped")?;
            Err(PyErr::from_value(class.call1((stop.reason.as_str(), stop.to_string()))?))
        }
    }
}

/// Runs Python code from within a search, and leaves the search if that raises. [`guarded`]
/// receives the exception.
#[inline]
pub fn call_back<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    exit::guard_thread();
    match Python::try_attach(call) {
        Some(Ok(value)) => value,
        Some(Err(raised)) => unwind_with(raised),
        None => unwind_with(PyRuntimeError::new_err("Python is exiting")),
    }
}

#[cold]
fn unwind_with(raised: PyErr) -> ! {
    resume_unwind(Box::new(raised))
}

/// Runs anything that may reach a callback, a `__hash__` or an `__eq__`.
pub fn guarded<T>(call: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    exit::guard_thread();
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => result.map_err(exception),
        Err(payload) => match payload.downcast::<PyErr>() {
            Ok(raised) => Err(*raised),
            Err(panic) => resume_unwind(panic),
        },
    }
}
