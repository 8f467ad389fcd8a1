//! Drives a *layered* store, and holds it to the budget.
//!
//! That is any [store](crate::store) but the table. It runs its own breadth-first search, and
//! reports one layer at a time. Between layers, this file counts the states, raises the lower
//! bound, and gives turns to the search for any solution.

use std::sync::Arc;

use super::turns::Turns;
use crate::model::{Halt, Meter, Reason};
use crate::space::{KeySpace, Keys, Space, Word};
use crate::store::{Frontier, Layers, Order, Purpose, blocks, levels, ranks};

/// Where a stage keeps its states.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Store {
    Table,
    Levels(Order),
    Ranks,
    Blocks,
    /// Without an order, a move may lead back to any earlier level.
    Disk(Option<Order>),
}

impl Store {
    /// The word for it in `stats`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Levels(_) => "levels",
            Self::Ranks => "ranks",
            Self::Blocks => "blocks",
            Self::Disk(_) => "disk",
        }
    }

    /// At most this many states are visited in the time that a table takes for one.
    fn speed_up(self) -> u64 {
        match self {
            Self::Table => 1,
            Self::Levels(_) | Self::Ranks | Self::Disk(_) => 16,
            Self::Blocks => 256,
        }
    }
}

const UNFIT_STORE: &str = "the plan picks only a store that the facts allow";

/// Opens a store that holds ranks.
fn open_ranked(
    space: &Arc<dyn Space>,
    store: Store,
    purpose: Purpose,
    meter: &mut Meter,
) -> Result<Box<dyn Layers>, Halt> {
    let count = space.capabilities().rank_count.expect(UNFIT_STORE);
    let ranks = Arc::clone(space).ranks().expect(UNFIT_STORE);
    if store == Store::Blocks {
        let moves = space.blocks().expect(UNFIT_STORE);
        Ok(Box::new(blocks::BlockStore::new(ranks, moves, count, purpose, meter)?))
    } else {
        Ok(Box::new(ranks::RankStore::new(ranks, count, purpose, meter)?))
    }
}

/// Opens a store that holds packed states.
fn open_packed<K: Word>(
    keys: Box<dyn KeySpace<K>>,
    store: Store,
    purpose: Purpose,
    meter: &mut Meter,
) -> Result<Box<dyn Layers>, Halt> {
    match store {
        Store::Levels(order) => Ok(Box::new(levels::LevelStore::new(keys, order, purpose, meter)?)),
        Store::Disk(order) => {
            let folder = meter.options.spill.clone().expect(UNFIT_STORE);
            Ok(Box::new(Frontier::new(keys, order, purpose, &folder, meter)?))
        }
        Store::Table | Store::Ranks | Store::Blocks => unreachable!("{UNFIT_STORE}"),
    }
}

/// A breadth-first search in any store but the table.
pub(super) struct LayeredSearch {
    pub layers: Box<dyn Layers>,
    store: Store,
    /// How many states it has visited.
    states: u64,
}

impl LayeredSearch {
    pub fn new(
        space: &Arc<dyn Space>,
        store: Store,
        purpose: Purpose,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        meter.stats.store = store.name();
        space.prepare(meter)?;
        let layers = if matches!(store, Store::Blocks | Store::Ranks) {
            open_ranked(space, store, purpose, meter)?
        } else {
            match Arc::clone(space).keys().expect(UNFIT_STORE) {
                Keys::OneWord(keys) => open_packed(keys, store, purpose, meter)?,
                Keys::TwoWords(keys) => open_packed(keys, store, purpose, meter)?,
            }
        };
        Ok(Self { layers, store, states: 0 })
    }

    /// Searches on until it has the length of a shortest solution, or has visited every state.
    ///
    /// It can be called again after it has stopped at the meter's allowance.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        mut turns: Option<&mut Turns>,
    ) -> Result<Option<u64>, Halt> {
        meter.stats.store = self.store.name();
        meter.stats.states = self.states;
        meter.stats.expanded = self.states;

        while let Some(layer) = self.layers.next_layer(meter)? {
            if layer.depth > meter.max_depth {
                return Err(Reason::MaxDepth.into());
            }
            let work_before = self.states / self.store.speed_up();
            self.states += layer.width;
            meter.record_frontier(layer.width as usize);
            meter.record_states_ignoring_allowance(self.states)?;
            if layer.solution_length.is_some() {
                return Ok(layer.solution_length);
            }
            meter.rule_out(layer.depth);
            meter.stats.expanded = self.states;
            if let Some(turns) = &mut turns {
                turns.end_if_close(meter)?;
                turns.note_work(self.states / self.store.speed_up() - work_before, meter)?;
            }
            meter.check_stage_limit(self.states)?;
        }
        Ok(None)
    }
}
