//! What the choice of patterns needs to know of a task's goal and its pieces.

use mice_search::model::{Halt, Meter};

use crate::inference::conservation::is_conserved;
use crate::model::{Formula, Shift, Stage, Task, Value, Values, Var, Way};

/// So many alike pieces fit into almost any pattern.
const FEW_PIECES: usize = 2;

/// The values and variables that a goal speaks of, each in the order of its first mention.
pub(super) struct Mentions<'a> {
    domains: &'a [Values],
    background: Value,
    pub values: Vec<Value>,
    /// The eligible values that have not been mentioned.
    pub unseen: Values,
    pub vars: Vec<Var>,
    is_seen: Vec<bool>,
}

impl<'a> Mentions<'a> {
    pub fn new(task: &'a Task, eligible: Values, background: Value) -> Self {
        let domains = &task.domains;
        let is_seen = vec![false; domains.len()];
        Self {
            domains,
            background,
            values: Vec::new(),
            unseen: eligible,
            vars: Vec::new(),
            is_seen,
        }
    }

    pub fn read(&mut self, formula: &Formula) {
        match formula {
            Formula::In(var, values) => self.note(*var, *values),
            Formula::Same(one, other) | Formula::Differ(one, other) => {
                for var in [*one, *other] {
                    self.note(var, self.domains[var] - Values::only(self.background));
                }
            }
            Formula::Count { vars, values, .. } => {
                for &var in vars.iter().filter(|&&var| self.domains[var].intersects(*values)) {
                    self.note(var, *values);
                }
            }
            Formula::All(parts) | Formula::Any(parts) => {
                for part in parts {
                    self.read(part);
                }
            }
        }
    }

    /// The goal asks whether a variable holds one of these values.
    fn note(&mut self, var: Var, values: Values) {
        if !self.is_seen[var] {
            self.is_seen[var] = true;
            self.vars.push(var);
        }
        // To allow the background and more is to speak of the values that are not allowed.
        let named = if !values.contains(self.background) {
            values
        } else if values.single().is_none() {
            self.domains[var] - values
        } else {
            Values::NONE
        };
        self.values.extend((named & self.unseen).iter());
        self.unseen = self.unseen - named;
    }
}

/// The commonest value of the start. Where no value is common, each may be worth keeping, so it is
/// then a value that the task does not use.
pub(super) fn background_of(task: &Task, count_of: impl Fn(Value) -> usize) -> Value {
    match task.values().iter().max_by_key(|&value| count_of(value)) {
        Some(commonest) if count_of(commonest) > FEW_PIECES => commonest,
        _ => task.value_count().min(Values::CAPACITY - 1) as Value,
    }
}

/// All steps of rigid pieces.
pub(super) fn shifts(task: &Task) -> impl Iterator<Item = &Shift> {
    let stages = task.actions.iter().flat_map(|action| &action.stages);
    let ways = stages.flat_map(|stage| match stage {
        Stage::Travel(travel) => &travel.ways[..],
        Stage::Choose(_) | Stage::Fixpoint(_) => &[],
    });
    ways.filter_map(|way| match way {
        Way::Shift(shift) => Some(shift),
        Way::Operators { .. } => None,
    })
}

/// Whether half of the operators ask for this very value.
pub(super) fn is_needed_by_most(task: &Task, value: Value) -> bool {
    let only = Values::only(value);
    let needing = task
        .operators
        .iter()
        .filter(|operator| operator.conditions().iter().any(|condition| condition.values == only));
    !task.operators.is_empty() && 2 * needing.count() >= task.operators.len()
}

/// In about how many ways the pieces of a value can lie, if the start has `count` of them.
pub(super) fn placements_of(task: &Task, value: Value, count: usize) -> f64 {
    let cells = task.domains.iter().filter(|domain| domain.contains(value)).count();
    if shifts(task).any(|shift| shift.pieces.contains(value)) {
        return cells as f64;
    }
    // The binomial coefficient.
    let exactly = |pieces: usize| -> f64 {
        (0..pieces.min(cells - pieces)).map(|nth| (cells - nth) as f64 / (nth + 1) as f64).product()
    };
    if is_conserved(task, Values::only(value)) {
        return exactly(count);
    }
    // Pieces are more often used up than made. An abstraction that outgrows this is given up.
    let mut ways = 0.0;
    for pieces in 0..=count.max(1).min(cells).min(64) {
        ways += exactly(pieces);
    }
    ways
}

/// For each variable, those that come next to it among the conditions of some operator.
pub(super) fn neighbours(task: &Task, meter: &mut Meter) -> Result<Vec<Vec<Var>>, Halt> {
    let mut neighbours = vec![Vec::new(); task.domains.len()];
    for operator in task.operators.iter() {
        for pair in operator.conditions().windows(2) {
            neighbours[pair[0].var].push(pair[1].var);
            neighbours[pair[1].var].push(pair[0].var);
        }
        meter.tick(1)?;
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    Ok(neighbours)
}
