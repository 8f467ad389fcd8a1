//! Solutions that a puzzle's family offers without search.

use super::answer::{Answer, Found};
use crate::model::{Construction, Halt, Meter, Reason};
use crate::space::{Route, Space};

/// The construction of the canonical solution, if there is one that answers what the options ask.
pub(super) fn shortcut(space: &dyn Space, meter: &Meter) -> Option<Construction> {
    let shortcut = space.shortcut()?;
    // A construction visits nothing, so it has no nearest state to give when it is too long.
    let is_within_depth = shortcut.optimal_length.is_some_and(|length| length <= meter.max_depth);
    if meter.options.closest && !is_within_depth { None } else { Some(shortcut) }
}

/// Answers with a construction. Its moves are made only if their number is not known.
pub(super) fn construct(construction: &Construction, meter: &mut Meter) -> Answer {
    match construction.optimal_length {
        Some(length) => answer_of_length(construction, length, meter),
        None => play_through(construction, meter),
    }
}

/// Answers with a construction after making all its moves, within the budget.
pub(super) fn play_through(construction: &Construction, meter: &mut Meter) -> Answer {
    let length = count_moves(construction, meter)?;
    answer_of_length(construction, length, meter)
}

/// Counts up to one move past the depth limit.
fn count_moves(construction: &Construction, meter: &mut Meter) -> Result<u64, Halt> {
    let mut moves = (construction.begin)();
    let mut length = 0;
    while length <= meter.max_depth {
        if moves.next().is_none() {
            return if moves.arrived() { Ok(length) } else { Err(Reason::Stuck.into()) };
        }
        length += 1;
        meter.tick(1)?;
    }
    Ok(length)
}

fn answer_of_length(construction: &Construction, length: u64, meter: &mut Meter) -> Answer {
    if length > meter.max_depth {
        if construction.optimal_length.is_some() {
            meter.rule_out(meter.max_depth);
        }
        return Err(Reason::MaxDepth.into());
    }
    let optimal = length == 0 || construction.optimal_length == Some(length);
    Ok(Some(Found { route: Route::constructed(construction, length), optimal }))
}
