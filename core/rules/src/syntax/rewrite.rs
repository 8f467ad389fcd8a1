//! What a rule finds on the board, and what it leaves there.
//!
//! `from = ">_"` with `to = "_>"` is a *rewrite* of one part. With `from = ["a", "_"]` and
//! `to = ["_", "a"]` it has two *parts*, which may lie at any two places on the board. A `?`
//! matches anything in `from`, and leaves the cell as it is in `to`.

use super::picture::{ANY, EMPTY, Picture};

/// One place of a rewrite. All its pictures have one shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub from: Picture,
    pub to: Picture,
    /// The marks that its squares must have.
    pub on: Option<Picture>,
    /// Where this matches too, in every part, the rewrite does not apply.
    pub unless: Option<Picture>,
}

impl Part {
    /// Whether the part says anything about a cell, which it does unless both `from` and `to` have
    /// `?` there.
    pub(crate) fn names(&self, cell: usize) -> bool {
        self.from.cells[cell] != ANY || self.to.cells[cell] != ANY
    }

    pub(crate) fn change(&self, cell: usize) -> Change {
        let before = self.from.cells[cell];
        let written = self.to.cells[cell];
        Change { before, after: if written == ANY { before } else { written } }
    }

    /// The cell whose square names this place in a move: the first that is rewritten, or else the
    /// first that is named.
    pub(crate) fn landmark(&self) -> usize {
        let cells = || 0..self.from.cells.len();
        let rewritten = cells().find(|&cell| self.change(cell).is_real());
        rewritten.or_else(|| cells().find(|&cell| self.names(cell))).unwrap_or(0)
    }
}

/// The letter that one cell of a rewrite must match, and the letter that it holds afterwards.
#[derive(Clone, Copy)]
pub struct Change {
    pub before: char,
    pub after: char,
}

impl Change {
    /// Whether the letter changes at all.
    pub fn is_real(&self) -> bool {
        self.before != self.after
    }
}

/// A cell of one part of a rewrite.
#[derive(Clone, Copy, Default)]
pub(crate) struct PartCell {
    pub part: usize,
    pub cell: usize,
}

/// Turns `from` into `to`, in one place or in several at once.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    /// At least one.
    pub parts: Vec<Part>,
}

impl Rewrite {
    pub fn has_several_places(&self) -> bool {
        self.parts.len() > 1
    }

    /// The cells of all parts, as they were written.
    fn cells(&self) -> impl Iterator<Item = PartCell> {
        self.parts.iter().enumerate().flat_map(|(part, Part { from, .. })| {
            (0..from.cells.len()).map(move |cell| PartCell { part, cell })
        })
    }

    pub(crate) fn change(&self, at: PartCell) -> Change {
        self.parts[at.part].change(at.cell)
    }

    /// One for each cell of each part.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.cells().map(|at| self.change(at))
    }

    /// The first cell of `from` that holds a piece: not `?`, `_` or the symbol `beyond_the_board`.
    /// In a rewrite of several parts, that piece must also leave its cell.
    pub(crate) fn first_piece(&self, beyond_the_board: Option<char>) -> Option<PartCell> {
        self.cells().find(|&at| {
            let change = self.change(at);
            let is_piece =
                ![ANY, EMPTY].contains(&change.before) && Some(change.before) != beyond_the_board;
            is_piece && (change.is_real() || !self.has_several_places())
        })
    }

    /// The cell of `to` on which the symbol in this cell of `from` lands.
    pub(crate) fn landing(&self, mover: PartCell) -> Option<PartCell> {
        let letter = self.change(mover).before;
        self.cells().find(|&at| {
            let is_written = letter != ANY && self.parts[at.part].to.cells[at.cell] == letter;
            is_written && (self.change(at).is_real() || !self.has_several_places())
        })
    }

    /// Whether `from`, `to` or `unless` has this very letter.
    pub fn mentions(&self, letter: char) -> bool {
        self.parts.iter().any(|part| {
            let mut pictures = [&part.from, &part.to].into_iter().chain(&part.unless);
            pictures.any(|picture| picture.cells.contains(&letter))
        })
    }

    /// How many cells must hold this letter.
    pub fn count_before(&self, letter: char) -> usize {
        self.parts.iter().map(|part| part.from.count(letter)).sum()
    }

    /// How many cells hold this letter afterwards.
    pub fn count_after(&self, letter: char) -> usize {
        self.changes().filter(|change| change.after == letter).count()
    }
}
