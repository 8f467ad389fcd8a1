//! Proposes the starts that a climb tries next.
//!
//! A *neighbour* of a start has a few of its pieces put down elsewhere. Where pieces keep to their
//! lines, most neighbours only slide a piece within its own, or go back to where the climb has
//! been. They would be mapped again in vain, and give a level that is a few moves from an earlier
//! one. So the [line-ups](Arrangements::line_up) that have been tried are *tabu*.

use fastrand::Rng;
use foldhash::HashSet;
use mice_search::model::State;

use crate::puzzles::Arrangements;

const MAX_PIECES_MOVED: usize = 3;
/// After so many tries even a neighbour that is tabu will do, since there may be no others.
const MAX_TRIES: usize = 64;
/// Past this many line-ups, all are forgotten.
const MAX_TABU: usize = 1 << 16;

pub(super) struct Neighbours<'a> {
    arrangements: &'a dyn Arrangements,
    tabu: HashSet<u64>,
}

impl<'a> Neighbours<'a> {
    pub fn new(arrangements: &'a dyn Arrangements) -> Self {
        Self { arrangements, tabu: HashSet::default() }
    }

    /// A random neighbour. `None` if the pieces never found room.
    pub fn of(&mut self, start: &State, random: &mut Rng) -> Option<State> {
        let mut refused = None;
        for _ in 0..MAX_TRIES {
            let pieces = random.usize(1..=MAX_PIECES_MOVED);
            let Some(neighbour) = self.arrangements.rearranged(start, pieces, random) else {
                continue;
            };
            if self.make_tabu(&neighbour) {
                return Some(neighbour);
            }
            refused = Some(neighbour);
        }
        refused
    }

    /// Makes a start's line-up tabu. False if it was already.
    pub fn make_tabu(&mut self, start: &State) -> bool {
        let Some(line_up) = self.arrangements.line_up(start) else { return true };
        if self.tabu.len() == MAX_TABU {
            self.tabu.clear();
        }
        self.tabu.insert(line_up)
    }
}
