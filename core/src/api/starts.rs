//! A puzzle with several starts.
//!
//! The search runs on a [`Rooted`] puzzle, which has one more state, the *root*, with a move to
//! each start. The root and its move are then taken out of every result and every figure.

use std::any::Any;
use std::sync::Arc;

use mice_search::model::{Cost, Error, Options, Outcome, Puzzle, Result, Stats, Stop};
use mice_search::solver::{Finding, Verdict};

use super::distances::{Distances, best_states, distances};
use super::recorded::Recorded;
use super::report::{Report, solve};
use super::rooted::{OrRoot, Rooted};
use crate::puzzles::AnyPuzzle;

/// Your own puzzle, from whichever of several starts is best. Of equally good ones, the first is
/// canonical.
///
/// ```
/// use mice_core::{Options, Starts, from_fn};
///
/// let doubling = from_fn(1, |&n| [("double", n * 2)], |&n| n == 48);
/// let solution = Starts::new(&doubling, [3, 12, 6])?.solve(&Options::new())?.solution.unwrap();
/// assert_eq!(solution.states().collect::<Vec<_>>(), [12, 24, 48]);
/// # Ok::<(), mice_core::Error>(())
/// ```
pub struct Starts<P: Puzzle>(Rooted<P>);

impl<P: Puzzle> Starts<P> {
    /// `starts` replace the puzzle's own start. There must be at least one.
    pub fn new(puzzle: &P, starts: impl IntoIterator<Item = P::State>) -> Result<Self> {
        let starts: Arc<[_]> = starts.into_iter().collect();
        if starts.is_empty() {
            return Err(Error::input("there must be at least one start"));
        }
        if (puzzle as &dyn Any).is::<AnyPuzzle>() {
            return Err(Error::unsupported(
                "several starts need a puzzle of your own; a Batch solves each of many",
            ));
        }
        Ok(Self(Rooted { puzzle: puzzle.clone(), facts: Arc::new(puzzle.facts()), starts }))
    }

    /// Whether the puzzle has no costs, so that the move from the root counts as one.
    fn counts_moves(&self) -> bool {
        self.0.facts.declared.cost.is_none()
    }

    /// As [`solve`]. The solution's first state is the start that it took.
    pub fn solve(&self, options: &Options) -> Result<Report<P>> {
        if options.heuristic.is_some() {
            return Err(Error::unsupported("with several starts, the puzzle gives the heuristic"));
        }
        let mut rooted_options = with_root(options);
        if self.counts_moves() {
            // The move from the root at most doubles a cost, and with it what a tolerance allows.
            rooted_options.tolerance /= 2.0;
        }
        self.report_without_root(solve(&self.0, &rooted_options)?)
    }

    /// Makes the report anew, on a puzzle that has only the path that was found, and no root.
    fn report_without_root(&self, found: Report<Rooted<P>>) -> Result<Report<P>> {
        let recorded = Recorded::new(&self.0, found.best_path());
        let puzzle = AnyPuzzle::new(&recorded);
        let route = puzzle.space().route(recorded.choices())?;

        let mut finding = Finding::from(Verdict::Unsolvable);
        if let Some(solution) = &found.solution {
            finding.verdict = Verdict::Solved { route, optimal: solution.is_optimal() };
        } else if found.best.is_some() {
            finding.best = Some(route);
        } else if let Some(closest) = &found.closest
            // A path of no moves ends at the root.
            && closest.path.length() > 0
        {
            finding.closest = Some((route, closest.distance));
        }
        if let Some(stop) = found.stop {
            finding.verdict = Verdict::Stopped(stop_without_root(stop));
        }
        let mut stats = stats_without_root(found.stats);
        if self.counts_moves() {
            stats.bound = stats.bound.map(|bound| bound - 1.0).filter(|&bound| bound > 0.0);
            stats.best = stats.best.map(|cost| cost - 1.0);
        }
        let report = Report::new(puzzle, finding, stats);
        Ok(Report { why: found.why, ..report })
    }

    /// As [`distances`], each from the nearest start.
    pub fn distances(&self, options: &Options) -> Result<Outcome<Distances<P>>> {
        let counts_moves = self.counts_moves();
        let without_root = move |(state, cost): (OrRoot<P::State>, Cost)| {
            let state = state.into_own()?;
            let cost = if counts_moves { Cost::from(cost.as_whole()? - 1) } else { cost };
            Some((state, cost))
        };
        let found = distances(&self.0, &with_root(options))?;
        Ok(outcome_without_root(found, |found| Distances(Box::new(found.filter_map(without_root)))))
    }

    /// As [`best_states`], over the cheapest solutions from any start.
    pub fn best_states(&self, options: &Options) -> Result<Outcome<Vec<P::State>>> {
        let found = best_states(&self.0, &with_root(options))?;
        Ok(outcome_without_root(found, |found| {
            found.into_iter().filter_map(OrRoot::into_own).collect()
        }))
    }
}

/// The root adds one state and one move, which must not count against the budgets.
fn with_root(options: &Options) -> Options {
    let mut options = options.clone();
    options.max_depth = options.max_depth.map(|moves| moves.saturating_add(1));
    options.max_states = options.max_states.map(|states| states.saturating_add(1));
    options
}

fn stop_without_root(mut stop: Stop) -> Stop {
    stop.no_solution_within = stop.no_solution_within.and_then(|moves| moves.checked_sub(1));
    stop
}

fn stats_without_root(mut stats: Stats) -> Stats {
    stats.states = stats.states.saturating_sub(1);
    stats
}

fn outcome_without_root<T, U>(outcome: Outcome<T>, convert: impl FnOnce(T) -> U) -> Outcome<U> {
    match outcome {
        Outcome::Complete(found) => Outcome::Complete(convert(found)),
        Outcome::Stopped { stop, stats } => {
            Outcome::Stopped { stop: stop_without_root(stop), stats: stats_without_root(stats) }
        }
    }
}
