//! One flat row for each answer, for a table.

use mice_search::model::{Cost, Error, Puzzle};
use mice_search::text::printable;
use serde::Serialize;
use serde_json::Value;

use super::check::Check;
use super::marked::Marked;
use crate::api::{Report, Solution};

/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A row of a table of marks. A field that does not apply is `None`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// The line of the batch, from 1.
    pub line: Option<usize>,
    /// The line's own `id`, a level's title, or the answer's file.
    pub id: Option<Value>,
    /// The name that the line gave its puzzle, or else the puzzle's title.
    pub puzzle: Option<String>,
    /// The puzzle's start.
    pub start: Option<String>,
    /// A [`CheckStatus`](crate::CheckStatus), `error`, or `unanswered`. In a list without answers,
    /// the status of the search.
    pub status: &'static str,
    /// The mark. It is false for every row that could have had an answer and has no right one.
    pub correct: Option<bool>,
    /// Whether it is a solution, and it is proved that none costs less.
    pub optimal: bool,
    /// The legal moves made.
    pub length: Option<u64>,
    /// What they cost.
    pub cost: Option<Cost>,
    /// The length of a shortest solution.
    pub shortest: Option<u64>,
    /// The cost of a cheapest solution.
    pub least_cost: Option<Cost>,
    /// The first illegal move.
    pub first_illegal: Option<u64>,
    /// The first move that leaves every cheapest way.
    pub first_wasted: Option<u64>,
    /// The first move after which no goal could be reached.
    pub first_fatal: Option<u64>,
    /// The position that the legal moves reach.
    pub state: Option<String>,
    /// Why a move is illegal, or the error.
    pub why: Option<String>,
}

impl Record {
    /// The row for an answer that has no line, such as a file.
    pub fn of_answer(id: &str, check: Result<&Check, &Error>) -> Self {
        let record = check.map_or_else(Self::of_error, Self::of_check);
        Self { id: Some(id.into()), ..record }
    }

    fn of_check(check: &Check) -> Self {
        Self {
            status: check.status.as_str(),
            correct: Some(check.correct == Some(true)),
            optimal: check.optimal,
            length: Some(check.length),
            cost: Some(check.cost),
            shortest: check.shortest,
            least_cost: check.least_cost,
            first_illegal: check.first_illegal,
            first_wasted: check.first_wasted,
            first_fatal: check.first_fatal,
            state: check.state.clone(),
            why: check.why.clone(),
            ..Self::default()
        }
    }

    /// For a level of a list that has no answers.
    fn of_search(report: &Report) -> Self {
        let solution = report.solution.as_ref();
        Self {
            status: report.status.as_str(),
            optimal: solution.is_some_and(Solution::is_optimal),
            length: solution.map(Solution::length),
            cost: solution.map(Solution::cost),
            least_cost: least_cost(report),
            ..Self::default()
        }
    }

    fn of_missing_answer(report: &Report) -> Self {
        Self {
            status: "unanswered",
            correct: Some(false),
            least_cost: least_cost(report),
            ..Self::default()
        }
    }

    fn of_error(error: &Error) -> Self {
        Self {
            status: "error",
            correct: Some(false),
            why: Some(error.to_string()),
            ..Self::default()
        }
    }

    /// The same row for a CSV file. Its `id` is one cell, control characters are escaped, and an
    /// apostrophe keeps text that begins like a formula as text.
    #[must_use]
    pub fn for_spreadsheet(self) -> Self {
        let id = self.id.map(|id| match id {
            Value::Number(_) | Value::Bool(_) => id,
            Value::String(text) => as_text(text).into(),
            _ => as_text(id.to_string()).into(),
        });
        Self {
            id,
            puzzle: self.puzzle.map(as_text),
            start: self.start.map(as_text),
            state: self.state.map(as_text),
            why: self.why.map(as_text),
            ..self
        }
    }
}

/// `None` unless it is proved.
fn least_cost(report: &Report) -> Option<Cost> {
    report.solution.as_ref().filter(|solution| solution.is_optimal()).map(Solution::cost)
}

fn as_text(cell: String) -> String {
    let cell = printable(&cell).into_owned();
    if cell.trim_start_matches(' ').starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell }
}

impl Marked<'_> {
    /// The level and its mark as a flat row.
    pub fn record(&self) -> Record {
        let level = self.level;
        let record = match (self.outcome(), self.check) {
            (Err(error), _) => Record::of_error(error),
            (Ok(_), Some(Ok(check))) => Record::of_check(check),
            (Ok(report), _) if level.lacks_answer => Record::of_missing_answer(report),
            (Ok(report), _) => Record::of_search(report),
        };
        let puzzle = level.puzzle.as_ref().ok();
        // A puzzle that was too large to compile is not compiled for its start.
        let compiled = puzzle.filter(|puzzle| puzzle.is_prepared());
        Record {
            line: Some(level.line),
            id: level.id.clone().or_else(|| level.title.clone().map(Value::from)),
            puzzle: level.puzzle_name.clone().or_else(|| puzzle.map(ToString::to_string)),
            start: compiled.map(|puzzle| puzzle.start().to_string()),
            ..record
        }
    }
}
