//! Starting and ending threads. Each is joined before its work returns, so that the host can fork
//! afterwards, and one that cannot start only means fewer threads.

use std::panic::resume_unwind;
use std::thread::{self, Builder};

use super::cancel::Cancel;
use super::machine;

/// The address space that one thread takes: its stack, and the arena that glibc's allocator gives
/// it.
const THREAD_BYTES: u64 = 66 << 20;

/// How many of `wanted` further threads to start. Under `ulimit -v` they get a quarter of what is
/// left.
pub fn affordable(wanted: usize) -> usize {
    let room = machine::free_address_space().map_or(u64::MAX, |bytes| bytes / 4 / THREAD_BYTES);
    room.min(wanted as u64) as usize
}

/// Runs each of `helpers` on a thread of its own, until one cannot start; the rest are dropped.
/// Meanwhile `own` runs on this thread, and is told how many started. A helper's panic is passed
/// on.
pub fn with_helpers<R>(
    helpers: impl IntoIterator<Item = impl FnOnce() + Send>,
    own: impl FnOnce(usize) -> R,
) -> R {
    thread::scope(|scope| {
        let mut started = Vec::new();
        for helper in helpers {
            let Ok(thread) = Builder::new().spawn_scoped(scope, helper) else { break };
            started.push(thread);
        }
        let result = own(started.len());
        // A scope waits only for the closures to return, not for their threads to end.
        for thread in started {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        result
    })
}

/// Frees many heap objects, which can take seconds.
///
/// Cancelling must not wait for that. So once `cancel` is set, the rest are left to a thread that
/// does nothing else: the only one that can outlive a search.
pub(crate) fn discard<T: Send + 'static>(mut items: Vec<T>, cancel: Option<&Cancel>) {
    const ITEMS_BETWEEN_CHECKS: usize = 1 << 16;
    while items.len() > ITEMS_BETWEEN_CHECKS {
        if cancel.is_some_and(Cancel::is_cancelled) {
            // If no thread can start, the items are dropped here with the closure.
            Builder::new().spawn(move || drop(items)).ok();
            return;
        }
        items.truncate(items.len() - ITEMS_BETWEEN_CHECKS);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn discarded_items_are_gone_on_return() {
        let shared = Arc::new(());
        discard(vec![Arc::clone(&shared); 300_000], Some(&Cancel::new()));
        assert_eq!(Arc::strong_count(&shared), 1);
    }
}
