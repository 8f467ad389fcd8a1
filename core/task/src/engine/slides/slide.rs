//! One move of one piece, and which moves need not follow it.

use super::rays::{GROUP, Rays};

/// One move. Its number in a path holds these four bytes, and is 0 for no move.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub from: u8,
    pub to: u8,
    action: u8,
    steps: u8,
}

impl Slide {
    /// The slides by one action of a piece that can make so many steps, the shortest first.
    #[inline(always)]
    pub fn all(
        rays: &Rays,
        action: usize,
        from: u8,
        free_steps: u8,
        stops_anywhere: bool,
    ) -> impl Iterator<Item = Self> {
        let most = u16::from(free_steps);
        let fewest = if stops_anywhere { 1 } else { most };
        let slides = (fewest..most + 1).map(move |steps| {
            let to = rays.stop(action, from, steps as u8);
            Self { from, to, action: action as u8, steps: steps as u8 }
        });
        slides.take_while(|slide| slide.to != slide.from)
    }

    #[inline(always)]
    pub fn numbered(number: u32) -> Self {
        let [from, to, action, steps] = number.to_le_bytes();
        Self { from, to, action, steps }
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        u32::from_le_bytes([self.from, self.to, self.action, self.steps])
    }

    /// In move order: by action, and then by the piece's cell.
    #[inline(always)]
    fn comes_before(self, other: Self) -> bool {
        u16::from_be_bytes([self.action, self.from])
            < u16::from_be_bytes([other.action, other.from])
    }

    /// Whether it ends in the same cell before and after the `other` slide, which is another
    /// piece's.
    #[inline(always)]
    fn is_clear_of(self, other: Self, rays: &Rays) -> bool {
        let action = usize::from(self.action);
        let steps = rays.free_steps(action / GROUP, self.from, &[other.from, other.to]);
        steps[action % GROUP] > self.steps
    }
}

/// The move that led to a state. At the start it has no steps, and no slide comes before it.
pub(super) struct LastMove<'a> {
    pub slide: Slide,
    pub piece: usize,
    pub rays: &'a Rays,
}

impl LastMove<'_> {
    /// Whether `slide`, by this piece with these rays, cannot follow in the first shortest
    /// solution.
    ///
    /// That is so if it undoes the last move. It is also so if the two commute, since neither
    /// begins or ends in the other's way, and the other order comes first.
    #[inline(always)]
    pub fn makes_redundant(&self, piece: usize, slide: Slide, rays: &Rays) -> bool {
        let last = self.slide;
        // `&` and `|` have no short cut, so all this is one branch.
        let is_out_of_order = slide.comes_before(last)
            & slide.is_clear_of(last, rays)
            & last.is_clear_of(slide, self.rays)
            & (piece != self.piece);
        let is_undoing = (piece == self.piece) & (slide.to == last.from) & (last.steps > 0);
        is_out_of_order | is_undoing
    }
}
