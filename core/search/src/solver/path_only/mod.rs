//! IDA* on all cores. It holds only its paths, and whatever its cursor chooses to remember.
//!
//! A *round* is one depth-first search within one bound on the moves. A *board* is a state as a
//! cursor expands it, counted again each time. A *searcher* is a cursor at work on one subtree.
//!
//! A round is split into subtrees, which are numbered in move order. Of those that hold a goal the
//! first is taken, so the path is the canonical one on any number of threads.
//!
//! A large pattern database misses the cache on most look-ups. So each thread works on several
//! subtrees, a board of each in turn, and the entries for one are fetched while it attends to the
//! others.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::turns::Turns;
use crate::model::{Halt, Meter};
use crate::runtime::WorkerPool;
use crate::space::{Cursor, Step};

/// How many boards a searcher expands between two looks at the budget.
const SLICE: u64 = 1 << 14;
const SEARCHERS_PER_THREAD: usize = 4;
/// Smaller subtrees take longer to find than to search.
const BOARDS_PER_SUBTREE: u64 = 256;
const SUBTREES_PER_SEARCHER: usize = 1024;
const MOST_SUBTREES: usize = 1 << 14;
const DEEPEST_SPLIT: usize = 32;
/// A round is split if it is expected to expand this many boards.
const WORTH_SPLITTING: u64 = 1 << 15;
/// About how many times as long as the last a round takes.
const GROWTH: u64 = 5;
/// A round has overrun once it has taken this many times as long as expected.
const OVERRUN: u64 = 8;
/// About this many boards are expanded in the time that a table takes for one state.
const BOARDS_PER_STATE: u64 = 8;
/// A cursor with a table gives up once all rounds have taken this many times as long as the last:
/// a search that holds its states would not have repeated them.
const MOST_REPETITION: u64 = 16;
/// The least table that a round gets.
const FEWEST_REMEMBERED: u64 = 1 << 10;

/// The operators that lead from the start to a board.
type Operators = Vec<u32>;

/// One search, over as many rounds as its allowance holds.
pub(super) struct PathOnlySearch {
    searchers: Vec<Searcher>,
    pool: WorkerPool,
    /// The boards that it has expanded. Once it hands over, this includes those of the round that
    /// it did not begin, since a better heuristic can save them too.
    pub boards: u64,
    /// It has handed over because IDA* does not suit the puzzle, whatever the heuristic.
    pub has_given_up: bool,
}

impl PathOnlySearch {
    pub fn new(cursor: Box<dyn Cursor>) -> Self {
        Self {
            searchers: vec![Searcher::new(cursor)],
            pool: WorkerPool::default(),
            boards: 0,
            has_given_up: false,
        }
    }

    /// Finds the canonical solution, or `None` if it is proved that there is none.
    ///
    /// It begins at the bound that the meter has recorded, and hands over before a round that would
    /// pass the allowance.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        mut turns: Option<&mut Turns>,
    ) -> Result<Option<Operators>, Halt> {
        let cursor = &self.searchers[0].cursor;
        let Some(estimate) = cursor.estimate() else { return Ok(None) };
        let move_cost = f64::from(cursor.move_cost());
        let proved_moves = (meter.proved.by_estimates().unwrap_or(0.0) / move_cost) as u32;
        // `None` for a cursor without a transposition table.
        let deepest = cursor.deepest_remembered();
        let work_per_board = cursor.work_per_board();
        // A table spares a round most of its work only if the round before has filled it.
        let mut bound = if deepest.is_some() { estimate } else { estimate.max(proved_moves) };
        let mut expanded = 0;
        // A search that takes over from another begins with a large round.
        let mut expected = if bound > estimate { WORTH_SPLITTING } else { 0 };
        meter.stats.store = "path";

        loop {
            record_bound(bound, move_cost, meter)?;
            if let Some(turns) = &turns {
                turns.end_if_close(meter)?;
            }
            if let Some(deepest) = deepest
                && (bound > deepest
                    || self.boards > WORTH_SPLITTING.max(MOST_REPETITION * expanded))
            {
                self.has_given_up = true;
                return Err(Halt::AllowanceSpent);
            }
            if self.boards > 0 && self.boards + expected > meter.allowance {
                self.boards += expected;
                return Err(Halt::AllowanceSpent);
            }
            if deepest.is_some() {
                // The forks share the table, which can be prepared only once they are gone.
                self.searchers.truncate(1);
                self.searchers[0].cursor.prepare_round(expected.max(FEWEST_REMEMBERED), meter)?;
            }
            // With a table, the count of boards depends on the threads, and so would the turns.
            let may_end_early = turns.as_ref().is_some_and(|turns| turns.may_end_early());
            if expected >= WORTH_SPLITTING && !(may_end_early && deepest.is_some()) {
                self.add_searchers(meter);
            }

            // How far the last round gets depends on the threads. So where a turn may end the
            // search, the turns of a round come before it.
            if let Some(turns) = &mut turns
                && turns.may_end_early()
            {
                turns.note_work(expected * work_per_board / BOARDS_PER_STATE, meter)?;
            }
            expanded = self.run_round(bound, expected, meter, turns.as_deref_mut())?;
            self.boards += expanded;
            expected = GROWTH * expanded;

            if let Some(solution) = self.take_first_solution() {
                return Ok(Some(solution));
            }
            let Some(next_bound) = self.take_next_bound() else { return Ok(None) };
            bound = next_bound;
        }
    }

    fn add_searchers(&mut self, meter: &Meter) {
        // Only a lone searcher stops at an exact number of states.
        if meter.options.max_states.is_some() {
            return;
        }
        while self.searchers.len() < SEARCHERS_PER_THREAD * meter.options.thread_count() {
            let cursor = self.searchers[0].cursor.fork();
            self.searchers.push(Searcher::new(cursor));
        }
    }

    /// Searches within `bound`, and returns how many boards were expanded.
    fn run_round(
        &mut self,
        bound: u32,
        expected: u64,
        meter: &mut Meter,
        mut turns: Option<&mut Turns>,
    ) -> Result<u64, Halt> {
        let work_per_board = self.searchers[0].cursor.work_per_board();
        let most_subtrees = MOST_SUBTREES.min((self.searchers.len() - 1) * SUBTREES_PER_SEARCHER);
        let wanted = most_subtrees.min((expected / BOARDS_PER_SUBTREE) as usize);
        let Split { roots, mut boards } = split(&mut *self.searchers[0].cursor, bound, wanted);
        let round = Round::new(bound, roots);
        for searcher in &mut self.searchers {
            searcher.claim(&round);
        }

        loop {
            let slice = (SLICE / work_per_board).min((meter.max_states - boards).saturating_add(1));
            let expanded = self.run_slice(&round, slice, meter)?;
            boards += expanded;
            meter.stats.expanded += expanded;
            // With no table, a board that is reached in two ways counts twice.
            meter.count_states(boards)?;
            if self.searchers.iter().all(Searcher::is_idle) {
                return Ok(boards);
            }
            // On a large board a round may never end, so one that overruns gives further turns.
            if let Some(turns) = &mut turns
                && (!turns.may_end_early() || boards > OVERRUN * expected)
            {
                turns.note_work(expanded * work_per_board / BOARDS_PER_STATE, meter)?;
            }
        }
    }

    /// Lets each searcher expand up to `slice` boards, and returns how many they did in all.
    fn run_slice(&mut self, round: &Round, slice: u64, meter: &mut Meter) -> Result<u64, Halt> {
        let threads = self.searchers.len().div_ceil(SEARCHERS_PER_THREAD);
        let teams = self.searchers.chunks_mut(SEARCHERS_PER_THREAD);
        let job = |_: &mut (), team: &mut [Searcher]| {
            round.work(team, slice);
            Ok(())
        };
        self.pool.run(|| meter.poll(), &mut vec![(); threads], threads, teams, job)?;

        let mut expanded = 0;
        for searcher in &mut self.searchers {
            expanded += searcher.expanded;
            searcher.expanded = 0;
        }
        Ok(expanded)
    }

    fn take_first_solution(&mut self) -> Option<Operators> {
        let solutions = self.searchers.iter_mut().filter_map(|searcher| searcher.solution.take());
        solutions.min_by_key(|solution| solution.subtree).map(|solution| solution.operators)
    }

    /// `None` if the bound cut nothing off, so that no further round could find a goal.
    fn take_next_bound(&mut self) -> Option<u32> {
        self.searchers.iter_mut().filter_map(|searcher| searcher.cursor.take_next_bound()).min()
    }
}

/// Records that no solution has fewer than `bound` moves, and stops if that is past the depth
/// limit.
fn record_bound(bound: u32, move_cost: f64, meter: &mut Meter) -> Result<(), Halt> {
    meter.proved.raise(f64::from(bound) * move_cost);
    if bound > 0 {
        meter.rule_out(u64::from(bound - 1));
    }
    if u64::from(bound) > meter.max_depth {
        return Err(meter.cut_short());
    }
    Ok(())
}

/// The top of a round's tree.
struct Split {
    roots: Vec<Operators>,
    /// The boards that were expanded on the way to them.
    boards: u64,
}

/// The roots of at least `wanted` subtrees in move order, if there are so many near the start.
fn split(cursor: &mut dyn Cursor, bound: u32, wanted: usize) -> Split {
    let mut boards = 0;
    let mut roots = vec![Operators::new()];
    for _ in 0..DEEPEST_SPLIT {
        if roots.len() >= wanted {
            break;
        }
        let mut deeper = Vec::new();
        for (rank, root) in roots.into_iter().enumerate() {
            cursor.set_rank(rank);
            cursor.begin(&root);
            boards += 1;
            if cursor.step(bound) == Step::Goal {
                deeper.push(root);
                continue;
            }
            for operator in cursor.waiting() {
                deeper.push([&root[..], &[operator]].concat());
            }
        }
        roots = deeper;
    }
    Split { roots, boards }
}

/// What the searchers share while they search within one bound.
struct Round {
    bound: u32,
    subtrees: Vec<Operators>,
    /// How many subtrees have been handed out.
    claimed: AtomicUsize,
    /// The first subtree in which a goal has been found, or else the number of subtrees.
    first_solved: AtomicUsize,
}

impl Round {
    fn new(bound: u32, subtrees: Vec<Operators>) -> Self {
        Self { bound, claimed: 0.into(), first_solved: subtrees.len().into(), subtrees }
    }

    /// Whether this subtree exists, and could hold an earlier solution than any found so far.
    fn matters(&self, subtree: usize) -> bool {
        subtree < self.first_solved.load(Relaxed)
    }

    /// Lets the searchers of one thread expand up to `boards` boards each, in turn.
    fn work(&self, team: &mut [Searcher], boards: u64) {
        for _ in 0..boards {
            for searcher in team.iter_mut() {
                searcher.step(self);
            }
            if team.iter().all(Searcher::is_idle) {
                break;
            }
        }
    }
}

struct Solution {
    subtree: usize,
    operators: Operators,
}

/// A cursor, and the subtree that it is in.
struct Searcher {
    cursor: Box<dyn Cursor>,
    /// `None` once no subtree is left that matters.
    subtree: Option<usize>,
    solution: Option<Solution>,
    expanded: u64,
}

impl Searcher {
    fn new(cursor: Box<dyn Cursor>) -> Self {
        Self { cursor, subtree: None, solution: None, expanded: 0 }
    }

    fn is_idle(&self) -> bool {
        self.subtree.is_none()
    }

    /// Goes to the root of the next subtree, if one is left that matters.
    #[cold]
    fn claim(&mut self, round: &Round) {
        let subtree = round.claimed.fetch_add(1, Relaxed);
        if round.matters(subtree) {
            self.subtree = Some(subtree);
            self.cursor.set_rank(subtree);
            self.cursor.begin(&round.subtrees[subtree]);
        } else {
            self.subtree = None;
        }
    }

    #[inline(always)]
    fn step(&mut self, round: &Round) {
        let Some(subtree) = self.subtree else { return };
        self.expanded += 1;
        let step = self.cursor.step(round.bound);
        if step == Step::Goal {
            round.first_solved.fetch_min(subtree, Relaxed);
            self.solution = Some(Solution { subtree, operators: self.cursor.path() });
        }
        if step != Step::More || !round.matters(subtree) {
            self.claim(round);
        }
    }
}
