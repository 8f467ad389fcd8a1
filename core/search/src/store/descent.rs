//! From distances to the canonical solution.
//!
//! Of all the shortest solutions, the canonical one takes the first move that it can at each step.
//! Every store finds that one, here or by its [marks](super::marks), so the answer depends on
//! neither the store nor the threads.

use crate::model::{Error, Halt, Meter};
use crate::runtime::BudgetVec;
use crate::space::{Batch, Entry, KeySpace};

/// The error for a way that was found backward, and cannot be walked forward.
pub fn missing_move() -> Error {
    Error::input(
        "a move that the puzzle's facts promise is missing: \
         check that it is reversible, or its predecessors",
    )
}

/// Walks `length` moves from the start, always by the first move that leads on.
/// `is_on_a_solution(key, depth)` says whether a shortest solution passes through that state after
/// `depth` moves.
pub(super) fn descend_keys<K: Copy + Default>(
    keys: &dyn KeySpace<K>,
    length: u64,
    meter: &mut Meter,
    is_on_a_solution: impl Fn(K, u64) -> bool,
) -> Result<Vec<u32>, Halt> {
    let mut choices = BudgetVec::new(&meter.memory);
    let mut batch = Batch::default();
    let mut key = keys.start();
    for depth in 1..=length {
        let children = keys.expand(&[Entry::new(key, 0)], &mut batch)?;
        let choice = children.iter().position(|child| is_on_a_solution(child.key, depth));
        let choice = choice.ok_or_else(missing_move)?;
        choices.push(choice as u32)?;
        key = children[choice].key;
        meter.tick(1)?;
    }
    Ok(choices.take())
}
