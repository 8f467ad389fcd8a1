//! Tests a heuristic on a sample of states: those near the start, and some near the goals.
//!
//! It is *admissible* if it never exceeds the least cost to a goal, and *consistent* if it never
//! falls along a move by more than the move costs. A sample can refute either, but proves it only
//! if it holds every state.

use std::sync::Arc;

use super::admissibility::exceeds;
use super::context::SearchContext;
use super::option_check::require_resolved;
use super::queue::{PriorityQueue, Tie};
use crate::model::{Error, Halt, Meter, State};
use crate::runtime::BudgetVec;
use crate::space::{Expand, Id, NONE, Space};

/// How many states are taken breadth first from the start. The eight-puzzle has fewer.
const NEAR_THE_START: u64 = 200_000;
/// One state is added near the goals for this many near the start.
const START_TO_GOAL_RATIO: usize = 10;

/// What a test of a heuristic has found.
pub struct HeuristicFaults {
    /// How many states were looked at, and whether those are all that can be reached.
    pub states: u64,
    pub is_exhaustive: bool,
    pub overestimate: Option<Fault>,
    pub inconsistency: Option<Fault>,
}

/// A state at which a heuristic fails, and in words how.
pub struct Fault {
    pub state: State,
    pub why: String,
}

/// A move between two states of the sample.
#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    to: Id,
    cost: f64,
}

/// Tests the heuristic that the meter's options give, or else the puzzle's own.
pub fn check_heuristic(space: &Arc<dyn Space>, meter: &mut Meter) -> Result<HeuristicFaults, Halt> {
    require_resolved(&meter.options)?;
    let mut space = Arc::clone(space);
    if meter.options.forces("tables")
        && let Some(factory) = space.task_analysis().and_then(|own| own.heuristic_factory())
    {
        space = factory.guided_space(0, false, meter)?.space;
    }
    let mut context = SearchContext::new(&space, meter)?;
    if !context.facts.has_heuristic {
        return Err(Error::unsupported("there is no heuristic to check: give one").into());
    }
    let is_exhaustive = take_sample(&mut context)?;
    let mut edges = edges_within(&mut context)?;
    let mut estimates = context.per_state(0.0)?;
    for (state, estimate) in estimates.iter_mut().enumerate() {
        *estimate = context.raw_estimate(state as Id)?;
    }
    Ok(HeuristicFaults {
        states: estimates.len() as u64,
        is_exhaustive,
        inconsistency: first_inconsistency(&edges, &estimates, &context),
        overestimate: first_overestimate(&mut edges, &estimates, &mut context)?,
    })
}

/// Numbers the states to test, and says whether they are all that can be reached.
fn take_sample(context: &mut SearchContext<'_>) -> Result<bool, Halt> {
    let most = NEAR_THE_START.min(context.meter.max_states) as usize;
    if spread(0, most, context)? {
        return Ok(true);
    }
    if context.facts.runs_backward {
        let first = context.states.len();
        context.states.number_goals(context.meter)?;
        context.how.backward = true;
        spread(first, first + most / START_TO_GOAL_RATIO, context)?;
    }
    Ok(false)
}

/// Goes breadth first from the states numbered `first` and up, until `most` are numbered. It says
/// whether it ran out of states before that.
fn spread(first: usize, most: usize, context: &mut SearchContext<'_>) -> Result<bool, Halt> {
    let mut head = first;
    while head < context.states.len() && context.states.len() < most {
        context.expand(&[head as Id])?;
        head += 1;
    }
    Ok(head == context.states.len())
}

/// The moves that stay within the sample.
fn edges_within(context: &mut SearchContext<'_>) -> Result<BudgetVec<Edge>, Halt> {
    context.how = Expand { costs: context.facts.weighted, look_only: true, ..Expand::default() };
    let mut edges = BudgetVec::new(&context.meter.memory);
    for from in 0..context.states.len() as Id {
        context.expand(&[from])?;
        for (index, &to) in context.children.ids.iter().enumerate() {
            if to != NONE {
                edges.push(Edge { from, to, cost: context.children.cost(index) })?;
            }
        }
    }
    Ok(edges)
}

/// The first move along which the estimate falls by more than the move costs.
fn first_inconsistency(
    edges: &[Edge],
    estimates: &[f64],
    context: &SearchContext<'_>,
) -> Option<Fault> {
    let estimate = |state: Id| estimates[state as usize];
    let edge =
        edges.iter().find(|edge| exceeds(estimate(edge.from), edge.cost + estimate(edge.to)))?;
    let state = context.states.state(edge.from);
    let why = format!(
        "it falls from {} at {} to {} at {}, by a move that costs {}",
        context.in_true_units(estimate(edge.from)),
        state.brief(),
        context.in_true_units(estimate(edge.to)),
        context.states.state(edge.to).brief(),
        context.in_true_units(edge.cost),
    );
    Some(Fault { state, why })
}

/// The state nearest to a goal whose estimate is too high, by Dijkstra's algorithm backward from
/// the goals. A way that leaves the sample may be cheaper, which only makes the estimate worse.
fn first_overestimate(
    edges: &mut [Edge],
    estimates: &[f64],
    context: &mut SearchContext<'_>,
) -> Result<Option<Fault>, Halt> {
    edges.sort_unstable_by_key(|edge| (edge.to, edge.from));
    let mut costs = context.per_state(f64::INFINITY)?;
    let mut open = PriorityQueue::new(&context.meter.memory);
    for state in 0..costs.len() as Id {
        context.meter.tick(1)?;
        if context.states.is_goal(state) {
            costs[state as usize] = 0.0;
            open.push(state, 0.0, 0.0, Tie::Last)?;
        }
    }

    while let Some((id, cost)) = open.pop() {
        context.meter.tick(1)?;
        if cost > costs[id as usize] {
            continue;
        }
        if exceeds(estimates[id as usize], cost) {
            return Ok(Some(overestimate_at(id, estimates[id as usize], cost, context)));
        }
        for edge in edges_into(id, edges) {
            let through_here = cost + edge.cost;
            if through_here < costs[edge.from as usize] {
                costs[edge.from as usize] = through_here;
                open.push(edge.from, through_here, 0.0, Tie::Last)?;
            }
        }
    }
    Ok(None)
}

/// The `edges` must be sorted by their targets.
fn edges_into(state: Id, edges: &[Edge]) -> impl Iterator<Item = &Edge> {
    let first = edges.partition_point(|edge| edge.to < state);
    edges[first..].iter().take_while(move |edge| edge.to == state)
}

fn overestimate_at(id: Id, estimate: f64, cost: f64, context: &SearchContext<'_>) -> Fault {
    let state = context.states.state(id);
    let why = format!(
        "it gives {} at {}, where a goal costs only {}",
        context.in_true_units(estimate),
        state.brief(),
        context.in_true_units(cost),
    );
    Fault { state, why }
}
