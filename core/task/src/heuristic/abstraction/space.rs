//! The state space of one abstraction: the successors of a node, and the goals that it may meet.
//!
//! A node is an abstract state, packed into a key, together with the phase that says how far the
//! current move has come. A transition either takes a step of that phase, or ends the phase. To
//! look at a node, its key is unpacked into a scratch board.

use std::ops::ControlFlow;

use mice_search::model::{Halt, Meter};

use super::index::StepIndex;
use super::keys::{Fact, Keys, Unpacked};
use super::relaxation::{PhaseId, REST, Relaxation};
use super::shortcuts::steps_with_shortcuts;
use super::step::{AbstractStep, View};
use super::truth::{may_fail, may_hold};
use crate::model::{Formula, Value};

/// An abstraction in which a state has more successors has forgotten too much to be of use.
const MAX_SUCCESSORS: usize = 1 << 12;

/// A state of the abstract task.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node {
    pub key: u64,
    pub phase: PhaseId,
}

/// An edge from the node that is being expanded.
pub(super) struct Transition {
    pub to: Node,
    pub cost: u32,
    /// What the database pays under the cost partitioning, in parts of a cost.
    pub share: u64,
}

/// The expansion of one node, while it is under way.
struct Expansion<'a> {
    node: Node,
    state: &'a Unpacked<'a>,
    transitions: &'a mut Vec<Transition>,
    /// The length of `transitions` past which the node has too many.
    limit: usize,
    /// The phase is compulsory, and one of its steps is sure to apply and to change the state.
    must_go_on: bool,
}

pub(super) struct AbstractSpace<'a> {
    relaxation: &'a Relaxation<'a>,
    view: View<'a>,
    pub keys: &'a Keys,
    steps: StepIndex<'a>,
    /// The scratch board. It holds only the background, except while a key is unpacked in it.
    board: Vec<Value>,
    /// The pieces of the key that was last unpacked.
    facts: Vec<Fact>,
}

impl<'a> AbstractSpace<'a> {
    pub fn new(
        relaxation: &'a Relaxation<'a>,
        view: View<'a>,
        keys: &'a Keys,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let steps = steps_with_shortcuts(relaxation, view, meter)?;
        let board = vec![view.pattern.background; view.domains.len()];
        Ok(Self { relaxation, view, keys, steps, board, facts: Vec::new() })
    }

    /// Runs `look` on the unpacked form of a key.
    #[inline]
    fn with_unpacked<T>(&mut self, key: u64, look: impl FnOnce(&Self, &Unpacked<'_>) -> T) -> T {
        self.keys.read(key, &mut self.facts);
        for fact in &self.facts {
            self.board[fact.var as usize] = fact.value;
        }
        let seen = look(self, &Unpacked { key, facts: &self.facts, board: &self.board });
        for fact in &self.facts {
            self.board[fact.var as usize] = self.view.pattern.background;
        }
        seen
    }

    /// Tells which of the `goals` a state may meet. Each is a list of alternatives.
    pub fn each_goal_met(&mut self, key: u64, goals: &[&[Formula]], mut met: impl FnMut(usize)) {
        self.with_unpacked(key, |space, state| {
            let possible = |var| space.view.possible(state.board, var);
            for (index, alternatives) in goals.iter().enumerate() {
                if alternatives.iter().any(|goal| may_hold(goal, &possible)) {
                    met(index);
                }
            }
        });
    }

    /// Whether every state that this key stands for is forbidden.
    pub fn is_forbidden(&mut self, key: u64) -> bool {
        let forbidden = &self.relaxation.task.forbidden;
        if forbidden.alternatives().is_empty() {
            return false;
        }
        self.with_unpacked(key, |space, state| {
            !may_fail(forbidden, &|var| space.view.possible(state.board, var))
        })
    }

    /// Appends the transitions from a node. It breaks off if they are too many.
    pub fn expand(&mut self, node: Node, transitions: &mut Vec<Transition>) -> ControlFlow<()> {
        let limit = transitions.len() + MAX_SUCCESSORS;
        self.with_unpacked(node.key, |space, state| {
            let mut expansion = Expansion { node, state, transitions, limit, must_go_on: false };
            let try_step = |step: &AbstractStep<'_>| space.try_step(step, &mut expansion);
            space.steps.each_candidate(node.phase, state, try_step)?;

            if node.phase != REST && !expansion.must_go_on {
                let exit = space.relaxation.phases[node.phase as usize].exit;
                let to = Node { key: node.key, phase: exit };
                expansion.transitions.push(Transition { to, cost: 0, share: 0 });
            }
            ControlFlow::Continue(())
        })
    }

    /// Adds a transition for each outcome of a step, if that may apply.
    #[inline]
    fn try_step(&self, step: &AbstractStep<'_>, expansion: &mut Expansion<'_>) -> ControlFlow<()> {
        let Expansion { node, state, limit, .. } = *expansion;
        if !step.may_apply(state.board, self.view) {
            return ControlFlow::Continue(());
        }

        let share = step.share(state.board, self.view.pattern.owned);
        let mut may_change_nothing = false;
        let mut add_outcome = |writes: &[Fact]| {
            let to = Node { key: self.keys.after(state, writes), phase: step.to };
            may_change_nothing |= to.key == node.key;
            if to != node {
                expansion.transitions.push(Transition { to, cost: step.cost, share });
            }
            if expansion.transitions.len() > limit {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        step.each_outcome(state.board, state.facts, self.view, &mut add_outcome)?;

        let is_compulsory = self.relaxation.phases[node.phase as usize].is_compulsory;
        if is_compulsory && !may_change_nothing && step.must_apply(state.board) {
            expansion.must_go_on = true;
        }
        ControlFlow::Continue(())
    }
}
