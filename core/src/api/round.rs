//! One round of a batch: several puzzles are searched side by side on helper threads, while the
//! calling thread waits for their reports and watches for Ctrl-C.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use mice_search::model::{Meter, Options, Result};
use mice_search::runtime::{Cancel, threads};

use super::report::{Report, solve};
use crate::puzzles::AnyPuzzle;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A report, with the index of its puzzle.
type Finished = (usize, Result<Report>);

pub(super) struct Round<'a> {
    puzzles: &'a [AnyPuzzle],
    /// The indices of those to search, in ascending order.
    wanted: Vec<usize>,
    /// How many of `wanted` the helpers have taken.
    claimed: AtomicUsize,
    /// The caller's, for all the searches together.
    options: Options,
    memory_budget: u64,
    helpers: usize,
    memory_each: u64,
}

impl<'a> Round<'a> {
    /// The searches share what is left of the memory beside `bytes_in_use`.
    pub fn new(
        puzzles: &'a [AnyPuzzle],
        wanted: Vec<usize>,
        options: &Options,
        bytes_in_use: u64,
    ) -> Self {
        let helpers = threads::affordable(options.thread_count().min(wanted.len()));
        let memory_budget = options.memory_budget();
        Self {
            puzzles,
            wanted,
            claimed: AtomicUsize::new(0),
            options: options.clone(),
            memory_budget,
            helpers,
            memory_each: memory_budget.saturating_sub(bytes_in_use) / helpers.max(1) as u64,
        }
    }

    /// Whether this round searches the puzzle with this index.
    pub fn includes(&self, index: usize) -> bool {
        self.wanted.binary_search(&index).is_ok()
    }

    pub fn gives_all_memory(&self) -> bool {
        self.memory_each >= self.memory_budget
    }

    /// Starts the helpers, and calls `collect` on this thread. Searches that still run when that
    /// returns are cancelled.
    pub fn run(
        &self,
        collect: impl FnOnce(&mut RunningSearches<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let cancel = Cancel::new();
        let threads_each = self.options.thread_count() / self.helpers.max(1);
        let mut share = self
            .options
            .clone()
            .threads(threads_each)
            .max_memory(self.memory_each)
            .cancel_with(&cancel);
        share.progress = None;

        let (sender, finished) = mpsc::channel();
        let share = &share;
        let helpers = std::iter::repeat_n(sender, self.helpers)
            .map(|sender| move || self.search_until_done(share, &sender));
        threads::with_helpers(helpers, |started| {
            let watch = Meter::without_timeout(&self.options);
            let has_helpers = started > 0;
            collect(&mut RunningSearches { round: self, has_helpers, finished, watch, cancel })
        })
    }

    /// The work of one helper: it takes the next puzzle, until none is left or no one listens.
    fn search_until_done(&self, options: &Options, sender: &Sender<Finished>) {
        while let Some(&index) = self.wanted.get(self.claimed.fetch_add(1, Relaxed)) {
            let report = solve(&self.puzzles[index], options);
            if sender.send((index, report)).is_err() {
                break;
            }
        }
    }
}

/// The searches of a round. They are cancelled when this is dropped.
pub(super) struct RunningSearches<'a> {
    round: &'a Round<'a>,
    /// False if no thread could be started, so that the calling thread must search.
    has_helpers: bool,
    finished: Receiver<Finished>,
    /// It reports progress, and notices the caller's cancel.
    watch: Meter,
    cancel: Cancel,
}

impl RunningSearches<'_> {
    /// Waits for the report with this index. Any that arrive before it are put in `others`.
    pub fn wait_for(
        &mut self,
        wanted: usize,
        others: &mut [Option<Result<Report>>],
    ) -> ControlFlow<(), Result<Report>> {
        if !self.has_helpers {
            let Round { puzzles, options, memory_each, .. } = self.round;
            return Continue(solve(&puzzles[wanted], &options.clone().max_memory(*memory_each)));
        }
        loop {
            if self.watch.poll().is_err() {
                self.cancel.cancel();
            }
            match self.finished.recv_timeout(POLL_INTERVAL) {
                Ok((index, report)) if index == wanted => return Continue(report),
                Ok((index, report)) => others[index] = Some(report),
                Err(RecvTimeoutError::Timeout) => {}
                // A search panicked, and joining its thread will pass that on.
                Err(RecvTimeoutError::Disconnected) => return Break(()),
            }
        }
    }
}

impl Drop for RunningSearches<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
