//! The ground task: the one form of a puzzle that engines, inferences and heuristics read.
//!
//! It is a planning task over finite-domain variables, as in SAS+ (Bäckström and Nebel, 1995) and
//! PSVN (Hernádvölgyi and Holte, 1999). It holds no characters and no syntax, and no start: it
//! serves every state that fits its domains.

mod action;
mod formula;
mod operator;
mod token_flow;
mod values;

use std::sync::Arc;

pub use action::{Action, Hop, Hops, Repeat, Shift, Spot, Stage, Travel, Way};
pub use formula::Formula;
pub use operator::{Condition, Effect, Operator, Source};
pub(crate) use token_flow::{Departure, TokenFlow};
pub use values::{Value, ValueMap, Values, Var};

use crate::explanation::{Culprit, Obstacle};

/// A puzzle as variables, and actions that change them.
pub struct Task {
    /// The values that each variable can hold. No action may lead out of them.
    pub domains: Vec<Values>,
    /// What the stages of the actions refer to by index.
    pub operators: Arc<Vec<Operator>>,
    /// In move order.
    pub actions: Vec<Action>,
    pub goal: Formula,
    /// An action that ends in a state where this holds is no move.
    pub forbidden: Formula,
    /// Sets of values that no action or formula tells apart. States that differ only by a
    /// permutation within such a set are one state.
    pub interchangeable: Vec<Vec<Value>>,
    /// Whether solutions are compared by cost. This may be so even if every action costs 1.
    pub has_costs: bool,
    pub hints: Hints,
}

/// Where inferences should look. What they find there is proved from the task itself, so poor
/// hints cost only speed. A task may give none.
#[derive(Default)]
pub struct Hints {
    /// Permutations of the variables that may be symmetries. With the identity, which is not
    /// listed, they form a group.
    pub permutations: Vec<Vec<Var>>,
    /// Two numbers for each variable. A sum of them may rise with every move, and variables whose
    /// numbers are close are likely to interact.
    pub potentials: Vec<[usize; 2]>,
    /// Whether to look for groups of variables that are interchangeable. They are rare where
    /// operators join only neighbours.
    pub may_have_parts: bool,
}

impl Hints {
    pub(crate) fn potentials_of(&self, var: Var) -> [usize; 2] {
        self.potentials.get(var).copied().unwrap_or([0, var])
    }
}

impl Task {
    /// Whether the operators are the moves, in move order: each action only chooses among the next
    /// few of them, and nothing is forbidden or interchangeable.
    pub fn is_flat(&self) -> bool {
        let mut covered = 0;
        for action in &self.actions {
            match &action.stages[..] {
                [Stage::Choose(operators)] if operators.start == covered => covered = operators.end,
                _ => return false,
            }
        }
        covered == self.operators.len()
            && self.forbidden.is_unsatisfiable()
            && self.interchangeable.is_empty()
    }

    /// Says why the task is not [flat](Self::is_flat), if it is not.
    pub(crate) fn require_flat(&self) -> Result<(), Obstacle> {
        if !self.forbidden.is_unsatisfiable() {
            return Err(Culprit::Forbidden.because("forbids some boards"));
        }
        self.require_single_steps()?;
        if !self.is_flat() {
            return Err(Culprit::Puzzle.because("has rigid pieces that are alike"));
        }
        Ok(())
    }

    /// Blames the first action that does more than choose one operator.
    pub(crate) fn require_single_steps(&self) -> Result<(), Obstacle> {
        for (index, action) in self.actions.iter().enumerate() {
            let predicate = match &action.stages[..] {
                [Stage::Choose(_)] => continue,
                [.., Stage::Fixpoint(_)] => "is followed by forced rules",
                _ if action.as_shifts().is_some() => "moves a rigid piece",
                _ => "repeats its step",
            };
            return Err(Culprit::Action(index).because(predicate));
        }
        Ok(())
    }

    /// Blames the first action that moves a rigid piece, which no operator describes.
    pub(crate) fn require_no_shifts(&self) -> Result<(), Obstacle> {
        match self.actions.iter().position(Action::has_shift) {
            Some(index) => Err(Culprit::Action(index).because("moves a rigid piece")),
            None => Ok(()),
        }
    }

    /// For a flat task, the action that chooses each operator.
    pub(crate) fn choosing_actions(&self) -> Vec<u32> {
        let mut actions = Vec::with_capacity(self.operators.len());
        for (index, action) in self.actions.iter().enumerate() {
            if let [Stage::Choose(operators)] = &action.stages[..] {
                actions.resize(operators.end, index as u32);
            }
        }
        actions
    }

    /// Every value that some variable can hold.
    pub(crate) fn values(&self) -> Values {
        self.domains.iter().fold(Values::NONE, |all, &domain| all | domain)
    }

    /// Every value of the task is below this.
    pub(crate) fn value_count(&self) -> usize {
        (u128::BITS - self.values().0.leading_zeros()) as usize
    }

    /// All the goal states, if each alternative of the goal fixes every variable.
    pub(crate) fn goal_states(&self) -> Option<Vec<Vec<Value>>> {
        let mut states = Vec::new();
        for alternative in self.goal.satisfiable_alternatives() {
            let allowed = alternative.allowed_values(&self.domains)?;
            states.push(allowed.into_iter().map(Values::single).collect::<Option<_>>()?);
        }
        Some(states)
    }

    /// The highest cost of an action.
    pub(crate) fn dearest_cost(&self) -> Option<u32> {
        self.actions.iter().map(|action| action.cost).max()
    }
}
