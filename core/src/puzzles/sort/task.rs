//! Sorting as a ground task. An operator serves every colour, so their number depends only on the
//! tubes.

use mice_search::model::{Halt, Meter};
use mice_task::{Condition, Formula, Operator, Task, Values};

use super::model::Pour;
use crate::puzzles::ground::Operators;
use crate::puzzles::stacks::{BLANK, Rack};

/// A tube, and how many pieces it holds before a move.
#[derive(Clone, Copy)]
struct Tube {
    index: usize,
    held: usize,
}

pub(super) fn task(rack: &Rack, pour: Pour, meter: &mut Meter) -> Result<Task, Halt> {
    let mut operators = Operators::new(meter);
    for (from, to) in rack.pairs() {
        for source in (1..=rack.height).map(|held| Tube { index: from, held }) {
            add_pours(rack, pour, source, to, &mut operators)?;
        }
    }
    Ok(operators.into_task(rack.domains(), every_tube_even(rack), Formula::FALSE))
}

/// Adds an operator for each filling of the tube `to`, and each number of pieces that may go there.
fn add_pours(
    rack: &Rack,
    pour: Pour,
    source: Tube,
    to: usize,
    operators: &mut Operators<'_>,
) -> Result<(), Halt> {
    for target in (0..rack.height).map(|held| Tube { index: to, held }) {
        let most = match pour {
            Pour::One => 1,
            Pour::All => source.held.min(rack.height - target.held),
        };
        for count in 1..most {
            operators.add(pouring_whole_run(rack, source, target, count))?;
        }
        operators.add(pouring(rack, source, target, most))?;
    }
    Ok(())
}

/// Takes `count` pieces of one colour onto that colour, or into an empty tube.
fn pouring(rack: &Rack, source: Tube, target: Tube, count: usize) -> Operator {
    let top = rack.var(source.index, source.held - 1);
    let landing = rack.var(target.index, target.held);
    // A variable must have the same value as its twin.
    let of_top_colour = |var| Condition { var, values: rack.pieces(), twin: top };

    let mut conditions = rack.holding(source.index, source.held);
    if target.held > 0 {
        conditions.push(of_top_colour(landing - 1));
    }
    let mut effects = Vec::new();
    for depth in 0..count {
        if depth > 0 {
            conditions.push(of_top_colour(top - depth));
        }
        conditions.push(Condition::new(landing + depth, Values::only(BLANK)));
        effects.extend(Rack::carrying(top - depth, landing + depth));
    }
    Operator::new(conditions, effects)
}

/// The same, where more would fit but another colour lies under those that are taken.
fn pouring_whole_run(rack: &Rack, source: Tube, target: Tube, count: usize) -> Operator {
    let top = rack.var(source.index, source.held - 1);
    pouring(rack, source, target, count).guarded(Formula::Differ(top - count, top))
}

/// In each tube all places hold the same, be that a colour or nothing.
fn every_tube_even(rack: &Rack) -> Formula {
    let mut atoms = Vec::new();
    for tube in 0..rack.stacks {
        for level in 1..rack.height {
            atoms.push(Formula::Same(rack.var(tube, level - 1), rack.var(tube, level)));
        }
    }
    Formula::All(atoms)
}
