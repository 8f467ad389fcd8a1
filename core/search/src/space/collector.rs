//! Receives the moves that a puzzle makes, and turns them into pending children.

use super::children::{Children, Expand};
use super::codec::Codec;
use super::pending::Pending;
use super::state_table::StateTable;
use super::typed::TypedSpace;
use crate::model::{Error, Meter, Moves, Puzzle};

/// Takes the moves of one state after another. With `PLAIN`, nothing but the children is asked for.
pub(super) struct Collector<'a, P: Puzzle, C: Codec<P>, const PLAIN: bool> {
    pub table: &'a StateTable<P, C>,
    /// That of the table.
    pub space: &'a TypedSpace<P>,
    pub how: &'a Expand,
    pub parent: &'a P::State,
    pub pending: &'a mut Pending<C::Stored>,
    pub children: &'a mut Children,
    pub meter: &'a mut Meter,
}

impl<P: Puzzle, C: Codec<P>, const PLAIN: bool> Collector<'_, P, C, PLAIN> {
    /// Takes the parent's children, or its predecessors where those are asked for and declared.
    /// Without them the puzzle is reversible, so its children are its predecessors.
    #[inline(always)]
    pub fn collect(&mut self) {
        let TypedSpace { puzzle, facts, .. } = self.space;
        let parent = self.parent;
        if self.how.backward
            && let Some(predecessors) = &facts.declared.predecessors
        {
            let listed = predecessors(puzzle, parent, &mut |before| self.add_predecessor(before));
            if let Err(error) = listed {
                self.fail(error);
            }
        } else {
            puzzle.moves(parent, self);
        }
    }

    /// Takes a state from which one move leads to the parent, and says whether more are wanted.
    fn add_predecessor(&mut self, before: P::State) -> bool {
        let is_admitted = self.pending.admits(self.meter);
        if is_admitted {
            self.pending.states.push(self.table.codec.store(&self.space.puzzle, before));
        }
        is_admitted
    }
}

impl<P: Puzzle, C: Codec<P>, const PLAIN: bool> Moves<P> for Collector<'_, P, C, PLAIN> {
    #[inline(always)]
    fn add(&mut self, name: P::Move, next: P::State) {
        let TypedSpace { puzzle, facts, .. } = self.space;
        if !self.pending.admits(self.meter) {
            return;
        }
        if !PLAIN {
            if self.how.prune
                && let Some(is_lost) = &facts.declared.lost
                && is_lost(puzzle, &next)
            {
                return;
            }
            if self.how.costs {
                match self.space.cost(self.parent, &name) {
                    Ok(cost) => self.children.costs.push(cost),
                    Err(error) => self.pending.halt = Some(error.into()),
                }
            }
            if self.how.steps
                && let Some(advance) = &facts.declared.advance
            {
                self.children.steps.push((advance.step)(puzzle, &name));
            }
        }
        self.pending.states.push(self.table.codec.store(puzzle, next));
    }

    #[inline(always)]
    fn wants_more(&self) -> bool {
        self.pending.halt.is_none()
    }

    fn fail(&mut self, error: Error) {
        self.pending.halt = Some(error.into());
    }
}
