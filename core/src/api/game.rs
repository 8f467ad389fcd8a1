//! A game in progress.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;

use super::solution::Solution;
use crate::model::{Error, Move, Puzzle, Result, State};
use crate::puzzles::AnyPuzzle;
use crate::text::quoted;

/// A puzzle being played. Two games are equal if their positions are.
#[derive(Clone)]
pub struct Game<P: Puzzle = AnyPuzzle> {
    pub(super) puzzle: AnyPuzzle,
    /// The start, and the state after each move.
    pub(super) states: Vec<State>,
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

    /// The legal moves, in move order.
    pub fn legal_moves(&self) -> Vec<P::Move> {
        self.puzzle.successors(self.position()).iter().map(|(name, _)| name.typed()).collect()
    }

    /// Makes the first legal move that passes `test`, and says whether there was one.
    pub(super) fn play_where(&mut self, test: impl Fn(usize, &Move, &State) -> bool) -> bool {
        let mut moves = self.puzzle.successors(self.position()).into_iter().enumerate();
        let Some((index, (made, next))) = moves.find(|(index, (name, next))| test(*index, name, next)) else {
            return false;
        };
        self.made.push((made, index as u32));
        self.states.push(next);
        true
    }

    /// Makes the move written exactly so, or says why that is illegal.
    pub(super) fn play_named(&mut self, name: &str) -> Result<(), String> {
        if self.play_where(|_, legal, _| legal.to_string() == name) {
            return Ok(());
        }
        Err(self.puzzle.why_illegal(self.position(), name))
    }

    /// Makes a move, given as itself or as text. The error for an illegal one says why.
    pub fn play(&mut self, name: impl Display) -> Result<()> {
        let text = name.to_string();
        let name = match self.puzzle.family().map(|family| family.read_moves(&text)).as_ref().map(Option::as_deref) {
            None => text,
            Some(Some([name])) => name.clone(),
            Some(_) => return Err(Error::input(format_args!("{} is not one move of this puzzle", quoted(&text)))),
        };
        self.play_named(&name).map_err(|why| Error::input(format_args!("{} is illegal: {why}", quoted(&name))))
    }

    /// Makes the legal move with this index, counted from 0.
    pub fn play_nth(&mut self, index: usize) -> Result<()> {
        let is_legal = self.play_where(|legal, _, _| legal == index);
        if is_legal { Ok(()) } else { Err(Error::input(format_args!("there is no legal move with index {index}"))) }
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
        let route = self.puzzle.space().route(self.made.iter().map(|&(_, index)| index).collect())?;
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
        f.debug_struct("Game").field("state", self.position()).field("moves_made", &self.made.len()).finish()
    }
}
