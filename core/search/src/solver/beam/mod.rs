//! Beam search: breadth first, but only the most promising states of each layer are kept.
//!
//! One search at one width is a [`round`]. One that dies out or makes no headway begins again at
//! twice the width, so that in the end every state is seen (Zhang, "Complete anytime beam search",
//! 1998).

mod round;

use self::round::{Candidate, Round, Way};
use super::context::{Ranking, SearchContext, Visit};
use super::paths::START;
use super::stepwise::{Advance, Measure, Stepwise};
use crate::model::Halt;
use crate::space::Id;

const FIRST_WIDTH: usize = 16;
/// The first beam is given up after this many layers without coming nearer to a goal. Each later
/// one has as many more.
const PATIENCE: u32 = 64;

pub(super) struct Beam {
    measure: Measure,
    width: usize,
    /// How many layers this round may go without coming nearer to a goal.
    patience: u32,
    round: Round,
    /// The states that are expanded together, their new children, and how near each of those looks.
    batch: Vec<Id>,
    fresh: Vec<Id>,
    distances: Vec<f64>,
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

    /// Expands the batch, and makes candidates of its new children.
    fn expand_batch(
        &mut self,
        upper_bound: f64,
        context: &mut SearchContext<'_>,
    ) -> Result<(), Halt> {
        context.expand(&self.batch)?;
        self.round.note_children(&self.batch, &mut self.fresh, context)?;
        self.measure.of_all(&self.fresh, &mut self.distances, context)?;
        for (&state, &distance) in self.fresh.iter().zip(&self.distances) {
            let Way { cost, depth, .. } = self.round.way_to(state);
            let least_total =
                if self.measure == Measure::Heuristic { cost + distance } else { cost };
            let candidate = Candidate { state, distance };
            if least_total < upper_bound && u64::from(depth) <= context.meter.max_depth {
                self.round.add_candidate(candidate)?;
            } else {
                self.round.cut_off(candidate);
            }
        }
        Ok(())
    }

    /// Begins a new round at twice the width.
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
            self.round.select_next_layer(self.width, self.measure)?;
            if self.round.is_worth_widening(self.patience) {
                self.widen(context)?;
            }
        }
        let is_goal = self.take_batch(context);
        let Some(&state) = self.batch.first() else {
            return Ok(Advance::Exhausted { was_cut_off: self.round.was_cut_off });
        };
        let way = self.round.way_to(state);
        if !is_goal {
            self.expand_batch(upper_bound, context)?;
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
