//! The two halves of marking one answer, each within a budget.
//!
//! [`attempt`] extracts the answer, reads it and plays its moves, which needs no search.
//! [`verdict`] compares what those moves did with the puzzle's optimum, and looks for the first
//! mistakes.

use std::time::Duration;

use mice_search::model::{Error, Halt, Meter, Options, Result};
use mice_search::runtime::Reservation;

use super::check::Check;
use super::extract::{Extracted, extract, extract_items, extract_own};
use super::judge::{
    Attempt, FirstMistake, Mistakes, Optimum, Referee, Searches, follow_own_names, follow_script,
    is_first_step,
};
use super::read::{LineReader, Script, StepReader};
use crate::input::Answer;
use crate::puzzles::{AnyPuzzle, Conventions, Mover, Settings, WrittenMove};

/// Even legality needs the puzzle compiled and the answer read, so those have this much however
/// small the budget is.
const LEAST_TIME: Duration = Duration::from_millis(100);
const LEAST_MEMORY: u64 = 16 << 20;
/// In a longer answer, the boards and lines that are held are worth measuring.
const LONG_ANSWER_BYTES: usize = 1 << 20;

/// A meter for compiling a puzzle, or for reading and playing one answer.
pub(super) fn meter_for_legality(options: &Options) -> Meter {
    let mut options = options.clone().max_memory(options.memory_budget().max(LEAST_MEMORY));
    options.timeout = options.timeout.map(|timeout| timeout.max(LEAST_TIME));
    Meter::new(&options)
}

/// Compiles the puzzle within the budget, for without that nothing can be judged.
pub(super) fn compile(puzzle: &AnyPuzzle, meter: &mut Meter) -> Result<()> {
    let Err(halt) = puzzle.prepared(meter) else { return Ok(()) };
    let reason = meter.explain_halt(halt, "")?.reason;
    let limit = format_args!("the budget ({reason})");
    Err(Error::limit("the puzzle's rules could not be compiled", limit))
}

/// Extracts, reads and plays an answer. `settings` may fix its conventions.
pub(super) fn attempt(
    puzzle: &AnyPuzzle,
    answer: Answer<'_>,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Attempt, Halt> {
    let mut held = Reservation::new(&meter.memory);
    if answer.len() > LONG_ANSWER_BYTES {
        held.add(answer.len())?;
        meter.sample_the_process();
    }
    // A user's own puzzle has no notation, and so no reader.
    let reader = StepReader::new(puzzle).map(|step_reader| LineReader { step_reader });
    let extracted = match (answer, &reader) {
        (Answer::Reply(reply), Some(reader)) => extract(reply, reader, meter)?,
        (Answer::Reply(reply), None) => {
            extract_own(reply, &|text| is_first_step(puzzle, text), meter)?
        }
        (Answer::Items(items), _) => extract_items(items, reader.as_ref(), meter)?,
    };
    let Extracted::Steps { script, skipped } = extracted else {
        // The answer claims that there is no solution, so it makes no move.
        let start = Referee::new(puzzle, meter).finish(None);
        return Ok(Attempt { claims_none: true, has_won: false, ..start });
    };
    if reader.is_none() {
        meter.poll_often();
        return follow_own_names(puzzle, &script, meter);
    }
    let conventions = script.conventions(settings);
    let attempt = follow_script(puzzle, &script, conventions, meter)?;
    if !attempt.is_solution() && Mover::given_in(settings).is_none() {
        refuse_if_ambiguous(puzzle, &script, conventions, meter)?;
    }
    Ok(Attempt { skipped, ..attempt })
}

/// In a sliding puzzle, a bare `up` may move a tile or the gap, and both readings are in use. This
/// fails if an answer that is wrong in one is right in the other, for neither mark could be
/// trusted.
fn refuse_if_ambiguous(
    puzzle: &AnyPuzzle,
    script: &Script,
    conventions: Conventions,
    meter: &mut Meter,
) -> Result<(), Halt> {
    if !script.any_move(WrittenMove::is_bare_direction) {
        return Ok(());
    }
    let other = Conventions { mover: conventions.mover.other(), ..conventions };
    if !follow_script(puzzle, script, other, meter)?.is_solution() {
        return Ok(());
    }
    let (fails, solves) = match other.mover {
        Mover::Gap => ("tile", "gap"),
        Mover::Tile => ("gap", "tile"),
    };
    Err(Error::input(format_args!(
        "these directions fail as the {fails}'s moves, but solve the puzzle as the {solves}'s; \
         say which are meant with --directions tile or --directions gap"
    ))
    .into())
}

/// The verdict on what an answer did, or on one that its budget cut short.
pub(super) fn verdict(
    puzzle: &AnyPuzzle,
    attempt: Result<Attempt, Halt>,
    optimum: &Optimum,
    searches: Searches<'_>,
    options: &Options,
) -> Result<Check> {
    let mut meter = meter_for_legality(options);
    let attempt = match attempt {
        Ok(attempt) => attempt,
        Err(halt) => return Ok(Check::stopped(meter.explain_halt(halt, "")?.reason, optimum)),
    };
    let mistakes = match Mistakes::find(&attempt, searches, &mut meter) {
        Ok(mistakes) => mistakes,
        Err(Halt::Fail(error)) => return Err(error),
        Err(_) => {
            Mistakes { first_wasted: FirstMistake::Unknown, first_fatal: FirstMistake::Unknown }
        }
    };
    Ok(Check::new(attempt, puzzle, optimum, mistakes))
}
