//! IDA* (Korf, 1985) on all cores. It stores no states, but only the paths that it is trying.
//!
//! A *round* is one depth-first search within one bound on f = g + h, counted in moves. If it finds
//! no goal, the next bound is the least f that it cut off. The search itself is done by a
//! [`Cursor`], which may keep a transposition table. A *board* is a state as a cursor expands it:
//! one that is reached twice counts twice.
//!
//! This file decides whether to run the next round, and accounts for its work. [`round`] splits a
//! round into subtrees, and [`searchers`] runs those on threads.

mod round;
mod searchers;

use self::round::{Operators, Round, Split};
use self::searchers::Searchers;
use super::turns::Turns;
use crate::model::{Halt, Meter};
use crate::space::Cursor;

/// How many boards the fastest cursor expands between two looks at the budget.
const SLICE: u64 = 1 << 14;
/// A round is shared among threads if it is expected to expand this many boards.
const LARGE_ROUND: u64 = 1 << 15;
/// A round is expected to take this many times as long as the last.
const GROWTH: u64 = 5;
/// A round has overrun once it has taken this many times as long as expected.
const OVERRUN: u64 = 8;
/// The fastest cursor expands about this many boards in the time that A* takes for one state.
const BOARDS_PER_STATE: u64 = 8;
/// A cursor with a transposition table gives up once all rounds together have taken this many times
/// as long as the last.
const MOST_REPETITION: u64 = 16;
/// The transposition table is prepared for at least this many boards.
const SMALLEST_TABLE: u64 = 1 << 10;

/// A round that is about to be run.
#[derive(Clone, Copy)]
struct NextRound {
    bound: u32,
    expected_boards: u64,
    /// What the round before it expanded, or 0 if it is the first.
    previous_boards: u64,
}

/// One search, over as many rounds as the allowance of its stage holds.
pub(super) struct PathOnlySearch {
    searchers: Searchers,
    /// The boards that it has expanded. Once it hands over, this includes those of the round that
    /// it did not begin, since a better heuristic can save them too.
    pub boards: u64,
    /// It has handed over because IDA* does not suit the puzzle, whatever the heuristic.
    pub has_given_up: bool,
}

impl PathOnlySearch {
    pub fn new(cursor: Box<dyn Cursor>) -> Self {
        Self { searchers: Searchers::new(cursor), boards: 0, has_given_up: false }
    }

    /// Finds the first shortest solution in move order, or `None` if there is no solution.
    ///
    /// It hands over to the next stage before a round that would pass the meter's allowance. It
    /// reports its work to `turns`, which runs the search for any solution beside it.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        mut turns: Option<&mut Turns>,
    ) -> Result<Option<Operators>, Halt> {
        let Some(mut next) = self.first_round(meter) else { return Ok(None) };
        let may_end_early = turns.as_ref().is_some_and(|turns| turns.may_end_early());
        meter.stats.store = "path";

        loop {
            self.record_bound(next.bound, meter)?;
            if let Some(turns) = &turns {
                turns.end_if_close(meter)?;
            }
            self.check_handover(next, meter)?;
            self.prepare_searchers(next, may_end_early, meter)?;
            let boards = self.run_round(next, meter, turns.as_deref_mut())?;
            self.boards += boards;

            if let Some(solution) = self.searchers.take_first_solution() {
                return Ok(Some(solution));
            }
            let Some(bound) = self.searchers.take_next_bound() else { return Ok(None) };
            next = NextRound { bound, expected_boards: GROWTH * boards, previous_boards: boards };
        }
    }

    fn has_transposition_table(&self) -> bool {
        self.searchers.cursor().deepest_remembered().is_some()
    }

    fn move_cost(&self) -> f64 {
        self.searchers.cursor().move_cost().into()
    }

    /// The work of so many boards, in the unit that [`Turns`] counts.
    fn work_of(&self, boards: u64) -> u64 {
        boards * self.searchers.cursor().work_per_board() / BOARDS_PER_STATE
    }

    /// `None` if the heuristic shows that no goal can be reached.
    fn first_round(&self, meter: &Meter) -> Option<NextRound> {
        let estimate = self.searchers.cursor().estimate()?;
        let proved_moves = (meter.proved.by_estimates().unwrap_or(0.0) / self.move_cost()) as u32;
        // Rounds below the bound that an earlier stage has proved find nothing. They are run only
        // to fill a transposition table, which then spares the later rounds most of their work.
        if proved_moves > estimate && !self.has_transposition_table() {
            Some(NextRound {
                bound: proved_moves,
                expected_boards: LARGE_ROUND,
                previous_boards: 0,
            })
        } else {
            Some(NextRound { bound: estimate, expected_boards: 0, previous_boards: 0 })
        }
    }

    /// Records that no solution has fewer than `bound` moves. Stops if that is past the depth
    /// limit.
    fn record_bound(&self, bound: u32, meter: &mut Meter) -> Result<(), Halt> {
        meter.proved.raise(f64::from(bound) * self.move_cost());
        if bound > 0 {
            meter.rule_out(u64::from(bound - 1));
        }
        if u64::from(bound) > meter.max_depth {
            return Err(meter.cut_short());
        }
        Ok(())
    }

    /// Hands over to the next stage, unless the `next` round is worth running and is allowed.
    fn check_handover(&mut self, next: NextRound, meter: &Meter) -> Result<(), Halt> {
        if let Some(deepest) = self.searchers.cursor().deepest_remembered() {
            // Where rounds grow slowly, most of the work is repetition, which A* would not do.
            let is_repetitive =
                self.boards > LARGE_ROUND.max(MOST_REPETITION * next.previous_boards);
            if next.bound > deepest || is_repetitive {
                self.has_given_up = true;
                return Err(Halt::AllowanceSpent);
            }
        }
        let forecast = self.forecast(next);
        if self.boards > 0 && self.boards + forecast > meter.allowance {
            self.boards += forecast;
            return Err(Halt::AllowanceSpent);
        }
        Ok(())
    }

    /// The boards of the `next` round: as expected, or fewer if the rounds have grown more slowly.
    fn forecast(&self, next: NextRound) -> u64 {
        // If each round is g times as large as the last, so is their running total.
        let before_previous = (self.boards - next.previous_boards).max(1);
        let growth = self.boards as f64 / before_previous as f64;
        next.expected_boards.min((next.previous_boards as f64 * growth) as u64)
    }

    /// Readies any transposition table, and adds threads if the `next` round may use them.
    fn prepare_searchers(
        &mut self,
        next: NextRound,
        may_end_early: bool,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if self.has_transposition_table() {
            self.searchers.prepare_table(next.expected_boards.max(SMALLEST_TABLE), meter)?;
            // With a shared table the count of boards depends on the threads. So would the turns,
            // and so would the answer, if a turn may end the search.
            if may_end_early {
                return Ok(());
            }
        }
        // Only a lone searcher stops at an exact number of states.
        if next.expected_boards >= LARGE_ROUND && meter.options.max_states.is_none() {
            self.searchers.fork_for(meter.options.thread_count());
        }
        Ok(())
    }

    /// Searches within the bound of the `next` round, and returns how many boards were expanded.
    ///
    /// Work is usually reported to `turns` as it is done. But how far the last round gets depends
    /// on the threads. So if a turn may end the search, the expected work is reported beforehand,
    /// and more only if the round overruns.
    fn run_round(
        &mut self,
        next: NextRound,
        meter: &mut Meter,
        mut turns: Option<&mut Turns>,
    ) -> Result<u64, Halt> {
        let mut is_reported_ahead = false;
        if let Some(turns) = &mut turns
            && turns.may_end_early()
        {
            turns.note_work(self.work_of(next.expected_boards), meter)?;
            is_reported_ahead = true;
        }

        let Split { roots, mut boards } = self.searchers.split(next.bound, next.expected_boards);
        let round = Round::new(next.bound, roots);
        self.searchers.begin(&round);
        let whole_slice = SLICE / self.searchers.cursor().work_per_board();
        loop {
            let until_past_budget = (meter.max_states - boards).saturating_add(1);
            let expanded =
                self.searchers.run_slice(&round, whole_slice.min(until_past_budget), meter)?;
            boards += expanded;
            meter.stats.expanded += expanded;
            meter.record_states_ignoring_allowance(boards)?;
            if self.searchers.are_idle() {
                return Ok(boards);
            }
            if let Some(turns) = &mut turns
                && (!is_reported_ahead || boards > OVERRUN * next.expected_boards)
            {
                turns.note_work(self.work_of(expanded), meter)?;
            }
        }
    }
}
