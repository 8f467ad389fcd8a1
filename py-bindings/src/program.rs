//! The program `mice`, for `python -m mice_solver`.

use std::ffi::OsString;

use pyo3::prelude::*;

#[pyfunction]
pub fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| mice_cli::run(arguments))
}
