//! The successors and predecessors of a state.
//!
//! No two moves may give one state, and none may leave the state as it is. So outcomes must be
//! compared, unless it has been proved that they differ. There are three ways, the fastest first:
//!
//! | task | its moves |
//! | --- | --- |
//! | flat, and no two operators can give one state | each operator that applies |
//! | flat | those, less the duplicates |
//! | any other | the outcomes of the executor, less the duplicates |

use std::ops::ControlFlow;

use mice_search::model::{Moves, Result};

use super::GeneralEngine;
use crate::engine::Naming;
use crate::executor::distinct::DistinctMoves;
use crate::executor::layout::PackedState;
use crate::executor::{Executor, Fault, MAX_MOVES, Trace};

/// An outcome that may become a move. Outcomes are compared by their canonical states.
struct Offered<S> {
    trace: Trace,
    /// The state that it really gives, under [`Naming::AsGiven`].
    as_given: Option<S>,
}

impl<S: PackedState> GeneralEngine<S> {
    #[inline(always)]
    pub(super) fn add_moves(&self, state: &S, moves: &mut impl Moves<Self>) {
        let prepared = &self.instance.prepared;
        match &prepared.flat_actions {
            None => self.add_outcomes(state, moves),
            Some(actions) if prepared.may_coincide => {
                self.add_distinct_operators(actions, state, moves);
            }
            Some(actions) => self.each_operator(
                actions,
                state,
                #[inline(always)]
                |trace, next| {
                    moves.add(trace, next);
                    moves.wants_more()
                },
            ),
        }
    }

    /// Visits each operator of a flat task that applies, for as long as `visit` says true.
    /// `actions` has the action of each operator.
    #[inline(always)]
    fn each_operator(&self, actions: &[u32], state: &S, mut visit: impl FnMut(Trace, S) -> bool) {
        let matcher = &self.executor().matcher;
        matcher.each_match(
            matcher.all(),
            state,
            #[inline(always)]
            |operator, next| {
                let action = actions[operator];
                let trace = Trace { action, operator: operator as u32, ..Trace::default() };
                continue_if(visit(trace, next))
            },
        );
    }

    /// For a flat task in which operators may give the same state.
    #[inline(never)]
    fn add_distinct_operators(&self, actions: &[u32], state: &S, moves: &mut impl Moves<Self>) {
        if !self.task().has_costs {
            // Without costs the first match is the move, so it need not wait for the others.
            let mut distinct = DistinctMoves::new(state.clone());
            return self.each_operator(actions, state, |trace, next| {
                if distinct.offer(&next, 1, ()) {
                    moves.add(trace, next);
                }
                moves.wants_more()
            });
        }
        let mut distinct = DistinctMoves::new(state.clone());
        self.each_operator(actions, state, |trace, next| {
            distinct.offer(&next, self.cost(&trace), trace);
            moves.wants_more()
        });
        for (trace, next) in distinct.into_moves() {
            moves.add(trace, next);
        }
    }

    /// For any task, the outcomes that are moves.
    fn distinct_outcomes(&self, state: &S) -> Result<DistinctMoves<S, Offered<S>>, Fault> {
        let executor = self.executor();
        let mut distinct = DistinctMoves::new(executor.canonical(state));
        executor.each_outcome(state, |trace, next| {
            if distinct.len() > MAX_MOVES {
                return Err(Fault::TooManyMoves);
            }
            let as_given = (self.naming == Naming::AsGiven).then(|| next.clone());
            let offered = Offered { trace: trace.clone(), as_given };
            distinct.offer(&executor.canonical(next), self.cost(trace), offered);
            Ok(())
        })?;
        Ok(distinct)
    }

    #[inline(never)]
    fn add_outcomes(&self, state: &S, moves: &mut impl Moves<Self>) {
        match self.distinct_outcomes(state) {
            Ok(distinct) => {
                for (offered, canonical) in distinct.into_moves() {
                    moves.add(offered.trace, offered.as_given.unwrap_or(canonical));
                }
            }
            Err(fault) => moves.fail(self.instance.labels.explain(fault)),
        }
    }

    /// The children of `state`, less those that a breadth-first search has queued already if it
    /// came from `before`. That is [partial-order reduction](crate::inference::commutation).
    pub(super) fn new_children(&self, before: &S, state: &S, children: &mut Vec<S>) {
        let matcher = &self.executor().matcher;
        let commutation = self.instance.prepared.commutation();
        let last = self.operator_between(before, state);
        matcher.each_match(matcher.all(), state, |operator, next| {
            let is_redundant = last.is_some_and(|last| commutation.is_redundant(last, operator));
            if !is_redundant {
                children.push(next);
            }
            continue_if(true)
        });
    }

    /// The first operator that leads from one state to the other.
    #[inline]
    fn operator_between(&self, before: &S, after: &S) -> Option<usize> {
        let Executor { layout, matcher, .. } = self.executor();
        let changed = layout.first_difference(before, after)?;
        let mut writers = self.instance.prepared.commutation().writers_of(changed);
        writers.find(|&operator| matcher.apply(operator, before).as_ref() == Some(after))
    }

    /// Gives each predecessor to `add`, for as long as that says true.
    pub(super) fn predecessors(&self, state: &S, add: &mut dyn FnMut(S) -> bool) -> Result<()> {
        if let Some(inverses) = &self.instance.prepared.backward {
            inverses.each_match(inverses.all(), state, |_, before| continue_if(add(before)));
        }
        Ok(())
    }
}

fn continue_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
