//! A state as the cell of each piece.
//!
//! The pieces of one kind are neighbours in a state, and their cells are kept sorted. So to swap
//! two alike pieces gives no new state. A state has room for `N` pieces, and spare room holds
//! zeros.

use std::sync::Arc;

use super::Slides;
use super::rays::Rays;

/// What is the same of one piece in every state.
#[derive(Clone, Copy, Default)]
struct Piece {
    kind: usize,
    /// The pieces of its kind are `first_alike..alike_end`.
    first_alike: usize,
    alike_end: usize,
}

/// The pieces of one start. Each is named by its index in a state.
#[derive(Clone)]
pub(super) struct Pieces<const N: usize> {
    pub slides: Arc<Slides>,
    pieces: [Piece; N],
    pub count: usize,
}

impl<const N: usize> Pieces<N> {
    pub fn new(slides: Arc<Slides>) -> Self {
        let mut pieces = [Piece::default(); N];
        for (index, kind) in slides.task.kinds.iter().enumerate() {
            let alike = kind.pieces.clone();
            let piece = Piece { kind: index, first_alike: alike.start, alike_end: alike.end };
            pieces[alike].fill(piece);
        }
        Self { count: slides.task.start.len(), slides, pieces }
    }

    pub fn start(&self) -> [u8; N] {
        let mut state = [0; N];
        state[..self.count].copy_from_slice(&self.slides.task.start);
        state
    }

    #[inline(always)]
    pub fn kind(&self, piece: usize) -> usize {
        self.pieces[piece].kind
    }

    #[inline(always)]
    pub fn rays(&self, piece: usize) -> &Rays {
        &self.slides.rays[self.kind(piece)]
    }

    /// The cells that hold a piece.
    #[inline(always)]
    pub fn cells<'a>(&self, state: &'a [u8; N]) -> &'a [u8] {
        &state[..self.count]
    }

    /// The state after a piece has moved, with its kind sorted again.
    #[inline(always)]
    pub fn moved(&self, mut state: [u8; N], mut index: usize, to: u8) -> [u8; N] {
        let piece = &self.pieces[index];
        while index > piece.first_alike && state[index - 1] > to {
            state[index] = state[index - 1];
            index -= 1;
        }
        while index + 1 < piece.alike_end && state[index + 1] < to {
            state[index] = state[index + 1];
            index += 1;
        }
        state[index] = to;
        state
    }
}
