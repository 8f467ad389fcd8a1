//! The rigid pieces of a board, and which of them are *alike*: no rule or goal can tell those
//! apart, so boards that differ only in which of them stands where are one state.

use smallvec::{SmallVec, smallvec};

use crate::syntax::{Board, Definition, EMPTY, Motion, Rule};

/// All the cells that hold one symbol which a `piece` move shifts.
pub struct RigidPiece {
    pub letter: char,
    /// In reading order.
    pub cells: SmallVec<[usize; 4]>,
}

impl RigidPiece {
    /// Each cell's row and column, counted from the first cell, on a board of this width.
    fn shape(&self, width: usize) -> impl Iterator<Item = (usize, isize)> {
        let top = self.cells[0] / width;
        let left = (self.cells[0] % width) as isize;
        self.cells.iter().map(move |cell| (cell / width - top, (cell % width) as isize - left))
    }
}

/// In the reading order of their first cells.
pub fn rigid_pieces(board: &Board) -> Vec<RigidPiece> {
    let mut pieces = Vec::<RigidPiece>::new();
    if !board.rules.moves.iter().any(Rule::moves_a_piece) {
        return pieces;
    }
    for (cell, &letter) in board.pieces.cells.iter().enumerate() {
        if let Some(piece) = pieces.iter_mut().find(|piece| piece.letter == letter) {
            piece.cells.push(cell);
        } else if letter != EMPTY && board.rules.is_rigid(letter) {
            pieces.push(RigidPiece { letter, cells: smallvec![cell] });
        }
    }
    pieces
}

/// The sets of two or more pieces that have one shape and the same classes, and that nothing names.
pub fn alike_pieces(definition: &Definition, pieces: &[RigidPiece]) -> Vec<Vec<char>> {
    let mut sets = Vec::<Vec<&RigidPiece>>::new();
    for piece in pieces.iter().filter(|piece| !is_named(piece.letter, definition)) {
        match sets.iter_mut().find(|set| are_alike(set[0], piece, definition)) {
            Some(set) => set.push(piece),
            None => sets.push(vec![piece]),
        }
    }
    sets.retain(|set| set.len() > 1);
    sets.iter().map(|set| set.iter().map(|piece| piece.letter).collect()).collect()
}

/// Whether a move, another rule or a goal mentions the symbol itself, and not only a class of it.
fn is_named(symbol: char, definition: &Definition) -> bool {
    let rules = definition.rules();
    let moves_it =
        |rule: &Rule| matches!(rule.motion, Motion::Piece { letter, .. } if letter == symbol);
    rules.moves.iter().any(moves_it) || rules.mentions(symbol) || definition.goals_mention(symbol)
}

fn are_alike(one: &RigidPiece, other: &RigidPiece, definition: &Definition) -> bool {
    let width = definition.start.pieces.width;
    let mut classes = definition.rules().classes.values();
    one.shape(width).eq(other.shape(width))
        && classes.all(|members| members.contains(&one.letter) == members.contains(&other.letter))
}
