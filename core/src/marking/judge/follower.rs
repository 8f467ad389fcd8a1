//! Plays an answer to a built-in puzzle step by step, up to its first illegal move.
//!
//! A *step* is a written move, a board, or both. A move is matched to a legal one by its name, and
//! a board to the legal move that leads there. The [`Referee`] holds the position and makes the
//! moves.

use std::fmt::Write;

use mice_search::model::{Error, Halt, Label, Meter, Move, State};
use mice_search::text::shortened;

use super::referee::{Attempt, Referee};
use crate::marking::read::{Script, Step};
use crate::puzzles::{AnyPuzzle, Base, Conventions, WrittenMove};

/// Why a step was not taken.
enum Fault {
    Illegal(String),
    Halted(Halt),
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Halted(error.into())
    }
}

/// Plays the steps of an answer to a built-in puzzle.
pub(crate) fn follow_script(
    puzzle: &AnyPuzzle,
    script: &Script,
    conventions: Conventions,
    meter: &mut Meter,
) -> Result<Attempt, Halt> {
    let name_of = |step: &Step| step.made.as_ref().map(|made| made.name(conventions));
    let names: Vec<_> = script.distinct().iter().map(name_of).collect();
    let mut follower = Follower {
        referee: Referee::new(puzzle, meter),
        conventions,
        may_repeat_board: true,
        printed: String::new(),
    };
    let mut refusal = None;
    for (step, line) in script.entries() {
        match follower.take(&script.distinct()[step], names[step].as_deref()) {
            Ok(()) => meter.tick(1)?,
            Err(Fault::Halted(halt)) => return Err(halt),
            Err(Fault::Illegal(why)) => {
                refusal = Some(format!("{why} (line {line})"));
                break;
            }
        }
    }
    Ok(Attempt { conventions, ..follower.referee.finish(refusal) })
}

/// Turns written steps into moves.
struct Follower<'a> {
    referee: Referee<'a>,
    conventions: Conventions,
    /// A list of boards begins with the start, and a board may follow the move that made it.
    may_repeat_board: bool,
    /// Room to print a legal move in, so that none allocates.
    printed: String,
}

/// Whether a legal move prints as `name`. `printed` is only a buffer.
fn is_named(legal: &Move, name: &str, printed: &mut String) -> bool {
    printed.clear();
    match &legal.label {
        Label::Number(number) => name.parse() == Ok(*number),
        Label::Text(text) => **text == *name,
        _ => write!(printed, "{legal}").is_ok() && printed == name,
    }
}

impl Follower<'_> {
    /// `name` is that of the step's move, in the puzzle's own notation.
    fn take(&mut self, step: &Step, name: Option<&str>) -> Result<(), Fault> {
        let board = match &step.board {
            Some(Err(why)) => return Err(Fault::Illegal(why.clone())),
            Some(Ok(board)) => Some(board),
            None => None,
        };
        if let Some((made, name)) = step.made.as_ref().zip(name) {
            self.make_move(made, name, board).map_err(|fault| match fault {
                Fault::Illegal(why) => {
                    Fault::Illegal(format!("{}: {why}", shortened(&made.to_string(), 60)))
                }
                halted => halted,
            })?;
        } else if let Some(board) = board {
            self.go_to(board)?;
        }
        self.may_repeat_board = board.is_none();
        Ok(())
    }

    /// The board beside a move tells apart moves that share a name. It may also be the board that
    /// the move is made on.
    fn make_move(
        &mut self,
        made: &WrittenMove,
        name: &str,
        board: Option<&State>,
    ) -> Result<(), Fault> {
        if let WrittenMove::Crossing { .. } = made
            && let Some(family) = self.referee.puzzle.family()
            && let Some(why) = family.why_misstated(&self.referee.state(), made)
        {
            return Err(Fault::Illegal(why));
        }
        let board = board.filter(|&board| *board != self.referee.state());
        let mut mismatch = None;
        let printed = &mut self.printed;
        let is_made = self.referee.play(&mut |legal, next| {
            if !is_named(legal, name, printed) {
                return false;
            }
            mismatch = contradiction(made, board, legal, next);
            mismatch.is_none()
        })?;
        if is_made {
            return Ok(());
        }
        if let Some(why) = mismatch {
            return Err(Fault::Illegal(why));
        }
        self.make_respelt_move(made, name, board)
    }

    /// For a name that no legal move prints as, but that may be another way to write one.
    fn make_respelt_move(
        &mut self,
        made: &WrittenMove,
        name: &str,
        board: Option<&State>,
    ) -> Result<(), Fault> {
        let puzzle = self.referee.puzzle;
        let state = self.referee.state();
        let legal = puzzle.successors(&state)?;
        let index = puzzle
            .find_respelt(&state, &legal, name, self.conventions.base)
            .map_err(Fault::Illegal)?;
        let (meant, next) = &legal[index];
        if let Some(why) = contradiction(made, board, meant, &|| next.clone()) {
            return Err(Fault::Illegal(why));
        }
        self.referee.play_nth(index as u32)?;
        Ok(())
    }

    /// Makes the move that leads to `board`.
    fn go_to(&mut self, board: &State) -> Result<(), Fault> {
        let before = self.referee.state();
        if self.may_repeat_board && *board == before {
            return Ok(());
        }
        if self.referee.play(&mut |_, next| next() == *board)? {
            return Ok(());
        }
        let puzzle = self.referee.puzzle;
        let name = puzzle.family().and_then(|family| family.move_between(&before, board));
        Err(Fault::Illegal(match name {
            Some(name) => format!("{name}: {}", puzzle.why_illegal(&before, &name, Base::One)),
            None => format!("no one move leads from {} to {}", before.brief(), board.brief()),
        }))
    }
}

/// Why a legal move is not what was written, if it moves another piece or gives another board.
fn contradiction(
    made: &WrittenMove,
    board: Option<&State>,
    legal: &Move,
    next: &dyn Fn() -> State,
) -> Option<String> {
    if let Some(why) = made.piece().and_then(|piece| legal.other_piece_than(piece)) {
        return Some(why);
    }
    let shown = board?;
    let reached = next();
    (*shown != reached).then(|| format!("that gives {}, not the board beside it", reached.brief()))
}
