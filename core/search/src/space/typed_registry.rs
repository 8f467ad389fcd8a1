//! The registry of a puzzle whose types are known: its table, and the threads that work on that.
//!
//! Strategies know a state only by its number, and ask for all else through [`StateRegistry`]. This
//! file answers them. The [`StateTable`] stores and numbers the states, the [`Expander`] makes
//! their children, and the [`Crew`] is the threads among which a large batch is shared.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::children::{Children, Expand};
use super::codec::Codec;
use super::expansion::{Expander, Request};
use super::interner::{Id, NONE};
use super::parallel::{Chore, Crew};
use super::registry::StateRegistry;
use super::route::{Pick, Route};
use super::state_table::StateTable;
use super::typed::TypedSpace;
use crate::model::{Error, Halt, Meter, Puzzle, Result, State};

/// How many goal tests are made between two looks at the budget, unless they are slow.
const TESTS_PER_CHECK: usize = 16;
/// A smaller table keeps to one thread, since even counting the cores would slow its search.
const MIN_STATES_FOR_THREADS: usize = 256;

pub(super) struct TypedRegistry<P: Puzzle, C: Codec<P>> {
    table: StateTable<P, C>,
    expander: Expander<C::Stored>,
    crew: Crew,
    /// The crew is still this thread alone, and gets more at [`MIN_STATES_FOR_THREADS`].
    may_add_threads: bool,
}

impl<P: Puzzle, C: Codec<P>> TypedRegistry<P, C> {
    pub fn new(
        space: Arc<TypedSpace<P>>,
        codec: C,
        ranks: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        if space.facts.is_slow() {
            meter.poll_often();
        }
        Ok(Self {
            expander: Expander::new(&space.facts, meter),
            crew: Crew::alone(),
            may_add_threads: !space.facts.declared.one_at_a_time,
            table: StateTable::new(space, codec, ranks, meter)?,
        })
    }

    fn space(&self) -> &TypedSpace<P> {
        &self.table.space
    }

    /// What the heuristic gave for a state, as a search can use it.
    #[inline]
    fn checked(&self, id: Id, estimate: f64) -> Result<f64, Halt> {
        if estimate.is_nan() {
            let state = self.state(id).brief();
            return Err(Error::input(format_args!("the heuristic is NaN at {state}")).into());
        }
        Ok(estimate.max(0.0))
    }

    fn number_all(
        &mut self,
        states: impl IntoIterator<Item = P::State>,
        meter: &mut Meter,
    ) -> Result<Vec<Id>, Halt> {
        let pending = &mut self.expander.pending;
        pending.clear();
        for state in states {
            pending.states.push(self.table.codec.store(&self.table.space.puzzle, state));
        }
        self.table.prepare(pending);
        let mut ids = Vec::with_capacity(pending.states.len());
        self.table.number(pending, &mut ids, &mut self.crew, meter)?;
        Ok(ids)
    }
}

/// Replaces `values` by what the `measure` gives for each of the states, or by 0 without one.
fn measure_all<P: Puzzle, C: Codec<P>>(
    table: &StateTable<P, C>,
    crew: &mut Crew,
    measure: Option<&(impl Fn(&P, &P::State) -> f64 + Sync + ?Sized)>,
    ids: &[Id],
    values: &mut Vec<f64>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    values.clear();
    values.resize(ids.len(), 0.0);
    let Some(measure) = measure else { return Ok(()) };
    let fill = |meter: &mut Meter, (ids, values): (&[Id], &mut [f64])| {
        for (&id, value) in ids.iter().zip(values) {
            meter.tick(1)?;
            *value = table.with_state(id, measure);
        }
        Ok(())
    };

    let shares = crew.begin(Chore::Estimates, ids.len());
    if shares.is_shared() {
        let tasks = ids.chunks(shares.task_len).zip(values.chunks_mut(shares.task_len));
        crew.run(&shares, tasks, meter, &fill)?;
    } else {
        fill(meter, (ids, values))?;
    }
    crew.end(shares);
    Ok(())
}

#[inline(always)]
fn first_goal_on_one_thread<P: Puzzle, C: Codec<P>>(
    table: &StateTable<P, C>,
    among: Range<usize>,
    meter: &mut Meter,
) -> Result<Option<Id>, Halt> {
    let puzzle = &table.space.puzzle;
    let is_goal = |stored| table.codec.with_state(puzzle, stored, |state| puzzle.is_goal(state));
    let tests_per_check = if table.space.capabilities.one_at_a_time { 1 } else { TESTS_PER_CHECK };
    let mut first = among.start;
    for chunk in table.states()[among].chunks(tests_per_check) {
        if let Some(index) = chunk.iter().position(is_goal) {
            return Ok(Some((first + index) as Id));
        }
        first += chunk.len();
        meter.tick(chunk.len())?;
    }
    Ok(None)
}

impl<P: Puzzle, C: Codec<P>> StateRegistry for TypedRegistry<P, C> {
    fn len(&self) -> usize {
        self.table.len()
    }

    fn batch_len(&self) -> usize {
        self.expander.batch_len(self.len())
    }

    fn number_start(&mut self, meter: &mut Meter) -> Result<Id, Halt> {
        Ok(self.number_all([self.space().start_state()], meter)?[0])
    }

    fn number_goals(&mut self, meter: &mut Meter) -> Result<Vec<Id>, Halt> {
        self.number_all(self.space().facts.declared.goals.clone().unwrap_or_default(), meter)
    }

    fn number(&mut self, state: &State, meter: &mut Meter) -> Result<Option<Id>, Halt> {
        let Some(state) = self.space().unerased(state) else { return Ok(None) };
        Ok(self.number_all([state.into_owned()], meter)?.pop())
    }

    fn expand_queued(
        &mut self,
        parents: &[Id],
        came_from: &[Id],
        how: Expand,
        children: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if self.may_add_threads && self.len() >= MIN_STATES_FOR_THREADS {
            self.may_add_threads = false;
            self.crew = Crew::new(meter.options.thread_count());
        }
        let request = Request { table: &self.table, came_from, how };
        self.expander.expand(&request, parents, children, &mut self.crew, meter)?;

        let pending = &mut self.expander.pending;
        if how.look_only {
            for stored in &pending.states {
                children.ids.push(self.table.look_up(stored).unwrap_or(NONE));
            }
            return Ok(());
        }
        self.table.number(pending, &mut children.ids, &mut self.crew, meter)
    }

    fn follow(&mut self, parent: Id, child: Id) -> Result<()> {
        self.table.follow(parent, child)
    }

    fn retain(&mut self, keep: &dyn Fn(usize) -> bool, meter: &mut Meter) -> Result<(), Halt> {
        self.table.retain(keep, meter)
    }

    fn first_goal(&mut self, among: Range<usize>, meter: &mut Meter) -> Result<Option<Id>, Halt> {
        let table = &self.table;
        let shares = self.crew.begin(Chore::GoalTests, among.len());
        if !shares.is_shared() {
            let goal = first_goal_on_one_thread(table, among, meter)?;
            self.crew.end(shares);
            return Ok(goal);
        }

        let first_found = AtomicU32::new(NONE);
        let firsts = among.clone().step_by(shares.task_len);
        let tasks = firsts.map(|first| first..among.end.min(first + shares.task_len));
        self.crew.run(&shares, tasks, meter, &|meter, task| {
            if let Some(goal) = first_goal_on_one_thread(table, task, meter)? {
                first_found.fetch_min(goal, Relaxed);
            }
            Ok(())
        })?;
        self.crew.end(shares);
        let goal = first_found.into_inner();
        Ok(if goal == NONE { None } else { Some(goal) })
    }

    #[inline]
    fn is_goal(&self, id: Id) -> bool {
        self.table.with_state(id, P::is_goal)
    }

    fn estimate(&self, id: Id, meter: &mut Meter) -> Result<f64, Halt> {
        let Some(heuristic) = &self.space().facts.declared.heuristic else { return Ok(0.0) };
        meter.tick(1)?;
        self.checked(id, self.table.with_state(id, heuristic))
    }

    fn estimate_all(
        &mut self,
        ids: &[Id],
        estimates: &mut Vec<f64>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let heuristic = self.table.space.facts.declared.heuristic.as_deref();
        measure_all(&self.table, &mut self.crew, heuristic, ids, estimates, meter)?;
        for (&id, estimate) in ids.iter().zip(estimates) {
            *estimate = self.checked(id, *estimate)?;
        }
        Ok(())
    }

    fn closeness(&self, id: Id) -> f64 {
        let declared = &self.space().facts.declared;
        match declared.closeness.as_ref().or(declared.heuristic.as_ref()) {
            Some(measure) => self.table.with_state(id, measure),
            None => 0.0,
        }
    }

    fn closeness_all(
        &mut self,
        ids: &[Id],
        distances: &mut Vec<f64>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let declared = &self.table.space.facts.declared;
        let measure = declared.closeness.as_deref().or(declared.heuristic.as_deref());
        measure_all(&self.table, &mut self.crew, measure, ids, distances, meter)
    }

    fn rank(&self, id: Id) -> u64 {
        C::rank(&self.table.states()[id as usize])
    }

    fn state(&self, id: Id) -> State {
        self.table.with_state(id, |_, state| self.space().erased(state.clone()))
    }

    fn can_hold(&self, state: &State) -> bool {
        self.space().unerased(state).is_some()
    }

    fn find(&self, state: &State) -> Option<Id> {
        let state = self.space().unerased(state)?.into_owned();
        self.table.look_up(&self.table.codec.store(&self.space().puzzle, state))
    }

    fn route(&self, path: &[Id], pick: Pick<'_>) -> Result<Route> {
        self.table.route(path, pick)
    }
}
