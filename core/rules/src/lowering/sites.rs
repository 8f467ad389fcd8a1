//! The *site* of each operator: the pattern that it comes from, and where that lies on the board.
//!
//! A pattern has one part or several. Each lies at an *origin*, the square under its first cell.

use std::ops::Range;

use crate::syntax::Square;

/// The pattern of an operator, and where its origins begin in the list of all.
#[derive(Clone, Copy)]
struct Site {
    pattern: u32,
    first_origin: u32,
}

/// Where each operator lies. They are sorted by pattern, and then by the origin of each part.
#[derive(Default)]
pub(super) struct Sites {
    sites: Vec<Site>,
    origins: Vec<Square>,
}

impl Sites {
    pub fn push(&mut self, pattern: usize, origins: &[Square]) {
        self.sites.push(Site { pattern: pattern as u32, first_origin: self.origins.len() as u32 });
        self.origins.extend(origins);
    }

    /// About what one site takes, in lists that have room to spare.
    pub fn bytes_for(origins: &[Square]) -> usize {
        2 * (size_of::<Site>() + size_of_val(origins))
    }

    /// The index of an operator's pattern.
    pub fn pattern(&self, operator: usize) -> usize {
        self.sites[operator].pattern as usize
    }

    /// The origins of an operator whose pattern has so many parts.
    pub fn origins(&self, operator: usize, parts: usize) -> &[Square] {
        let first = self.sites[operator].first_origin as usize;
        &self.origins[first..first + parts]
    }

    /// The operators of some patterns.
    pub fn operators_of(&self, patterns: Range<usize>) -> Range<usize> {
        let first_of =
            |pattern| self.sites.partition_point(|site| (site.pattern as usize) < pattern);
        first_of(patterns.start)..first_of(patterns.end)
    }
}
