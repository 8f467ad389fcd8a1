//! Tests what a puzzle declares, on a sample of its states.
//!
//! The facts about goals and moves are tested here. [`keys`] tests how states are stored, and
//! [`estimates`] what is said of the way to a goal.

mod estimates;
mod keys;

use std::cell::RefCell;

use super::sample::{Edge, Sample};
use crate::model::{Advance, Error, Halt, Meter, Options, Outcome, Puzzle, Result};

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
}
