//! Proves that some groups of variables, called *parts*, are interchangeable, as tubes or couples
//! are. [`likely_parts`] proposes them. Two tubes are interchangeable if swapping their cells turns
//! every pour into another pour, and every goal into a goal.
//!
//! **Sound because** a permutation of the variables that keeps the domains, the goal, what is
//! forbidden, and the set of operators that actions of each kind choose from, is an automorphism
//! of the state graph. All states of an orbit are then equally far from a goal. One swap and one
//! rotation generate every permutation of the parts, so only those two are tested.
//!
//! A fixpoint applies *forced* operators until none changes the state, so it depends on their
//! order. But if each keeps within one part, the parts come to rest independently, and only the
//! order within each must be the same.
//!
//! **Needs** actions that choose one operator, run a fixpoint, or do one after the other.
//!
//! **Source:** Pochter, Zohar and Rosenschein, "Exploiting problem symmetries in state-based
//! planners", 2011; row interchangeability (Devriendt, Bogaerts, Bruynooghe and Denecker, 2016).

use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use mice_search::model::{Halt, Meter, Reason};
use mice_search::runtime::Reservation;

use super::automorphism::Automorphism;
use super::colouring::likely_parts;
use crate::model::{Action, Formula, Operator, Stage, Task, Var};

/// A task with more operators is not looked at, since the look would take seconds.
const MAX_OPERATORS: usize = 1 << 19;
/// Nor is one with larger formulas, which are compared without a look at the clock.
const MAX_FORMULA_WORK: usize = 1 << 16;

/// Disjoint lists of variables, equally long, that can be permuted as wholes.
pub(crate) struct Parts {
    pub lists: Vec<Vec<Var>>,
}

/// A symmetry may map one action to another only if they agree in this.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ActionKind {
    cost: u32,
    /// The operators of its fixpoint, in order.
    forced: Vec<Range<usize>>,
}

/// The actions of a task, by kind, with the operators that they choose from.
type Actions = HashMap<ActionKind, Vec<Range<usize>>>;

/// The sets of interchangeable parts. No variable is in two of them.
pub(crate) fn interchangeable_parts(task: &Task, meter: &mut Meter) -> Result<Vec<Parts>, Halt> {
    let is_small_enough = task.operators.len() <= MAX_OPERATORS
        && task.goal.work() + task.forbidden.work() <= MAX_FORMULA_WORK;
    if !task.hints.may_have_parts || !is_small_enough {
        return Ok(Vec::new());
    }
    let Some(actions) = by_kind(&task.actions) else { return Ok(Vec::new()) };
    match proved_parts(task, &actions, meter) {
        // The search may still fit without them.
        Err(Halt::Stop(Reason::MaxMemory)) => Ok(Vec::new()),
        outcome => outcome,
    }
}

fn proved_parts(task: &Task, actions: &Actions, meter: &mut Meter) -> Result<Vec<Parts>, Halt> {
    let mut proved = Vec::new();
    for parts in likely_parts(task, meter)? {
        if parts.are_interchangeable(task, actions, meter)? {
            proved.push(parts);
        }
    }
    Ok(proved)
}

/// `None` if some action does more than choose one operator and then run a fixpoint.
fn by_kind(actions: &[Action]) -> Option<Actions> {
    let mut by_kind = Actions::default();
    for action in actions {
        let (chosen, later) = match &action.stages[..] {
            [Stage::Choose(operators), later @ ..] => (operators.clone(), later),
            stages => (0..0, stages),
        };
        let forced = match later {
            [] => Vec::new(),
            [Stage::Fixpoint(lists)] => {
                lists.iter().filter(|list| !list.is_empty()).cloned().collect()
            }
            _ => return None,
        };
        by_kind.entry(ActionKind { cost: action.cost, forced }).or_default().push(chosen);
    }
    Some(by_kind)
}

impl Parts {
    /// Puts the variables of the first list in order, and those of the others to match.
    pub(super) fn new(lists: Vec<Vec<Var>>) -> Self {
        let mut order: Vec<usize> = (0..lists[0].len()).collect();
        order.sort_unstable_by_key(|&index| lists[0][index]);
        let reordered = |list: &Vec<Var>| order.iter().map(|&index| list[index]).collect();
        Self { lists: lists.iter().map(reordered).collect() }
    }

    fn are_interchangeable(
        &self,
        task: &Task,
        actions: &Actions,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let swap = self.rotation(2, task);
        let generators = [swap, self.rotation(self.lists.len(), task)];
        for map in &generators {
            let keeps_states = map.keeps_domains(&task.domains)
                && map.keeps(&task.goal)
                && map.keeps(&task.forbidden);
            if !keeps_states {
                return Ok(false);
            }
            meter.poll()?;
        }
        for (kind, chosen) in actions {
            if !keeps_choices(&generators, chosen, task, meter)?
                || !self.have_same_forced_operators(&kind.forced, task, meter)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes each of the first `count` parts to the next, and the last of them to the first.
    fn rotation(&self, count: usize, task: &Task) -> Automorphism {
        let mut map = Automorphism::identity(task.domains.len());
        for (index, list) in self.lists[..count].iter().enumerate() {
            for (&var, &image) in list.iter().zip(&self.lists[(index + 1) % count]) {
                map.vars[var] = image;
            }
        }
        map
    }

    /// Whether no forced operator reaches out of a part, and all parts have the same ones in the
    /// same order.
    fn have_same_forced_operators(
        &self,
        forced: &[Range<usize>],
        task: &Task,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let mut part_of = vec![None; task.domains.len()];
        let mut onto_first = Automorphism::identity(task.domains.len());
        for (part, list) in self.lists.iter().enumerate() {
            for (&var, &image) in list.iter().zip(&self.lists[0]) {
                part_of[var] = Some(part);
                onto_first.vars[var] = image;
            }
        }

        let mut memory = Reservation::new(&meter.memory);
        let mut by_part = vec![Vec::new(); self.lists.len()];
        for operator in operators_in(forced, task) {
            let touched: BTreeSet<_> = variables(operator).map(|var| part_of[var]).collect();
            if touched.len() > 1 {
                return Ok(false);
            }
            if let Some(&Some(part)) = touched.first() {
                memory.add(operator.bytes())?;
                by_part[part].push(onto_first.operator(operator));
            }
            meter.tick(1)?;
        }
        Ok(by_part.iter().all(|operators| *operators == by_part[0]))
    }
}

/// Whether each map takes these operators to operators among them.
fn keeps_choices(
    maps: &[Automorphism],
    chosen: &[Range<usize>],
    task: &Task,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    // Images come in normal form, so the operators are compared in that form too. One without a
    // guard has it already. For the others, the image under the identity gives it.
    let identity = Automorphism::identity(task.domains.len());
    let mut memory = Reservation::new(&meter.memory);
    let mut plain = HashSet::default();
    let mut guarded = HashSet::default();
    for operator in operators_in(chosen, task) {
        if operator.guard().is_some() {
            memory.add(operator.bytes())?;
            guarded.insert(identity.operator(operator));
        } else {
            // A hash set has up to twice as many slots as items.
            memory.add(2 * size_of::<&Operator>())?;
            plain.insert(operator);
        }
        meter.tick(1)?;
    }

    for operator in operators_in(chosen, task) {
        for map in maps {
            let image = map.operator(operator);
            if !plain.contains(&image) && !guarded.contains(&image) {
                return Ok(false);
            }
        }
        meter.tick(maps.len())?;
    }
    Ok(true)
}

fn operators_in<'a>(
    ranges: &'a [Range<usize>],
    task: &'a Task,
) -> impl Iterator<Item = &'a Operator> {
    ranges.iter().flat_map(|range| &task.operators[range.clone()])
}

/// Every variable that an operator reads or writes. Each that it writes has a condition.
fn variables(operator: &Operator) -> impl Iterator<Item = Var> {
    let mut vars: Vec<Var> = operator.conditions().iter().map(|condition| condition.var).collect();
    if let Some(guard) = operator.guard() {
        guard.each_atom(&mut |atom| match atom {
            Formula::In(var, _) => vars.push(*var),
            Formula::Same(one, other) | Formula::Differ(one, other) => vars.extend([*one, *other]),
            Formula::Count { vars: counted, .. } => vars.extend(counted.iter()),
            Formula::All(_) | Formula::Any(_) => {}
        });
    }
    vars.into_iter()
}
