//! The other starts of a rule puzzle, from which `generate` makes levels.
//!
//! An *arrangement* is the puzzle's own pieces, set anywhere on its own board. `kinds` and `shape`
//! say what the pieces are, `inventory` puts them down, and `listing` finds every way to do so.
//! Where pieces cannot stand just anywhere, `scrambles` makes starts by moves instead. `symmetry`
//! says which starts are the same level.

mod inventory;
mod kinds;
mod listing;
mod scrambles;
mod shape;
mod symmetry;
mod transform;

use std::hash::BuildHasher;

use fastrand::Rng;
use foldhash::quality::FixedState;
use mice_rules::Compiled;
use mice_rules::notation::read_start;
use mice_rules::syntax::{ANY, Board, Definition, Picture, Rewrite};
use mice_search::model::{Halt, Meter, State};

use self::inventory::{Inventory, Placed};
use self::kinds::{is_movable, only_slide_along};
pub(super) use self::scrambles::Scrambles;
pub(super) use self::symmetry::Symmetries;
use crate::puzzles::arrangements::{AllGoals, Arrangements};

/// Past this many steps to list them, the goals are too many to search from.
const MAX_GOAL_STEPS: usize = 1 << 23;

pub(super) struct RuleArrangements {
    definition: Definition,
    inventory: Inventory,
}

impl RuleArrangements {
    pub fn new(definition: &Definition) -> Self {
        Self { inventory: Inventory::new(definition), definition: definition.clone() }
    }

    fn pieces_in(&self, state: &State) -> Option<Vec<Placed>> {
        self.inventory.find(&state.downcast_ref::<Board>()?.pieces)
    }

    fn board_with(&self, pieces: Vec<Placed>) -> Board {
        self.definition.start.with_pieces(self.inventory.picture(pieces))
    }

    /// Every arrangement whose cells match these letters, unless that takes more than so many
    /// steps.
    fn matching(
        &self,
        letters: &[char],
        steps: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<State>>, Halt> {
        let start = &self.definition.start;
        let found = listing::matching(&self.inventory, letters, &start.rules, steps, meter)?;
        let position = |pieces: Picture| State::position(start.with_pieces(pieces));
        Ok(found.map(|pictures| pictures.into_iter().map(position).collect()))
    }
}

/// Whether every move is one rewrite, and no piece ever enters or leaves the board.
fn moves_only_rearrange(definition: &Definition) -> bool {
    let rules = definition.rules();
    let pieces_cross_edge = rules.edge.piece().is_some_and(|piece| is_movable(piece, definition));
    !pieces_cross_edge && rules.is_plain() && rules.rewrites().all(keeps_its_pieces)
}

fn keeps_its_pieces(rewrite: &Rewrite) -> bool {
    let mut letters = rewrite.changes().map(|change| change.after);
    letters.all(|letter| rewrite.count_after(letter) == rewrite.count_before(letter))
}

impl Arrangements for RuleArrangements {
    fn as_start(&self, state: &State) -> Option<State> {
        let board = self.board_with(self.pieces_in(state)?);
        let read_back = read_start(&board.to_string(), &self.definition).ok()?;
        (read_back == board).then(|| State::position(board))
    }

    fn rearranged(&self, state: &State, pieces: usize, random: &mut Rng) -> Option<State> {
        let moved = self.inventory.rearranged(self.pieces_in(state)?, pieces, random)?;
        Some(State::position(self.board_with(moved)))
    }

    fn line_up(&self, state: &State) -> Option<u64> {
        if !only_slide_along(self.definition.rules()) {
            return None;
        }
        let mut line_up = Vec::new();
        for Placed { cell, kind } in self.pieces_in(state)? {
            let line = self.inventory.kinds[kind].shapes[0].line(cell, &self.inventory.bare)?;
            line_up.push((line, kind));
        }
        // The pieces came in reading order, which a stable sort keeps within each line.
        line_up.sort_by_key(|&(line, _)| line);
        Some(FixedState::default().hash_one(line_up))
    }

    fn all(&self, steps: usize, meter: &mut Meter) -> Result<Option<Vec<State>>, Halt> {
        if listing::is_hopeless(&self.inventory, steps, meter)? {
            return Ok(None);
        }
        self.matching(&vec![ANY; self.definition.start.marks.len()], steps, meter)
    }

    fn all_goals(&self, meter: &mut Meter) -> Result<Option<AllGoals>, Halt> {
        let definition = &self.definition;
        let start = &definition.start;
        if !moves_only_rearrange(definition) {
            return Ok(None);
        }

        let steps = MAX_GOAL_STEPS / definition.goals.len();
        let mut goals = Vec::new();
        for (goal, _) in definition.goals.iter() {
            let letters: Vec<_> =
                (0..start.marks.len()).map(|cell| goal.letter(cell, start)).collect();
            let Some(matching) = self.matching(&letters, steps, meter)? else { return Ok(None) };
            goals.extend(matching);
        }

        // The puzzle's own task knows only the squares that its pieces reach from its own start.
        let open: Vec<_> = self.inventory.open_cells().collect();
        let Some(space) = Compiled::backward_space(definition, &open, meter)? else {
            return Ok(None);
        };
        goals.retain(|goal| space.is_goal(goal));
        Ok(Some(AllGoals { space, goals }))
    }
}
