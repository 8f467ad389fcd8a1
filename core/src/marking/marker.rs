//! Solves the levels of a file, and judges the answers that come with them.
//!
//! Levels with answers are taken a chunk at a time. All of a chunk's answers are played, each of
//! its distinct puzzles is solved once, and then each answer is compared with its puzzle's optimum.
//! Levels after the last answer are only solved.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use mice_search::model::{Halt, Meter, Options, Result};

use super::attempt::{attempt, compile, meter_for_legality, verdict};
use super::check::Check;
use super::judge::{Attempt, Optimum, Searches};
use super::marked::Marked;
use super::tally::Tally;
use super::workers::map_on_all_cores;
use crate::api::{Batch, Report};
use crate::input::Level;
use crate::puzzles::AnyPuzzle;

/// Answers are judged a chunk at a time, so that their searches can share tables and threads. The
/// first chunks are short, so that the first marks come soon.
const FIRST_CHUNK_LEN: usize = 16;
const MAX_CHUNK_LEN: usize = 512;

type Receiver<'r> = &'r mut dyn FnMut(Marked<'_>) -> ControlFlow<()>;

/// One search, for all the lines that ask for it.
struct Search {
    /// It keeps the puzzle's address, by which this is found, from being used again.
    puzzle: AnyPuzzle,
    report: Result<Report>,
    /// It may take another search, so it waits until an answer needs it.
    optimum: OnceLock<Result<Optimum>>,
}

/// A [`Batch`] for the levels of a [`LevelFile`](crate::LevelFile), which also judges their
/// answers.
pub struct Marker {
    batch: Batch,
    options: Options,
    /// It has no clock, and only looks for a cancel.
    watch: Meter,
    /// The searches of the last chunk, by [`AnyPuzzle::address`]. A whole class may answer one
    /// puzzle. They are boxed because they are large, and a growing map moves them.
    searches: HashMap<usize, Box<Search>>,
    chunk_len: usize,
    tally: Tally,
}

impl Marker {
    /// The budgets apply to each search and each answer. Searches that only add to a verdict have
    /// ten seconds if no budget is set.
    pub fn new(options: &Options) -> Self {
        // The machine is asked for its memory once, and not for each answer.
        let options = options.clone().max_memory(options.memory_budget());
        Self {
            batch: Batch::new(&options),
            watch: Meter::without_timeout(&options),
            options,
            searches: HashMap::default(),
            chunk_len: FIRST_CHUNK_LEN,
            tally: Tally::default(),
        }
    }

    /// The counts of all that has been marked.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Gives each level to `receive`, in order, until that breaks or the work is cancelled.
    pub fn mark(
        &mut self,
        levels: &[Level],
        mut receive: impl FnMut(Marked<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut tally = std::mem::take(&mut self.tally);
        let flow = self.mark_in_chunks(levels, &mut |marked| {
            tally.add(&marked);
            receive(marked)
        });
        self.tally = tally;
        flow
    }

    fn mark_in_chunks(&mut self, mut levels: &[Level], receive: Receiver<'_>) -> ControlFlow<()> {
        while levels.iter().any(Level::has_answer) {
            let (chunk, rest) = levels.split_at(self.chunk_len.min(levels.len()));
            self.judge(chunk, receive)?;
            self.chunk_len = MAX_CHUNK_LEN.min(2 * self.chunk_len);
            levels = rest;
        }
        self.solve_only(levels, receive)
    }

    /// Levels without answers are delivered as soon as each is solved.
    fn solve_only(&mut self, levels: &[Level], receive: Receiver<'_>) -> ControlFlow<()> {
        let puzzles: Vec<_> = levels.iter().filter_map(|level| level.puzzle.clone().ok()).collect();
        let mut waiting = levels;
        deliver_bad_lines(&mut waiting, receive)?;
        self.batch.solve(&puzzles, |report| {
            let level = waiting.split_off_first().expect("each report is on a level");
            receive(Marked { level, report: report.as_ref(), check: None })?;
            deliver_bad_lines(&mut waiting, receive)
        })
    }

    /// Plays the answers, solves their puzzles, compares the two, and delivers the marks.
    fn judge(&mut self, levels: &[Level], receive: Receiver<'_>) -> ControlFlow<()> {
        // Playing comes first, so that the puzzles are compiled on all cores too.
        let attempts = map_on_all_cores(levels.iter().collect(), &self.options, play);
        self.heed_cancel()?;
        self.solve_new_puzzles(levels)?;
        let cases = levels.iter().zip(attempts).collect();
        let checks = map_on_all_cores(cases, &self.options, |(level, attempt), options| {
            // A bad line has no search, and a line without an answer no attempt.
            let search = self.search_of(level)?;
            let check = self.check(search, attempt?, options)?;
            Some(check.map_err(|error| error.within(format_args!("line {}", level.line))))
        });
        self.heed_cancel()?;
        for (level, check) in levels.iter().zip(&checks) {
            let report = match &level.puzzle {
                Ok(puzzle) => self.searches[&puzzle.address()].report.as_ref(),
                Err(error) => Err(error),
            };
            receive(Marked { level, report, check: check.as_ref().map(Result::as_ref) })?;
        }
        Continue(())
    }

    /// `None` for a bad line.
    fn search_of(&self, level: &Level) -> Option<&Search> {
        Some(&self.searches[&level.puzzle.as_ref().ok()?.address()])
    }

    /// The verdict on an answer. `None` if the puzzle's own search failed.
    fn check(
        &self,
        search: &Search,
        attempt: Result<Attempt, Halt>,
        options: &Options,
    ) -> Option<Result<Check>> {
        let Search { puzzle, report, optimum } = search;
        let report = report.as_ref().ok()?;
        if let Err(Halt::Fail(error)) = attempt {
            return Some(Err(error));
        }
        let optimum = match optimum.get_or_init(|| Optimum::new(puzzle, report, options)) {
            Ok(optimum) => optimum,
            Err(error) => return Some(Err(error.clone())),
        };
        let searches = Searches::new(puzzle, optimum, self.batch.table_for(puzzle), options);
        Some(verdict(puzzle, attempt, optimum, searches, options))
    }

    /// Solves each of the levels' puzzles once, unless the last chunk has.
    fn solve_new_puzzles(&mut self, levels: &[Level]) -> ControlFlow<()> {
        let mut known = std::mem::take(&mut self.searches);
        let mut seen = HashSet::default();
        let mut new = Vec::new();
        for puzzle in levels.iter().filter_map(|level| level.puzzle.as_ref().ok()) {
            if !seen.insert(puzzle.address()) {
                continue;
            }
            match known.remove(&puzzle.address()) {
                Some(search) => {
                    self.searches.insert(puzzle.address(), search);
                }
                None => new.push(puzzle.clone()),
            }
        }
        // The searches that this chunk does not need are freed before the new ones begin.
        drop(known);
        let mut puzzles = new.iter();
        self.batch.prove(&new, |report| {
            let puzzle = puzzles.next().expect("each report is on a puzzle").clone();
            let address = puzzle.address();
            let search = Search { puzzle, report, optimum: OnceLock::new() };
            self.searches.insert(address, Box::new(search));
            if self.watch.poll().is_ok() { Continue(()) } else { Break(()) }
        })
    }

    fn heed_cancel(&mut self) -> ControlFlow<()> {
        if self.watch.poll().is_ok() { Continue(()) } else { Break(()) }
    }
}

/// Delivers the bad lines at the front of `levels`, and takes them off it.
fn deliver_bad_lines(levels: &mut &[Level], receive: Receiver<'_>) -> ControlFlow<()> {
    while let [level @ Level { puzzle: Err(error), .. }, rest @ ..] = *levels {
        receive(Marked { level, report: Err(error), check: None })?;
        *levels = rest;
    }
    Continue(())
}

/// Reads and plays a level's answer. `None` if it has no puzzle or no answer.
fn play(level: &Level, options: &Options) -> Option<Result<Attempt, Halt>> {
    let puzzle = level.puzzle.as_ref().ok()?;
    let given = level.answer.as_ref()?;
    // The answer's time begins once its JSON is parsed.
    let answer = given.read();
    let mut meter = meter_for_legality(options);
    if let Err(halt) = meter.poll() {
        return Some(Err(halt));
    }
    if let Err(error) = compile(puzzle, &mut meter) {
        return Some(Err(error.into()));
    }
    let attempt = match answer {
        Ok(answer) => attempt(puzzle, answer.as_answer(), &given.settings, &mut meter),
        Err(error) => Err(error.into()),
    };
    Some(attempt.map_err(|halt| match halt {
        Halt::Fail(error) => error.within("answer").into(),
        stopped => stopped,
    }))
}
