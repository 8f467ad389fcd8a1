//! The queue of tasks from which the threads of a pool take their work.
//!
//! The calling thread *leads*, and the others *help*. The round is over when the queue is empty, or
//! a task has failed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Thread};

/// What the threads of one round share.
pub(super) struct Round<I, E> {
    tasks: Mutex<I>,
    /// Once this is set, no further task is handed out.
    is_over: AtomicBool,
    helpers_at_work: AtomicUsize,
    /// It is woken whenever a helper has done its share.
    leader: Thread,
    /// The error of a helper's task.
    failure: Mutex<Option<E>>,
}

impl<I: Iterator, E> Round<I, E> {
    pub fn new(tasks: I, helpers: usize) -> Self {
        Self {
            tasks: Mutex::new(tasks),
            is_over: AtomicBool::new(false),
            helpers_at_work: AtomicUsize::new(helpers),
            leader: thread::current(),
            failure: Mutex::new(None),
        }
    }

    fn next_task(&self) -> Option<I::Item> {
        if self.is_over.load(Relaxed) {
            return None;
        }
        self.tasks.lock().ok()?.next()
    }

    /// A helper's share of the round.
    pub fn help(&self, mut job: impl FnMut(I::Item) -> Result<(), E>) {
        let _signs_off = SignOffOnDrop(self);
        while let Some(task) = self.next_task() {
            if let Err(error) = job(task) {
                self.is_over.store(true, Relaxed);
                *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                break;
            }
        }
    }

    /// The calling thread's share. However it ends, by an error or a panic too, the round ends.
    pub fn lead(&self, mut job: impl FnMut(I::Item) -> Result<(), E>) -> Result<(), E> {
        let _ends_the_round = SetOnDrop(&self.is_over);
        while let Some(task) = self.next_task() {
            job(task)?;
        }
        Ok(())
    }

    pub fn has_helpers_at_work(&self) -> bool {
        self.helpers_at_work.load(Relaxed) > 0
    }

    /// The error of a helper's task, if there was one.
    pub fn into_result(self) -> Result<(), E> {
        match self.failure.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

/// Even a helper that panics must not be waited for.
struct SignOffOnDrop<'a, I, E>(&'a Round<I, E>);

impl<I, E> Drop for SignOffOnDrop<'_, I, E> {
    fn drop(&mut self) {
        self.0.helpers_at_work.fetch_sub(1, Relaxed);
        self.0.leader.unpark();
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
