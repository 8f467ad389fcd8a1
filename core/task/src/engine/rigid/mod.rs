//! The engine for rigid pieces alone, on bitboards. A state is the number of each piece's place.
//!
//! It only searches. People play the general engine, which has the same moves in the same order.

mod bitboards;
mod masks;
mod moves;
mod word;

use std::sync::Arc;

use mice_search::model::{Facts, Move, Moves, Notation, ParseError, Puzzle};
use mice_search::space::{Space, erase_with};

use self::bitboards::Bitboards;
pub(super) use self::word::Word;
use super::Instance;
use super::lanes::Lanes;
use super::places::PlaceTask;
use crate::heuristic::Estimate;
use crate::model::{Repeat, Value};

struct Tables<W> {
    instance: Instance,
    boards: Bitboards<W>,
    /// `None` unless every piece keeps to a lane.
    lanes: Option<Lanes<W>>,
}

#[derive(Clone)]
pub(super) struct RigidEngine<W>(Arc<Tables<W>>);

impl<W: Word> Tables<W> {
    fn pack(&self, values: &[Value]) -> Option<W> {
        self.boards.task.pack(self.instance.prepared.task(), values).map(W::narrowed)
    }

    fn unpack(&self, state: W) -> Vec<Value> {
        self.boards.task.unpack(state.into())
    }

    /// The children of `state` that a queue may not hold yet, if it first reached it from `before`.
    fn add_new_children(&self, before: W, state: W, children: &mut Vec<W>) {
        if let Some(lanes) = &self.lanes {
            return lanes.add_new_children(before, state, children);
        }
        // Two paths of one piece are one path, so the piece that has just moved may rest.
        let resting = self.boards.last_moved(before, state).unwrap_or(W::EMPTY);
        self.boards.add_moves(state, resting, |_, next| children.push(next));
    }
}

impl<W: Word> RigidEngine<W> {
    pub fn new(instance: &Instance, task: PlaceTask) -> Self {
        let lanes = Lanes::new(&task);
        Self(Arc::new(Tables { instance: instance.clone(), boards: Bitboards::new(task), lanes }))
    }

    fn goal_distance(&self, &state: &W) -> f64 {
        let values = self.0.unpack(state);
        self.0.instance.prepared.task().goal.distance(&|var| values[var]) as f64
    }

    /// The puzzle, with `estimate` as its heuristic.
    pub fn space(self, estimate: Option<Arc<dyn Estimate>>) -> Arc<dyn Space> {
        let mut facts = self.facts();
        if let Some(estimate) = estimate {
            facts = facts
                .heuristic(move |Self(tables), &state| estimate.estimate(&tables.unpack(state)));
        }
        erase_with(self, facts)
    }

    fn notation() -> Notation<Self> {
        Notation {
            position: |Self(tables), &state| tables.instance.labels.position(&tables.unpack(state)),
            state_at: |Self(tables), position| {
                tables.pack(&tables.instance.labels.state_at(position)?)
            },
            read: |Self(tables), text| {
                let misplaced = "this board has a piece where no move can put it";
                let state = tables.pack(&tables.instance.labels.read(text)?);
                state.ok_or_else(|| ParseError::new(0, misplaced))
            },
            describe: |_, _, &cost| Move::own(cost, cost.into()),
        }
    }
}

impl<W: Word> Puzzle for RigidEngine<W> {
    type State = W;
    /// Its cost.
    type Move = u32;

    fn start(&self) -> W {
        W::narrowed(self.0.boards.task.start)
    }

    #[inline(always)]
    fn is_goal(&self, &state: &W) -> bool {
        self.0.boards.is_goal(state)
    }

    #[inline(always)]
    fn moves(&self, &state: &W, moves: &mut impl Moves<Self>) {
        self.0.boards.add_moves(state, W::EMPTY, |cost, next| moves.add(cost, next));
    }

    fn facts(&self) -> Facts<Self> {
        let tables = &self.0;
        let prepared = &tables.instance.prepared;
        let task = prepared.task();
        let mut facts =
            Facts::new().closeness(Self::goal_distance).packed(|_, &state| state, |_, key| key);
        if task.has_costs {
            facts = facts.weighted(|_, _, &cost| cost.into());
        }
        if let Some(goals) = task.goal_states() {
            facts.declared.goals = goals.iter().map(|goal| tables.pack(goal)).collect();
        }
        facts.declared.reversible = prepared.is_reversible;

        let has_paths = tables.boards.task.slides.iter().any(|slide| slide.repeat == Repeat::Path);
        if tables.lanes.is_some() || has_paths {
            facts.built_in.new_children = Some(|Self(tables), &before, &state, children| {
                tables.add_new_children(before, state, children);
            });
        }
        facts.built_in.dearest_move = task.dearest_cost();
        facts.built_in.notation = Some(Self::notation());
        facts
    }
}
