//! Iterative deepening (Korf, 1985), as `iddfs` and as IDA*. Each *round* is a depth-first search
//! within a bound, and the next bound is the least figure that it cut off.
//!
//! A transposition table of the best ways to each state, its [`Labels`], keeps a round from
//! repeating itself, and shows when every state has been seen. [`forgetting`] keeps it within the
//! memory.

mod forgetting;

use super::context::{Ranking, SearchContext, Visit};
use super::labels::Labels;
use super::paths::{Path, START};
use crate::model::Halt;
use crate::runtime::BudgetVec;
use crate::space::{Id, NONE};

/// What is bounded in each round.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounded {
    /// The number of moves, as in `iddfs`.
    Moves,
    /// f = g + h, as in IDA*.
    EstimatedCost,
}

/// A way to a state that is on the stack.
#[derive(Clone, Copy)]
struct Waiting {
    state: Id,
    depth: u32,
    cost: f64,
}

const AT_START: Waiting = Waiting { state: START, depth: 0, cost: 0.0 };

struct Deepening {
    bounded: Bounded,
    labels: Labels,
    stack: BudgetVec<Waiting>,
    /// The states from the start to the one that was entered last.
    path: BudgetVec<Id>,
    /// The least f that has exceeded the bound in this round.
    next_bound: Option<f64>,
    /// The least f that the depth limit cut off.
    least_cut_off: f64,
    /// How many states the table may hold, once that is known.
    capacity: Option<usize>,
    /// How many states it has forgotten.
    forgotten: u64,
}

/// Finds a best solution within the depth limit, or `None` if there is no solution at all.
pub(super) fn search(
    context: &mut SearchContext<'_>,
    bounded: Bounded,
) -> Result<Option<Path>, Halt> {
    let is_informed = bounded == Bounded::EstimatedCost;
    context.how.costs = is_informed && context.facts.weighted;
    if is_informed {
        context.ranking = Ranking::ByTotal { weight: 1.0 };
    }
    let mut search = Deepening::new(bounded, context);

    let mut bound = search.estimated_total(AT_START, context)?;
    loop {
        let forgotten_before = search.forgotten;
        if let Some(cost) = search.run_round(bound, context)? {
            let states = search.path.take();
            return Ok(Some(match bounded {
                Bounded::Moves => context.shortest_path(states),
                Bounded::EstimatedCost => Path { states, optimal: search.least_cut_off >= cost },
            }));
        }

        // If the round has entered every state that it generated, the bound hid nothing.
        let has_entered_all =
            search.forgotten == forgotten_before && search.labels.entered == context.states.len();
        if has_entered_all {
            return Ok(None);
        }
        let Some(next_bound) = search.next_bound else {
            let has_met_depth_limit = search.least_cut_off.is_finite();
            return if has_met_depth_limit { Err(context.meter.cut_short()) } else { Ok(None) };
        };
        search.record_failed_round(bound, next_bound, context)?;
        bound = next_bound;
    }
}

impl Deepening {
    fn new(bounded: Bounded, context: &SearchContext<'_>) -> Self {
        let meter = &*context.meter;
        let depth_matters = context.how.costs && meter.options.max_depth.is_some();
        let labels =
            if depth_matters { Labels::by_cost_and_depth(meter) } else { Labels::by_cost(meter) };
        Self {
            bounded,
            labels,
            stack: BudgetVec::new(&meter.memory),
            path: BudgetVec::new(&meter.memory),
            next_bound: None,
            least_cut_off: f64::INFINITY,
            capacity: None,
            forgotten: 0,
        }
    }

    /// The figure that is compared with the bound.
    fn estimated_total(&self, way: Waiting, context: &mut SearchContext<'_>) -> Result<f64, Halt> {
        match self.bounded {
            Bounded::Moves => Ok(way.cost),
            Bounded::EstimatedCost => Ok(way.cost + context.estimate(way.state, way.cost)?),
        }
    }

    /// Searches within `bound`. If that reaches a goal, gives its cost and leaves the way in
    /// `path`.
    fn run_round(
        &mut self,
        bound: f64,
        context: &mut SearchContext<'_>,
    ) -> Result<Option<f64>, Halt> {
        self.next_bound = None;
        self.labels.next_round();
        self.stack.push(AT_START)?;
        while let Some(here) = self.stack.pop() {
            if !self.labels.admit(here.state, here.cost, here.depth)? {
                continue;
            }
            self.path.truncate(here.depth as usize);
            self.path.push(here.state)?;
            if context.states.is_goal(here.state) {
                self.show(here, context)?;
                return Ok(Some(here.cost));
            }

            context.expand(&[here.state])?;
            self.push_children(here, bound, context)?;
            self.show(here, context)?;

            // A forgotten state may come again, so only those held at one time are surely distinct.
            let most_held = context.meter.stats.states.max(context.states.len() as u64);
            context.meter.record_states(most_held)?;
            self.make_room(context)?;
        }
        Ok(None)
    }

    /// Records what is proved by a round within `bound` that found no goal.
    fn record_failed_round(
        &self,
        bound: f64,
        next_bound: f64,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
        let depth_limit_hid_a_way = self.least_cut_off < next_bound;
        let counts_moves = !context.how.costs;
        if self.bounded == Bounded::EstimatedCost && !depth_limit_hid_a_way {
            context.rule_out_below(next_bound)?;
        } else if counts_moves {
            context.meter.rule_out(bound as u64);
        }
        Ok(())
    }

    /// Pushes the children that are within the bound and the depth limit, and notes the least f of
    /// the others.
    #[inline]
    fn push_children(
        &mut self,
        parent: Waiting,
        bound: f64,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
        // The first move's child is pushed last, and so taken first.
        for index in (0..context.children.ids.len()).rev() {
            let child = Waiting {
                state: context.children.ids[index],
                depth: parent.depth + 1,
                cost: parent.cost + context.children.cost(index),
            };
            if !self.labels.is_open(child.state, child.cost, child.depth) {
                continue;
            }
            let total = self.estimated_total(child, context)?;
            if total.is_infinite() {
                continue;
            }
            if u64::from(child.depth) > context.meter.max_depth {
                self.least_cut_off = self.least_cut_off.min(total);
            } else if total <= bound {
                self.stack.push(child)?;
            } else if self.next_bound.is_none_or(|least| total < least) {
                self.next_bound = Some(total);
            }
        }
        Ok(())
    }

    #[inline]
    fn show(&self, here: Waiting, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        let frontier = || self.stack.iter().rev().map(|waiting| waiting.state);
        let Waiting { state, depth, cost } = here;
        let parent = if depth == 0 { NONE } else { self.path[depth as usize - 1] };
        context.show(Visit { state, parent, depth, cost }, self.stack.len(), frontier)
    }
}
