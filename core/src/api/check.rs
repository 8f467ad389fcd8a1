//! Judges solutions that people wrote.

use std::fmt::{self, Debug, Display};
use std::path::Path;

use serde::Serialize;

use super::referee::Referee;
use crate::analysis::{Extent, Graph};
use crate::input::{Limit, read_answer, read_within};
use crate::model::{Error, Halt, Meter, Move, Options, Puzzle, Result, State, worded};
use crate::puzzles::AnyPuzzle;
use crate::text::{counted, decode, printable};

/// Unless the options say otherwise, a larger puzzle is only checked for legality.
const MOST_STATES: u64 = 5_000_000;
const MOST_BYTES: u64 = 1 << 30;
const ANSWER_LIMIT: Limit = (64 << 20, "64 MB");

worded! {
    /// The verdict on an answer.
    CheckStatus {
        /// Every move is legal, and the last position is a goal.
        Solved = "solved",
        /// A move is illegal.
        Illegal = "illegal",
        /// Every move is legal, but the last position is no goal.
        Unfinished = "unfinished",
    }
}

/// An answer, judged. Moves count from 1. It prints as a few sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The verdict.
    pub status: CheckStatus,
    /// The legal moves made.
    pub length: u64,
    /// The first illegal move.
    pub first_illegal: Option<u64>,
    /// Why it is illegal.
    pub why: Option<String>,
    /// Whether the puzzle was small enough to analyse. If not, the next two fields are `None`.
    pub analysed: bool,
    /// The length of a shortest solution, if there is one.
    pub shortest: Option<u64>,
    /// The first move after which no goal could be reached.
    pub first_fatal: Option<u64>,
    /// The first hundred lines that were skipped as titles or comments, counted from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<usize>,
    #[serde(skip)]
    weighted: bool,
}

/// Judges any number of answers to one puzzle, which it analyses once.
pub struct Checker {
    puzzle: AnyPuzzle,
    graph: Option<Graph>,
}

impl Checker {
    /// Analyses the puzzle, within the options' budgets or else five million states and 1 GB.
    pub fn new(puzzle: &AnyPuzzle, options: &Options) -> Result<Self> {
        let mut options = options.clone();
        options.max_states.get_or_insert(MOST_STATES);
        options.max_memory = options.max_memory.or(Some(options.memory_budget().min(MOST_BYTES)));
        let mut meter = Meter::new(&options);
        match puzzle.prepared(&mut meter).and_then(|space| Graph::build(space, Extent::Whole, &mut meter)) {
            Err(Halt::Fail(error)) => Err(error),
            graph => Ok(Self { puzzle: puzzle.clone(), graph: graph.ok() }),
        }
    }

    /// Judges a file of moves or boards. It is an error if that cannot be read.
    pub fn check(&self, answer: &[u8]) -> Result<Check> {
        if answer.len() as u64 > ANSWER_LIMIT.0 {
            return Err(Error::limit("the answer is too large", ANSWER_LIMIT.1));
        }
        self.follow(&decode(answer)?, true)
    }

    /// [`Self::check`] for the file at `path`, or standard input for `-`.
    pub fn check_file(&self, path: &Path) -> Result<Check> {
        self.check(&read_within(path, ANSWER_LIMIT)?).map_err(|error| error.within(path.display()))
    }

    /// Judges moves or boards that are given one by one.
    pub fn check_steps(&self, steps: impl IntoIterator<Item: Display>) -> Result<Check> {
        let lines: Vec<_> = steps.into_iter().map(|step| step.to_string()).collect();
        self.follow(&lines.join("\n"), false)
    }

    /// Judges steps that are values of the caller's, not text: all moves, or the start and the state after each move.
    ///
    /// `is_move` and `is_state` say whether a step is that move or state. Where the steps can be read both ways,
    /// the reading that gets further wins.
    pub fn check_values<T: Debug>(
        &self,
        steps: &[T],
        is_move: impl Fn(&T, &Move) -> bool,
        is_state: impl Fn(&T, &State) -> bool,
    ) -> Result<Check> {
        let mut readings = vec![self.follow_values(steps, &|step, legal, _| is_move(step, legal))?];
        if steps.first().is_some_and(|first| is_state(first, &self.puzzle.start())) {
            readings.push(self.follow_values(&steps[1..], &|step, _, next| is_state(step, next))?);
        }
        let best = readings.into_iter().max_by_key(|read| (read.refusal.is_none(), read.has_won(), read.length));
        Ok(self.judge(best.expect("there is a reading"), Vec::new()))
    }

    fn follow_values<T: Debug>(&self, steps: &[T], fits: &dyn Fn(&T, &Move, &State) -> bool) -> Result<Referee<'_>> {
        let mut referee = Referee::new(&self.puzzle, self.graph.as_ref());
        for step in steps {
            let state = referee.state();
            let mut fitting = self.puzzle.successors(&state);
            fitting.retain(|(legal, next)| fits(step, legal, next));
            let Some((_, target)) = fitting.first() else {
                referee.refusal = Some(format!("{step:?} is not one move from {}", state.brief()));
                break;
            };
            if fitting.iter().any(|(_, next)| next != target) {
                let from = state.brief();
                return Err(Error::input(format_args!(
                    "several moves from {from} are named {step:?}; give the states instead"
                )));
            }
            referee.play(&mut |_, next| next() == *target);
        }
        Ok(referee)
    }

    fn follow(&self, text: &str, allow_titles: bool) -> Result<Check> {
        let mut referee = Referee::new(&self.puzzle, self.graph.as_ref());
        let skipped = read_answer(&self.puzzle, text, allow_titles, &mut |entry, line| referee.follow(entry, line))?;
        Ok(self.judge(referee, skipped))
    }

    fn judge(&self, referee: Referee<'_>, skipped: Vec<usize>) -> Check {
        Check {
            status: match referee.refusal {
                Some(_) => CheckStatus::Illegal,
                None if referee.has_won() => CheckStatus::Solved,
                None => CheckStatus::Unfinished,
            },
            length: referee.length,
            first_illegal: referee.refusal.as_ref().map(|_| referee.length + 1),
            why: referee.refusal.map(|why| printable(&why).into_owned()),
            analysed: self.graph.is_some(),
            shortest: self.graph.as_ref().and_then(|graph| graph.distance(0)).map(u64::from),
            first_fatal: referee.first_fatal,
            skipped,
            weighted: self.puzzle.space().capabilities().weighted,
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = counted(self.length, "move");
        match (self.status, self.shortest.map(|shortest| self.length.saturating_sub(shortest))) {
            (CheckStatus::Solved, Some(0)) => write!(f, "Solved in {moves}, the fewest possible.")?,
            (CheckStatus::Solved, Some(extra)) => write!(f, "Solved in {moves}, {extra} more than the shortest.")?,
            (CheckStatus::Solved, None) => write!(f, "Solved in {moves}.")?,
            (CheckStatus::Illegal, _) => {
                write!(f, "Move {} is illegal: {}.", self.length + 1, self.why.as_deref().unwrap_or_default())?
            }
            (CheckStatus::Unfinished, _) => write!(f, "Unfinished after {moves}.")?,
        }
        if self.weighted && self.analysed && self.status == CheckStatus::Solved {
            f.write_str(" That counts moves, not their costs.")?;
        }
        match (self.analysed, self.shortest, self.first_fatal) {
            (false, ..) => {
                f.write_str(" The puzzle could not be analysed within the budget, so only legality was checked.")
            }
            (_, None, _) => f.write_str(" The puzzle has no solution."),
            (_, _, Some(fatal)) => write!(f, " Move {fatal} already lost: no goal can be reached after it."),
            _ => Ok(()),
        }?;
        match &self.skipped[..] {
            [] => Ok(()),
            [line] => write!(f, " Line {line} was skipped as a title or comment."),
            lines => {
                let numbers: Vec<_> = lines.iter().map(usize::to_string).collect();
                write!(f, " Lines {} were skipped as titles or comments.", numbers.join(", "))
            }
        }
    }
}
