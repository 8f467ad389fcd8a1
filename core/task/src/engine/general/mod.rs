//! The engine for any task: the executor, with what has been inferred as its facts.

use std::ops::{BitXor, ControlFlow};
use std::sync::Arc;

use mice_search::model::{Error, Facts, Moves, Notation, Puzzle, Result};
use mice_search::space::{Key, MacroMoves, Route, Space, Symmetry, erase, erase_with};
use smallvec::SmallVec;

use super::gap::GapEngine;
use super::macro_moves::MacroEngine;
use super::{Instance, Interchange, Naming, images};
use crate::executor::distinct::DistinctMoves;
use crate::executor::layout::PackedState;
use crate::executor::{Executor, Fault, MAX_MOVES, Trace};
use crate::heuristic::{Engine, Estimate, Walks};
use crate::inference::commutation::may_commute;
use crate::model::{Task, Value};

/// Above about this many operations for one state, the clock is read between states.
const COSTLY: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct GeneralEngine<S> {
    instance: Instance,
    naming: Naming,
    start: S,
}

/// A move that is offered for a canonical state.
struct Offered<S> {
    trace: Trace,
    /// The state that the move really gives, where names are kept.
    as_given: Option<S>,
}

impl<S: PackedState> GeneralEngine<S> {
    pub fn new(instance: &Instance, naming: Naming) -> Self {
        let mut engine = Self { instance: instance.clone(), naming, start: S::zeros(0) };
        engine.start = engine.pack(&instance.start);
        engine
    }

    #[inline(always)]
    pub fn executor(&self) -> &Executor {
        &self.instance.prepared.executor
    }

    fn task(&self) -> &Task {
        self.instance.prepared.task()
    }

    fn pack(&self, values: &[Value]) -> S {
        let state = self.executor().pack(values);
        match self.naming {
            Naming::Canonical => self.executor().canonical(&state),
            Naming::AsGiven => state,
        }
    }

    pub fn cost(&self, trace: &Trace) -> u32 {
        self.task().actions[trace.action as usize].cost
    }

    /// At least so many variables must change to reach the goal.
    fn goal_distance(&self, state: &S) -> f64 {
        let layout = &self.executor().layout;
        self.task().goal.distance(&|var| layout.value(state, var)) as f64
    }

    /// Visits each operator of a flat task that applies, for as long as `visit` says true.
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

    fn notation() -> Notation<Self> {
        Notation {
            position: |engine, state| {
                engine.instance.labels.position(&engine.executor().unpack(state))
            },
            state_at: |engine, position| {
                Some(engine.pack(&engine.instance.labels.state_at(position)?))
            },
            read: |engine, text| Ok(engine.pack(&engine.instance.labels.read(text)?)),
            describe: |engine, state, trace| {
                engine.instance.labels.describe(&engine.executor().unpack(state), trace)
            },
        }
    }

    /// Goal counting: no move changes more than so many variables, or costs less than so much.
    fn with_goal_count(&self, facts: Facts<Self>) -> Facts<Self> {
        let task = self.task();
        let cheapest = task.actions.iter().map(|action| action.cost).min().unwrap_or(1);
        if cheapest == 0 {
            return facts;
        }
        let effect_counts = task.operators.iter().map(|operator| operator.effects().len());
        let most_changed = effect_counts.max().unwrap_or(1) as f64;
        facts.heuristic(move |engine, state| {
            (engine.goal_distance(state) / most_changed).ceil() * f64::from(cheapest)
        })
    }

    /// Adds what is known only of a flat task.
    fn with_flat_facts(&self, facts: Facts<Self>) -> Facts<Self> {
        let prepared = &self.instance.prepared;
        let mut facts = self.with_goal_count(facts);
        if prepared.backward.is_some() {
            facts.declared.predecessors = Some(Box::new(Self::predecessors));
        }
        if let Some(advance) = &prepared.advance {
            let greatest = advance.steps.iter().copied().max().unwrap_or(1);
            facts = facts.advances(greatest, |engine, trace| {
                engine.instance.prepared.advance_of(trace.operator as usize)
            });
            facts.built_in.solutions_equally_long = advance.fixes_solution_length(self.task());
        }
        if self.instance.allows_special_engines {
            if may_commute(self.task(), &self.instance.start).is_ok() {
                facts.built_in.new_children = Some(Self::new_children);
            }
            facts = facts.layered_as(|engine| GapEngine::new(&engine.instance).map(erase));
        }
        match self.executor().layout.bits {
            ..=64 => facts.symmetric_by(Self::symmetry::<u64>),
            65..=128 => facts.symmetric_by(Self::symmetry::<u128>),
            _ => facts,
        }
    }

    /// The children of `state`, less those that a queue holds if it came from `before`.
    fn new_children(&self, before: &S, state: &S, add: &mut dyn FnMut(S)) {
        let Executor { layout, matcher, .. } = self.executor();
        let commutation = self.instance.prepared.commutation();
        let last = layout.first_difference(before, state).and_then(|changed| {
            let mut writers = commutation.writers_of(changed);
            writers.find(|&operator| matcher.apply(operator, before).as_ref() == Some(state))
        });
        matcher.each_match(matcher.all(), state, |operator, next| {
            if !last.is_some_and(|last| commutation.is_redundant(last, operator)) {
                add(next);
            }
            continue_if(true)
        });
    }

    fn predecessors(&self, state: &S, add: &mut dyn FnMut(S) -> bool) -> Result<()> {
        if let Some(inverses) = &self.instance.prepared.backward {
            inverses.each_match(inverses.all(), state, |_, before| continue_if(add(before)));
        }
        Ok(())
    }

    fn symmetry<K>(&self, keeps_goal: bool) -> Option<Box<dyn Symmetry<K>>>
    where
        K: Key + PackedState + BitXor<Output = K>,
    {
        images::of_states(&self.instance.symmetries(keeps_goal), &self.executor().layout)
    }

    /// The index among the moves from `state` of the one that gives `next`.
    fn choice(&self, state: &S, next: &S) -> Result<Option<u32>> {
        let mut found = None;
        let mut index = 0;
        self.for_each_move(state, |_, other| {
            if other == *next {
                found = Some(index);
            }
            index += 1;
        })?;
        Ok(found)
    }
}

fn astray() -> Error {
    Error::unsupported("a derived estimate gave a path that does not replay")
}

fn continue_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

impl<S: PackedState> Puzzle for GeneralEngine<S> {
    type State = S;
    type Move = Trace;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.executor().goal.holds(state)
    }

    #[inline(always)]
    fn moves(&self, state: &S, moves: &mut impl Moves<Self>) {
        let prepared = &self.instance.prepared;
        let Some(actions) = &prepared.flat_actions else { return self.add_outcomes(state, moves) };
        if prepared.may_coincide {
            return self.add_distinct_operators(actions, state, moves);
        }
        self.each_operator(
            actions,
            state,
            #[inline(always)]
            |trace, next| {
                moves.add(trace, next);
                moves.wants_more()
            },
        );
    }

    fn facts(&self) -> Facts<Self> {
        let prepared = &self.instance.prepared;
        let task = self.task();
        let mut facts = Facts::new().closeness(Self::goal_distance);
        if task.has_costs {
            facts = facts.weighted(|engine, _, trace| engine.cost(trace).into());
        }
        if let Some(goals) = task.goal_states() {
            facts = facts.goals(goals.iter().map(|goal| self.pack(goal)));
        }
        facts.declared.reversible = prepared.is_reversible;

        let built_in = &mut facts.built_in;
        built_in.notation = Some(Self::notation());
        built_in.heap_bytes = Some(S::heap_bytes(self.executor().layout.bits));
        built_in.costly = task.goal.work() + task.operators.len() > COSTLY;
        built_in.dearest_move = task.dearest_cost();
        built_in.prepare = Some(|engine, meter| engine.instance.prepared.build_tables(meter));
        built_in.orbits = Some(|engine, meter| {
            Ok(Interchange::of(&engine.instance, meter)?.map(Interchange::into_orbits))
        });

        if prepared.flat_actions.is_some() {
            facts = self.with_flat_facts(facts);
        }
        S::declare_packing(facts)
    }
}

impl<S: PackedState> Engine for GeneralEngine<S> {
    fn space(&self, estimate: Option<Arc<dyn Estimate>>) -> Arc<dyn Space> {
        let mut facts = self.facts();
        if let Some(estimate) = estimate {
            facts = facts.heuristic(move |engine, state| {
                let values: SmallVec<[Value; 128]> =
                    engine.executor().layout.values(state).collect();
                estimate.estimate(&values)
            });
        }
        erase_with(self.clone(), facts)
    }

    fn macro_space(
        &self,
        walks: Arc<Walks>,
        estimate: Arc<dyn Estimate>,
    ) -> (Arc<dyn Space>, Box<dyn MacroMoves>) {
        let engine = MacroEngine { general: self.clone(), walks, estimate };
        (erase(engine.clone()), Box::new(engine))
    }

    fn route_through(&self, states: &[Vec<Value>]) -> Result<Route> {
        let mut state = self.start();
        let mut choices = Vec::with_capacity(states.len());
        for values in states {
            let next = self.pack(values);
            choices.push(self.choice(&state, &next)?.ok_or_else(astray)?);
            state = next;
        }
        if !self.is_goal(&state) {
            return Err(astray());
        }
        Ok(Route::chosen(choices, states.len() as f64))
    }

    fn route(&self, operators: &[u32]) -> Result<Route> {
        let actions = self.instance.prepared.flat_actions.as_ref().ok_or_else(astray)?;
        let mut state = self.start();
        let mut choices = Vec::with_capacity(operators.len());
        let mut cost = 0.0;
        for &operator in operators {
            let operator = operator as usize;
            let next = self.executor().matcher.apply(operator, &state).ok_or_else(astray)?;
            choices.push(self.choice(&state, &next)?.ok_or_else(astray)?);
            cost += f64::from(self.task().actions[actions[operator] as usize].cost);
            state = next;
        }
        if !self.is_goal(&state) {
            return Err(astray());
        }
        Ok(Route::chosen(choices, cost))
    }
}
