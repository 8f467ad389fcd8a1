//! What the geometry of a board suggests about its task, which knows no rows or columns itself.
//!
//! The hints are only guesses at symmetries and at measures of progress. The task proves or drops
//! each.

use mice_task::{Hints, Var};

use super::grounding::Grounding;
use crate::syntax::{Rewrite, Rule};

/// The rows and columns that the variables span, the last ones included.
struct Bounds {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

/// One of the eight turns and mirrors of a square.
#[derive(Clone, Copy)]
struct Transform {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

pub(super) fn lower(grounding: &Grounding) -> Hints {
    let rules = grounding.rules();
    // The geometry is used only where each move is one operator.
    let mut hints = if rules.is_plain() { from_geometry(grounding) } else { Hints::default() };
    let mut rewrites = rules.moves.iter().filter_map(Rule::rewrite);
    hints.may_have_parts = rewrites.any(Rewrite::has_several_places);
    hints
}

/// The potentials of a variable are its row and column. The permutations are the turns and mirrors
/// that map the variables onto each other.
fn from_geometry(grounding: &Grounding) -> Hints {
    let squares: Vec<[usize; 2]> =
        grounding.cells.iter().map(|&cell| grounding.board().position(cell).into()).collect();
    let Some(bounds) = Bounds::around(&squares) else { return Hints::default() };

    let mut permutations = Vec::new();
    for transform in Transform::all() {
        let image = |&square| squares.binary_search(&transform.apply(square, &bounds)).ok();
        let Some(permutation) = squares.iter().map(image).collect::<Option<Vec<Var>>>() else {
            continue;
        };
        // On a single row, two transforms are one permutation.
        let is_identity = permutation.is_sorted();
        if !is_identity && !permutations.contains(&permutation) {
            permutations.push(permutation);
        }
    }
    Hints { permutations, potentials: squares, ..Hints::default() }
}

impl Bounds {
    fn around(squares: &[[usize; 2]]) -> Option<Self> {
        let rows = || squares.iter().map(|&[row, _]| row);
        let columns = || squares.iter().map(|&[_, column]| column);
        Some(Self {
            top: rows().min()?,
            bottom: rows().max()?,
            left: columns().min()?,
            right: columns().max()?,
        })
    }
}

impl Transform {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    fn apply(self, [row, column]: [usize; 2], bounds: &Bounds) -> [usize; 2] {
        let down = if self.flips_rows { bounds.bottom - row } else { row - bounds.top };
        let across = if self.flips_columns { bounds.right - column } else { column - bounds.left };
        if self.transposes {
            [bounds.top + across, bounds.left + down]
        } else {
            [bounds.top + down, bounds.left + across]
        }
    }
}
