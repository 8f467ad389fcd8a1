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

/// A piece, and how far it can slide by each action of one group.
#[derive(Clone, Copy, Default)]
struct Mover {
    piece: usize,
    free_steps: [u8; GROUP],
}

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
        LastMove { slide, piece, rays: self.pieces.rays(piece) }
    }

    /// Tries the slides by one group of actions. Move order is by action, and then by the `order`
    /// of the pieces.
    #[inline(always)]
    fn try_group(&self, group: usize, order: &[u8], expansion: &mut Expansion<'_, N>) {
        let state = expansion.state;
        let mut movers = [Mover::default(); N];
        for (mover, &piece) in movers.iter_mut().zip(order) {
            let piece = usize::from(piece);
            let rays = self.pieces.rays(piece);
            let free_steps = rays.free_steps(group, state[piece], self.pieces.cells(&state));
            *mover = Mover { piece, free_steps };
        }

        let first_action = group * GROUP;
        let actions = self.pieces.slides.task.stops_anywhere[first_action..].iter().take(GROUP);
        for (nth, &stops_anywhere) in actions.enumerate() {
            for &Mover { piece, free_steps } in &movers[..order.len()] {
                let rays = self.pieces.rays(piece);
                let action = first_action + nth;
                let slides =
                    Slide::all(rays, action, state[piece], free_steps[nth], stops_anywhere);
                self.try_slides(piece, slides, expansion);
            }
        }
    }

    /// Adds the child of each of these slides, unless it is pruned or passes the bound.
    #[inline(always)]
    fn try_slides(
        &self,
        piece: usize,
        slides: impl Iterator<Item = Slide>,
        expansion: &mut Expansion<'_, N>,
    ) {
        let rays = self.pieces.rays(piece);
        for slide in slides {
            // Most children pass the bound, so that is tested first.
            let estimate = self.estimator.after_move(piece, slide.to);
            if estimate > expansion.left {
                expansion.beyond = expansion.beyond.min(estimate);
            } else if !expansion.last_move.makes_redundant(piece, slide, rays) {
                let state = self.pieces.moved(expansion.state, piece, slide.to);
                expansion.children.push(Child { state, made: slide.number(), estimate });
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
        let order = self.pieces.by_cell(&state);
        for group in 0..self.pieces.slides.task.stops_anywhere.len().div_ceil(GROUP) {
            self.try_group(group, &order[..self.pieces.count], &mut expansion);
        }
        expansion.beyond
    }
}
