//! Tests what a puzzle declares, on a sample of its states.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::codec::sealed::Word;
use super::erased::Space;
use super::keys::{KeySpace, Keys};
use super::packing::Packing;
use super::sample::{Edge, Sample};
use super::symmetry::behaves_as_its_image;
use super::typed::TypedSpace;
use crate::model::{Advance, Cost, Error, Halt, Meter, Options, Outcome, Puzzle, Result};

/// An estimate may exceed the true cost by this fraction, as rounding can make it.
const TOLERANCE: f64 = 1e-9;

/// Tests a puzzle's [`Facts`](crate::Facts), and names a state at which one is false.
///
/// It looks at some twelve thousand states: near the start, near the listed goals, and on seeded
/// random walks. So it can refute a fact but not prove one, unless the puzzle is small. It tests
/// all facts but `moves_in_blocks`, and that a state's moves stay the same.
///
/// ```
/// use mice_core::{check_facts, from_fn};
///
/// let counting = from_fn(0, |&n| [("up", n + 1)], |&n| n == 3);
/// let error = check_facts(&counting.with_facts(|facts| facts.reversible())).unwrap_err();
/// assert_eq!(error.to_string(), "the fact reversible is false: no move undoes up from 0");
/// ```
pub fn check_facts<P: Puzzle>(puzzle: &P) -> Result<()> {
    match check_facts_within(puzzle, &Options::new())? {
        Outcome::Complete(()) => Ok(()),
        Outcome::Stopped { .. } => {
            Err(Error::limit("the sample does not fit", "the default memory budget"))
        }
    }
}

/// [`check_facts`], within the options' time and memory, and on at most their `max_states` states.
pub fn check_facts_within<P: Puzzle>(puzzle: &P, options: &Options) -> Result<Outcome<()>> {
    let mut meter = Meter::new(options);
    meter.poll_often();
    if options.max_memory.is_some() {
        // The sample holds the puzzle's own states, whose size it cannot know.
        meter.sample_the_process();
    }
    let meter = RefCell::new(meter);
    let Err(halt) = check_sample(puzzle, &meter) else { return Ok(Outcome::Complete(())) };
    let meter = meter.into_inner();
    let stop = meter.explain_halt(halt, "Raise --max-memory, or lower --max-states.")?;
    Ok(Outcome::Stopped { stop, stats: meter.stats() })
}

fn check_sample<P: Puzzle>(puzzle: &P, meter: &RefCell<Meter>) -> Result<(), Halt> {
    let sample = Sample::new(puzzle, meter)?;
    for state in &sample.states {
        sample.check_goal(state)?;
        sample.check_predecessors(state)?;
        sample.check_moves(state)?;
    }
    sample.check_keys()?;
    sample.check_advances()?;
    sample.check_estimates()
}

fn false_fact(fact: &str, why: &str) -> Result<(), Halt> {
    Err(Error::input(format_args!("the fact {fact} is false: {why}")).into())
}

impl<P: Puzzle> Sample<'_, P> {
    fn brief(&self, state: &P::State) -> String {
        self.space.brief(state)
    }

    fn check_goal(&self, state: &P::State) -> Result<(), Halt> {
        let Some(goals) = &self.space.facts.declared.goals else { return Ok(()) };
        let is_goal = self.space.puzzle.is_goal(state);
        if goals.contains(state) == is_goal {
            Ok(())
        } else if is_goal {
            false_fact("goals", &format!("the goal {} is not listed", self.brief(state)))
        } else {
            false_fact("goals", &format!("{} is listed, but is no goal", self.brief(state)))
        }
    }

    fn check_predecessors(&self, state: &P::State) -> Result<(), Halt> {
        for before in self.predecessors(state)?.unwrap_or_default() {
            if !self.successors(&before)?.contains(state) {
                let from = self.brief(&before);
                let to = self.brief(state);
                return false_fact("predecessors", &format!("no move leads from {from} to {to}"));
            }
        }
        Ok(())
    }

    fn check_moves(&self, state: &P::State) -> Result<(), Halt> {
        let moves = self.moves(state)?;
        if !moves.iter().map(|(_, next)| next).eq(&self.successors(state)?) {
            let why = format!("the moves from {} differ on a second look", self.brief(state));
            return Err(Error::input(why).into());
        }
        for (name, next) in &moves {
            self.space.cost(state, name)?;
            if self.space.facts.declared.reversible && !self.successors(next)?.contains(state) {
                let why = format!("no move undoes {name} from {}", self.brief(state));
                return false_fact("reversible", &why);
            }
            if self.predecessors(next)?.is_some_and(|listed| !listed.contains(state)) {
                let why = format!("those of {} leave out {}", self.brief(next), self.brief(state));
                return false_fact("predecessors", &why);
            }
        }
        Ok(())
    }

    /// Packs and ranks every state as a search would.
    fn check_keys(&self) -> Result<(), Halt> {
        // Only its start and its goals can be got from a puzzle as keys, so the sample plays the
        // goals.
        let puzzle = &self.space.puzzle;
        let facts = puzzle.facts().goals(self.states.clone());
        let space = Arc::new(TypedSpace::new(puzzle.clone(), facts));

        if let Some(packing) = space.facts.packing() {
            self.check_round_trip("packed", &space, packing, None)?;
        }
        if let Some((count, ranking)) = space.facts.ranking() {
            self.check_round_trip("ranked", &space, ranking, Some(count))?;
        }
        if space.facts.declared.symmetry.is_none() {
            return Ok(());
        }
        match space.keys() {
            Some(Keys::OneWord(keys)) => self.check_symmetry(&*keys),
            Some(Keys::TwoWords(keys)) => self.check_symmetry(&*keys),
            None => false_fact("symmetric", "it maps keys, but the puzzle is not packed"),
        }
    }

    /// Stores every state and reads it back. `space` lists the sample as its goals.
    fn check_round_trip(
        &self,
        fact: &str,
        space: &Arc<TypedSpace<P>>,
        packing: &dyn Packing<P>,
        rank_count: Option<u64>,
    ) -> Result<(), Halt> {
        let meter = &mut *self.meter.borrow_mut();
        let mut stored = packing.registry(Arc::clone(space), None, meter)?;
        let ids = stored.number_goals(meter)?;

        for (state, id) in self.states.iter().zip(ids) {
            let rank = stored.rank(id);
            if let Some(count) = rank_count
                && rank >= count
            {
                let state = self.brief(state);
                let why = format!("{state} has the rank {rank}, which is not below {count}");
                return false_fact(fact, &why);
            }
            let read_back = stored.state(id);
            if read_back.downcast_ref() != Some(state) {
                let why = format!("{} comes back as {}", self.brief(state), read_back.brief());
                return false_fact(fact, &why);
            }
        }
        Ok(())
    }

    /// `keys` lists the sample as its goals.
    fn check_symmetry<K: Word>(&self, keys: &dyn KeySpace<K>) -> Result<(), Halt> {
        let Some(symmetry) = keys.symmetry(true) else {
            return false_fact("symmetric", "it maps keys of another type than those of packed");
        };
        for (state, key) in self.states.iter().zip(keys.goals().unwrap_or_default()) {
            self.tick()?;
            if !behaves_as_its_image(key, keys, &*symmetry)? {
                let why = format!(
                    "{} and one of its images differ in their moves or in being a goal",
                    self.brief(state)
                );
                return false_fact("symmetric", &why);
            }
        }
        Ok(())
    }

    fn check_advances(&self) -> Result<(), Halt> {
        let Some(Advance { max, step: step_of }) = &self.space.facts.declared.advance else {
            return Ok(());
        };
        // How far each state has advanced from the start, once a way to it is known.
        let mut totals = vec![None; self.states.len()];
        totals[0] = Some(0);

        for Edge { from, name, to } in self.edges()? {
            let step = step_of(&self.space.puzzle, &name);
            if !(1..=*max).contains(&step) {
                let from = self.brief(&self.states[from]);
                let why = format!("{name} from {from} advances {step}, not 1 to {max}");
                return false_fact("advances", &why);
            }
            let Some(before) = totals[from] else { continue };
            let total = before + u64::from(step);
            let known = *totals[to].get_or_insert(total);
            if known != total {
                let to = self.brief(&self.states[to]);
                let why = format!("one way to {to} advances {known}, and another {total}");
                return false_fact("advances", &why);
            }
        }
        Ok(())
    }

    /// Tests `lost` and `heuristic` at each state from which the sample holds a way to a goal.
    fn check_estimates(&self) -> Result<(), Halt> {
        let TypedSpace { puzzle, facts, .. } = &self.space;
        for (index, cost) in self.costs_to_goal()? {
            self.tick()?;
            let state = &self.states[index];
            if facts.declared.lost.as_ref().is_some_and(|is_lost| is_lost(puzzle, state)) {
                let why = format!("a goal can be reached from {}", self.brief(state));
                return false_fact("lost", &why);
            }
            let Some(heuristic) = &facts.declared.heuristic else { continue };
            let estimate = heuristic(puzzle, state);
            if estimate.is_nan() || estimate > cost.as_f64() * (1.0 + TOLERANCE) {
                let state = self.brief(state);
                let why = format!("it gives {estimate} at {state}, where a goal costs only {cost}");
                return false_fact("heuristic", &why);
            }
        }
        Ok(())
    }

    /// Dijkstra's algorithm, backward from the sample's goals: each state's index and cost, the
    /// cheapest first. A way that leaves the sample may be cheaper, so these are upper bounds.
    fn costs_to_goal(&self) -> Result<Vec<(usize, Cost)>, Halt> {
        let TypedSpace { puzzle, facts, .. } = &self.space;
        let mut moves_into = vec![Vec::new(); self.states.len()];
        for Edge { from, name, to } in self.edges()? {
            let cost = facts.declared.exact_cost_of(puzzle, &self.states[from], &name);
            moves_into[to].push((from, cost));
        }

        let mut open = BinaryHeap::new();
        for (index, state) in self.states.iter().enumerate() {
            self.tick()?;
            if puzzle.is_goal(state) {
                open.push(Reverse((Cost::ZERO, index)));
            }
        }
        let mut is_closed = vec![false; self.states.len()];
        let mut costs = Vec::new();
        while let Some(Reverse((cost, index))) = open.pop() {
            if is_closed[index] {
                continue;
            }
            is_closed[index] = true;
            costs.push((index, cost));
            for &(from, step) in &moves_into[index] {
                open.push(Reverse((cost + step, from)));
            }
        }
        Ok(costs)
    }
}
