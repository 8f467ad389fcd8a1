//! A ground task as the JSON that `rules/task.js` runs.
//!
//! Each `...Spec` type mirrors the type of `mice-task` with that name. Sets of values and other
//! lists of numbers recur, so each is written once, and specs hold its index.

use std::ops::Range;

use foldhash::HashMap;
use mice_task::{
    Action, Formula, Hops, Operator, Repeat, Source, Spot, Stage, Task, Value, Values, Var, Way,
};
use serde::Serialize;

/// A task that takes more memory than this would make a page of several megabytes.
const MAX_TASK_BYTES: usize = 32 << 20;

/// An index into [`TaskRules::lists`].
type List = usize;

#[derive(Serialize)]
pub struct TaskRules {
    /// The sets and tables that the rest refers to, each once.
    lists: Vec<Vec<i32>>,
    operators: Vec<OperatorSpec>,
    actions: Vec<ActionSpec>,
    goal: FormulaSpec,
    forbidden: FormulaSpec,
    interchangeable: Vec<Vec<Value>>,
}

/// A variable, the values that it may hold, and its twin. It is a list, since there are so many.
#[derive(Serialize)]
struct ConditionSpec(Var, List, Var);

#[derive(Serialize)]
#[serde(untagged)]
enum EffectSpec {
    Const { var: Var, value: Value },
    Copy { var: Var, source: Var },
    Map { var: Var, source: Var, map: List },
}

#[derive(Serialize)]
struct OperatorSpec {
    conditions: Vec<ConditionSpec>,
    effects: Vec<EffectSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guard: Option<FormulaSpec>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum FormulaSpec {
    In(Var, List),
    Same(Var, Var),
    Differ(Var, Var),
    Count { vars: List, values: List, wanted: i64 },
    All(Vec<FormulaSpec>),
    Any(Vec<FormulaSpec>),
}

#[derive(Serialize)]
struct ActionSpec {
    cost: u32,
    stages: Vec<StageSpec>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum StageSpec {
    Choose { operators: Range<usize> },
    Travel { repeat: &'static str, ways: Vec<WaySpec> },
    Fixpoint { ranges: Vec<Range<usize>> },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum WaySpec {
    Hops {
        first: Vec<HopSpec>,
        later: Vec<HopSpec>,
    },
    /// A variable without a successor has -1.
    Shift {
        pieces: List,
        blank: Value,
        successors: List,
        tracks: Option<List>,
    },
}

#[derive(Serialize)]
struct HopSpec {
    operator: usize,
    from: Spot,
    to: Spot,
}

impl TaskRules {
    /// `None` if the task is too large for a page.
    pub fn new(task: &Task) -> Option<Self> {
        let operator_bytes: usize = task.operators.iter().map(Operator::bytes).sum();
        if operator_bytes + task.goal.bytes() + task.forbidden.bytes() > MAX_TASK_BYTES {
            return None;
        }
        let mut writer = Writer::default();
        Some(Self {
            operators: task.operators.iter().map(|operator| writer.operator(operator)).collect(),
            actions: task.actions.iter().map(|action| writer.action(action)).collect(),
            goal: writer.formula(&task.goal),
            forbidden: writer.formula(&task.forbidden),
            interchangeable: task.interchangeable.clone(),
            lists: writer.lists,
        })
    }
}

/// Gathers the lists while it rewrites the parts of a task.
#[derive(Default)]
struct Writer {
    lists: Vec<Vec<i32>>,
    indices: HashMap<Vec<i32>, List>,
}

impl Writer {
    fn list(&mut self, items: impl Iterator<Item = i32>) -> List {
        *self.indices.entry(items.collect()).or_insert_with_key(|items| {
            self.lists.push(items.clone());
            self.lists.len() - 1
        })
    }

    fn set(&mut self, values: Values) -> List {
        self.list(values.iter().map(i32::from))
    }

    fn numbers(&mut self, numbers: &[usize]) -> List {
        self.list(numbers.iter().map(|&number| number as i32))
    }

    fn formula(&mut self, formula: &Formula) -> FormulaSpec {
        match formula {
            Formula::In(var, values) => FormulaSpec::In(*var, self.set(*values)),
            Formula::Same(one, other) => FormulaSpec::Same(*one, *other),
            Formula::Differ(one, other) => FormulaSpec::Differ(*one, *other),
            Formula::Count { vars, values, wanted } => FormulaSpec::Count {
                vars: self.numbers(vars),
                values: self.set(*values),
                wanted: *wanted,
            },
            Formula::All(parts) => FormulaSpec::All(self.formulas(parts)),
            Formula::Any(parts) => FormulaSpec::Any(self.formulas(parts)),
        }
    }

    fn formulas(&mut self, formulas: &[Formula]) -> Vec<FormulaSpec> {
        formulas.iter().map(|formula| self.formula(formula)).collect()
    }

    fn operator(&mut self, operator: &Operator) -> OperatorSpec {
        let mut conditions = Vec::new();
        for condition in operator.conditions() {
            let values = self.set(condition.values);
            conditions.push(ConditionSpec(condition.var, values, condition.twin));
        }
        let mut effects = Vec::new();
        for effect in operator.effects() {
            let var = effect.var;
            effects.push(match &effect.source {
                Source::Const(value) => EffectSpec::Const { var, value: *value },
                Source::Copy(source) => EffectSpec::Copy { var, source: *source },
                Source::Map(source, map) => {
                    let map = self.list(map.iter().copied().map(i32::from));
                    EffectSpec::Map { var, source: *source, map }
                }
            });
        }
        let guard = operator.guard().map(|guard| self.formula(guard));
        OperatorSpec { conditions, effects, guard }
    }

    fn action(&mut self, action: &Action) -> ActionSpec {
        let stages = action.stages.iter().map(|stage| self.stage(stage)).collect();
        ActionSpec { cost: action.cost, stages }
    }

    fn stage(&mut self, stage: &Stage) -> StageSpec {
        match stage {
            Stage::Choose(operators) => StageSpec::Choose { operators: operators.clone() },
            Stage::Fixpoint(ranges) => StageSpec::Fixpoint { ranges: ranges.clone() },
            Stage::Travel(travel) => StageSpec::Travel {
                repeat: match travel.repeat {
                    Repeat::Once => "once",
                    Repeat::Any => "any",
                    Repeat::End => "end",
                    Repeat::Path => "path",
                },
                ways: travel.ways.iter().map(|way| self.way(way)).collect(),
            },
        }
    }

    fn way(&mut self, way: &Way) -> WaySpec {
        match way {
            Way::Operators { first, later } => {
                WaySpec::Hops { first: hop_specs(first), later: hop_specs(later) }
            }
            Way::Shift(shift) => {
                let number = |successor: &Option<Var>| successor.map_or(-1, |var| var as i32);
                WaySpec::Shift {
                    pieces: self.set(shift.pieces),
                    blank: shift.blank,
                    successors: self.list(shift.successors.iter().map(number)),
                    tracks: shift.tracks.as_ref().map(|tracks| self.numbers(tracks)),
                }
            }
        }
    }
}

fn hop_specs(hops: &Hops) -> Vec<HopSpec> {
    let numbered = hops.operators.clone().zip(hops.hops.iter());
    numbered.map(|(operator, hop)| HopSpec { operator, from: hop.from, to: hop.to }).collect()
}
