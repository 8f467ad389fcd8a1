//! What is derived where a *walker* moves over empty floor and hauls pieces about, even if the
//! rules also make, change or destroy pieces.
//!
//! Each part stands alone, so a rule that breaks the argument of one leaves the others:
//!
//! - `walks` finds the walker and its walks, of which `engine::macro_moves` makes single steps.
//! - `supply` matches pieces to the places that need one, and knows the dead squares.
//! - `freeze` finds the pieces that can never move again.
//!
//! The `walker` module does the same several times as fast, where moves only rearrange pieces.

mod analysis;
mod freeze;
mod handling;
mod needs;
mod piece_graph;
mod supply;
#[cfg(test)]
mod tests;
mod walks;

use mice_search::model::{Halt, Meter};

pub(crate) use self::analysis::HaulageAnalysis;
use self::freeze::Freeze;
use self::handling::Handling;
use self::supply::Supply;
pub(crate) use self::walks::Walks;
use super::tokens::Estimate;
use crate::model::{Task, Value, Values};

/// The matching of the pieces that are not frozen. It holds for the states that one start reaches.
pub(crate) struct Haulage {
    /// The values that some goal state has in each variable.
    allowed: Vec<Values>,
    supply: Supply,
    freeze: Freeze,
}

impl Haulage {
    pub fn new(
        task: &Task,
        walks: &Walks,
        start: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let handling = Handling::new(task, &walks.operator_costs);
        let allowed = needs::allowed_by_goal(task);
        let supply = Supply::new(task, &handling, &allowed, walks, start, meter)?;
        let is_useful = |operator| !supply.ends_on_a_dead_square(&handling.operators[operator]);
        let freeze = Freeze::new(task, &handling, walks, is_useful);
        Ok(Self { allowed, supply, freeze })
    }

    pub fn bytes(&self) -> u64 {
        self.supply.bytes() + self.freeze.bytes()
    }
}

impl Estimate for Haulage {
    fn estimate(&self, board: &[u8]) -> f64 {
        let frozen = self.freeze.frozen_cells(board);
        if frozen.iter().any(|&cell| !self.allowed[cell].contains(board[cell])) {
            return f64::INFINITY;
        }
        self.supply.least_cost(board, &frozen)
    }
}
