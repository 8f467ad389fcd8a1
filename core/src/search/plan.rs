//! The one place where facts decide the strategy and the store.

use crate::model::{Error, Meter, Options, Result, Strategy};
use crate::space::Space;
use crate::store::{Order, blocks, levels, ranks};

/// Levels run ahead of depth by up to this factor, so beyond it a near goal would be found late.
const MAX_ADVANCE_TO_SOLVE: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Store {
    Table,
    Levels(Order),
    /// With the number of ranks.
    Ranks(u64),
    Blocks(u64),
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    Solve { observed: bool },
    Census,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The strategy that runs on the table. A faster store runs `bfs` in its place.
    pub strategy: Strategy,
    pub store: Store,
    pub prune: bool,
    pub optimal: bool,
}

/// Whether the puzzle can be solved as the options ask.
pub(crate) fn supports(space: &dyn Space, options: &Options) -> Result<()> {
    let capabilities = space.capabilities();
    if options.closest && !capabilities.has_closeness {
        return Err(Error::unsupported("closest needs a measure of distance to the goal: give the puzzle a heuristic"));
    }
    match options.strategy {
        Strategy::March if options.closest => {
            Err(Error::unsupported("closest needs a search, and strategy march does not search"))
        }
        Strategy::March => space.march().map(drop),
        Strategy::Bidirectional if !capabilities.runs_backward => Err(Error::unsupported(
            "strategy bidirectional needs a goal that is a whole state, and moves that are reversible or have predecessors",
        )),
        _ => Ok(()),
    }
}

pub(super) fn plan(space: &dyn Space, task: Task, meter: &Meter) -> Plan {
    let (capabilities, options) = (space.capabilities(), &meter.options);
    let Task::Solve { observed } = task else {
        return Plan {
            strategy: Strategy::Bfs,
            store: fastest_store(space, false, meter),
            prune: false,
            optimal: true,
        };
    };
    let auto = options.strategy == Strategy::Auto;
    let prune = auto && capabilities.can_prune && !options.closest && !observed;
    let plain = prune || observed || options.closest;
    // The first solution that a stack finds is canonical if no other can be shorter.
    let any_is_shortest = capabilities.solutions_equally_long && !capabilities.weighted;
    let strategy = match options.strategy {
        Strategy::Auto if capabilities.weighted || (capabilities.has_heuristic && !capabilities.built_in) => {
            Strategy::Astar
        }
        Strategy::Auto if plain => Strategy::Bfs,
        Strategy::Auto if any_is_shortest && options.max_depth.is_none() => Strategy::Dfs,
        Strategy::Auto if capabilities.runs_backward && !options.keep_explored => Strategy::Bidirectional,
        Strategy::Auto => Strategy::Bfs,
        chosen => chosen,
    };
    // Only the table can stop at an exact number of states.
    let by_layers = strategy == Strategy::Bfs || (auto && strategy == Strategy::Bidirectional);
    let store = if by_layers && !plain && options.max_states.is_none() {
        fastest_store(space, true, meter)
    } else {
        Store::Table
    };
    let optimal = match strategy {
        Strategy::Astar | Strategy::Idastar => true,
        Strategy::Dfs => any_is_shortest,
        _ => !capabilities.weighted,
    };
    Plan { strategy, store, prune, optimal }
}

fn fastest_store(space: &dyn Space, solving: bool, meter: &Meter) -> Store {
    let capabilities = space.capabilities();
    let fits = |bytes: u64| bytes <= meter.memory.free() / 8 * 7;
    if capabilities.one_at_a_time {
        return Store::Table;
    }
    if let Some(count) = capabilities.rank_count {
        let in_blocks = space.blocks().filter(|_| capabilities.reversible && (capabilities.runs_backward || !solving));
        if in_blocks.is_some_and(|in_blocks| fits(blocks::bytes_needed(in_blocks, count, solving))) {
            return Store::Blocks(count);
        }
        if (capabilities.reversible || !solving) && fits(ranks::bytes_needed(count)) {
            return Store::Ranks(count);
        }
    }
    let greatest = if solving { MAX_ADVANCE_TO_SOLVE } else { levels::MAX_ADVANCE };
    match capabilities.max_advance {
        Some(advance) if capabilities.packed && advance <= greatest => Store::Levels(Order::Advancing(advance)),
        _ if capabilities.packed && capabilities.reversible && !solving => Store::Levels(Order::Reversible),
        _ => Store::Table,
    }
}
