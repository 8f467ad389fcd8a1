//! Rules, compiled for the planes of one level.
//!
//! Take this rule:
//!
//! ```text
//! right [ > Player | Crate ] -> [ > Player | > Crate ]
//! ```
//!
//! - A *segment* is a run of cells with no ellipsis in it. Here there is one, of two cells.
//! - A *plane* is a bitboard of the cells that pass one test. Here one has the players that are
//!   about to move right, and another has the crates.
//! - A plane's *summary* is one word that tells which of the plane's words may have cells.
//! - The *anchor* is the segment's cell whose test is likely to pass least often: the player's.
//!   Matches are looked for only in the words that the summary of its plane names.
//! - A *probe* is any other test. Here it reads the plane of the crates, shifted by one column.
//!   The anchors that all probes leave are the matches.
//! - A *write* changes a slot of a match. Here it sets the crate moving.
//! - A rule's *triggers* are the two rarest planes that it needs a cell of. While no player moves
//!   right, or there is no crate, the rule is not even tried.

use std::ops::Range;

use super::planes::PlaneId;
use crate::model::{Commands, Content, Movement};

/// A test of the cell at some distance from the anchor, made for 64 anchors at once.
pub(super) struct Probe {
    /// The word of the plane that holds the bit for the anchor in cell 0, and that bit's place.
    pub word: u32,
    pub shift: u32,
    /// All ones if the plane is inverted.
    pub flip: u64,
}

/// An effect on the cell at some distance from the anchor.
pub(super) struct Write {
    pub layer: u32,
    pub offset: i32,
    /// Where its table begins in [`Code::effects`].
    pub table: u32,
}

/// A slot whose movement a rigid rule sets, at some distance from the anchor.
pub(super) struct RigidMark {
    pub layer: usize,
    pub offset: isize,
}

/// A segment. A match is known by its *anchor*, the cell whose test is likely to pass least often.
pub(super) struct SegmentCode {
    pub anchor_plane: PlaneId,
    /// The cells where the anchor can ever lie, and their summary. They take the place of the
    /// board's edges and of every test whose result cannot change.
    pub allowed: Box<[u64]>,
    pub allowed_summary: u64,
    pub probes: Box<[Probe]>,
    pub writes: Box<[Write]>,
    /// Those of one cell are side by side.
    pub rigid_marks: Box<[RigidMark]>,
    /// How many of its cells come before the anchor, and how many after.
    pub cells_before: usize,
    pub cells_after: usize,
}

/// A rule's patterns, in the form that is quickest to apply.
pub(super) enum Body {
    /// No match can affect another. The guards only have to match somewhere.
    Independent { guards: Box<[SegmentCode]>, segment: SegmentCode },
    /// One pattern without an ellipsis.
    Single(SegmentCode),
    /// Any other rule: for each pattern, its segments.
    General(Box<[Box<[SegmentCode]>]>),
}

pub(super) struct RuleCode {
    pub line: usize,
    pub direction: Movement,
    pub body: Body,
    pub commands: Commands,
    /// The rules of its group.
    pub group: Range<usize>,
    /// Its group's number among the rigid groups, or 0 if that is not one.
    pub rigid_number: u8,
}

/// Rules that run once, or that lie between `startloop` and `endloop`.
pub(super) struct Block {
    pub rules: Range<usize>,
    pub is_loop: bool,
}

/// A [`Selector`](crate::model::Selector) as planes.
pub(super) struct SelectorCode {
    /// Each with its layer.
    pub planes: Vec<(usize, PlaneId)>,
    pub needs_all: bool,
}

/// The rules of both phases, in the order in which they run.
pub(super) struct Code {
    pub rules: Vec<RuleCode>,
    /// For each rule, two planes. It cannot match while either is empty.
    pub triggers: Vec<[PlaneId; 2]>,
    /// Tables from the content that an effect finds to the one that it leaves.
    pub effects: Vec<Content>,
}
