//! A solution from two bits a state.
//!
//! A state's *mark* is 0 until it is visited, and then its depth modulo 3, plus one. Where moves
//! are reversible, neighbours differ in depth by at most one. So their marks tell which of them are
//! nearer to the start, and no link to a parent is needed.

use super::BATCH_LEN;
use super::bitmap::Bitmap;
use super::descent::missing_move;
use crate::model::{Halt, Meter};
use crate::runtime::BudgetVec;
use crate::space::{Batch, Entry, KeySpace, rank_out_of_range};

pub(super) const UNVISITED: u64 = 0;

/// The mark of a state that lies `depth` moves from the start.
#[inline(always)]
pub(super) fn mark_of(depth: u64) -> u64 {
    depth % 3 + 1
}

/// The canonical way to one of the `goals`, which lie `length` moves deep in a reversible puzzle.
/// There are `rank_count` ranks, and `mark` gives the mark of each.
///
/// It walks back from the goals, a layer at a time, over the states on shortest solutions. A layer
/// with only one such state is a *bottleneck*: every solution passes through it, so the moves from
/// there to the next bottleneck can be chosen at once. A corridor is then walked only once.
pub(super) fn descend_marks(
    ranks: &dyn KeySpace<u64>,
    rank_count: u64,
    goals: &[Entry<u64>],
    length: u64,
    meter: &mut Meter,
    mark: impl Fn(u64) -> u64,
) -> Result<Vec<u32>, Halt> {
    if length == 0 {
        return Ok(Vec::new());
    }
    check_neighbours(ranks, rank_count, goals, meter)?;
    let found = Bitmap::new(&meter.memory, rank_count)?;
    let mut paths = PathStates { ranks, found, mark };
    let mut layer = BudgetVec::new(&meter.memory);
    let mut nearer_layer = BudgetVec::new(&meter.memory);
    let mut batch = Batch::default();
    layer.extend_from_slice(goals)?;
    for goal in goals {
        paths.found.insert(goal.key);
    }

    let mut choices = BudgetVec::<u32>::zeros(&meter.memory, length as usize)?;
    // The moves from this depth onward have been chosen.
    let mut chosen_from = length;
    for depth in (0..=length).rev() {
        let is_bottleneck = layer.len() == 1 && depth < length;
        // With true facts the walk ends at the start.
        if depth == 0 && !(is_bottleneck && layer[0].key == ranks.start()) {
            return Err(missing_move().into());
        }
        if is_bottleneck {
            let neighbours = ranks.expand(&layer, &mut batch)?;
            // This comes first, since `add_nearer` overwrites the neighbours.
            let step = paths.first_step(neighbours, depth)?;
            nearer_layer.extend_from_slice(paths.add_nearer(neighbours, depth))?;
            let unchosen = &mut choices[depth as usize..chosen_from as usize];
            paths.walk_on(step, depth, unchosen, &mut batch, meter)?;
            chosen_from = depth;
        } else {
            for states in layer.chunks(BATCH_LEN) {
                let neighbours = ranks.expand(states, &mut batch)?;
                nearer_layer.extend_from_slice(paths.add_nearer(neighbours, depth))?;
                meter.tick(states.len())?;
            }
        }
        std::mem::swap(&mut layer, &mut nearer_layer);
        nearer_layer.clear();
    }
    Ok(choices.take())
}

/// The search has checked the ranks of all states that it reached, but it never expanded the goals.
fn check_neighbours(
    ranks: &dyn KeySpace<u64>,
    rank_count: u64,
    goals: &[Entry<u64>],
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut batch = Batch::default();
    for goals in goals.chunks(BATCH_LEN) {
        if ranks.expand(goals, &mut batch)?.iter().any(|neighbour| neighbour.key >= rank_count) {
            return Err(rank_out_of_range().into());
        }
        meter.tick(goals.len())?;
    }
    Ok(())
}

/// A move along a shortest solution.
struct Step {
    /// Its index in the move order.
    choice: u32,
    next: Entry<u64>,
}

/// The states on shortest solutions that the walk from the goals has come to.
struct PathStates<'r, M> {
    ranks: &'r dyn KeySpace<u64>,
    found: Bitmap,
    mark: M,
}

impl<M: Fn(u64) -> u64> PathStates<'_, M> {
    /// Adds and gives those `neighbours` of states at this `depth` that are new, and nearer to the
    /// start.
    #[inline(always)]
    fn add_nearer<'a>(&mut self, neighbours: &'a mut [Entry<u64>], depth: u64) -> &'a [Entry<u64>] {
        // Modulo 3, two deeper is one nearer.
        let nearer_mark = mark_of(depth + 2);
        // A filter without a branch: each neighbour is copied down, and counted only if wanted.
        let mut kept = 0;
        for index in 0..neighbours.len() {
            let neighbour = neighbours[index];
            neighbours[kept] = neighbour;
            let is_nearer = (self.mark)(neighbour.key) == nearer_mark;
            let is_new = self.found.insert_if(is_nearer, neighbour.key);
            kept += usize::from(is_new);
        }
        &neighbours[..kept]
    }

    /// Fills `choices` with this `step` from a state at this `depth`, and with those that follow.
    #[inline(always)]
    fn walk_on(
        &self,
        mut step: Step,
        depth: u64,
        choices: &mut [u32],
        batch: &mut Batch<u64>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        choices[0] = step.choice;
        for (choice, depth) in choices[1..].iter_mut().zip(depth + 1..) {
            let neighbours = self.ranks.expand(&[step.next], batch)?;
            step = self.first_step(neighbours, depth)?;
            *choice = step.choice;
            meter.tick(1)?;
        }
        meter.tick(1)
    }

    /// The first move that leads on from a state at this `depth`, which has these `neighbours`.
    #[inline(always)]
    fn first_step(&self, neighbours: &[Entry<u64>], depth: u64) -> Result<Step, Halt> {
        let deeper_mark = mark_of(depth + 1);
        let leads_on = |neighbour: &Entry<u64>| {
            self.found.contains(neighbour.key) & ((self.mark)(neighbour.key) == deeper_mark)
        };
        let index = neighbours.iter().position(leads_on).ok_or_else(missing_move)?;
        Ok(Step { choice: index as u32, next: neighbours[index] })
    }
}
