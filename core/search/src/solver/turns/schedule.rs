//! How work and memory are shared between a proof and the finders, which look for any solution.
//!
//! Work is counted in the time that a table takes for one state.

use crate::model::Options;

/// How the work and the memory are shared.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The proof's work before the first turn. A proof that needs more counts as hard.
    pub first_turn: u64,
    /// The proof's work between two turns.
    pub interval: u64,
    /// The finders' work in a turn, before there is a solution and after.
    pub finding: u64,
    pub improving: u64,
    /// The finders may hold one byte in this many of the budget.
    pub memory_divisor: u64,
}

/// The proof is what is wanted, and must be slowed only a little.
const BESIDE_A_PROOF: Schedule = Schedule {
    first_turn: 1 << 16,
    interval: 1 << 14,
    finding: 1 << 10,
    improving: 1 << 10,
    memory_divisor: 8,
};
/// The same where each state is slow, so that a proof is hard sooner.
const BESIDE_A_SLOW_PROOF: Schedule = Schedule {
    first_turn: 1 << 12,
    interval: 1 << 12,
    finding: 1 << 8,
    improving: 1 << 8,
    memory_divisor: 8,
};
/// A solution that is near enough ends the search, so until there is one the finders get most of
/// the time.
const WITH_TOLERANCE: Schedule = Schedule {
    first_turn: 1 << 10,
    interval: 1 << 10,
    finding: 1 << 13,
    improving: 1 << 10,
    memory_divisor: 2,
};
/// For tests, on puzzles too small to be hard.
const EVERY_STATE: Schedule =
    Schedule { first_turn: 1, interval: 1, finding: 4, improving: 4, memory_divisor: 2 };

impl Schedule {
    pub fn new(options: &Options, has_slow_states: bool) -> Self {
        if options.forces("turns") {
            EVERY_STATE
        } else if options.tolerance > 0.0 {
            WITH_TOLERANCE
        } else if has_slow_states {
            BESIDE_A_SLOW_PROOF
        } else {
            BESIDE_A_PROOF
        }
    }
}
