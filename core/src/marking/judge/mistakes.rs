//! Finds the first *wasted* move of an answer, after which no cheapest solution is possible, and
//! the first *fatal* one, after which no solution is.
//!
//! Neither can be made good by later moves. So each is found by bisection over the answer's
//! positions, with one search or table look-up for each position that is tried.

use mice_search::model::{Cost, Halt, Meter, Puzzle, State};

use super::referee::{Attempt, Referee};
use super::searches::Searches;

/// The number of the first move of some kind, counted from 1.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FirstMistake {
    At(usize),
    Never,
    /// The budget ran out first.
    Unknown,
}

#[derive(Clone, Copy)]
pub(crate) struct Mistakes {
    pub first_wasted: FirstMistake,
    pub first_fatal: FirstMistake,
}

impl Mistakes {
    /// `meter` is for playing the answer's moves again.
    pub fn find(
        attempt: &Attempt,
        searches: Searches<'_>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut bisection = Bisection { attempt, searches, meter };
        let first_wasted = bisection.first_wasted()?;
        let first_fatal = bisection.first_fatal(first_wasted)?;
        Ok(Self { first_wasted, first_fatal })
    }
}

struct Bisection<'a> {
    attempt: &'a Attempt,
    searches: Searches<'a>,
    meter: &'a mut Meter,
}

/// Says whether the position after so many moves is still good. `None` if the budget ran out.
type Test<'a> = fn(&mut Bisection<'a>, usize) -> Result<Option<bool>, Halt>;

impl<'a> Bisection<'a> {
    fn first_wasted(&mut self) -> Result<FirstMistake, Halt> {
        let optimum = self.searches.optimum;
        let made = &self.attempt.choices;
        if made.is_empty() || optimum.is_solvable == Some(false) {
            return Ok(FirstMistake::Never);
        }
        let Some(best) = &optimum.best else { return Ok(FirstMistake::Unknown) };
        // The moves that the answer shares with the known solution are not wasted.
        let comparable = if self.attempt.follows_move_order { best.choices() } else { None };
        let best_moves = comparable.unwrap_or_default();
        let shared = made.iter().zip(best_moves).take_while(|(made, best)| made == best).count();
        if shared == made.len() || (self.attempt.has_won && optimum.is_least(self.attempt.cost)) {
            return Ok(FirstMistake::Never);
        }
        // The move that leaves the known solution is the likeliest.
        match self.is_on_optimal_path(shared + 1)? {
            Some(true) => self.first_failing(shared + 1, Self::is_on_optimal_path),
            Some(false) => Ok(FirstMistake::At(shared + 1)),
            None => Ok(FirstMistake::Unknown),
        }
    }

    fn first_fatal(&mut self, first_wasted: FirstMistake) -> Result<FirstMistake, Halt> {
        let puzzle = self.searches.puzzle;
        if self.attempt.has_won || puzzle.space().capabilities().reversible {
            return Ok(FirstMistake::Never);
        }
        // A move on a cheapest way loses nothing.
        let safe_moves = match first_wasted {
            FirstMistake::At(wasted) => wasted - 1,
            FirstMistake::Unknown if self.searches.optimum.is_solvable == Some(true) => 0,
            other => return Ok(other),
        };
        let first_fatal = self.first_failing(safe_moves, Self::is_live)?;
        if let FirstMistake::At(fatal) = first_fatal {
            // Nor does a move away from a goal, for the puzzle was won.
            let (before, _) = self.after(fatal - 1)?;
            if puzzle.is_goal(&before) {
                return Ok(FirstMistake::Never);
            }
        }
        Ok(first_fatal)
    }

    /// The first move after which `test` fails. It holds after `good` moves.
    fn first_failing(&mut self, mut good: usize, test: Test<'a>) -> Result<FirstMistake, Halt> {
        let mut bad = self.attempt.choices.len();
        if good == bad {
            return Ok(FirstMistake::Never);
        }
        match test(self, bad)? {
            Some(true) => return Ok(FirstMistake::Never),
            Some(false) => {}
            None => return Ok(FirstMistake::Unknown),
        }
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            match test(self, middle)? {
                Some(true) => good = middle,
                Some(false) => bad = middle,
                None => return Ok(FirstMistake::Unknown),
            }
        }
        Ok(FirstMistake::At(bad))
    }

    fn is_on_optimal_path(&mut self, moves: usize) -> Result<Option<bool>, Halt> {
        let (state, spent) = self.after(moves)?;
        Ok(self.searches.is_on_optimal_path(state, spent)?)
    }

    fn is_live(&mut self, moves: usize) -> Result<Option<bool>, Halt> {
        let (state, _) = self.after(moves)?;
        Ok(self.searches.is_live(state)?)
    }

    /// The position after so many of the answer's moves, and what they cost.
    fn after(&mut self, moves: usize) -> Result<(State, Cost), Halt> {
        let attempt = self.attempt;
        if moves == attempt.choices.len() {
            return Ok((attempt.state.clone(), attempt.cost));
        }
        let mut referee = Referee::new(self.searches.puzzle, self.meter);
        for &choice in &attempt.choices[..moves] {
            referee.play_nth(choice)?;
            self.meter.tick(1)?;
        }
        Ok((referee.state(), referee.cost()))
    }
}
