//! Missionaries and cannibals on two banks.

use mice_task::{Value, Var};

use super::model::{MISSIONARIES, Missionaries};
use crate::puzzles::crossing::{Crowd, LEFT, RIGHT, Seat};

/// There are two roles, which are the variables that count them.
impl Crowd for Missionaries {
    fn pairs(&self) -> usize {
        self.each
    }

    fn seats(&self, var: Var, on_the_left: Value) -> Vec<Seat> {
        let seat = |pair| {
            let bank = if pair < usize::from(on_the_left) { LEFT } else { RIGHT };
            Seat { bank, pair, role: var }
        };
        (0..self.each).map(seat).collect()
    }

    fn label(&self, role: usize) -> String {
        if role == MISSIONARIES { "M" } else { "C" }.to_owned()
    }

    fn name(&self, role: usize) -> String {
        if role == MISSIONARIES { "a missionary" } else { "a cannibal" }.to_owned()
    }
}
