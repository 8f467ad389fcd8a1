//! Many puzzles, on all cores, with their reports delivered in order.
//!
//! Puzzles are taken a chunk at a time:
//!
//! 1. Shared backward tables answer those that they can.
//! 2. A *round* searches the rest side by side, each with a share of the threads and the memory.
//! 3. If one runs out of its share of the memory, the round ends. That puzzle is searched alone
//!    with all the memory, and a new round takes those that are left.

use std::ops::ControlFlow::{self, Continue};

use mice_search::model::{Options, Reason, Result};
use mice_search::solver::BackwardTable;

use super::report::{Report, solve};
use super::round::{Round, RunningSearches};
use super::shared_tables::{GoalKey, SharedTables};
use crate::puzzles::AnyPuzzle;

/// The first chunks are short, so that the first answers come soon.
const FIRST_CHUNK_LEN: usize = 64;
const MAX_CHUNK_LEN: usize = 4096;

type Receive<'r> = &'r mut dyn FnMut(Result<Report>) -> ControlFlow<()>;

/// Solves many puzzles. Those that share a goal are answered from one backward table while it fits
/// half of the memory budget. The other budgets apply to each puzzle.
pub struct Batch {
    options: Options,
    tables: SharedTables,
    chunk_len: usize,
}

/// Puzzles that are solved together.
struct Chunk<'a> {
    puzzles: &'a [AnyPuzzle],
    /// For each puzzle, the key of the table that could answer it, if one could.
    keys: Vec<Option<GoalKey>>,
    /// For each puzzle, its report while that is known and still to be delivered.
    reports: Vec<Option<Result<Report>>>,
    /// How many have been delivered, which is the index of the next.
    delivered: usize,
}

impl Chunk<'_> {
    /// The indices of the puzzles that still need a search, in ascending order.
    fn unanswered(&self) -> Vec<usize> {
        let waiting = self.delivered..self.puzzles.len();
        waiting.filter(|&index| self.reports[index].is_none()).collect()
    }
}

impl Batch {
    /// A batch whose tables serve all later calls.
    pub fn new(options: &Options) -> Self {
        // A folder holds one search, so the levels of a batch do not spill.
        let mut options = options.clone();
        options.spill = None;
        Self { tables: SharedTables::new(&options), options, chunk_len: FIRST_CHUNK_LEN }
    }

    /// Gives each puzzle's answer to `receive`, in order and as soon as it is known, until that
    /// breaks.
    pub fn solve(
        &mut self,
        mut puzzles: &[AnyPuzzle],
        mut receive: impl FnMut(Result<Report>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while !puzzles.is_empty() {
            let (chunk, rest) = puzzles.split_at(self.chunk_len.min(puzzles.len()));
            self.chunk_len = MAX_CHUNK_LEN.min(2 * self.chunk_len);
            self.solve_chunk(chunk, &mut receive)?;
            puzzles = rest;
        }
        Continue(())
    }

    /// As [`Self::solve`], for a caller that has no use for an answer that is not proved.
    pub(crate) fn prove(
        &mut self,
        puzzles: &[AnyPuzzle],
        receive: impl FnMut(Result<Report>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let asked = self.options.clone();
        self.options = asked.clone().proof_only();
        let flow = self.solve(puzzles, receive);
        self.options = asked;
        flow
    }

    /// The backward table for this puzzle's goal, if one has been built.
    pub(crate) fn table_for(&self, puzzle: &AnyPuzzle) -> Option<&BackwardTable> {
        self.tables.table_for(puzzle)
    }

    fn solve_chunk(&mut self, puzzles: &[AnyPuzzle], receive: Receive<'_>) -> ControlFlow<()> {
        let keys: Vec<_> = puzzles.iter().map(|puzzle| self.tables.key_of(puzzle)).collect();
        let from_tables = self.tables.answer(puzzles, &keys);
        let reports = from_tables.into_iter().map(|report| report.map(Ok)).collect();
        let mut chunk = Chunk { puzzles, keys, reports, delivered: 0 };
        loop {
            let round = Round::new(puzzles, chunk.unanswered(), &self.options, self.tables.bytes());
            round.run(|searches| self.deliver(&mut chunk, &round, searches, receive))?;
            let Some(puzzle) = puzzles.get(chunk.delivered) else { return Continue(()) };
            // This one ran out of its share of the memory, so it gets all of it.
            self.tables.give_up();
            receive(solve(puzzle, &self.options))?;
            chunk.delivered += 1;
        }
    }

    /// Delivers the chunk's reports in order. It ends early at a puzzle that needs more memory than
    /// its share.
    fn deliver(
        &mut self,
        chunk: &mut Chunk<'_>,
        round: &Round<'_>,
        searches: &mut RunningSearches<'_>,
        receive: Receive<'_>,
    ) -> ControlFlow<()> {
        for index in chunk.delivered..chunk.puzzles.len() {
            let report = match chunk.reports[index].take() {
                Some(report) => report,
                None => searches.wait_for(index, &mut chunk.reports)?,
            };
            // A report that an earlier round has left was made with a share too.
            let had_all_memory = round.includes(index) && round.gives_all_memory();
            if !had_all_memory && report.as_ref().is_ok_and(ran_out_of_memory) {
                break;
            }
            if let (Ok(report), Some(key)) = (&report, &chunk.keys[index])
                && round.includes(index)
            {
                self.tables.note_search(key, report.stats.states);
            }
            chunk.delivered += 1;
            receive(report)?;
        }
        Continue(())
    }
}

fn ran_out_of_memory(report: &Report) -> bool {
    report.stop.as_ref().is_some_and(|stop| stop.reason == Reason::MaxMemory)
}
