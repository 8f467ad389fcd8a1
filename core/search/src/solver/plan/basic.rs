//! The plan that a puzzle's declared facts allow, without any derived heuristic.
//!
//! It chooses a strategy to run in the *table*, the hash table of states that suits any puzzle. If
//! a *layered* store suits the puzzle too, it shares the work between the two. A layered store
//! searches breadth first, far faster than the table, but takes longer to start.

use super::{ALTERNATIONS, GROWTH, Planner};
use crate::model::Strategy;
use crate::solver::layered::Store;
use crate::solver::stage::Stage;
use crate::solver::store_choice::fastest_store;
use crate::store::Purpose;

/// A near goal is found in a table of this many states before anything costlier has been set up.
const FIRST_TRY: u64 = 1 << 14;
/// A layered store visits about this many states in the time that a table takes for one.
const LAYERED_SPEED_UP: u64 = 64;
/// The `blocks` store clears the bits of this many ranks in the time that a table takes for a
/// state.
const RANKS_CLEARED_PER_STATE: u64 = 512;
/// With a greater tolerance, the weight on h is so heavy that g would be lost to rounding.
const MAX_TOLERANCE: f64 = 1e15;

impl Planner<'_> {
    /// The plan that the declared facts allow.
    pub fn basic_plan(&self) -> Vec<Stage> {
        let strategy = match self.asked {
            Strategy::Auto => self.best_strategy(),
            // As its weight grows without limit, weighted A* goes by the heuristic alone.
            Strategy::Astar if self.meter.options.tolerance > MAX_TOLERANCE => Strategy::Greedy,
            asked => asked,
        };
        let table = Stage { prune: self.prunes(), ..Stage::in_table(strategy) };

        // A layered store searches breadth first. `auto` may use it for any search that counts
        // moves.
        let may_use_layers = match self.asked {
            Strategy::Auto => strategy != Strategy::Astar,
            asked => asked == Strategy::Bfs,
        };
        if !may_use_layers || self.needs_table() {
            return vec![table];
        }
        match fastest_store(self.space, Purpose::Solve, self.meter) {
            Store::Table => vec![table],
            store => self.table_and_layers(table, Stage::layered(store)),
        }
    }

    /// Whether states that are provably lost are skipped.
    fn prunes(&self) -> bool {
        self.asked == Strategy::Auto && self.facts.can_prune && !self.is_observed
    }

    /// Whether something is wanted that only a table of states can give.
    fn needs_table(&self) -> bool {
        self.prunes() || self.is_observed || self.meter.options.closest
    }

    /// What `auto` runs in a table.
    fn best_strategy(&self) -> Strategy {
        let facts = &self.facts;
        // A built-in puzzle's own heuristic is too weak to beat its other facts.
        let has_users_heuristic =
            self.meter.options.heuristic.is_some() || (facts.has_heuristic && !facts.built_in);
        if facts.weighted || has_users_heuristic {
            Strategy::Astar
        } else if self.needs_table() {
            Strategy::Bfs
        } else if facts.solutions_equally_long {
            // The first solution that a stack finds is canonical if no other can be shorter.
            Strategy::Dfs
        } else if facts.runs_backward && !self.meter.options.keep_explored {
            Strategy::Bidirectional
        } else {
            Strategy::Bfs
        }
    }

    /// Shares the work between a table, which starts at once, and a layered store, which is faster.
    fn table_and_layers(&self, table: Stage, layered: Stage) -> Vec<Stage> {
        let options = &self.meter.options;
        let is_forced = options.forces(layered.store.name());
        if table.strategy == Strategy::Dfs && !is_forced {
            // A stack is likely to be done early. The layers are for when it runs out of memory.
            return vec![table, layered];
        }

        let is_bidirectional = table.strategy == Strategy::Bidirectional;
        let mut stages = match layered.store {
            _ if is_forced => vec![layered],
            // This store sets nothing up before it is needed.
            Store::Ranks => vec![layered],
            // This one clears bitmaps of all ranks, so the table gets as long as that takes.
            Store::Blocks => {
                let setup = self.facts.rank_count.unwrap_or(0) / RANKS_CLEARED_PER_STATE;
                vec![table.allowing(FIRST_TRY.max(setup)), layered]
            }
            _ if is_bidirectional => alternating_with_layers(table, layered),
            _ => vec![table.allowing(FIRST_TRY), layered],
        };

        // Only the table stops at an exact number of states, and from both ends it may need less
        // memory. So it runs again if the layered store has to stop.
        if options.max_states.is_some() || is_bidirectional {
            stages.push(table);
        }
        stages
    }
}

/// A search from both ends may need far fewer states, but each costs it far more. So the two
/// alternate, and the layered one goes on where it left off.
fn alternating_with_layers(table: Stage, layered: Stage) -> Vec<Stage> {
    let mut stages = Vec::new();
    for nth in 0..ALTERNATIONS {
        let states = FIRST_TRY * GROWTH.pow(nth);
        stages.push(table.allowing(states));
        stages.push(layered.allowing(states * LAYERED_SPEED_UP));
    }
    stages.push(layered);
    stages
}
