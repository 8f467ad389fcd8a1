//! The versions of the rule file format, and what differs between them.

use super::rule_set::{LabelStyle, MAX_CELLS};

/// A version of the file format. It decides which keys are known, how moves are written, and how
/// large a board may be.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Format {
    One = 1,
    Two = 2,
    Three = 3,
}

impl Format {
    pub const NEWEST: Self = Self::Three;

    pub fn label_style(self) -> LabelStyle {
        match self {
            Self::One => LabelStyle::Corner,
            Self::Two | Self::Three => LabelStyle::Spoken,
        }
    }

    pub fn max_cells(self) -> usize {
        match self {
            Self::One => 4096,
            Self::Two | Self::Three => MAX_CELLS,
        }
    }
}

/// The keys that a table may have.
#[derive(Clone, Copy)]
pub(super) struct KnownKeys {
    pub always: &'static [&'static str],
    pub from_format_2: &'static [&'static str],
    pub from_format_3: &'static [&'static str],
}

impl KnownKeys {
    /// The first format that has this key.
    pub fn format_of(&self, key: &str) -> Option<Format> {
        if self.always.contains(&key) {
            Some(Format::One)
        } else if self.from_format_2.contains(&key) {
            Some(Format::Two)
        } else if self.from_format_3.contains(&key) {
            Some(Format::Three)
        } else {
            None
        }
    }

    pub fn all(&self) -> Vec<&'static str> {
        [self.always, self.from_format_2, self.from_format_3].concat()
    }
}
