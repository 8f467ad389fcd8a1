//! Beam search: breadth first, but only the most promising states of each layer are kept.
//!
//! A beam that dies out or makes no headway begins again at twice the width, so that in the end
//! every state is seen (Zhang, "Complete anytime beam search", 1998).

use super::context::{Ranking, SearchContext, Visit};
use super::paths::START;
use super::stepwise::{Advance, Measure, Stepwise};
use crate::model::Halt;
use crate::runtime::BudgetVec;
use crate::space::{Id, NONE};

const FIRST_WIDTH: usize = 16;
/// The first beam is given up after this many layers without coming nearer to a goal. Each later
/// one has as many more.
const PATIENCE: u32 = 64;

/// The way by which a state has entered the beam, or may enter it.
#[derive(Clone, Copy)]
struct Way {
    cost: f64,
    parent: Id,
    depth: u32,
}

/// The way of a state that is not in the beam.
const OUTSIDE: Way = Way { cost: f64::INFINITY, parent: NONE, depth: u32::MAX };

/// A state for the next layer.
#[derive(Clone, Copy)]
struct Candidate {
    state: Id,
    /// How far from a goal it looks.
    distance: f64,
}

pub(super) struct Beam {
    measure: Measure,
    width: usize,
    patience: u32,
    round: Round,
    /// The states that are expanded together, their new children, and how near each of those looks.
    batch: Vec<Id>,
    fresh: Vec<Id>,
    distances: Vec<f64>,
}

/// The search at one width.
struct Round {
    /// For each state.
    ways: BudgetVec<Way>,
    /// The states of this layer that are still to be expanded, the most promising last.
    layer: BudgetVec<Id>,
    candidates: BudgetVec<Candidate>,
    depth: u32,
    /// The least distance so far, and the depth at which it was first seen.
    nearest: f64,
    nearest_depth: u32,
    /// A layer had more candidates than the beam is wide.
    has_dropped: bool,
    /// The upper bound or the depth limit kept out a state that was not known to be lost.
    was_cut_off: bool,
}

impl Round {
    fn new(context: &SearchContext<'_>) -> Result<Self, Halt> {
        let memory = &context.meter.memory;
        Ok(Self {
            ways: BudgetVec::filled(memory, 1, Way { cost: 0.0, parent: NONE, depth: 0 })?,
            layer: BudgetVec::filled(memory, 1, START)?,
            candidates: BudgetVec::new(memory),
            depth: 0,
            nearest: f64::INFINITY,
            nearest_depth: 0,
            has_dropped: false,
            was_cut_off: false,
        })
    }

    fn path_to(&self, last: Id) -> Vec<Id> {
        let mut path = Vec::new();
        let mut state = last;
        while state != NONE {
            path.push(state);
            state = self.ways[state as usize].parent;
        }
        path.reverse();
        path
    }
}

impl Beam {
    /// Takes the next states of the layer for the batch. Returns true if that is a goal, which is
    /// always taken alone.
    fn take_batch(&mut self, context: &SearchContext<'_>) -> bool {
        self.batch.clear();
        let batch_len = context.batch_len();
        while self.batch.len() < batch_len
            && let Some(&state) = self.round.layer.last()
        {
            let is_goal = context.states.is_goal(state);
            if is_goal && !self.batch.is_empty() {
                break;
            }
            self.round.layer.pop();
            self.batch.push(state);
            if is_goal {
                return true;
            }
        }
        false
    }

    /// Notes the cheapest way to each child of the batch that is new to the beam.
    fn note_children(&mut self, context: &SearchContext<'_>) -> Result<(), Halt> {
        let round = &mut self.round;
        round.ways.grow_to(context.states.len(), OUTSIDE)?;
        self.fresh.clear();
        for (index, &state) in context.children.ids.iter().enumerate() {
            let parent = self.batch[context.children.parents[index] as usize];
            let cost = round.ways[parent as usize].cost + context.children.cost(index);
            let way = Way { cost, parent, depth: round.depth + 1 };
            let known = &mut round.ways[state as usize];
            if known.depth == OUTSIDE.depth {
                self.fresh.push(state);
                *known = way;
            } else if known.depth == way.depth && cost < known.cost {
                *known = way;
            }
        }
        Ok(())
    }

    /// Makes candidates of the new children that could lead to a cheaper solution.
    fn add_candidates(
        &mut self,
        upper_bound: f64,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
        self.measure.of_all(&self.fresh, &mut self.distances, context)?;
        let round = &mut self.round;
        for (&state, &distance) in self.fresh.iter().zip(&self.distances) {
            let Way { cost, depth, .. } = round.ways[state as usize];
            let least_total =
                if self.measure == Measure::Heuristic { cost + distance } else { cost };
            if least_total < upper_bound && u64::from(depth) <= context.meter.max_depth {
                round.candidates.push(Candidate { state, distance })?;
            } else {
                round.was_cut_off |= distance.is_finite();
                round.ways[state as usize] = OUTSIDE;
            }
        }
        Ok(())
    }

    /// Makes the next layer of the most promising candidates.
    fn select(&mut self) -> Result<(), Halt> {
        let round = &mut self.round;
        let Round { ways, layer, candidates, .. } = round;
        let rank = |candidate: &Candidate| match self.measure {
            Measure::Heuristic => ways[candidate.state as usize].cost + candidate.distance,
            Measure::Closeness => candidate.distance,
        };
        let by_promise = |left: &Candidate, right: &Candidate| {
            rank(left).total_cmp(&rank(right)).then(left.state.cmp(&right.state))
        };
        let kept = self.width.min(candidates.len());
        if kept < candidates.len() {
            candidates.select_nth_unstable_by(kept, by_promise);
            round.has_dropped = true;
        }
        candidates[..kept].sort_unstable_by(by_promise);

        round.depth += 1;
        for candidate in candidates[..kept].iter().rev() {
            layer.push(candidate.state)?;
            if candidate.distance < round.nearest {
                round.nearest = candidate.distance;
                round.nearest_depth = round.depth;
            }
        }
        // A state that is dropped may come again by another way.
        for dropped in &candidates[kept..] {
            ways[dropped.state as usize] = OUTSIDE;
        }
        candidates.clear();
        Ok(())
    }

    /// Whether a wider beam is more likely to find something than this one is.
    fn is_spent(&self) -> bool {
        let round = &self.round;
        let is_astray = round.depth - round.nearest_depth > self.patience;
        round.has_dropped && (round.layer.is_empty() || is_astray)
    }

    fn widen(&mut self, context: &mut SearchContext<'_>) -> Result<(), Halt> {
        self.width *= 2;
        self.patience += PATIENCE;
        self.round = Round::new(context)?;
        // The nearest state is found through states that must keep their numbers.
        if context.closest.is_none() {
            context.states.retain(&|state| state == START as usize, context.meter)?;
        }
        Ok(())
    }
}

impl Stepwise for Beam {
    const IMPROVES: bool = true;

    fn new(measure: Measure, context: &mut SearchContext<'_>) -> Result<Self, Halt> {
        context.ranking = match measure {
            Measure::Heuristic => Ranking::ByTotal { weight: 1.0 },
            Measure::Closeness => Ranking::ByMeasure(measure),
        };
        Ok(Self {
            measure,
            width: FIRST_WIDTH,
            patience: PATIENCE,
            round: Round::new(context)?,
            batch: Vec::new(),
            fresh: Vec::new(),
            distances: Vec::new(),
        })
    }

    fn step(&mut self, upper_bound: f64, context: &mut SearchContext<'_>) -> Result<Advance, Halt> {
        if self.round.layer.is_empty() {
            self.select()?;
            if self.is_spent() {
                self.widen(context)?;
            }
        }
        let is_goal = self.take_batch(context);
        let Some(&state) = self.batch.first() else {
            return Ok(Advance::Exhausted { was_cut_off: self.round.was_cut_off });
        };
        let way = self.round.ways[state as usize];
        if !is_goal {
            context.expand(&self.batch)?;
            self.note_children(context)?;
            self.add_candidates(upper_bound, context)?;
        }

        let Round { layer, candidates, .. } = &self.round;
        let waiting = layer.iter().rev().copied().chain(candidates.iter().map(|next| next.state));
        let visit = Visit { state, parent: way.parent, depth: way.depth, cost: way.cost };
        context.show(visit, layer.len() + candidates.len(), || waiting)?;
        if is_goal {
            return Ok(Advance::Arrived(self.round.path_to(state)));
        }

        // A wider beam sees the same states again, so only those held at one time are distinct.
        let most_held = context.meter.stats.states.max(context.states.len() as u64);
        context.meter.record_states(most_held)?;
        Ok(Advance::Going)
    }
}
