//! A beam search at one width.
//!
//! While one *layer* is expanded, its new children become *candidates*. The most promising of
//! those, as many as the beam is wide, are the next layer. The others are forgotten, so another way
//! may reach them again.

use crate::model::Halt;
use crate::runtime::BudgetVec;
use crate::solver::context::SearchContext;
use crate::solver::paths::START;
use crate::solver::stepwise::Measure;
use crate::space::{Id, NONE};

/// The way by which a state has entered the beam, or may enter it.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub cost: f64,
    pub parent: Id,
    pub depth: u32,
}

/// The way of a state that is not in the beam.
const OUTSIDE: Way = Way { cost: f64::INFINITY, parent: NONE, depth: u32::MAX };

/// A state for the next layer.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub state: Id,
    /// How far from a goal it looks.
    pub distance: f64,
}

pub(super) struct Round {
    /// For each state.
    ways: BudgetVec<Way>,
    /// The states of this layer that are still to be expanded, the most promising last.
    pub layer: BudgetVec<Id>,
    pub candidates: BudgetVec<Candidate>,
    /// That of the layer.
    depth: u32,
    /// The least distance so far, and the depth at which it was first seen.
    nearest: f64,
    nearest_depth: u32,
    /// A layer had more candidates than the beam is wide.
    has_dropped: bool,
    /// The upper bound or the depth limit kept out a state that was not known to be lost.
    pub was_cut_off: bool,
}

impl Round {
    /// The first layer is the start.
    pub fn new(context: &SearchContext<'_>) -> Result<Self, Halt> {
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

    pub fn path_to(&self, last: Id) -> Vec<Id> {
        let mut path = Vec::new();
        let mut state = last;
        while state != NONE {
            path.push(state);
            state = self.ways[state as usize].parent;
        }
        path.reverse();
        path
    }

    pub fn way_to(&self, state: Id) -> Way {
        self.ways[state as usize]
    }

    /// Notes the cheapest way to each child of the `batch`, unless an earlier layer has that child.
    /// Replaces `fresh` by those that are new to the beam.
    pub fn note_children(
        &mut self,
        batch: &[Id],
        fresh: &mut Vec<Id>,
        context: &SearchContext<'_>,
    ) -> Result<(), Halt> {
        self.ways.grow_to(context.states.len(), OUTSIDE)?;
        fresh.clear();
        for (index, &state) in context.children.ids.iter().enumerate() {
            let parent = batch[context.children.parents[index] as usize];
            let cost = self.way_to(parent).cost + context.children.cost(index);
            let way = Way { cost, parent, depth: self.depth + 1 };
            let known = &mut self.ways[state as usize];
            if known.depth == OUTSIDE.depth {
                fresh.push(state);
                *known = way;
            } else if known.depth == way.depth && cost < known.cost {
                *known = way;
            }
        }
        Ok(())
    }

    pub fn add_candidate(&mut self, candidate: Candidate) -> Result<(), Halt> {
        Ok(self.candidates.push(candidate)?)
    }

    /// Forgets a state that is too dear or too deep to be a candidate.
    pub fn cut_off(&mut self, refused: Candidate) {
        self.was_cut_off |= refused.distance.is_finite();
        self.ways[refused.state as usize] = OUTSIDE;
    }

    /// Makes the next layer of the `width` most promising candidates.
    pub fn select_next_layer(&mut self, width: usize, measure: Measure) -> Result<(), Halt> {
        let Self { ways, layer, candidates, .. } = self;
        let score = |candidate: &Candidate| match measure {
            Measure::Heuristic => ways[candidate.state as usize].cost + candidate.distance,
            Measure::Closeness => candidate.distance,
        };
        let by_score = |left: &Candidate, right: &Candidate| {
            score(left).total_cmp(&score(right)).then(left.state.cmp(&right.state))
        };
        let kept = width.min(candidates.len());
        if kept < candidates.len() {
            candidates.select_nth_unstable_by(kept, by_score);
            self.has_dropped = true;
        }
        candidates[..kept].sort_unstable_by(by_score);

        self.depth += 1;
        for candidate in candidates[..kept].iter().rev() {
            layer.push(candidate.state)?;
            if candidate.distance < self.nearest {
                self.nearest = candidate.distance;
                self.nearest_depth = self.depth;
            }
        }
        for dropped in &candidates[kept..] {
            ways[dropped.state as usize] = OUTSIDE;
        }
        candidates.clear();
        Ok(())
    }

    /// Whether it has died out, or has come no nearer to a goal for more than `patience` layers.
    /// A wider beam can do better only if this one has dropped a candidate.
    pub fn is_worth_widening(&self, patience: u32) -> bool {
        let is_stalled = self.depth - self.nearest_depth > patience;
        self.has_dropped && (self.layer.is_empty() || is_stalled)
    }
}
