//! The verdict on an answer that someone wrote.

use mice_search::model::{Cost, Error, Reason, worded};
use mice_search::text::printable;
use serde::Serialize;

use super::judge::{Attempt, FirstMistake, Mistakes, Optimum};
use crate::puzzles::{AnyPuzzle, Base, Conventions, Mover};

worded! {
    /// The verdict on an answer.
    CheckStatus {
        /// Every move is legal, and the last position is a goal.
        Solved = "solved",
        /// A move is illegal.
        Illegal = "illegal",
        /// Every move is legal, but the last position is no goal.
        Unfinished = "unfinished",
        /// It says that there is no solution.
        ClaimsNone = "claims-none",
        /// It is too long to be read and played within the budget.
        Stopped = "stopped",
    }
}

/// An answer, judged. Moves count from 1. It prints as a few sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The verdict.
    pub status: CheckStatus,
    /// Whether it is a solution, or a true claim that there is none. `None` if the budget left that
    /// open.
    pub correct: Option<bool>,
    /// Whether it is a solution, and it is proved that none costs less.
    pub optimal: bool,
    /// The legal moves made.
    pub length: u64,
    /// What they cost.
    pub cost: Cost,
    /// The position that they reach, as it prints.
    pub state: Option<String>,
    /// In a PuzzleScript game, that position as rows of cells. Each is the names of its objects in
    /// lower case, sorted and joined by spaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Vec<String>>>,
    /// The first illegal move.
    pub first_illegal: Option<u64>,
    /// Why it is illegal, or which budget ran out.
    pub why: Option<String>,
    /// Whether the next four fields were all found within the budget. One that was not is `None`.
    pub analysed: bool,
    /// The length of a shortest solution, if there is one.
    pub shortest: Option<u64>,
    /// The first move after which no goal could be reached.
    pub first_fatal: Option<u64>,
    /// The first move that leaves every cheapest way.
    pub first_wasted: Option<u64>,
    /// The cost of a cheapest solution, if there is one.
    pub least_cost: Option<Cost>,
    /// How the moves were read, where that is not as the puzzle prints its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub convention: Option<&'static str>,
    /// The first hundred lines at which a title, a comment or working was skipped, counted from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<usize>,
    #[serde(skip)]
    pub(super) is_weighted: bool,
    #[serde(skip)]
    pub(super) is_solvable: Option<bool>,
}

impl FirstMistake {
    fn number(self) -> Option<u64> {
        if let Self::At(number) = self { Some(number as u64) } else { None }
    }
}

/// A sentence on how the moves were read. `None` if that is as the puzzle prints them.
fn unusual_convention(conventions: Conventions) -> Option<&'static str> {
    match conventions {
        Conventions { base: Base::Zero, .. } => Some("Places are counted from 0."),
        Conventions { mover: Mover::Gap, .. } => Some("Directions are those of the gap."),
        _ => None,
    }
}

impl Check {
    pub(super) fn new(
        attempt: Attempt,
        puzzle: &AnyPuzzle,
        optimum: &Optimum,
        mistakes: Mistakes,
    ) -> Self {
        let is_solution = attempt.is_solution();
        let status = match attempt.refusal {
            _ if attempt.claims_none => CheckStatus::ClaimsNone,
            Some(_) => CheckStatus::Illegal,
            None if is_solution => CheckStatus::Solved,
            None => CheckStatus::Unfinished,
        };
        let correct = match status {
            CheckStatus::ClaimsNone => optimum.is_solvable.map(|is_solvable| !is_solvable),
            _ => Some(is_solution),
        };
        let length = attempt.choices.len() as u64;
        let knows_best = optimum.shortest.is_some() || optimum.is_solvable == Some(false);
        let knows_mistakes =
            ![mistakes.first_wasted, mistakes.first_fatal].contains(&FirstMistake::Unknown);
        Self {
            status,
            correct,
            optimal: is_solution && optimum.is_least(attempt.cost),
            length,
            cost: attempt.cost,
            state: Some(attempt.state.to_string()),
            cells: puzzle.family().and_then(|family| family.cells(&attempt.state)),
            first_illegal: attempt.refusal.is_some().then_some(length + 1),
            why: attempt.refusal.map(|why| printable(&why).into_owned()),
            analysed: knows_best && knows_mistakes,
            shortest: optimum.shortest,
            first_fatal: mistakes.first_fatal.number(),
            first_wasted: mistakes.first_wasted.number(),
            least_cost: optimum.least_cost,
            convention: unusual_convention(attempt.conventions),
            skipped: attempt.skipped,
            is_weighted: puzzle.space().capabilities().weighted,
            is_solvable: optimum.is_solvable,
        }
    }

    pub(super) fn stopped(reason: Reason, optimum: &Optimum) -> Self {
        Self {
            status: CheckStatus::Stopped,
            correct: None,
            optimal: false,
            length: 0,
            cost: Cost::ZERO,
            state: None,
            cells: None,
            first_illegal: None,
            why: Some(reason.to_string()),
            analysed: false,
            shortest: optimum.shortest,
            first_fatal: None,
            first_wasted: None,
            least_cost: optimum.least_cost,
            convention: None,
            skipped: Vec::new(),
            is_weighted: false,
            is_solvable: optimum.is_solvable,
        }
    }

    /// The JSON that stands for a verdict where an answer could not be judged.
    pub fn failure(error: &Error) -> serde_json::Value {
        serde_json::json!({
            "status": "error", "message": error.to_string(), "correct": false, "optimal": false,
            "length": 0, "cost": 0, "first_illegal": null, "analysed": false,
        })
    }
}
