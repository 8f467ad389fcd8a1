//! Lists the children of a state that stay within the bound of IDA*.
//!
//! `left` is how many moves a child may still make, so a child is kept if its estimate is at most
//! that. Of two slides that commute, only one order is tried, and no slide undoes the last. That
//! keeps the first shortest solution: see [`LastMove`].

use super::Slides;
use super::estimator::Estimator;
use super::pieces::Pieces;
use super::rays::GROUP;
use super::slide::{LastMove, Slide};
use crate::engine::deepening::{Child, Expander, LOST};
use crate::model::Var;

/// A state that is being expanded, and what has been found so far.
struct Expansion<'a, const N: usize> {
    state: [u8; N],
    left: u32,
    last_move: LastMove<'a>,
    children: &'a mut Vec<Child<N>>,
    /// At most the least estimate of the children that pass the bound.
    beyond: u32,
}

/// For states of at most `N` pieces.
#[derive(Clone)]
pub(super) struct SlideExpander<E, const N: usize> {
    pieces: Pieces<N>,
    estimator: E,
    estimate_of_start: u32,
}

impl<E: Estimator<N>, const N: usize> SlideExpander<E, N> {
    pub fn new(pieces: Pieces<N>, mut estimator: E) -> Self {
        let estimate_of_start = estimator.set_state(&pieces.start());
        Self { pieces, estimator, estimate_of_start }
    }

    #[inline(always)]
    fn last_move(&self, parent: &Child<N>) -> LastMove<'_> {
        let slide = Slide::numbered(parent.made);
        let cells = self.pieces.cells(&parent.state);
        // At the start no piece has moved, and any will do.
        let piece = cells.iter().position(|&cell| cell == slide.to).unwrap_or(0);
        let group = usize::from(slide.action) / GROUP;
        LastMove { slide, fan: self.pieces.rays(piece).fan(group, slide.from) }
    }

    /// Adds the child of each slide of a piece by one group of actions, unless it is pruned or
    /// passes the bound.
    #[inline(always)]
    fn try_slides(&self, piece: usize, group: usize, expansion: &mut Expansion<'_, N>) {
        let Expansion { state, left, last_move, .. } = *expansion;
        let from = state[piece];
        let fan = self.pieces.rays(piece).fan(group, from);
        let free_steps = fan.free_steps(self.pieces.cells(&state));
        let mut estimate_after = self.estimator.after_move_of(piece);

        let first_action = group * GROUP;
        let actions = self.pieces.slides.task.stops_anywhere[first_action..].iter().take(GROUP);
        for (nth, &stops_anywhere) in actions.enumerate() {
            let most = free_steps[nth];
            let fewest = if stops_anywhere { 1 } else { most.max(1) };
            for steps in fewest..most + 1 {
                let Some(to) = fan.stop(nth, steps) else { break };
                // Most children pass the bound, so that is tested first.
                let estimate = estimate_after(to);
                if estimate > left {
                    expansion.beyond = expansion.beyond.min(estimate);
                    continue;
                }
                let action = (first_action + nth) as u8;
                let slide = Slide { action, from, steps: steps as u8, to };
                if !last_move.makes_redundant(slide, fan) {
                    let state = self.pieces.moved(state, piece, to);
                    expansion.children.push(Child { state, made: slide.number(), estimate });
                }
            }
        }
    }
}

impl<E: Estimator<N>, const N: usize> Expander<N> for SlideExpander<E, N> {
    const WORK: u64 = 4;

    fn begin(&mut self, path: &[u32]) -> [u8; N] {
        let mut state = self.pieces.start();
        for &made in path {
            let Slide { from, to, .. } = Slide::numbered(made);
            let piece = state.iter().position(|&cell| cell == from).expect("a piece is there");
            state = self.pieces.moved(state, piece, to);
        }
        state
    }

    fn estimate_of_start(&self) -> u32 {
        self.estimate_of_start
    }

    fn is_goal(&self, state: [u8; N]) -> bool {
        let Slides { prepared, task, .. } = &*self.pieces.slides;
        let mut board = [task.blank; 256];
        for kind in &task.kinds {
            let value = kind.values.iter().next().expect("a kind has a piece");
            for &cell in &state[kind.pieces.clone()] {
                board[usize::from(cell)] = value;
            }
        }
        prepared.task().goal.holds(&|cell: Var| board[cell])
    }

    #[inline(always)]
    fn expand(
        &mut self,
        parent: Child<N>,
        _depth: usize,
        left: u32,
        children: &mut Vec<Child<N>>,
    ) -> u32 {
        let state = parent.state;
        self.estimator.set_state(&state);
        let last_move = self.last_move(&parent);
        let mut expansion = Expansion { state, left, last_move, children, beyond: LOST };
        for group in 0..self.pieces.slides.task.stops_anywhere.len().div_ceil(GROUP) {
            for piece in 0..self.pieces.count {
                self.try_slides(piece, group, &mut expansion);
            }
        }
        expansion.children.sort_unstable_by_key(|child| child.made);
        expansion.beyond
    }
}
