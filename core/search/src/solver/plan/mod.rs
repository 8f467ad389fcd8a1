//! Turns a puzzle's facts into the stages of its search.
//!
//! A plan is a list of stages. A stage that uses up its *allowance* of states, or the memory, hands
//! over to the next, so a cheap try comes before a costly one. The last stage has no allowance. A
//! plan may be:
//!
//! ```text
//! 1. bfs in a table, for 16,384 states    a near goal is found at once
//! 2. bfs in `levels`, without limit
//! ```
//!
//! Planning takes two steps. The [`basic`] plan follows from the facts that the puzzle declares,
//! and its stages are called *blind*. Where a heuristic can be derived from the puzzle's rules,
//! [`guided`] stages that use it are then worked in.

mod basic;
mod guided;

use super::stage::Stage;
use crate::model::{Meter, Strategy};
use crate::space::{Capabilities, EstimateFacts, Space};

/// Where two searches alternate, each has this many stages of growing length, and then one without
/// limit.
const ALTERNATIONS: u32 = 5;
/// Each of those stages is this many times as long as the one before.
const GROWTH: u64 = 8;

pub(super) struct Plan {
    /// In the order in which they run.
    pub stages: Vec<Stage>,
    /// A guided stage that is [tried briefly](super::trial) now and then while the blind ones run,
    /// and takes over if it does better. It is also the first guided stage in `stages`.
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
}
