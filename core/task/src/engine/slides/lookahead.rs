//! Tells whether, after the move of a piece without a target, some slide can lower the estimate.
//!
//! Such a move changes only how far the other pieces can slide, and mostly not even that. So the
//! answer for each piece with a target is found once for the state, and is found again only where
//! the move lengthens or shortens its slides.

use super::matching::Matching;
use super::pieces::Pieces;
use super::rays::GROUP;
use super::slide::Slide;

/// What a piece with a target can do by one group of actions.
#[derive(Clone, Copy)]
struct Reach {
    piece: usize,
    from: u8,
    group: usize,
    /// How far it can slide by each action of the group.
    steps: [u8; GROUP],
    /// Whether one of those slides lowers the estimate.
    lowers_estimate: bool,
}

/// Holds the answers for one state at a time. The estimator that it is given must have that state.
#[derive(Clone)]
pub(super) struct Lookahead<const N: usize> {
    pieces: Pieces<N>,
    reaches: Vec<Reach>,
    /// That of the state.
    estimate: u32,
}

impl<const N: usize> Lookahead<N> {
    pub fn new(pieces: Pieces<N>) -> Self {
        Self { pieces, reaches: Vec::new(), estimate: 0 }
    }

    #[inline(always)]
    pub fn set_state(&mut self, state: &[u8; N], estimate: u32, estimator: &Matching<N>) {
        self.estimate = estimate;
        self.reaches.clear();
        let taken = self.pieces.cells(state);
        let group_count = self.pieces.slides.task.stops_anywhere.len().div_ceil(GROUP);
        for (piece, &from) in taken.iter().enumerate() {
            if !self.pieces.has_target(piece) {
                continue;
            }
            for group in 0..group_count {
                let steps = self.pieces.rays(piece).free_steps(group, from, taken);
                let mut reach = Reach { piece, from, group, steps, lowers_estimate: false };
                reach.lowers_estimate = self.can_lower(&reach, steps, estimator);
                self.reaches.push(reach);
            }
        }
    }

    /// Whether some slide lowers the estimate once `piece`, which has no target, has moved.
    #[inline(always)]
    pub fn can_lower_after(
        &self,
        mut state: [u8; N],
        piece: usize,
        to: u8,
        estimator: &Matching<N>,
    ) -> bool {
        state[piece] = to;
        let taken = self.pieces.cells(&state);
        self.reaches.iter().any(|reach| {
            let steps = self.pieces.rays(reach.piece).free_steps(reach.group, reach.from, taken);
            if steps == reach.steps {
                reach.lowers_estimate
            } else {
                self.can_lower(reach, steps, estimator)
            }
        })
    }

    /// Whether the piece of `reach` can lower the estimate, if it can make so many `steps`.
    fn can_lower(&self, reach: &Reach, steps: [u8; GROUP], estimator: &Matching<N>) -> bool {
        let rays = self.pieces.rays(reach.piece);
        let stops_anywhere = &self.pieces.slides.task.stops_anywhere;
        let actions = reach.group * GROUP..stops_anywhere.len();
        actions.zip(steps).any(|(action, steps)| {
            let mut slides = Slide::all(rays, action, reach.from, steps, stops_anywhere[action]);
            slides.any(|slide| estimator.after_move(reach.piece, slide.to) < Some(self.estimate))
        })
    }
}
