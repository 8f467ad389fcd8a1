//! Boards that differ only in which alike piece stands where, and so are one state.

use std::any::Any;
use std::sync::Arc;

use mice_rules::{alike_pieces, rigid_pieces};
use mice_search::model::{Meter, State};

use super::family::Rules;
use super::lowered::Lowered;
use crate::puzzles::AnyPuzzle;

impl AnyPuzzle {
    /// Whether several boards are one state, because some rigid pieces are alike.
    pub fn has_alike_pieces(&self) -> bool {
        let Some(rules) = self.as_rules() else { return false };
        let definition = rules.definition();
        !alike_pieces(definition, &rigid_pieces(&definition.start)).is_empty()
    }

    /// Of the boards that are one state with this one, that which [`distances`](crate::distances)
    /// and [`best_states`](crate::best_states) list. `None` if it is no state of this puzzle.
    pub fn representative(&self, state: &State) -> Option<State> {
        // A search lists what it has stored, so a store of one state is asked.
        let mut meter = Meter::unlimited();
        let mut states = Arc::clone(self.space()).registry(&mut meter).ok()?;
        let id = states.number(state, &mut meter).ok()??;
        Some(states.state(id))
    }

    fn as_rules(&self) -> Option<&Rules> {
        let family: &dyn Any = self.family()?;
        family.downcast_ref().or_else(|| family.downcast_ref().map(Lowered::rules))
    }
}
