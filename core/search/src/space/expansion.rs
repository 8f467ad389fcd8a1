//! Makes the children of a batch of states, on one thread or on all.
//!
//! The children are *pending* until the table has numbered them. On several threads the batch is
//! cut into *tasks*, each of which fills an output of its own. The outputs are joined in order, so
//! the children come as one thread would give them.

use super::children::{Children, Expand};
use super::codec::Codec;
use super::collector::Collector;
use super::interner::{Id, NONE};
use super::parallel::{Chore, Crew, Shares};
use super::pending::Pending;
use super::state_table::StateTable;
use crate::model::{Facts, Halt, Meter, NewChildren, Puzzle};
use crate::runtime::MemoryBudget;

/// The children of a batch take up to about this much room, or this share of the memory budget.
const BATCH_BYTES: u64 = 1 << 20;
const BUDGET_DIVISOR: u64 = 256;
/// Partial-order reduction rarely leaves a state more children than this.
const USUAL_NEW_CHILDREN: usize = 4;
/// How many moves are taken between two looks at the budget.
const MOVES_PER_CHECK: usize = 256;
const SLOW_MOVES_PER_CHECK: usize = 2;

/// How many parents a batch has. It grows with the table, so that little is wasted past a goal.
#[derive(Clone, Copy)]
struct Batching {
    /// It has one parent for this many states of the table.
    states_per_parent: usize,
    least: usize,
    most: usize,
}

impl Batching {
    fn of<P: Puzzle>(facts: &Facts<P>) -> Self {
        let usual = Self { states_per_parent: 32, least: 16, most: usize::MAX };
        if facts.built_in.pointee.is_some() {
            // A caller's objects, such as Python's, are expanded one at a time. But once they
            // outgrow the cache, a short batch lets the waits for memory overlap.
            Self { states_per_parent: 1 << 12, least: 1, most: 16 }
        } else if facts.declared.one_at_a_time {
            Self { least: 1, most: 1, ..usual }
        } else if facts.is_slow() {
            Self { least: 1, ..usual }
        } else {
            usual
        }
    }
}

/// What is asked of one batch.
pub(super) struct Request<'a, P: Puzzle, C: Codec<P>> {
    pub table: &'a StateTable<P, C>,
    /// By a state's number, the state that it first came from. It is empty unless only the new
    /// children are wanted.
    pub came_from: &'a [Id],
    pub how: Expand,
}

impl<P: Puzzle, C: Codec<P>> Request<'_, P, C> {
    /// Makes the children of these parents pending, in an empty list. The first parent has this
    /// index in the batch.
    fn gather(
        &self,
        first: usize,
        parents: &[Id],
        pending: &mut Pending<C::Stored>,
        children: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        match self.reduction_for(parents) {
            Some(new_children) => {
                self.gather_new(new_children, first, parents, pending, children, meter)?;
            }
            None => self.gather_all(first, parents, pending, children, meter)?,
        }
        if !self.how.look_only {
            self.table.prepare(pending);
        }
        Ok(())
    }

    #[inline(always)]
    fn gather_all(
        &self,
        first: usize,
        parents: &[Id],
        pending: &mut Pending<C::Stored>,
        children: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let states = self.table.states();
        if self.table.pointee.is_some() {
            for &id in parents {
                self.table.prefetch_object(&states[id as usize]);
            }
        }
        let is_plain = self.how.is_plain();
        for (&id, index) in parents.iter().zip(first as u32..) {
            let parent = &states[id as usize];
            if is_plain {
                self.collect::<true>(parent, pending, children, meter)?;
            } else {
                self.collect::<false>(parent, pending, children, meter)?;
            }
            children.note_parent(index, pending.states.len());
            meter.tick(1)?;
        }
        Ok(())
    }

    /// Makes all children of one parent pending. `PLAIN` says that the request [is
    /// plain](Expand::is_plain), so that the tests for its other options are compiled away.
    #[inline(always)]
    fn collect<const PLAIN: bool>(
        &self,
        parent: &C::Stored,
        pending: &mut Pending<C::Stored>,
        children: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let table = self.table;
        let how = &self.how;
        let space = &*table.space;
        table.codec.with_state(&space.puzzle, parent, |parent| {
            Collector::<P, C, PLAIN> { table, space, how, parent, pending, children, meter }
                .collect();
        });
        match pending.halt.take() {
            Some(halt) => Err(halt),
            None => Ok(()),
        }
    }

    /// Partial-order reduction skips the children that a breadth-first search has already reached
    /// by the same moves in another order. That holds for states but not for orbits, and it must
    /// know where each parent came from.
    fn reduction_for(&self, parents: &[Id]) -> Option<NewChildren<P, P::State>> {
        let new_children = self.table.new_children?;
        if !self.how.is_plain() || self.table.merges_orbits() {
            return None;
        }
        let has_origin = |&id: &Id| self.came_from.get(id as usize).is_some_and(|&id| id != NONE);
        parents.iter().all(has_origin).then_some(new_children)
    }

    /// As [`Self::gather_all`], but only the children that the reduction leaves.
    fn gather_new(
        &self,
        new_children: NewChildren<P, P::State>,
        first: usize,
        parents: &[Id],
        pending: &mut Pending<C::Stored>,
        children: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let puzzle = &self.table.space.puzzle;
        let codec = self.table.codec;
        let states = self.table.states();
        let mut found = Vec::with_capacity(USUAL_NEW_CHILDREN * parents.len());
        for (&id, index) in parents.iter().zip(first as u32..) {
            let before = self.came_from[id as usize];
            codec.with_state(puzzle, &states[before as usize], |before| {
                codec.with_state(puzzle, &states[id as usize], |parent| {
                    new_children(puzzle, before, parent, &mut found);
                });
            });
            children.note_parent(index, found.len());
            meter.tick(1)?;
        }
        pending.states.extend(found.into_iter().map(|child| codec.store(puzzle, child)));
        Ok(())
    }
}

/// The children of one task's parents. The alignment keeps two threads off one cache line.
#[repr(align(128))]
struct TaskOutput<T> {
    pending: Pending<T>,
    children: Children,
    /// A fault of the puzzle. It waits here so that the first in the batch is the one reported.
    fault: Option<Halt>,
}

pub(super) struct Expander<T> {
    /// The children of the last batch.
    pub pending: Pending<T>,
    /// One for each task. They keep their room from batch to batch.
    outputs: Vec<TaskOutput<T>>,
    batching: Batching,
    memory: MemoryBudget,
    /// How many states have been expanded, and how many children they had.
    parents_seen: u64,
    children_seen: u64,
}

impl<T: Send + Sync> Expander<T> {
    pub fn new<P: Puzzle>(facts: &Facts<P>, meter: &Meter) -> Self {
        let heap_bytes = facts.built_in.heap_bytes.unwrap_or(0);
        let interval = if facts.is_slow() { SLOW_MOVES_PER_CHECK } else { MOVES_PER_CHECK };
        Self {
            pending: Pending::new(heap_bytes, interval, meter),
            memory: meter.memory.clone(),
            outputs: Vec::new(),
            batching: Batching::of(facts),
            parents_seen: 0,
            children_seen: 0,
        }
    }

    /// How many parents a batch should have, in a table of so many states. It depends on neither
    /// the clock nor the threads.
    #[inline]
    pub fn batch_len(&self, states: usize) -> usize {
        let Batching { states_per_parent, least, most } = self.batching;
        let wanted = most.min(states / states_per_parent);
        if wanted <= least {
            return least;
        }
        wanted.min(self.fitting_len()).max(least)
    }

    /// The most parents whose children are likely to fit the room of a batch.
    fn fitting_len(&self) -> usize {
        let bytes = BATCH_BYTES.min(self.memory.limit() / BUDGET_DIVISOR);
        let branching = self.children_seen.div_ceil(self.parents_seen.max(1)).max(1);
        (bytes / (branching * self.pending.bytes_each)) as usize
    }

    /// Replaces the pending states by the children of the parents, and notes of each in `children`
    /// all but its number.
    #[inline]
    pub fn expand<P: Puzzle, C: Codec<P, Stored = T>>(
        &mut self,
        request: &Request<'_, P, C>,
        parents: &[Id],
        children: &mut Children,
        crew: &mut Crew,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        children.clear();
        self.pending.clear();

        let shares = crew.begin(Chore::Moves, parents.len());
        if shares.is_shared() {
            let task_count = parents.len().div_ceil(shares.task_len);
            self.add_outputs(task_count, meter);
            self.run_tasks(request, parents, &shares, crew, meter)?;
            self.join_outputs(task_count, children)?;
        } else {
            request.gather(0, parents, &mut self.pending, children, meter)?;
        }
        crew.end(shares);

        self.parents_seen += parents.len() as u64;
        self.children_seen += self.pending.states.len() as u64;
        Ok(())
    }

    /// Makes sure that there are at least `count`.
    fn add_outputs(&mut self, count: usize, meter: &Meter) {
        while self.outputs.len() < count {
            let pending = self.pending.another(meter);
            self.outputs.push(TaskOutput { pending, children: Children::default(), fault: None });
        }
    }

    #[inline(never)]
    fn run_tasks<P: Puzzle, C: Codec<P, Stored = T>>(
        &mut self,
        request: &Request<'_, P, C>,
        parents: &[Id],
        shares: &Shares,
        crew: &mut Crew,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let tasks = parents.chunks(shares.task_len).zip(&mut self.outputs).enumerate();
        crew.run(shares, tasks, meter, &|meter, (task, (parents, output))| {
            let TaskOutput { pending, children, fault } = output;
            pending.clear();
            children.clear();
            *fault = None;
            match request.gather(task * shares.task_len, parents, pending, children, meter) {
                Err(failure @ Halt::Fail(_)) => *fault = Some(failure),
                outcome => outcome?,
            }
            pending.reserve()
        })
    }

    fn join_outputs(&mut self, count: usize, children: &mut Children) -> Result<(), Halt> {
        for output in &mut self.outputs[..count] {
            if let Some(fault) = output.fault.take() {
                return Err(fault);
            }
            self.pending.append(&mut output.pending);
            children.append(&mut output.children);
        }
        self.pending.reserve()
    }
}
