//! Places in a text.

use std::fmt::{self, Display};

/// A place in a text, counted from 1 in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub line: usize,
    pub column: usize,
}

impl Spot {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = || text.char_indices().take_while(|&(index, _)| index < offset);
        before().fold(Self { line: 1, column: 1 }, |spot, (_, letter)| match letter {
            '\n' => Self { line: spot.line + 1, column: 1 },
            _ => Self { column: spot.column + 1, ..spot },
        })
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// The byte offset of `part`, which must be a slice of `whole`.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
