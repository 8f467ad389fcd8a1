//! What a search over macro moves looks up, and which does not depend on its start.
//!
//! The *walker* is the token that every move needs, such as the player. A *walk* only takes it to
//! an empty cell, and any other action is a *push*. A *dead square* is a cell from which a piece
//! can reach no goal cell, so pushes onto one are left out here.

use std::sync::Arc;

use mice_search::model::{Halt, Meter};

use super::regions::{Regions, regions};
use super::task::{Action, WalkerTask};
use super::walk_tree::ActionIndex;
use crate::heuristic::matching::Matching;

pub(super) struct Tables {
    pub walker: Arc<WalkerTask>,
    pub matching: Arc<Matching>,
    /// The actions, without the pushes onto dead squares.
    pub index: ActionIndex,
    /// `None` on a very large board.
    pub regions: Option<Box<dyn Regions>>,
    /// Walks cost nothing and can be undone, so it does not matter where in its region the walker
    /// is.
    pub walks_are_free: bool,
    pub every_push_moves_a_piece: bool,
    /// The bits of one cell in a packed position.
    pub cell_bits: u32,
}

impl Tables {
    pub fn new(
        walker: &Arc<WalkerTask>,
        matching: Arc<Matching>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let cells = walker.task.cell_count();
        let mut index = ActionIndex(vec![Vec::new(); cells]);
        for action in &walker.actions {
            if !ends_on_a_dead_square(action, walker, &matching) {
                index.0[usize::from(action.stand)].push(action.clone());
                meter.tick(1)?;
            }
        }
        let mut pushes = walker.actions.iter().filter(|action| !action.is_walk);
        Ok(Self {
            walks_are_free: walker.walk_cost == 0 && walks_are_reversible(&index),
            every_push_moves_a_piece: pushes.all(Action::moves_a_piece),
            regions: regions(cells, index.0.iter().flatten()),
            index,
            walker: Arc::clone(walker),
            matching,
            cell_bits: cells.next_power_of_two().ilog2(),
        })
    }
}

/// Whether the action leaves some piece on a dead square, whichever symbol that piece has.
fn ends_on_a_dead_square(action: &Action, walker: &WalkerTask, matching: &Matching) -> bool {
    action.shifts.iter().any(|shift| {
        let can_be_shifted = |&symbol: &u8| symbol != walker.walker && shift.allows(symbol);
        let mut symbols = walker.task.symbols().filter(can_be_shifted);
        symbols.all(|symbol| matching.is_dead(symbol, shift.to, action.end))
    })
}

fn walks_are_reversible(index: &ActionIndex) -> bool {
    let mut walks = index.0.iter().flatten().filter(|action| action.is_walk);
    walks.all(|walk| index.walks_from(walk.end).any(|back| back.end == walk.stand))
}
