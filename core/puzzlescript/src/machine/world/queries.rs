//! Reads the planes of the world. A plane is the bitboard of the cells that pass one test, and its
//! word `n` has the cells from `64 * n` on.

use super::World;
use crate::machine::code::{SegmentCode, SelectorCode};
use crate::machine::planes::PlaneId;
use crate::machine::program::Program;

impl World {
    /// Of the 64 cells of a word, those where the anchor of a match of the segment lies.
    #[inline(always)]
    pub fn anchors(&self, program: &Program, segment: &SegmentCode, word: usize) -> u64 {
        let start = program.planes.geometry.start(segment.anchor_plane);
        let mut anchors = self.planes[start + word] & segment.allowed[word];
        for probe in &segment.probes {
            if anchors == 0 {
                break;
            }
            // The 64 cells that the probe looks at may straddle two words.
            let pair = &self.planes[probe.word as usize + word..][..2];
            let both = u128::from(pair[1]) << 64 | u128::from(pair[0]);
            anchors &= (both >> (probe.shift % 64)) as u64 ^ probe.flip;
        }
        anchors
    }

    #[inline(always)]
    pub fn matches_at(&self, program: &Program, segment: &SegmentCode, anchor: usize) -> bool {
        self.anchors(program, segment, anchor / 64) >> (anchor % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn has_cell(&self, program: &Program, plane: PlaneId, cell: usize) -> bool {
        self.planes[program.planes.geometry.start(plane) + cell / 64] >> (cell % 64) & 1 != 0
    }

    /// Of the 64 cells of a word, those that a selector stands for.
    #[inline(always)]
    pub fn selected(&self, program: &Program, selector: &SelectorCode, word: usize) -> u64 {
        let geometry = program.planes.geometry;
        let words =
            selector.planes.iter().map(|&(_, plane)| self.planes[geometry.start(plane) + word]);
        if selector.needs_all {
            words.fold(u64::MAX, |all, cells| all & cells)
        } else {
            words.fold(0, |any, cells| any | cells)
        }
    }

    /// A summary of the words in which a selector may have cells.
    #[inline(always)]
    pub fn summary_of(&self, selector: &SelectorCode) -> u64 {
        selector.planes.iter().fold(0, |any, &(_, plane)| any | self.summaries[plane as usize])
    }
}
