//! A game in progress.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;

use mice_search::model::{Error, Move, Puzzle, Result, State};
use mice_search::text::quoted;

use super::solution::Solution;
use crate::puzzles::{AnyPuzzle, Base, Conventions, WrittenMove};

/// A puzzle being played. Two games are equal if their positions are.
#[derive(Clone)]
pub struct Game<P: Puzzle = AnyPuzzle> {
    puzzle: AnyPuzzle,
    /// The start, and the state after each move.
    states: Vec<State>,
    /// Each move, with its index in the move order.
    made: Vec<(Move, u32)>,
    types: PhantomData<P>,
}

impl<P: Puzzle> Game<P> {
    /// A game at the puzzle's start.
    pub fn new(puzzle: &P) -> Self {
        let puzzle = AnyPuzzle::new(puzzle);
        Self { states: vec![puzzle.start()], puzzle, made: Vec::new(), types: PhantomData }
    }

    pub(super) fn position(&self) -> &State {
        &self.states[self.made.len()]
    }

    /// The position.
    pub fn state(&self) -> P::State {
        self.position().typed()
    }

    /// Whether the position is a goal.
    pub fn is_won(&self) -> bool {
        self.puzzle.is_goal(self.position())
    }

    /// The moves made so far.
    pub fn history(&self) -> impl ExactSizeIterator<Item = P::Move> {
        self.made.iter().map(|(made, _)| made.typed())
    }

    /// The legal moves, in move order. It is an error if the puzzle [fails](crate::Moves::fail) to
    /// tell them.
    pub fn legal_moves(&self) -> Result<Vec<P::Move>> {
        let moves = self.puzzle.successors(self.position())?;
        Ok(moves.iter().map(|(name, _)| name.typed()).collect())
    }

    /// Makes a move, given as itself or as text. The error for an illegal one says why.
    pub fn play(&mut self, name: impl Display) -> Result<()> {
        let written = self.read_move(name.to_string())?;
        let name = written.name(Conventions::default());
        let illegal =
            |why| Error::input(format_args!("{} is illegal: {why}", quoted(&written.to_string())));
        let moves = self.puzzle.successors(self.position())?;
        let index = match moves.iter().position(|(legal, _)| legal.to_string() == name) {
            Some(index) => index,
            None => self
                .puzzle
                .find_respelt(self.position(), &moves, &name, Base::One)
                .map_err(illegal)?,
        };
        match written.piece().and_then(|named| moves[index].0.other_piece_than(named)) {
            Some(why) => Err(illegal(why)),
            None => self.play_nth(index),
        }
    }

    /// Whether the text is one move in the puzzle's notation, legal or not. For your own puzzle,
    /// any text may be.
    pub fn reads_as_move(&self, text: &str) -> bool {
        self.read_move(text.to_owned()).is_ok()
    }

    fn read_move(&self, text: String) -> Result<WrittenMove> {
        let Some(family) = self.puzzle.family() else { return Ok(WrittenMove::Named(text)) };
        match <[_; 1]>::try_from(family.read_moves(&text).unwrap_or_default()) {
            Ok([written]) => Ok(written),
            Err(_) => {
                Err(Error::input(format_args!("{} is not one move of this puzzle", quoted(&text))))
            }
        }
    }

    /// Makes the legal move with this index, counted from 0.
    pub fn play_nth(&mut self, index: usize) -> Result<()> {
        let legal = self.puzzle.successors(self.position())?.into_iter().nth(index);
        let (made, next) = legal.ok_or_else(|| {
            Error::input(format_args!("there is no legal move with index {index}"))
        })?;
        self.made.push((made, index as u32));
        self.states.push(next);
        Ok(())
    }

    /// Takes the last move back, if there is one.
    pub fn undo(&mut self) -> Option<P::Move> {
        let (made, _) = self.made.pop()?;
        self.states.pop();
        Some(made.typed())
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        self.made.clear();
        self.states.truncate(1);
    }

    /// The moves made so far, as a path to replay or draw. Nothing is claimed to be optimal.
    pub fn path(&self) -> Result<Solution<P>> {
        let route =
            self.puzzle.space().route(self.made.iter().map(|&(_, index)| index).collect())?;
        Ok(Solution::new(&self.puzzle, route, false))
    }
}

impl<P: Puzzle> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        self.position() == other.position()
    }
}

impl<P: Puzzle> Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("state", self.position())
            .field("moves_made", &self.made.len())
            .finish()
    }
}
