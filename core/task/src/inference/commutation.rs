//! Partial-order reduction: of two moves that commute, a breadth-first search tries only one order.
//!
//! **Sound because** the other order has been tried. Say that the search first reaches a state from
//! `s` by the operator `a`, and that `b` commutes with `a` and comes before it in move order. If
//! `b` applies after `a`, it applied in `s` too, so `s·b` was queued before `s·a`. Its child
//! `s·b·a` is the state `s·a·b`, which is therefore queued already. The search reaches the same
//! states in the same order, by fewer moves.
//!
//! **Needs** a flat task. Two operators commute if neither changes what the other reads or writes,
//! or if both only turn a variable through a cycle of values, as in Lights Out.
//!
//! **Source:** sleep sets (Godefroid, 1996), and move pruning (Burch and Holte, 2011).

use super::conservation::has_lone_mover;
use crate::explanation::{Culprit, Obstacle};
use crate::model::{Operator, Source, Task, Value, ValueMap, Values, Var};

/// The table is built outside the budget, so it must stay small.
const MAX_OPERATORS: usize = 1 << 14;

/// Whether the reduction can leave out any move of the states that `start` reaches. The `movers`
/// take a pass over all operators, so they are asked for only if those are few.
pub(crate) fn may_commute(
    task: &Task,
    movers: impl FnOnce() -> Values,
    start: &[Value],
) -> Result<(), Obstacle> {
    task.require_flat()?;
    if task.operators.len() > MAX_OPERATORS {
        return Err(Culprit::Puzzle.because("is too large"));
    }
    if has_lone_mover(movers(), start) {
        return Err(Culprit::Puzzle.because("has one piece that takes part in every move"));
    }
    Ok(())
}

/// A set of variables. Past 128 several share a bit, which only hides that some operators commute.
type Vars = u128;

fn bit_of(var: Var) -> Vars {
    1 << (var % Vars::BITS as usize)
}

/// The variables that an operator has to do with.
#[derive(Clone, Copy, Default)]
struct Footprint {
    /// Those on which it depends whether it applies, or what it writes elsewhere.
    read: Vars,
    /// Those that it turns by the task's first map, whatever they hold.
    turned: Vars,
    /// Those that it changes in any other way.
    written: Vars,
}

impl Footprint {
    fn of(operator: &Operator, task: &Task, turn: Option<&ValueMap>) -> Self {
        let mut footprint = Self::default();
        if operator.guard().is_some() {
            footprint.read = Vars::MAX;
        }
        for condition in operator.conditions() {
            let is_free = task.domains[condition.var].is_subset_of(condition.values);
            if !is_free || condition.twin != condition.var {
                footprint.read |= bit_of(condition.var) | bit_of(condition.twin);
            }
        }
        for effect in operator.effects() {
            match &effect.source {
                Source::Map(var, map) if *var == effect.var && Some(&**map) == turn => {
                    footprint.turned |= bit_of(effect.var);
                    continue;
                }
                Source::Copy(var) | Source::Map(var, _) => footprint.read |= bit_of(*var),
                Source::Const(_) => {}
            }
            footprint.written |= bit_of(effect.var);
        }
        footprint
    }

    #[inline]
    fn disturbs(self, other: Self) -> bool {
        self.written & (other.read | other.turned | other.written) != 0
            || self.turned & other.read != 0
    }
}

/// Which operators of a flat task commute.
pub(crate) struct Commutation {
    footprints: Vec<Footprint>,
    /// For each variable, the operators that may change it, in order.
    writers: Vec<Vec<u32>>,
}

impl Commutation {
    pub fn new(task: &Task) -> Self {
        // Two uses of one map commute. Only the first map of the task is treated so.
        let mut effects = task.operators.iter().flat_map(|operator| operator.effects());
        let turn = effects.find_map(|effect| match &effect.source {
            Source::Map(_, map) => Some(&**map),
            Source::Const(_) | Source::Copy(_) => None,
        });

        let mut footprints = Vec::new();
        let mut writers = vec![Vec::new(); task.domains.len()];
        for (operator, index) in task.operators.iter().zip(0..) {
            footprints.push(Footprint::of(operator, task, turn));
            for effect in operator.effects() {
                writers[effect.var].push(index);
            }
        }
        Self { footprints, writers }
    }

    /// The operators that may change a variable, in order.
    #[inline]
    pub fn writers_of(&self, var: Var) -> impl Iterator<Item = usize> {
        self.writers[var].iter().map(|&operator| operator as usize)
    }

    /// Whether `next` need not be tried in a state that was first reached by `last`.
    #[inline]
    pub fn is_redundant(&self, last: usize, next: usize) -> bool {
        let first = self.footprints[last];
        let second = self.footprints[next];
        next < last && !first.disturbs(second) && !second.disturbs(first)
    }
}
