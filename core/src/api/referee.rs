//! Follows an answer step by step, and keeps only the position.

use std::fmt::Write;
use std::sync::Arc;

use crate::analysis::Graph;
use crate::input::Entry;
use crate::model::{Move, Puzzle, State};
use crate::puzzles::AnyPuzzle;
use crate::space::{Id, MoveTest, Player};
use crate::text::shortened;

pub(super) struct Referee<'a> {
    puzzle: &'a AnyPuzzle,
    player: Box<dyn Player>,
    /// The graph, and the position's number in it, for as long as a fatal move can still come.
    live: Option<(&'a Graph, Id)>,
    /// A list of boards begins with the start, and a board may follow the move that made it.
    may_repeat_board: bool,
    /// Room to print a legal move in, so that none allocates.
    printed: String,
    pub length: u64,
    pub first_fatal: Option<u64>,
    /// Why the move after the last was illegal, if it was.
    pub refusal: Option<String>,
}

fn is_named(legal: &Move, name: &str, printed: &mut String) -> bool {
    printed.clear();
    write!(printed, "{legal}").is_ok() && printed == name
}

impl<'a> Referee<'a> {
    pub fn new(puzzle: &'a AnyPuzzle, graph: Option<&'a Graph>) -> Self {
        Self {
            puzzle,
            player: Arc::clone(puzzle.space()).player(),
            live: graph.filter(|graph| graph.ids().any(|id| graph.distance(id).is_none())).map(|graph| (graph, 0)),
            may_repeat_board: true,
            printed: String::new(),
            length: 0,
            first_fatal: None,
            refusal: None,
        }
    }

    pub fn state(&self) -> State {
        self.player.state()
    }

    pub fn has_won(&self) -> bool {
        self.puzzle.is_goal(&self.state())
    }

    /// Makes the first legal move that passes `test`, and says whether there was one.
    pub fn play(&mut self, test: MoveTest<'_>) -> bool {
        if !self.player.play(test) {
            return false;
        }
        self.length += 1;
        if let Some((graph, before)) = self.live.take()
            && let Some(after) = graph.states.find(&self.state())
        {
            match graph.is_fatal(before, after) {
                true => self.first_fatal = Some(self.length),
                false => self.live = Some((graph, after)),
            }
        }
        true
    }

    /// Takes one step of a written answer. After an illegal one, the rest are ignored.
    pub fn follow(&mut self, entry: &Entry, line: usize) {
        if self.refusal.is_none() {
            self.refusal = self.step(entry).err().map(|why| format!("{why} (line {line})"));
            self.may_repeat_board = entry.board.is_none();
        }
    }

    fn step(&mut self, entry: &Entry) -> Result<(), String> {
        match (&entry.name, entry.board.clone().transpose()?) {
            (Some(name), board) => self.step_by_name(name, entry.piece.as_deref(), board),
            (None, Some(board)) => self.step_to(&board),
            (None, None) => Ok(()),
        }
    }

    fn step_by_name(&mut self, name: &str, piece: Option<&str>, board: Option<State>) -> Result<(), String> {
        // The board tells apart moves that share a name. It may also be the one that the move is made on.
        let before = board.as_ref().map(|_| self.state());
        let (mut printed, mut mismatch) = (std::mem::take(&mut self.printed), None);
        let is_made = self.play(&mut |legal, next| {
            if !is_named(legal, name, &mut printed) {
                return false;
            }
            mismatch = match (piece.and_then(|named| legal.other_piece_than(named)), &board) {
                (Some(why), _) => Some(format!("{name}: {why}")),
                (_, Some(shown)) if board != before && *shown != next() => {
                    Some(format!("{name} gives {}, not the board beside it", next().brief()))
                }
                _ => None,
            };
            mismatch.is_none()
        });
        self.printed = printed;
        if is_made || (self.puzzle.family().is_none() && self.step_to_printed(name)) {
            return Ok(());
        }
        if let Some(why) = mismatch {
            return Err(why);
        }
        let state = self.state();
        let index = self.puzzle.find_respelt(&state, name).map_err(|why| format!("{}: {why}", shortened(name, 60)))?;
        self.step_by_name(&self.puzzle.successors(&state)[index].0.to_string(), piece, board)
    }

    /// A user's states cannot be read, but they can be compared as they print. The start may come first.
    fn step_to_printed(&mut self, text: &str) -> bool {
        (self.length == 0 && self.state().to_string() == text) || self.play(&mut |_, next| next().to_string() == text)
    }

    fn step_to(&mut self, board: &State) -> Result<(), String> {
        let before = self.state();
        if (self.may_repeat_board && *board == before) || self.play(&mut |_, next| next() == *board) {
            return Ok(());
        }
        Err(match self.puzzle.family().and_then(|family| family.move_between(&before, board)) {
            Some(name) => format!("{name}: {}", self.puzzle.why_illegal(&before, &name)),
            None => format!("no one move leads from {} to {}", before.brief(), board.brief()),
        })
    }
}
