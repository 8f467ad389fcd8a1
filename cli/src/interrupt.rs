//! Ctrl-C cancels a search, which then reports what it proved. At any other time it ends the program.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use mice_core::Cancel;

use crate::exit::Exit;

/// How long a cancelled search has to free its memory and report.
const GRACE: Duration = Duration::from_secs(2);

pub static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static DEFERRED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    // Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| {
        CANCEL.cancel();
        if DEFERRED.load(SeqCst) {
            std::thread::sleep(GRACE);
        }
        std::process::exit(Exit::Interrupted as i32);
    });
}

pub fn happened() -> bool {
    CANCEL.is_cancelled()
}

/// Runs work that is short, or that watches [`CANCEL`].
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    DEFERRED.store(true, SeqCst);
    let result = work();
    DEFERRED.store(false, SeqCst);
    result
}
