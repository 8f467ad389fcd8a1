//! Whether moves can be undone by other moves, or can at least be run backward.
//!
//! **Sound because** the inverse of an operator applies to exactly the states that the operator
//! gives, and restores all that it overwrote. If every inverse is itself an operator, each edge of
//! the state graph has its opposite. A rigid piece can go back the way it came, over the variables
//! that it has just left blank.
//!
//! **Needs** a flat task whose operators lose no information, or one that only shifts pieces.
//!
//! **Source:** invertible actions (Hoffmann, 2005), and the backward rules of PSVN (Holte, Arneson
//! and Burch, 2014).

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;

use crate::explanation::{Culprit, Obstacle};
use crate::model::{
    Action, Condition, Effect, Operator, Repeat, Shift, Source, Task, Value, ValueMap, Values,
};

/// The most pairs of shifts that are compared.
const MAX_COMPARED: usize = 1 << 12;

pub(crate) enum Reversal {
    /// Every move can be undone by one move.
    Reversible,
    /// The inverse of each operator.
    Backward(Vec<Operator>),
    Unknown,
}

impl Reversal {
    pub fn find(task: &Task, meter: &mut Meter) -> Result<Self, Halt> {
        if task.is_flat() {
            return Self::of_operators(&task.operators, meter);
        }
        if task.forbidden.is_unsatisfiable() && shifts_are_reversible(&task.actions) {
            return Ok(Self::Reversible);
        }
        Ok(Self::Unknown)
    }

    fn of_operators(operators: &[Operator], meter: &mut Meter) -> Result<Self, Halt> {
        let mut memory = Reservation::new(&meter.memory);
        // To grow the set would read every operator in it again.
        let mut known = HashSet::with_capacity_and_hasher(operators.len(), Default::default());
        let mut inverses = Vec::new();
        for operator in operators {
            let Some(inverse) = inverse(operator) else { return Ok(Self::Unknown) };
            memory.add(inverse.bytes())?;
            inverses.push(inverse);
            known.insert(operator);
            meter.tick(1)?;
        }
        for inverse in &inverses {
            if !known.contains(inverse) {
                return Ok(Self::Backward(inverses));
            }
            meter.tick(1)?;
        }
        Ok(Self::Reversible)
    }
}

/// Whether a search can also set out from the goal.
pub(crate) fn explain_both_ends(task: &Task) -> Result<&'static str, Obstacle> {
    if !task.forbidden.is_unsatisfiable() || !shifts_are_reversible(&task.actions) {
        task.require_flat()?;
        if let Some(index) = task.operators.iter().position(|own| inverse(own).is_none()) {
            return Err(Culprit::Operator(index).because("cannot be run backward"));
        }
    }
    if task.goal_states().is_none() {
        return Err(Culprit::Goal.because("is not a list of whole boards"));
    }
    Ok("the goal is a whole board, and moves can be run backward")
}

/// `None` if the operator has a guard, or overwrites a value that it does not keep.
fn inverse(operator: &Operator) -> Option<Operator> {
    if operator.guard().is_some() {
        return None;
    }
    if operator.effects().iter().any(|effect| matches!(effect.source, Source::Map(..))) {
        return inverse_of_maps(operator);
    }
    // For each variable whose value is not fixed, the first that holds this value afterwards.
    let mut keepers = HashMap::default();
    let mut conditions = Vec::with_capacity(operator.conditions().len());
    for &Condition { var, .. } in operator.conditions() {
        let after = operator.after(var);
        let twin = match after {
            Source::Const(_) => var,
            Source::Copy(origin) => *keepers.entry(origin).or_insert(var),
            Source::Map(..) => return None,
        };
        conditions.push(Condition { var, values: operator.values_of(&after), twin });
    }

    let mut effects = Vec::with_capacity(operator.effects().len());
    for &Effect { var, .. } in operator.effects() {
        let source = match operator.before(var) {
            Source::Copy(origin) => Source::Copy(*keepers.get(&origin)?),
            constant => constant,
        };
        effects.push(Effect { var, source });
    }
    Some(Operator::new(conditions, effects))
}

/// `None` unless each effect permutes its own variable's values, or swaps one constant for another.
fn inverse_of_maps(operator: &Operator) -> Option<Operator> {
    if operator.has_twins() {
        return None;
    }
    let after = |var| Condition::new(var, operator.values_of(&operator.after(var)));
    let conditions = operator.conditions().iter().map(|condition| after(condition.var)).collect();

    let mut effects = Vec::with_capacity(operator.effects().len());
    for &Effect { var, ref source } in operator.effects() {
        let source = match (source, operator.before(var)) {
            (Source::Map(origin, map), _) if *origin == var => {
                Source::Map(var, Arc::new(inverse_permutation(map)?))
            }
            (Source::Const(_), constant @ Source::Const(_)) => constant,
            _ => return None,
        };
        effects.push(Effect { var, source });
    }
    Some(Operator::new(conditions, effects))
}

fn inverse_permutation(map: &ValueMap) -> Option<ValueMap> {
    if Values::ALL.mapped(map) != Values::ALL {
        return None;
    }
    let mut inverse = *map;
    for (value, &image) in map.iter().enumerate() {
        inverse[usize::from(image)] = value as Value;
    }
    Some(inverse)
}

/// One way of an action that only shifts a piece.
struct Slide<'a> {
    action: usize,
    repeat: Repeat,
    shift: &'a Shift,
}

impl Slide<'_> {
    /// Whether `other` takes back every move that this makes. A path must stay within its action.
    fn is_undone_by(&self, other: &Self) -> bool {
        self.repeat != Repeat::End
            && self.repeat == other.repeat
            && (self.repeat != Repeat::Path || self.action == other.action)
            && is_opposite(self.shift, other.shift)
    }
}

fn shifts_are_reversible(actions: &[Action]) -> bool {
    let mut slides = Vec::new();
    for (index, action) in actions.iter().enumerate() {
        let Some((repeat, shifts)) = action.as_shifts() else { return false };
        slides.extend(shifts.into_iter().map(|shift| Slide { action: index, repeat, shift }));
    }
    // Opposite ways come from one rule, and so lie close together. To compare only neighbours keeps
    // the work bounded.
    let reach = (MAX_COMPARED / slides.len().max(1)).max(4);
    slides.iter().enumerate().all(|(index, slide)| {
        let near = &slides[index.saturating_sub(reach)..slides.len().min(index + reach)];
        near.iter().any(|other| slide.is_undone_by(other))
    })
}

fn is_opposite(forth: &Shift, back: &Shift) -> bool {
    forth.pieces.is_subset_of(back.pieces)
        && forth.blank == back.blank
        && (back.tracks.is_none() || back.tracks == forth.tracks)
        && forth.successors.iter().enumerate().all(|(var, successor)| {
            successor.is_none_or(|next| {
                back.successors[next] == Some(var) && back.is_on_track(var, next)
            })
        })
}
