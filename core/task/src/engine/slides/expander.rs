//! Lists the children of a state that stay within the bound of IDA*.
//!
//! `left` is how many moves a child may still make, so a child is kept if its estimate is at most
//! that. Two prunings drop more, and keep the first shortest solution:
//!
//! - Of two slides that commute, only one order is tried, and no slide undoes the last. See
//!   [`LastMove`].
//! - A *bystander* is a piece whose kind has no target, so its moves leave the estimate as it is.
//!   It moves only if there is a move to spare. See [`Bystanders`].

use std::sync::Arc;

use super::Slides;
use super::lookahead::Lookahead;
use super::matching::Matching;
use super::pieces::Pieces;
use super::rays::GROUP;
use super::slide::{LastMove, Slide};
use crate::engine::deepening::{Child, Expander, LOST};
use crate::model::Var;

/// Which moves of bystanders are tried. That depends on the estimate of the parent.
#[derive(Clone, Copy, PartialEq)]
enum Bystanders {
    /// The estimate is above `left`, so only a move that lowers it keeps within the bound.
    Stay,
    /// The estimate is `left`, so the move after this one must lower it.
    MoveIfThatHelps,
    MoveFreely,
}

/// A piece that may move, and how far it can slide by each action of one group.
#[derive(Clone, Copy, Default)]
struct Mover {
    piece: usize,
    free_steps: [u8; GROUP],
}

/// A state that is being expanded, and what has been found so far.
struct Expansion<'a, const N: usize> {
    state: [u8; N],
    estimate: u32,
    left: u32,
    bystanders: Bystanders,
    last_move: LastMove<'a>,
    children: &'a mut Vec<Child<N>>,
    /// At most the least estimate of the children that pass the bound.
    beyond: u32,
}

/// For states of at most `N` pieces.
#[derive(Clone)]
pub(super) struct SlideExpander<const N: usize> {
    pieces: Pieces<N>,
    estimator: Matching<N>,
    lookahead: Lookahead<N>,
    has_bystanders: bool,
    estimate_of_start: u32,
}

impl<const N: usize> SlideExpander<N> {
    pub fn new(slides: Arc<Slides>) -> Self {
        let has_bystanders = slides.distances.kinds.iter().any(Option::is_none);
        let pieces = Pieces::new(slides);
        let mut estimator = Matching::new(pieces.clone());
        let estimate_of_start = estimator.set_state(&pieces.start());
        let lookahead = Lookahead::new(pieces.clone());
        Self { pieces, estimator, lookahead, has_bystanders, estimate_of_start }
    }

    #[inline(always)]
    fn rule_for_bystanders(&self, estimate: u32, left: u32) -> Bystanders {
        if estimate > left {
            Bystanders::Stay
        } else if self.has_bystanders && estimate == left && left > 0 {
            Bystanders::MoveIfThatHelps
        } else {
            Bystanders::MoveFreely
        }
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
        let all_may_move = expansion.bystanders != Bystanders::Stay;
        let mut movers = [Mover::default(); N];
        let mut mover_count = 0;
        for piece in order.iter().map(|&piece| usize::from(piece)) {
            let rays = self.pieces.rays(piece);
            let free_steps = rays.free_steps(group, state[piece], self.pieces.cells(&state));
            // A piece that is not counted is overwritten by the next. That saves a branch.
            movers[mover_count] = Mover { piece, free_steps };
            mover_count += usize::from(all_may_move || self.pieces.has_target(piece));
        }

        let first_action = group * GROUP;
        let actions = self.pieces.slides.task.stops_anywhere[first_action..].iter().take(GROUP);
        for (nth, &stops_anywhere) in actions.enumerate() {
            for &Mover { piece, free_steps } in &movers[..mover_count] {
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
            if expansion.last_move.makes_redundant(piece, slide, rays) {
                continue;
            }
            let estimate = match self.estimator.after_move(piece, slide.to) {
                Some(estimate) => estimate,
                None if self.is_wasted(piece, slide, expansion) => continue,
                None => expansion.estimate,
            };
            if estimate <= expansion.left {
                let state = self.pieces.moved(expansion.state, piece, slide.to);
                expansion.children.push(Child { state, made: slide.number(), estimate });
            } else {
                expansion.beyond = expansion.beyond.min(estimate);
            }
        }
    }

    /// Whether the slide of a bystander would have to help another piece, and does not.
    #[inline(always)]
    fn is_wasted(&self, bystander: usize, slide: Slide, expansion: &Expansion<'_, N>) -> bool {
        expansion.bystanders == Bystanders::MoveIfThatHelps
            && !self.lookahead.can_lower_after(
                expansion.state,
                bystander,
                slide.to,
                &self.estimator,
            )
    }
}

impl<const N: usize> Expander<N> for SlideExpander<N> {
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
        let estimate = self.estimator.set_state(&state);
        let bystanders = self.rule_for_bystanders(estimate, left);
        if bystanders == Bystanders::MoveIfThatHelps {
            self.lookahead.set_state(&state, estimate, &self.estimator);
        }
        // The moves of bystanders that are skipped count for the next bound too.
        let beyond = match bystanders {
            Bystanders::Stay | Bystanders::MoveIfThatHelps => estimate.max(left + 1),
            Bystanders::MoveFreely => LOST,
        };

        let last_move = self.last_move(&parent);
        let mut expansion =
            Expansion { state, estimate, left, bystanders, last_move, children, beyond };
        let order = self.pieces.by_cell(&state);
        for group in 0..self.pieces.slides.task.stops_anywhere.len().div_ceil(GROUP) {
            self.try_group(group, &order[..self.pieces.count], &mut expansion);
        }
        expansion.beyond
    }
}
