//! A search, step by step.
//!
//! The solver calls an observer at each step, but a [`Trace`] is an iterator. So the search runs in
//! a [`Generator`], on a thread whose observer hands each step out and waits to be asked for more.

use std::fmt::{self, Debug};

use mice_search::model::{
    Cost, Error, Meter, Options, Puzzle, Reason, Result, State, Stats, Strategy,
};
use mice_search::runtime::{Cancel, Generator};
use mice_search::solver::{self, SearchStep};
use serde::{Serialize, Serializer};

use super::report::{Report, solve_observed, unprepared};
use crate::puzzles::AnyPuzzle;

const FRONTIER_LISTED: usize = 100;

/// One step of a search.
#[derive(Clone, Serialize)]
#[non_exhaustive]
#[serde(bound = "P::State: Serialize")]
pub struct Step<P: Puzzle = AnyPuzzle> {
    /// Its number, from 1.
    pub step: u64,
    /// The state that was taken from the frontier.
    pub state: P::State,
    /// The state from which it was reached, unless the search began at it or was going backward.
    pub parent: Option<P::State>,
    /// The moves by which it was reached.
    pub depth: u64,
    /// What that way costs. A strategy that counts moves takes each to cost 1.
    #[serde(serialize_with = "as_cost")]
    pub g: f64,
    /// The estimate of the rest, or 0 where the strategy uses none.
    #[serde(serialize_with = "as_cost")]
    pub h: f64,
    /// The figure that the strategy goes by: g + h, with h weighted under a tolerance, or h alone
    /// for `greedy`.
    #[serde(serialize_with = "as_cost")]
    pub f: f64,
    /// The first hundred states that wait afterwards, the next one first.
    pub frontier: Vec<P::State>,
    /// How many wait.
    pub frontier_size: u64,
}

fn as_cost<S: Serializer>(&figure: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Cost::from(figure).serialize(serializer)
}

impl<P: Puzzle> Step<P> {
    fn new(step: u64, seen: SearchStep<'_>) -> Self {
        let typed = |state| State::typed(&seen.states.state(state));
        let frontier: Vec<_> = seen.frontier.take(FRONTIER_LISTED).map(typed).collect();
        // A list that is complete gives the exact size. `waiting` may count stale entries too.
        let frontier_size =
            if frontier.len() < FRONTIER_LISTED { frontier.len() } else { seen.waiting };
        Self {
            step,
            state: typed(seen.state),
            parent: seen.parent.map(typed),
            depth: seen.depth,
            g: seen.g,
            h: seen.h,
            f: seen.f,
            frontier,
            frontier_size: frontier_size as u64,
        }
    }
}

impl<P: Puzzle> Debug for Step<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step")
            .field("state", &self.state)
            .field("frontier", &self.frontier)
            .finish_non_exhaustive()
    }
}

/// An iterator over the steps of a search, which runs on a thread of its own, but only while a step
/// is awaited.
///
/// In the child of a fork, the search is made again up to the step that it had reached.
pub struct Trace<P: Puzzle = AnyPuzzle> {
    puzzle: AnyPuzzle,
    options: Options,
    /// What progress is reported with. `expanded` counts the steps that were handed out.
    stats: Stats,
    /// It is an error if the search could not be begun again after a fork.
    search: Result<Search<P>>,
}

/// It yields steps, and ends with a report.
type Search<P> = Generator<Step<P>, Result<Report<P>>>;

/// Starts a search that can be watched. `auto` neither constructs nor prunes here.
pub fn trace<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Trace<P>> {
    let puzzle = AnyPuzzle::new(puzzle);
    require_search(options.strategy)?;
    let mut meter = Meter::new(options);
    let search = match puzzle.prepared(&mut meter) {
        Ok(space) => {
            solver::supports(&**space, &puzzle.resolve(options)?)?;
            begin(&puzzle, options, 0)?
        }
        Err(halt) => {
            let report = unprepared(puzzle.clone(), halt, &meter);
            Generator::new(move |_| report).map_err(|error| no_thread(&error))?
        }
    };
    Ok(Trace {
        puzzle,
        options: options.clone(),
        stats: Stats::new(options.strategy),
        search: Ok(search),
    })
}

pub(super) fn require_search(strategy: Strategy) -> Result<()> {
    if strategy == Strategy::March {
        return Err(Error::unsupported(
            "strategy march does not search, so it has no frontier to trace",
        ));
    }
    Ok(())
}

/// A search that hands out its steps after the first `skipped`.
fn begin<P: Puzzle>(puzzle: &AnyPuzzle, options: &Options, skipped: u64) -> Result<Search<P>> {
    let puzzle = puzzle.clone();
    let mut options = options.clone();
    // Progress is reported by the thread that waits.
    options.progress = None;
    let search = Generator::new(move |hand_out| {
        let mut number = 0;
        search_watched(puzzle, &options, |seen| {
            number += 1;
            if number <= skipped {
                return true;
            }
            hand_out(Step::new(number, seen))
        })
    });
    search.map_err(|error| no_thread(&error))
}

fn no_thread(error: &std::io::Error) -> Error {
    Error::io("the search's thread".as_ref(), error)
}

/// The search is cancelled once `goes_on` says no.
fn search_watched<P: Puzzle>(
    puzzle: AnyPuzzle,
    options: &Options,
    mut goes_on: impl FnMut(SearchStep<'_>) -> bool,
) -> Result<Report<P>> {
    let mut observer =
        |seen: SearchStep<'_>| if goes_on(seen) { Ok(()) } else { Err(Reason::Cancelled.into()) };
    solve_observed(puzzle, options, Some(&mut observer))
}

impl<P: Puzzle> Trace<P> {
    /// The search's report. If steps remain, it is cancelled.
    pub fn finish(self) -> Result<Report<P>> {
        if let Some(report) = self.search?.finish() {
            return report;
        }
        // The search has left no report, so make that of one which is cancelled at once.
        let cancel = Cancel::new();
        cancel.cancel();
        search_watched(self.puzzle, &self.options.cancel_with(&cancel), |_| false)
    }
}

impl<P: Puzzle> Iterator for Trace<P> {
    type Item = Step<P>;

    fn next(&mut self) -> Option<Step<P>> {
        // A fork does not copy the search's thread.
        if self.search.as_ref().is_ok_and(Generator::is_orphaned) {
            self.search = begin(&self.puzzle, &self.options, self.stats.expanded);
        }
        let search = self.search.as_mut().ok()?;
        let step = search.next(|| self.options.report_progress(&self.stats))?;
        self.stats.expanded = step.step;
        Some(step)
    }
}
