//! A* (Hart, Nilsson and Raphael, 1968): the node with the least f = g + h is expanded first.
//!
//! A state is opened again whenever a cheaper way to it turns up, so the heuristic must be
//! admissible but need not be consistent.
//!
//! Uniform-cost search is A* without h. Weighted A* (Pohl, 1970) goes by f = g + w × h. Some node
//! of a cheapest solution always waits with an f of at most w times the least cost, so each f that
//! is taken, divided by w, is a lower bound.
//!
//! The order among nodes of equal f is free. So a large search takes a batch of them, whose moves
//! and estimates are made on all cores. A batch's length depends on neither clock nor threads.
//!
//! This file has the main loop, and [`lists`] the steps that it takes.

mod lists;

use self::lists::OpenAndClosed;
use super::context::{Ranking, SearchContext};
use super::paths::Path;
use crate::model::Halt;

/// Which of the cheapest paths is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    AnyPath,
    /// The first in move order. No move may be free.
    FirstPath,
}

/// How much of the heuristic goes into f.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    /// None: uniform-cost search.
    Zero,
    /// This many times h, from 1 up.
    Times(f64),
}

impl Weight {
    /// An f that is taken may be this many times the least cost of a solution.
    fn inflation(self) -> f64 {
        match self {
            Self::Zero => 1.0,
            Self::Times(weight) => weight,
        }
    }

    /// What an estimate adds to f.
    #[inline]
    fn applied_to(self, estimate: f64) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::Times(weight) => weight * estimate,
        }
    }
}

/// Finds a cheapest solution within the depth limit, or `None` if there is no solution at all.
/// With a weight above 1, the solution may cost that many times the least.
pub(super) fn search(
    context: &mut SearchContext<'_>,
    weight: Weight,
    wanted: Wanted,
) -> Result<Option<Path>, Halt> {
    context.how.costs = context.facts.weighted;
    if let Weight::Times(weight) = weight {
        context.ranking = Ranking::ByTotal { weight };
    }
    let inflation = weight.inflation();
    let mut lists = OpenAndClosed::new(weight, wanted, context)?;

    while let Some((first, estimated_total)) = lists.pop_open(context)? {
        let lower_bound = (estimated_total / inflation).min(lists.least_cut_off);
        // With a weight the next f is usually a lower one, so a batch would be wasted.
        let batch_len =
            if inflation > 1.0 { 1 } else { context.best_first_batch_len(estimated_total) };

        if let Some(goal) = lists.take_batch(first, estimated_total, batch_len, context)? {
            lists.show(goal, context)?;
            let optimal = lower_bound >= goal.node.cost;
            if !optimal {
                context.rule_out_below(lower_bound)?;
            }
            let states = lists.into_path(goal, wanted, context)?;
            return Ok(Some(Path { states, optimal }));
        }

        context.rule_out_below(lower_bound)?;
        lists.expand_batch(context)?;
        context.checkpoint()?;
    }

    if lists.has_reached_every_state() { Ok(None) } else { Err(context.meter.cut_short()) }
}
