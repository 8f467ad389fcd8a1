//! Budgets stop a build in each of its stages, and its tables serve only starts that they know.

use std::time::Duration;

use mice_search::model::{Halt, Meter, Options, Reason};
use mice_search::runtime::Cancel;

use super::database::{Columns, Database};
use super::graph::{Costs, Graph};
use super::keys::Keys;
use super::relaxation::Relaxation;
use super::space::AbstractSpace;
use super::step::View;
use super::{Collection, Effort, Method, Patterns, Selector};
use crate::model::{Formula, Task, Value};
use crate::random_tasks::{Rule, task, value, values};

const START: &str = "@$%O____________";
const MAX_STATES: usize = 1 << 12;

/// Four pieces roam over 16 cells, and must reverse their board. A pattern keeps three of them.
struct Roaming {
    task: Task,
    start: Vec<Value>,
    patterns: Patterns,
}

impl Roaming {
    fn new() -> Self {
        let rules =
            [Rule("@_", "_@", 1), Rule("$_", "_$", 1), Rule("%_", "_%", 1), Rule("O_", "_O", 1)];
        let mut task = task(&rules, START.len(), 4, values("_@$%O"));
        let wanted = |(var, symbol): (usize, char)| Formula::In(var, values(&symbol.to_string()));
        task.goal = Formula::All(START.chars().rev().enumerate().map(wanted).collect());
        let start: Vec<Value> = START.chars().map(value).collect();
        let selector = Selector::new(&task, &start, &mut Meter::unlimited()).unwrap();
        let patterns = selector.patterns(Method::Merging, MAX_STATES).unwrap();
        Self { task, start, patterns }
    }

    /// Says how the build ended, and how many transitions it had found by then.
    fn build(&self, meter: &mut Meter) -> (Result<(), Halt>, u64) {
        let mut effort = Effort::default();
        let built = Collection::build(&self.task, &self.start, &self.patterns, &mut effort, meter);
        (built.map(drop), effort.transitions)
    }
}

/// A meter whose budget has just run out. It looks at the clock again within 1,024 small steps.
fn exhausted(reason: Reason) -> Meter {
    let cancel = Cancel::new();
    let mut meter = Meter::new(&Options::new().cancel_with(&cancel));
    // This lets it look as seldom as it does in the middle of a long build.
    for _ in 0..32 {
        meter.poll().unwrap();
    }
    match reason {
        Reason::Cancelled => cancel.cancel(),
        _ => meter.options.timeout = Some(Duration::ZERO),
    }
    meter
}

fn assert_stopped<T>(outcome: Result<T, Halt>, reason: Reason) {
    assert!(matches!(outcome, Err(Halt::Stop(given)) if given == reason), "{reason:?}");
}

#[test]
fn a_cancel_or_a_timeout_stops_each_stage_of_a_build() {
    let Roaming { task, start, patterns } = &Roaming::new();
    let unlimited = &mut Meter::unlimited();
    let pattern = &patterns.list[0];
    let relaxation = Relaxation::new(task, unlimited).unwrap();
    let keys = Keys::new(pattern, &task.domains, task.value_count());
    let view = View { pattern, domains: &task.domains, shared: pattern.owned };
    let space = &mut AbstractSpace::new(&relaxation, view, &keys, unlimited).unwrap();
    let root = keys.of_state(start);
    let explored = Graph::explore(space, root, MAX_STATES, &mut Effort::default(), unlimited);
    let graph = explored.unwrap().unwrap();
    assert_eq!(graph.nodes.len(), 16 * 15 * 14);
    let columns = Columns { goals: vec![task.goal.alternatives()], costs: &[Costs::Whole] };

    for reason in [Reason::Cancelled, Reason::Timeout] {
        let mut effort = Effort::default();
        let meter = &mut exhausted(reason);
        assert_stopped(Graph::explore(space, root, MAX_STATES, &mut effort, meter), reason);
        assert!(effort.transitions < graph.edge_count() as u64 / 2);
        assert_stopped(graph.distances(&[0], Costs::Whole, meter), reason);
        assert_stopped(Database::new(&graph, space, &columns, meter), reason);
        assert_eq!(meter.memory.used(), 0);
    }
}

#[test]
fn too_little_memory_stops_a_build_midway() {
    let roaming = Roaming::new();
    let unlimited = &mut Meter::unlimited();
    let (outcome, all_transitions) = roaming.build(unlimited);
    outcome.unwrap();

    for eighths in 2..5 {
        let limit = unlimited.memory.peak() * eighths / 8;
        let meter = &mut Meter::new(&Options::new().max_memory(limit));
        let (outcome, transitions) = roaming.build(meter);
        assert_stopped(outcome, Reason::MaxMemory);
        assert!((1..all_transitions).contains(&transitions), "{transitions} in {limit} bytes");
        assert_eq!(meter.memory.used(), 0);
    }
}

#[test]
fn tables_cover_no_start_with_other_pieces() {
    let Roaming { task, start, patterns } = &Roaming::new();
    let built =
        Collection::build(task, start, patterns, &mut Effort::default(), &mut Meter::unlimited());
    let collection = built.unwrap().unwrap();
    let covers = |board: &str| collection.covers(&Vec::from_iter(board.chars().map(value)));
    assert!(covers("_$%O___@________"));
    // Both would have the key of a real state.
    assert!(!covers("_$%O____________"));
    assert!(!covers("@$%O___@________"));
}
