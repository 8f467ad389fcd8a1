//! Which [store](crate::store) a breadth-first search keeps its states in, in memory or on disk.
//!
//! Each fast store needs some facts of the puzzle, and the ranked ones must fit in memory from the
//! start. Of those that can be used, the fastest is taken.

use smallvec::{SmallVec, smallvec};

use super::layered::Store;
use super::stage::Stage;
use crate::model::{Meter, Options, Strategy};
use crate::space::{Capabilities, Space};
use crate::store::{Order, Purpose, blocks, levels, ranks};

/// The `levels` store visits states by their total advance, not by their number of moves. If one
/// move can advance further than this, it visits many deep states before it is sure of a near goal.
const MAX_ADVANCE_TO_SOLVE: u32 = 2;

/// The fastest store in memory that the puzzle's facts and the budget allow.
pub(super) fn fastest_store(space: &dyn Space, purpose: Purpose, meter: &Meter) -> Store {
    let usable = usable_stores(space, purpose, meter);
    let forced = usable.iter().find(|store| meter.options.forces(store.name()));
    *forced.unwrap_or(&usable[0])
}

/// The fastest first. The last is the table, which can hold any puzzle.
fn usable_stores(space: &dyn Space, purpose: Purpose, meter: &Meter) -> SmallVec<[Store; 4]> {
    let facts = space.capabilities();
    if facts.one_at_a_time || meter.merges_orbits {
        return smallvec![Store::Table];
    }
    let solving = purpose == Purpose::Solve;
    let mut stores = SmallVec::new();

    // To solve, both ranked stores walk back from a goal, and `blocks` must be told the goals.
    if let Some(count) = facts.rank_count {
        // An eighth of the memory is left for all else.
        let room = meter.memory.free() / 8 * 7;
        if let Some(moves) = space.blocks()
            && facts.reversible
            && (facts.runs_backward || !solving)
            && blocks::bytes_needed(moves, count, solving) <= room
        {
            stores.push(Store::Blocks);
        }
        if (facts.reversible || !solving) && ranks::bytes_needed(count) <= room {
            stores.push(Store::Ranks);
        }
    }

    // In memory, levels that do not advance can only be counted.
    let greatest_advance = if solving { MAX_ADVANCE_TO_SOLVE } else { levels::MAX_ADVANCE };
    if facts.packed
        && let Some(order) = level_order(facts, greatest_advance)
        && (order != Order::Reversible || !solving)
    {
        stores.push(Store::Levels(order));
    }

    stores.push(Store::Table);
    stores
}

/// The store on disk, if the puzzle's states can be written there.
pub(super) fn disk_store(space: &dyn Space) -> Option<Store> {
    let facts = space.capabilities();
    if !facts.packed || facts.one_at_a_time {
        return None;
    }
    Some(Store::Disk(level_order(facts, levels::MAX_ADVANCE)))
}

/// How the states fall into levels, for a store whose moves may advance by `greatest_advance`.
fn level_order(facts: Capabilities, greatest_advance: u32) -> Option<Order> {
    match facts.max_advance {
        Some(advance) if advance <= greatest_advance => Some(Order::Advancing(advance)),
        _ if facts.reversible => Some(Order::Reversible),
        _ => None,
    }
}

/// The stage on disk, if it gives the answer that the options ask for.
pub(super) fn disk_stage(space: &dyn Space, options: &Options) -> Option<Stage> {
    let counts_moves = match options.strategy {
        Strategy::Auto => !space.capabilities().weighted,
        asked => asked == Strategy::Bfs,
    };
    if !counts_moves || options.closest {
        return None;
    }
    disk_store(space).map(Stage::layered)
}

/// Given a folder, `bfs` goes straight to disk, and `auto` once its other `stages` have run out of
/// memory.
pub(super) fn add_disk_stage(stages: &mut Vec<Stage>, space: &dyn Space, options: &Options) {
    if options.spill.is_some()
        && let Some(on_disk) = disk_stage(space, options)
    {
        if options.strategy != Strategy::Auto {
            stages.clear();
        }
        stages.push(on_disk);
    }
}
