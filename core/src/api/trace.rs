//! A search, step by step.

use std::fmt::{self, Debug};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::Serialize;

use super::report::Report;
use crate::model::{Error, Meter, Options, Puzzle, Reason, Result, State, Stats, Strategy};
use crate::puzzles::AnyPuzzle;
use crate::runtime::Cancel;
use crate::search;
use crate::search::SearchStep;

const FRONTIER_LISTED: usize = 100;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// One step of a search.
#[derive(Clone, Serialize)]
#[non_exhaustive]
#[serde(bound = "P::State: Serialize")]
pub struct Step<P: Puzzle = AnyPuzzle> {
    /// Its number, from 1.
    pub step: u64,
    /// The state that was taken from the frontier.
    pub state: P::State,
    /// The moves by which it was reached.
    pub depth: u64,
    /// The first hundred states that wait afterwards, the next one first.
    pub frontier: Vec<P::State>,
    /// How many wait.
    pub frontier_size: u64,
}

impl<P: Puzzle> Debug for Step<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step").field("state", &self.state).field("frontier", &self.frontier).finish_non_exhaustive()
    }
}

/// An iterator over the steps of a search, which runs on a thread of its own, but only while a step is awaited.
pub struct Trace<P: Puzzle = AnyPuzzle> {
    requests: Sender<()>,
    steps: Receiver<Step<P>>,
    stats: Stats,
    search: JoinHandle<Result<Report<P>>>,
    options: Options,
}

/// Starts a search that can be watched. `auto` neither constructs nor prunes here.
pub fn trace<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Trace<P>> {
    let puzzle = AnyPuzzle::new(puzzle);
    if options.strategy == Strategy::March {
        return Err(Error::unsupported("strategy march does not search, so it has no frontier to trace"));
    }
    search::supports(&**puzzle.space(), options)?;
    let ((sender, steps), (requests, requested)) = (channel(), channel());
    let mut unwatched = options.clone();
    unwatched.progress = None;
    let search = move || {
        if requested.recv().is_err() {
            let cancel = Cancel::new();
            cancel.cancel();
            unwatched = unwatched.cancel_with(&cancel);
        }
        let (mut meter, mut step) = (Meter::new(&unwatched), 0);
        let mut observer = |seen: SearchStep<'_>| {
            let typed = |state| State::typed(&seen.states.state(state));
            let frontier: Vec<_> = (&mut *seen.frontier).take(FRONTIER_LISTED).map(typed).collect();
            let frontier_size = if frontier.len() < FRONTIER_LISTED { frontier.len() } else { seen.waiting };
            step += 1;
            let step = Step {
                step,
                state: typed(seen.state),
                depth: seen.depth,
                frontier,
                frontier_size: frontier_size as u64,
            };
            sender.send(step).ok().and_then(|()| requested.recv().ok()).ok_or(Reason::Cancelled.into())
        };
        let finding = search::solve(puzzle.space(), &mut meter, Some(&mut observer))?;
        Ok(Report::new(puzzle, finding, meter.stats()))
    };
    let search =
        std::thread::Builder::new().spawn(search).map_err(|error| Error::io("the search's thread".as_ref(), &error))?;
    Ok(Trace { requests, steps, stats: Stats::new(options.strategy), search, options: options.clone() })
}

impl<P: Puzzle> Trace<P> {
    /// The search's report. If steps remain, it is cancelled.
    pub fn finish(self) -> Result<Report<P>> {
        drop(self.requests);
        self.search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<P: Puzzle> Iterator for Trace<P> {
    type Item = Step<P>;

    fn next(&mut self) -> Option<Step<P>> {
        self.requests.send(()).ok()?;
        loop {
            match self.steps.recv_timeout(PROGRESS_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => self.options.report_progress(&self.stats),
                step => return step.ok().inspect(|step| self.stats.expanded = step.step),
            }
        }
    }
}
