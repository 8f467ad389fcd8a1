//! One move of one piece, and which moves need not follow it.

use super::rays::{Fan, GROUP};

/// One move. Its number in a path holds these four bytes, and is 0 for no move. Numbers rise in
/// move order: by action, then by the piece's cell, and then by steps.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub action: u8,
    pub from: u8,
    pub steps: u8,
    pub to: u8,
}

impl Slide {
    #[inline(always)]
    pub fn numbered(number: u32) -> Self {
        let [action, from, steps, to] = number.to_be_bytes();
        Self { action, from, steps, to }
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        u32::from_be_bytes([self.action, self.from, self.steps, self.to])
    }

    /// Whether it ends in the same cell before and after the `other` slide, which is another
    /// piece's.
    #[inline(always)]
    fn is_clear_of(self, other: Self, own_fan: Fan<'_>) -> bool {
        let nth = usize::from(self.action) % GROUP;
        own_fan.allowed_by(nth, other.from).min(own_fan.allowed_by(nth, other.to)) > self.steps
    }
}

/// The move that led to a state. At the start it has no steps, and no slide comes before it.
#[derive(Clone, Copy)]
pub(super) struct LastMove<'a> {
    pub slide: Slide,
    /// That which holds the slide.
    pub fan: Fan<'a>,
}

impl LastMove<'_> {
    /// Whether `slide`, which lies in this `fan`, cannot follow in the first shortest solution.
    ///
    /// That is so if it undoes the last move. It is also so if the two commute, since neither
    /// begins or ends in the other's way, and the other order comes first.
    #[inline(always)]
    pub fn makes_redundant(self, slide: Slide, fan: Fan<'_>) -> bool {
        let last = self.slide;
        if slide.from == last.to {
            return slide.to == last.from;
        }
        // `&` has no short cut, so all this is one branch.
        (slide.number() < last.number())
            & slide.is_clear_of(last, fan)
            & last.is_clear_of(slide, self.fan)
    }
}
