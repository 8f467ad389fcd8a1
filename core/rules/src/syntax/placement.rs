//! Where one part of a rewrite can lie on a board.
//!
//! A position is given by its *origin*, the square under the part's first cell. A *turn* is a
//! direction, as so many quarter turns clockwise from the picture as it is written.

use std::collections::BTreeSet;

use super::board::Board;
use super::picture::{ANY, Picture};
use super::rewrite::Part;
use super::square::Square;
use super::surface::{Edge, Surface};

/// A letter, and its offset from the first cell of its picture.
#[derive(Clone, Copy)]
pub(crate) struct LetterAt {
    pub offset: Square,
    pub letter: char,
}

/// The cells of a picture that are not `?`, once it is turned.
pub(crate) fn letters_of(picture: &Picture, turn: usize) -> impl Iterator<Item = LetterAt> {
    let named = picture.cells.iter().enumerate().filter(|&(_, &letter)| letter != ANY);
    named.map(move |(cell, &letter)| LetterAt { offset: picture.square(cell).turned(turn), letter })
}

/// The origins at which a turned part fits the board, has the marks `on`,
/// and is not parted by a thin wall. They are in reading order.
pub(crate) fn placements(
    part: &Part,
    on: Option<&Picture>,
    turn: usize,
    board: &Board,
) -> Vec<Square> {
    let surface = Surface::of(board);
    let mut origins: Vec<_> = surface.origins(&part.from, turn).squares().collect();
    if origins.is_empty() {
        return origins;
    }
    for LetterAt { offset, letter } in on.into_iter().flat_map(|on| letters_of(on, turn)) {
        origins.retain(|&origin| {
            board.rules.allows(letter, mark_at(origin + offset, &surface, board))
        });
    }
    if let Some(walls) = &board.rules.walls {
        for [one, other] in named_neighbours(part, turn) {
            origins.retain(|&origin| !surface.is_parted(walls, origin + one, origin + other));
        }
    }
    origins
}

/// How many [`placements`] are left once the symbols that never spread are taken into account. Such
/// a symbol, which is not among those `written`, can be only where the start has it.
pub(crate) fn count_likely_placements(
    part: &Part,
    turn: usize,
    start: &Board,
    written: &BTreeSet<char>,
) -> usize {
    let rules = &start.rules;
    let surface = Surface::of(start);
    let mut origins = placements(part, part.on.as_ref(), turn, start);
    for LetterAt { offset, letter } in letters_of(&part.from, turn) {
        let may_be_written = written.iter().any(|&symbol| rules.allows(letter, symbol));
        origins.retain(|&origin| match surface.cell(origin + offset) {
            Some(cell) => may_be_written || rules.allows(letter, start.pieces.cells[cell]),
            None => rules.edge.piece().is_some_and(|piece| rules.allows(letter, piece)),
        });
    }
    origins.len()
}

fn mark_at(square: Square, surface: &Surface, board: &Board) -> char {
    match (surface.cell(square), board.rules.edge) {
        (Some(cell), _) => board.marks[cell],
        (None, Edge::Filled { mark, .. }) => mark,
        (None, Edge::Closed | Edge::Wrapped) => unreachable!("no picture hangs over such an edge"),
    }
}

/// The offsets of each pair of named cells that lie side by side.
fn named_neighbours(part: &Part, turn: usize) -> Vec<[Square; 2]> {
    let shape = &part.from;
    let mut pairs = Vec::new();
    for cell in (0..shape.cells.len()).filter(|&cell| part.names(cell)) {
        // Looking right and down finds each pair once.
        for direction in [0, 1] {
            if let Some(next) = shape.neighbour(cell, direction)
                && part.names(next)
            {
                pairs.push([cell, next].map(|cell| shape.square(cell).turned(turn)));
            }
        }
    }
    pairs
}
