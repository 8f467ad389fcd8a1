//! Turns a puzzle's facts into the stages of its search. `solve` first tries what needs no search,
//! and `store_choice` picks the store.
//!
//! A plan is a list of stages. A stage that uses up its allowance, or the memory, hands over to the
//! next, so a cheap try comes before a costly one. The last stage has no allowance.
//!
//! Planning takes two steps. The *basic* plan follows from the facts that the puzzle declares.
//! Where a heuristic can be derived from the puzzle's rules, stages that use it are then worked in.
//!
//! A stage is *blind* if it uses no derived heuristic, and *guided* if it does. A *layered* store
//! is any but the table. It searches breadth first, and is faster but slower to start. So a basic
//! plan may be:
//!
//! ```text
//! 1. bfs in a table, for 16,384 states    a near goal is found at once
//! 2. bfs in `levels`, without limit
//! ```

use super::layered::Store;
use super::stage::{Guidance, Stage};
use super::store_choice::fastest_store;
use crate::model::{Error, Heuristic, Meter, Options, Result, Strategy, check_tolerance};
use crate::space::{Capabilities, CursorKind, EstimateFacts, Promise, Space};
use crate::store::Purpose;
use crate::text::quoted;

/// A near goal is found in a table of this many states before anything costlier has been set up.
const FIRST_TRY: u64 = 1 << 14;
/// Where two searches take turns, each has this many of growing length, and then one without limit.
const TURNS: u32 = 5;
/// Each turn is this many times as long as the one before.
const TURN_GROWTH: u64 = 8;
/// A layered store visits about this many states in the time that a table takes for one.
const LAYERED_SPEED_UP: u64 = 64;
/// The `blocks` store clears the bits of this many ranks in the time that a table takes for a
/// state.
const RANKS_CLEARED_PER_STATE: u64 = 512;
/// Under a limit on memory, a cursor with a table may expand this many boards for each byte.
const BOARDS_PER_BYTE: u64 = 4;

/// Beside so heavy a weight on h, g would be lost to rounding.
const MAX_TOLERANCE: f64 = 1e15;

/// How the work is shared between a search that stores states and one with a derived heuristic.
#[derive(Clone, Copy)]
struct Shares {
    /// The states of the first turn, which comes before any heuristic is built.
    first_try: u64,
    /// How many boards path-only IDA* may expand for each state of the turn before it.
    boards_per_state: u64,
}

/// In a small puzzle the first turn may well be the whole search.
const SMALL_PUZZLE: Shares = Shares { first_try: 1 << 16, boards_per_state: 1 << 2 };
const LARGE_PUZZLE: Shares = Shares { first_try: 1 << 11, boards_per_state: 1 << 10 };

/// Whether the puzzle can be solved as the options ask.
pub fn supports(space: &dyn Space, options: &Options) -> Result<()> {
    let capabilities = space.capabilities();
    if options.closest && !capabilities.has_closeness {
        return Err(Error::unsupported(
            "closest needs a measure of distance to the goal: give the puzzle a heuristic",
        ));
    }
    require_resolved(options)?;
    supports_tolerance(options, capabilities)?;
    match options.strategy {
        Strategy::Greedy | Strategy::Beam if !has_guidance(space, options) => {
            Err(Error::unsupported(format_args!(
                "strategy {} needs a heuristic, and this puzzle has none",
                options.strategy
            )))
        }
        Strategy::March if options.closest => {
            Err(Error::unsupported("closest needs a search, and strategy march does not search"))
        }
        Strategy::March => space.rule_of_thumb().map(drop),
        Strategy::Bidirectional if !capabilities.runs_backward => Err(Error::unsupported(
            "strategy bidirectional needs a goal that is a whole state, and moves that are \
             reversible or have predecessors",
        )),
        _ => Ok(()),
    }
}

/// A heuristic that is still only a name is one that the puzzle does not offer.
pub(super) fn require_resolved(options: &Options) -> Result<()> {
    let Some(Heuristic::Named(name)) = &options.heuristic else { return Ok(()) };
    Err(Error::input(format_args!("this puzzle offers no heuristic named {}", quoted(name))))
}

/// A strategy that proves nothing of a solution's cost can keep no tolerance but `any`.
fn supports_tolerance(options: &Options, facts: Capabilities) -> Result<()> {
    check_tolerance(options.tolerance)?;
    let proves_a_bound = match options.strategy {
        Strategy::Auto | Strategy::Ucs | Strategy::Astar | Strategy::Idastar => true,
        Strategy::Bfs | Strategy::Bidirectional | Strategy::Iddfs => !facts.weighted,
        Strategy::Dfs | Strategy::Greedy | Strategy::Beam | Strategy::March => false,
    };
    if proves_a_bound || options.tolerance == 0.0 || options.tolerance.is_infinite() {
        return Ok(());
    }
    Err(Error::unsupported(format_args!(
        "strategy {} proves no bound on this puzzle's cost, so it cannot keep a tolerance: use \
         auto or astar",
        options.strategy
    )))
}

/// Whether anything tells which states are nearer to a goal.
fn has_guidance(space: &dyn Space, options: &Options) -> bool {
    options.heuristic.is_some()
        || space.capabilities().has_closeness
        || space.task_analysis().is_some_and(|analysis| analysis.heuristic_factory().is_some())
}

pub(super) struct Plan {
    pub stages: Vec<Stage>,
    /// A guided stage that is on trial while the blind ones run. It comes right after them.
    pub challenger: Option<Stage>,
}

impl From<Vec<Stage>> for Plan {
    fn from(stages: Vec<Stage>) -> Self {
        Self { stages, challenger: None }
    }
}

/// Plans the search of one puzzle.
pub(super) struct Planner<'a> {
    space: &'a dyn Space,
    facts: Capabilities,
    meter: &'a Meter,
    /// The strategy that was asked for.
    asked: Strategy,
    /// Every step is shown to someone, so there must be one stage, in a table, that skips nothing.
    pub is_observed: bool,
}

impl<'a> Planner<'a> {
    pub fn new(space: &'a dyn Space, asked: Strategy, meter: &'a Meter) -> Self {
        Self { space, facts: space.capabilities(), meter, asked, is_observed: false }
    }

    /// `derived` describes the heuristic that can be derived for the puzzle, if one can.
    pub fn plan(&self, derived: Option<EstimateFacts>) -> Plan {
        let basic = self.basic_plan();
        match derived {
            // The nearest state must not depend on a heuristic.
            Some(derived) if !self.meter.options.closest => self.guided_plan(derived, basic),
            _ => basic.into(),
        }
    }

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
        let is_bidirectional = table.strategy == Strategy::Bidirectional;
        let mut stages = if options.forces(layered.store.name()) {
            vec![layered]
        } else if table.strategy == Strategy::Dfs {
            // A stack is likely to be done early. The layers are for when it runs out of memory.
            return vec![table, layered];
        } else if layered.store == Store::Ranks {
            // This store sets nothing up before it is needed.
            vec![layered]
        } else if layered.store == Store::Blocks {
            // This one clears bitmaps of all ranks, so the table gets as long as that takes.
            let setup = self.facts.rank_count.unwrap_or(0) / RANKS_CLEARED_PER_STATE;
            vec![table.allowing(FIRST_TRY.max(setup)), layered]
        } else if is_bidirectional {
            alternating_with_layers(table, layered)
        } else {
            vec![table.allowing(FIRST_TRY), layered]
        };

        // Only the table stops at an exact number of states, and from both ends it may need less
        // memory. So it has the last word.
        if options.max_states.is_some() || is_bidirectional {
            stages.push(table);
        }
        stages
    }

    /// Works a derived heuristic into the `basic` plan, where that is likely to pay.
    fn guided_plan(&self, derived: EstimateFacts, basic: Vec<Stage>) -> Plan {
        let options = &self.meter.options;
        let is_forced = options.forces("guided");
        let is_small = derived.is_small && !is_forced;
        let shares = if is_small { SMALL_PUZZLE } else { LARGE_PUZZLE };
        let first_try = if is_forced { 0 } else { shares.first_try };
        let strategy = basic[0].strategy;
        let is_path_only = derived.cursor == Some(CursorKind::PathOnly);

        if strategy == Strategy::Idastar && is_path_only && !is_small && !self.is_observed {
            let in_table = Stage::guided(Strategy::Idastar, Guidance::Heuristic);
            return alternating_with_path_only(in_table, first_try, shares).into();
        }

        // A strategy that is named or watched runs as it is, and takes the heuristic if it can.
        if self.asked != Strategy::Auto || self.is_observed {
            let goes_by_nearness = matches!(strategy, Strategy::Greedy | Strategy::Beam);
            let prefers_own = derived.promise == Promise::Unknown
                && (goes_by_nearness || self.asked == Strategy::Auto);
            if strategy.is_informed() && !prefers_own {
                return vec![Stage::guided(strategy, Guidance::Heuristic)].into();
            }
            return basic.into();
        }

        if self.may_be_faster_blind(derived) && !is_forced {
            self.on_trial(derived, basic)
        } else if is_path_only {
            alternating_with_path_only(basic[0], first_try, shares).into()
        } else {
            self.briefly_blind(derived, &basic, first_try).into()
        }
    }

    /// Whether the derived heuristic may well lose to a blind search, such as a layered one or one
    /// from both ends.
    fn may_be_faster_blind(&self, derived: EstimateFacts) -> bool {
        let advances = self.facts.max_advance.is_some();
        let meets_halfway = self.facts.runs_backward && derived.promise != Promise::Strong;
        derived.promise == Promise::Unknown || (!self.facts.weighted && (advances || meets_halfway))
    }

    /// The blind stages, with guided ones for when those win a trial or the blind ones run out.
    fn on_trial(&self, derived: EstimateFacts, mut stages: Vec<Stage>) -> Plan {
        // What is spilled can be resumed, which a guided search cannot.
        if self.meter.options.spill.is_some() || derived.cursor == Some(CursorKind::PathOnly) {
            return stages.into();
        }
        let guided = self.guided_stages(derived);
        let challenger = Some(guided[0]);
        let layered = layered_to_the_end(&stages);
        stages.extend(guided);
        stages.extend(layered);
        Plan { stages, challenger }
    }

    /// A brief blind try, then the heuristic, and then any layered store, which needs less memory.
    fn briefly_blind(&self, derived: EstimateFacts, basic: &[Stage], first_try: u64) -> Vec<Stage> {
        let mut stages = Vec::new();
        if !self.facts.weighted {
            stages.push(basic[0].allowing(first_try));
        }
        stages.extend(self.guided_stages(derived));
        stages.extend(layered_to_the_end(basic));
        stages
    }

    /// IDA* where its cursor is likely to be the faster, and then A*.
    fn guided_stages(&self, derived: EstimateFacts) -> Vec<Stage> {
        let mut stages = Vec::new();
        // Where moves can be undone, A* would hold many more states than it expands.
        let prefers_cursor = match derived.cursor {
            Some(CursorKind::Specialised) => true,
            Some(CursorKind::General) => self.facts.runs_backward && self.facts.reversible,
            Some(CursorKind::PathOnly) | None => false,
        };
        if prefers_cursor {
            // A table that forgets never runs out, but past this it forgets nearly all.
            let boards = self.meter.options.max_memory.unwrap_or(u64::MAX);
            stages.push(
                Stage::guided(Strategy::Idastar, Guidance::Cursor)
                    .allowing(boards.saturating_mul(BOARDS_PER_BYTE)),
            );
        }
        stages.push(Stage::guided(Strategy::Astar, Guidance::MacroMoves));
        if self.meter.options.max_depth.is_some() {
            // Macro moves hand over if their cheapest solution is longer than the depth limit.
            stages.push(Stage::guided(Strategy::Astar, Guidance::Heuristic));
        }
        stages
    }
}

/// The layered stages that have no allowance. They need less memory than any guided one.
fn layered_to_the_end(stages: &[Stage]) -> Vec<Stage> {
    let is_wanted = |stage: &Stage| stage.store != Store::Table && stage.is_unlimited();
    stages.iter().copied().filter(is_wanted).collect()
}

/// A search from both ends may need far fewer states, but each costs it far more. So the two take
/// turns, and the layered one goes on where it left off.
fn alternating_with_layers(table: Stage, layered: Stage) -> Vec<Stage> {
    let mut stages = Vec::new();
    for turn in 0..TURNS {
        let states = FIRST_TRY * TURN_GROWTH.pow(turn);
        stages.push(table.allowing(states));
        stages.push(layered.allowing(states * LAYERED_SPEED_UP));
    }
    stages.push(layered);
    stages
}

/// IDA* that holds only its path never runs out of boards. So it takes turns with an `exhaustive`
/// search, which can prove that there is no solution.
fn alternating_with_path_only(exhaustive: Stage, first_try: u64, shares: Shares) -> Vec<Stage> {
    let path_only = Stage::guided(Strategy::Idastar, Guidance::Cursor);
    let mut stages = Vec::new();
    for turn in 0..=TURNS {
        let states = if turn == 0 { first_try } else { shares.first_try * TURN_GROWTH.pow(turn) };
        stages.push(exhaustive.allowing(states));
        stages.push(path_only.allowing(states.max(1) * shares.boards_per_state));
    }
    stages.push(exhaustive.allowing(u64::MAX));
    stages.push(path_only);
    stages
}
