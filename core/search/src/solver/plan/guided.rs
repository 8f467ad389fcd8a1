//! Adds to a basic plan the stages that use a heuristic derived from the puzzle's rules.
//!
//! Those stages are *guided*, and the basic plan's are *blind*. The heuristic takes time to build,
//! and may be too weak to pay. So under `auto` there are three kinds of plan:
//!
//! | Where | Plan |
//! | --- | --- |
//! | A blind search may be faster | The blind stages run, and a guided one is on trial beside them |
//! | IDA* can run with no table of states | It alternates with a blind search |
//! | Otherwise | A brief blind try, and then the guided stages |
//!
//! A *cursor* is a depth-first search that updates the heuristic move by move. A *board* is a state
//! that a cursor expands.

use super::{ALTERNATIONS, GROWTH, Plan, Planner};
use crate::model::Strategy;
use crate::solver::layered::Store;
use crate::solver::stage::{Guidance, Stage};
use crate::space::{CursorKind, EstimateFacts, Promise};

/// Under a limit on memory, a cursor with a table may expand this many boards for each byte.
const BOARDS_PER_BYTE: u64 = 4;

/// How the work is shared between a search that stores states and one with a derived heuristic.
#[derive(Clone, Copy)]
struct Allowances {
    /// The states of the first stage, which comes before any heuristic is built.
    first_try: u64,
    /// How many boards path-only IDA* may expand for each state of the stage before it.
    boards_per_state: u64,
}

/// In a small puzzle the first stage may well be the whole search.
const SMALL_PUZZLE: Allowances = Allowances { first_try: 1 << 16, boards_per_state: 1 << 2 };
const LARGE_PUZZLE: Allowances = Allowances { first_try: 1 << 11, boards_per_state: 1 << 10 };
/// A specialised cursor is soon built, and takes far less time for a state than a blind search.
const FIRST_TRY_BEFORE_SPECIALISED: u64 = 1 << 8;

impl Planner<'_> {
    /// Works a derived heuristic into the `basic` plan, where that is likely to pay.
    pub(super) fn guided_plan(&self, derived: EstimateFacts, basic: Vec<Stage>) -> Plan {
        if self.asked != Strategy::Auto || self.is_observed {
            self.keeping_the_strategy(derived, basic).into()
        } else if self.may_be_faster_blind(derived) && !self.is_guidance_forced() {
            self.on_trial(derived, basic)
        } else if derived.cursor == Some(CursorKind::PathOnly) {
            self.alternating_with_path_only(derived, basic[0]).into()
        } else {
            self.briefly_blind(derived, &basic).into()
        }
    }

    /// A test wants the heuristic used on a puzzle too small to need it.
    fn is_guidance_forced(&self) -> bool {
        self.meter.options.forces("guided")
    }

    fn is_small(&self, derived: EstimateFacts) -> bool {
        derived.is_small && !self.is_guidance_forced()
    }

    fn allowances(&self, derived: EstimateFacts) -> Allowances {
        if self.is_small(derived) { SMALL_PUZZLE } else { LARGE_PUZZLE }
    }

    /// How many states are searched before any heuristic is built.
    fn first_try(&self, derived: EstimateFacts) -> u64 {
        if self.is_guidance_forced() {
            0
        } else if derived.cursor == Some(CursorKind::Specialised) && !derived.is_small {
            FIRST_TRY_BEFORE_SPECIALISED
        } else {
            self.allowances(derived).first_try
        }
    }

    /// A strategy that is named or watched runs as it is, and takes the heuristic if it can.
    fn keeping_the_strategy(&self, derived: EstimateFacts, basic: Vec<Stage>) -> Vec<Stage> {
        let strategy = basic[0].strategy;
        let in_table = Stage::guided(strategy, Guidance::Heuristic);
        if strategy == Strategy::Idastar
            && derived.cursor == Some(CursorKind::PathOnly)
            && !self.is_small(derived)
            && !self.is_observed
        {
            return self.alternating_with_path_only(derived, in_table);
        }

        // A heuristic of unknown worth is left out where there is something else to go by: the
        // puzzle's own measure of nearness, or the search that `auto` has chosen.
        let has_alternative =
            matches!(strategy, Strategy::Greedy | Strategy::Beam) || self.asked == Strategy::Auto;
        let is_left_out = derived.promise == Promise::Unknown && has_alternative;
        if strategy.is_informed() && !is_left_out { vec![in_table] } else { basic }
    }

    /// IDA* that holds only its path never runs out of boards. So it alternates with an
    /// `exhaustive` search, which can prove that there is no solution.
    fn alternating_with_path_only(&self, derived: EstimateFacts, exhaustive: Stage) -> Vec<Stage> {
        let Allowances { first_try, boards_per_state } = self.allowances(derived);
        let path_only = Stage::guided(Strategy::Idastar, Guidance::Cursor);
        let mut stages = Vec::new();
        for nth in 0..=ALTERNATIONS {
            let states =
                if nth == 0 { self.first_try(derived) } else { first_try * GROWTH.pow(nth) };
            stages.push(exhaustive.allowing(states));
            stages.push(path_only.allowing(states.max(1) * boards_per_state));
        }
        stages.push(exhaustive.allowing(u64::MAX));
        stages.push(path_only);
        stages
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
        // A search on disk can be resumed, which a guided one cannot.
        if self.meter.options.spill.is_some() || derived.cursor == Some(CursorKind::PathOnly) {
            return stages.into();
        }
        let guided = self.guided_stages(derived);
        let challenger = Some(guided[0]);
        let layered = unlimited_layered_stages(&stages);
        stages.extend(guided);
        stages.extend(layered);
        Plan { stages, challenger }
    }

    /// A brief blind try, then the heuristic, and then any layered store, which needs less memory.
    fn briefly_blind(&self, derived: EstimateFacts, basic: &[Stage]) -> Vec<Stage> {
        let mut stages = Vec::new();
        if !self.facts.weighted {
            stages.push(basic[0].allowing(self.first_try(derived)));
        }
        stages.extend(self.guided_stages(derived));
        stages.extend(unlimited_layered_stages(basic));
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
            // A transposition table never runs out of memory, since it overwrites old entries. But
            // after this many boards it keeps too few of them to be of use.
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
fn unlimited_layered_stages(stages: &[Stage]) -> Vec<Stage> {
    let is_wanted = |stage: &Stage| stage.store != Store::Table && stage.is_unlimited();
    stages.iter().copied().filter(is_wanted).collect()
}
