//! The other starts of a puzzle whose pieces cannot be set just anywhere: those that moves reach.
//!
//! If pieces were set at random, balls would float in their tubes. And lights that are all on have
//! no other arrangement. So one start is made by a random walk, and all by a breadth-first search.

use std::sync::Arc;

use fastrand::Rng;
use foldhash::HashSet;
use mice_rules::notation::read_start;
use mice_rules::syntax::{Board, Definition, Rewrite, RuleSet};
use mice_rules::{Compiled, OwnedTask};
use mice_search::model::{Halt, Meter, State};
use mice_search::runtime::Reservation;

use crate::puzzles::arrangements::{AllGoals, Arrangements};

/// How many random moves stand for one piece that is put down elsewhere.
const MOVES_PER_PIECE: usize = 4;
/// One random walk in so many begins at the puzzle's own start.
const WALKS_PER_RESTART: u8 = 8;

pub(in crate::puzzles::rules) struct Scrambles {
    pub definition: Definition,
    pub task: OwnedTask,
}

impl Scrambles {
    /// Whether the rules give the places of pieces a meaning that a shuffle would not keep.
    pub fn suit(rules: &RuleSet) -> bool {
        !rules.cycles.is_empty()
            || !rules.never.is_empty()
            || rules.rewrites().any(Rewrite::has_several_places)
    }

    fn compiled(&self) -> Option<&Arc<Compiled>> {
        self.task.get_if_cheap(&self.definition)
    }
}

impl Arrangements for Scrambles {
    fn as_start(&self, state: &State) -> Option<State> {
        let board = state.downcast_ref::<Board>()?;
        // No move leads to what `never` forbids, but the puzzle's own start may show it.
        if self.compiled().is_some_and(|compiled| compiled.forbids(board)) {
            return None;
        }
        let read_back = read_start(&board.to_string(), &self.definition).ok()?;
        (read_back == *board).then(|| state.clone())
    }

    /// Moves may be irreversible, so now and then the walk begins again at the start.
    fn rearranged(&self, state: &State, pieces: usize, random: &mut Rng) -> Option<State> {
        let compiled = self.compiled()?;
        let begins_again = random.u8(..WALKS_PER_RESTART) == 0;
        let first = if begins_again { &self.definition.start } else { state.downcast_ref()? };
        let mut board = first.clone();
        for _ in 0..random.usize(1..=pieces * MOVES_PER_PIECE) {
            match random.choice(compiled.outcomes(&board)?) {
                Some(next) => board = next,
                None => break,
            }
        }
        Some(State::position(board))
    }

    fn all(&self, steps: usize, meter: &mut Meter) -> Result<Option<Vec<State>>, Halt> {
        let compiled = self.task.get(&self.definition, meter)?;
        let start = &self.definition.start;
        let cells = start.pieces.cells.len();
        let mut memory = Reservation::new(&meter.memory);
        let bytes_per_board = size_of::<Board>() + cells * size_of::<char>();
        let mut seen = HashSet::from_iter([start.clone()]);
        let mut boards = vec![start.clone()];
        let mut head = 0;
        while let Some(board) = boards.get(head) {
            let Some(outcomes) = compiled.outcomes(board) else { return Ok(None) };
            meter.tick((1 + outcomes.len()) * cells)?;
            for next in outcomes {
                if seen.insert(next.clone()) {
                    // One copy is in `seen`, and one in `boards`.
                    memory.add(2 * bytes_per_board)?;
                    boards.push(next);
                }
            }
            if boards.len() * cells > steps {
                return Ok(None);
            }
            head += 1;
        }
        Ok(Some(boards.into_iter().map(State::position).collect()))
    }

    fn all_goals(&self, _: &mut Meter) -> Result<Option<AllGoals>, Halt> {
        Ok(None)
    }

    fn are_reached_by_moves(&self) -> bool {
        true
    }
}
