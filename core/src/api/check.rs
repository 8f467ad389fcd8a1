//! Judges solutions that people wrote.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use super::game::Game;
use crate::analysis::{Extent, Graph};
use crate::input::{Entry, Limit, answer, read_within};
use crate::model::{Error, Halt, Meter, Options, Result, State, worded};
use crate::puzzles::AnyPuzzle;
use crate::text::{counted, decode, printable, shortened};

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
    /// Whether the puzzle was small enough to analyse. If not, the fields below are `None`.
    pub analysed: bool,
    /// The length of a shortest solution, if there is one.
    pub shortest: Option<u64>,
    /// The first move after which no goal could be reached.
    pub first_fatal: Option<u64>,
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
        Ok(self.follow(&answer::read(&self.puzzle, &decode(answer)?, true)?))
    }

    /// [`Self::check`] for the file at `path`, or standard input for `-`.
    pub fn check_file(&self, path: &Path) -> Result<Check> {
        self.check(&read_within(path, ANSWER_LIMIT)?).map_err(|error| error.within(path.display()))
    }

    /// Judges moves or boards that are given one by one.
    pub fn check_steps(&self, steps: impl IntoIterator<Item: Display>) -> Result<Check> {
        let lines: Vec<_> = steps.into_iter().map(|step| step.to_string()).collect();
        Ok(self.follow(&answer::read(&self.puzzle, &lines.join("\n"), false)?))
    }

    /// Judges a game of this puzzle. `refusal` says why the move after its last was illegal, if one was.
    #[doc(hidden)]
    pub fn judge(&self, game: &Game, refusal: Option<String>) -> Check {
        let length = game.states.len() as u64 - 1;
        let first_fatal = self.graph.as_ref().and_then(|graph| {
            let ids: Vec<_> = game.states.iter().map_while(|state| graph.states.find(state)).collect();
            ids.windows(2).position(|pair| graph.is_fatal(pair[0], pair[1]))
        });
        Check {
            status: match refusal {
                Some(_) => CheckStatus::Illegal,
                None if game.is_won() => CheckStatus::Solved,
                None => CheckStatus::Unfinished,
            },
            length,
            first_illegal: refusal.as_ref().map(|_| length + 1),
            why: refusal.map(|why| printable(&why).into_owned()),
            analysed: self.graph.is_some(),
            shortest: self.graph.as_ref().and_then(|graph| graph.distance(0)).map(u64::from),
            first_fatal: first_fatal.map(|index| index as u64 + 1),
            weighted: self.puzzle.space().capabilities().weighted,
        }
    }

    fn follow(&self, entries: &[Entry]) -> Check {
        let (mut game, mut may_repeat_board) = (Game::new(&self.puzzle), true);
        // Where moves are named by the states that they reach, an answer may begin with the start.
        let start = self.puzzle.family().is_none().then(|| game.position().to_string());
        let is_start = |entry: &Entry| {
            entry.name == start && start.as_ref().is_some_and(|start| game.clone().play_named(start).is_err())
        };
        for entry in &entries[usize::from(entries.first().is_some_and(is_start))..] {
            let before = game.position().clone();
            // A list of boards begins with the start, and a board may follow the move that made it.
            let is_echo = may_repeat_board
                && entry.name.is_none()
                && entry.board.as_ref().is_some_and(|board| board.as_ref() == Ok(&before));
            may_repeat_board = entry.board.is_none();
            if let Some(why) = (!is_echo).then(|| self.step(&mut game, entry, &before).err()).flatten() {
                return self.judge(&game, Some(format!("{why} (line {})", entry.line)));
            }
        }
        self.judge(&game, None)
    }

    fn step(&self, game: &mut Game, entry: &Entry, before: &State) -> Result<(), String> {
        let board = entry.board.clone().transpose()?;
        if let Some(name) = &entry.name {
            // The board tells apart moves that share a name.
            if board
                .as_ref()
                .is_some_and(|board| game.play_where(|_, legal, next| legal.to_string() == *name && next == board))
            {
                return Ok(());
            }
            if let Err(why) = game.play_named(name) {
                // A user's states cannot be read, but they can be compared as they print.
                let is_own = self.puzzle.family().is_none();
                let is_state = is_own && game.play_where(|_, _, next| next.to_string() == *name);
                return if is_state { Ok(()) } else { Err(format!("{}: {why}", shortened(name, 60))) };
            }
            // A move may stand beside the board that it is made on, or the one that it makes.
            if board.is_some_and(|board| board != *before && board != *game.position()) {
                let made = game.position().brief();
                game.undo();
                return Err(format!("{name} gives {made}, not the board beside it"));
            }
            return Ok(());
        }
        let Some(board) = board else { return Ok(()) };
        if game.play_where(|_, _, next| *next == board) {
            return Ok(());
        }
        let family = self.puzzle.family();
        let attempt = family.and_then(|family| {
            family
                .move_between(before, &board)
                .map(|name| format!("{name}: {}", self.puzzle.why_illegal(before, &name)))
        });
        Err(attempt.unwrap_or_else(|| format!("no one move leads from {} to {}", before.brief(), board.brief())))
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
        }
    }
}
