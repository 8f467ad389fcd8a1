//! Other starts with the same board and pieces, from which levels are made.

use std::sync::Arc;

use fastrand::Rng;
use mice_search::model::{Halt, Meter, State};
use mice_search::space::Space;

/// A space that holds every arrangement and whose moves run backward, with all of its goals.
pub(crate) struct AllGoals {
    pub space: Arc<dyn Space>,
    pub goals: Vec<State>,
}

/// The ways to set a puzzle's own pieces on its own board.
///
/// A family needs none if all its states have the same pieces and its moves run backward from its
/// goals.
pub(crate) trait Arrangements {
    /// The one way to write this position as a start. `None` if it has other pieces, or would not
    /// read back.
    fn as_start(&self, state: &State) -> Option<State>;

    /// The position with so many pieces put down elsewhere, if they fitted.
    fn rearranged(&self, state: &State, pieces: usize, random: &mut Rng) -> Option<State>;

    /// Every arrangement, unless listing them takes more than so many steps, of which each cell is
    /// one.
    fn all(&self, steps: usize, meter: &mut Meter) -> Result<Option<Vec<State>>, Halt>;

    /// `None` unless moves keep the pieces and can be taken back, and the goals are few.
    fn all_goals(&self, meter: &mut Meter) -> Result<Option<AllGoals>, Halt>;

    /// Where pieces keep to their lines, a hash of which stand in each line, and in what order. No
    /// move changes that.
    fn line_up(&self, _state: &State) -> Option<u64> {
        None
    }

    /// Whether these are only the positions that moves reach from the puzzle's own start.
    fn are_reached_by_moves(&self) -> bool {
        false
    }
}
