//! The [`Facts`] of the general engine, from which the planner chooses a strategy and a store.
//!
//! Every task has a goal, costs and a notation. More is known of a
//! [flat](crate::model::Task::is_flat) one, whose moves are single operators.

use std::ops::BitXor;

use mice_search::model::{Facts, Notation};
use mice_search::space::{Key, Symmetry, erase};

use super::GeneralEngine;
use crate::engine::gap::GapEngine;
use crate::engine::{Interchange, images};
use crate::executor::Executor;
use crate::executor::layout::PackedState;
use crate::inference::commutation::may_commute;
use crate::labels::LazyState;
use crate::model::{Value, Var};

/// Above about this many operations for one state, the clock is read between states.
const COSTLY: usize = 1 << 14;

/// Unpacks what the labels ask for.
struct Unpacker<'a, S> {
    executor: &'a Executor,
    state: &'a S,
}

impl<S: PackedState> LazyState for Unpacker<'_, S> {
    fn value(&self, var: Var) -> Value {
        self.executor.layout.value(self.state, var)
    }

    fn values(&self) -> Vec<Value> {
        self.executor.unpack(self.state)
    }
}

impl<S: PackedState> GeneralEngine<S> {
    pub(super) fn inferred_facts(&self) -> Facts<Self> {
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

    /// States and moves are read and written by the labels of the front end.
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
                engine
                    .instance
                    .labels
                    .describe(&Unpacker { executor: engine.executor(), state }, trace)
            },
        }
    }

    /// Adds the goal-counting heuristic. If `d` variables must change, and no move changes more
    /// than `k`, then at least `d / k` moves are left, and each costs at least as much as the
    /// cheapest.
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
            if may_commute(self.task(), || prepared.movers(), &self.instance.start).is_ok() {
                facts.built_in.new_children = Some(Self::new_children);
            }
            // The layered stores search the gap engine in place of this one, if the task suits it.
            facts = facts.layered_as(|engine| GapEngine::new(&engine.instance).map(erase));
        }
        match self.executor().layout.bits {
            ..=64 => facts.symmetric_by(Self::symmetry::<u64>),
            65..=128 => facts.symmetric_by(Self::symmetry::<u128>),
            _ => facts,
        }
    }

    /// At least so many variables must change to reach the goal.
    fn goal_distance(&self, state: &S) -> f64 {
        let layout = &self.executor().layout;
        self.task().goal.distance(&|var| layout.value(state, var)) as f64
    }

    /// The turns and mirrors that keep the start, for keys of type `K`.
    fn symmetry<K>(&self, keeps_goal: bool) -> Option<Box<dyn Symmetry<K>>>
    where
        K: Key + PackedState + BitXor<Output = K>,
    {
        images::of_states(&self.instance.symmetries(keeps_goal), &self.executor().layout)
    }
}
