//! Solving a puzzle, and the report on it.

use std::fmt::{self, Debug};

use mice_search::model::{Cost, Halt, Meter, Options, Puzzle, Result, Stats, Status, Stop};
use mice_search::solver;
use mice_search::solver::{Finding, Observer, Verdict};
use mice_search::store::Bitmap;

use super::solution::Solution;
use crate::puzzles::{AnyPuzzle, Published};

/// Searches for a solution.
///
/// A search that gives up is a [`Report`] too. An error means that the request itself is at fault.
pub fn solve<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Report<P>> {
    solve_observed(AnyPuzzle::new(puzzle), options, None)
}

/// As [`solve`]. An `observer` is shown every step.
pub(super) fn solve_observed<P: Puzzle>(
    puzzle: AnyPuzzle,
    options: &Options,
    observer: Option<&mut Observer<'_>>,
) -> Result<Report<P>> {
    let mut meter = Meter::new(&puzzle.resolve(options)?);
    let finding = match puzzle.prepared(&mut meter) {
        Ok(space) => solver::solve(space, &mut meter, observer)?,
        Err(halt) => return unprepared(puzzle, halt, &meter),
    };
    let mut report = Report::new(puzzle, finding, meter.stats());
    if meter.overestimate.is_some() {
        report.why = meter.overestimate;
    }
    Ok(report)
}

/// The report on a puzzle that could not even be made ready within the budget.
pub(super) fn unprepared<P: Puzzle>(
    puzzle: AnyPuzzle,
    halt: Halt,
    meter: &Meter,
) -> Result<Report<P>> {
    let stop =
        meter.explain_halt(halt, "Raise --max-memory: the puzzle's own tables do not fit.")?;
    Ok(Report::new(puzzle, Verdict::Stopped(stop).into(), meter.stats()))
}

/// How a search ended. It prints as one sentence, and serialises as the program's JSON.
#[non_exhaustive]
pub struct Report<P: Puzzle = AnyPuzzle> {
    /// The verdict.
    pub status: Status,
    /// The solution, if the status is solved.
    pub solution: Option<Solution<P>>,
    /// No solution costs less. It is `None` only if the puzzle is unsolvable.
    pub lower_bound: Option<Cost>,
    /// The cheapest solution that was found, if the status is stopped.
    pub best: Option<Solution<P>>,
    /// Why the search gave up, if the status is stopped.
    pub stop: Option<Stop>,
    /// Why no goal can be reached, where the rules show that without a search. Or why nothing is
    /// proved optimal, where the search saw your heuristic overestimate.
    pub why: Option<String>,
    /// The nearest state, if that was asked for and no solution was found.
    pub closest: Option<Closest<P>>,
    /// What the search spent.
    pub stats: Stats,
    pub(super) puzzle: AnyPuzzle,
    /// The cells of a maze that the search reached, if they were kept for a picture.
    pub(super) explored: Option<Bitmap>,
}

/// The visited state that is nearest to the goal.
#[non_exhaustive]
pub struct Closest<P: Puzzle = AnyPuzzle> {
    /// The way there.
    pub path: Solution<P>,
    /// How far it is from the goal, by the puzzle's own measure.
    pub distance: f64,
}

impl<P: Puzzle> Report<P> {
    pub(crate) fn new(puzzle: AnyPuzzle, finding: Finding, stats: Stats) -> Self {
        let closest = finding.closest.map(|(route, distance)| Closest {
            path: Solution::new(&puzzle, route, false),
            distance,
        });
        let mut report = Self {
            status: Status::Solved,
            solution: None,
            lower_bound: None,
            best: finding.best.map(|route| Solution::new(&puzzle, route, false)),
            stop: None,
            why: None,
            closest,
            stats,
            puzzle,
            explored: finding.explored,
        };
        match finding.verdict {
            Verdict::Solved { route, optimal } => {
                report.solution = Some(Solution::new(&report.puzzle, route, optimal));
            }
            Verdict::Unsolvable => {
                report.status = Status::Unsolvable;
                report.why = finding.refutation;
            }
            Verdict::Stopped(stop) => {
                report.status = Status::Stopped;
                report.stop = Some(stop);
            }
        }
        report.lower_bound = report.proved_bound();
        report
    }

    fn proved_bound(&self) -> Option<Cost> {
        if self.status == Status::Unsolvable {
            return None;
        }
        let mut bound = self.stats.bound.unwrap_or(0.0);
        if let Some(moves) = self.stop.as_ref().and_then(|stop| stop.no_solution_within)
            && !self.puzzle.space().capabilities().weighted
        {
            bound = bound.max(moves as f64 + 1.0);
        }
        Some(match self.found() {
            Some(found) if found.is_optimal() => found.cost(),
            // Rounding must not lift the bound above a solution.
            Some(found) => found.cost().min(bound.into()),
            None => bound.into(),
        })
    }

    /// The solution, or the best that was found before a stop.
    fn found(&self) -> Option<&Solution<P>> {
        self.solution.as_ref().or(self.best.as_ref())
    }

    /// Whether the verdict is the published one. A search that stopped neither agrees nor differs,
    /// and nor does one whose two figures lie either side of the published cost.
    pub fn agrees_with(&self, published: Published) -> Option<bool> {
        match (&self.solution, &self.stop) {
            (Some(solution), _) => {
                let cost = solution.cost().as_f64();
                let agrees = published.agrees_with(cost);
                // The published cost may lie between our lower bound and an unproved solution.
                let is_possible = self.stats.bound.is_some_and(|bound| {
                    !solution.is_optimal() && (bound..cost).contains(&published.cost())
                });
                if is_possible && !agrees { None } else { Some(agrees) }
            }
            (None, Some(_)) => None,
            (None, None) => Some(published.is_unreachable()),
        }
    }

    /// The same report with its puzzle's types erased, as if that had been an [`AnyPuzzle`].
    pub fn into_erased(self) -> Report {
        let Self {
            status,
            solution,
            lower_bound,
            best,
            stop,
            why,
            closest,
            stats,
            puzzle,
            explored,
        } = self;
        let best = best.as_ref().map(Solution::erased);
        let solution = solution.as_ref().map(Solution::erased);
        let closest =
            closest.map(|Closest { path, distance }| Closest { path: path.erased(), distance });
        Report { status, solution, lower_bound, best, stop, why, closest, stats, puzzle, explored }
    }

    /// The solution, or else the way to the nearest state.
    pub fn path(&self) -> Option<&Solution<P>> {
        self.solution.as_ref().or(self.closest.as_ref().map(|closest| &closest.path))
    }

    /// The path to show: the solution, the best before a stop, or the way to the nearest state.
    pub fn best_path(&self) -> Option<&Solution<P>> {
        self.best.as_ref().or(self.path())
    }
}

impl<P: Puzzle> Debug for Report<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("status", &self.status)
            .field("solution", &self.solution)
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}
