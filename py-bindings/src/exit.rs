//! Lets the interpreter exit while a daemon thread searches a user's puzzle.
//!
//! Before 3.14, Python ends such a thread by unwinding it, which aborts if that passes through a search.
//! So at exit each is put to sleep for good, between two callbacks.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

const PATIENCE: Duration = Duration::from_secs(1);

static EXITING: OnceLock<ThreadId> = OnceLock::new();
static SEARCHES: AtomicUsize = AtomicUsize::new(0);

/// Runs a search that calls back, and does not unwind.
pub fn counted<T>(search: impl FnOnce() -> T) -> T {
    SEARCHES.fetch_add(1, SeqCst);
    let result = search();
    SEARCHES.fetch_sub(1, SeqCst);
    result
}

#[inline]
pub fn sleep_if_exiting() {
    if EXITING.get().is_some_and(|&exiting| exiting != thread::current().id()) {
        Python::attach(|py| {
            py.detach(|| {
                SEARCHES.fetch_sub(1, SeqCst);
                loop {
                    thread::park();
                }
            })
        })
    }
}

#[pyfunction]
pub fn settle_searches(py: Python<'_>) {
    EXITING.get_or_init(|| thread::current().id());
    let began = Instant::now();
    while SEARCHES.load(SeqCst) > 0 && began.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
