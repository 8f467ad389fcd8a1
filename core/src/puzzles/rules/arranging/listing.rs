//! Lists every arrangement of the pieces that matches a picture, by backtracking.
//!
//! The first free cell is filled with each kind of piece in turn, and at last is left empty. So the
//! pieces `A` and `B` on three cells give `AB.`, `A.B`, `BA.`, `B.A`, `.AB` and `.BA`. Pieces of
//! one kind are not told apart, so no arrangement comes twice.

use mice_rules::syntax::{EMPTY, Picture, RuleSet};
use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;

use super::inventory::{Inventory, Placed};
use super::shape::Shape;

/// An arrangement that is found counts as at least so many steps.
const MIN_STEPS_PER_PICTURE: usize = 64;
/// An allowance for what an arrangement takes beside its cells, here and as the caller's state.
const OVERHEAD_BYTES: usize = 4 * size_of::<Picture>();

/// A board that is partly filled.
struct Filling<'a> {
    inventory: &'a Inventory,
    rules: &'a RuleSet,
    /// What each cell must match.
    letters: &'a [char],
    is_free: Vec<bool>,
    /// How many are left of each kind. One more kind, the last, stands for an empty cell.
    left: Vec<usize>,
    /// The pieces that the letters fix in advance. They are never taken back.
    fixed: Vec<Placed>,
    /// The choices so far, empty cells too, in reading order.
    chosen: Vec<Placed>,
}

/// Every arrangement in which each open cell matches its letter. `None` if that takes more than
/// `most_steps`.
pub(super) fn matching(
    inventory: &Inventory,
    letters: &[char],
    rules: &RuleSet,
    most_steps: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Picture>>, Halt> {
    let mut found = Vec::new();
    let Some(mut filling) = Filling::new(inventory, letters, rules) else { return Ok(Some(found)) };
    let mut memory = Reservation::new(&meter.memory);
    // The next choice is of this kind or a later one, in this cell or a later one.
    let mut next = Placed { cell: 0, kind: 0 };
    let mut steps = 0;
    while steps < most_steps {
        meter.tick(1)?;
        steps += 1;
        next.cell = filling.first_free_from(next.cell);
        let is_complete = next.cell == letters.len();
        if is_complete {
            memory.add(size_of_val(letters) + OVERHEAD_BYTES)?;
            found.push(filling.picture());
            steps += letters.len().max(MIN_STEPS_PER_PICTURE);
        } else if let Some(choice) = filling.first_choice_from(next) {
            filling.choose(choice);
            next = Placed { cell: choice.cell + 1, kind: 0 };
            continue;
        }
        // Nothing more can be added, so the last choice gives way to the next kind.
        let Some(undone) = filling.take_back() else { return Ok(Some(found)) };
        next = Placed { cell: undone.cell, kind: undone.kind + 1 };
    }
    Ok(None)
}

impl<'a> Filling<'a> {
    /// `None` if the letters ask for more of some piece than there are.
    fn new(inventory: &'a Inventory, letters: &'a [char], rules: &'a RuleSet) -> Option<Self> {
        let kinds = &inventory.kinds;
        let filled: usize = kinds.iter().map(|kind| kind.count * kind.shapes[0].len()).sum();
        let mut left = inventory.counts();
        left.push(inventory.open_cells().count() - filled);

        // A cell whose letter names a one-cell piece gets it now. Otherwise the search would try
        // that piece in every earlier cell, and fail only on coming here.
        let mut is_free = inventory.is_open.clone();
        let mut fixed = Vec::new();
        for cell in inventory.open_cells() {
            let wanted = [Shape::single(letters[cell])];
            if let Some(kind) = kinds.iter().position(|kind| kind.shapes == wanted) {
                left[kind] = left[kind].checked_sub(1)?;
                is_free[cell] = false;
                fixed.push(Placed { cell, kind });
            }
        }
        Some(Self { inventory, rules, letters, is_free, left, fixed, chosen: Vec::new() })
    }

    fn is_piece(&self, choice: Placed) -> bool {
        choice.kind < self.inventory.kinds.len()
    }

    /// The first free cell from this one on, or the number of cells if there is none.
    fn first_free_from(&self, cell: usize) -> usize {
        (cell..self.is_free.len()).find(|&cell| self.is_free[cell]).unwrap_or(self.is_free.len())
    }

    /// The first choice for this cell, of this kind or a later one, that is left and suits it.
    fn first_choice_from(&self, first: Placed) -> Option<Placed> {
        let mut choices = (first.kind..self.left.len()).map(|kind| Placed { kind, ..first });
        choices.find(|&choice| self.left[choice.kind] > 0 && self.suits(choice))
    }

    fn suits(&self, choice: Placed) -> bool {
        let accepts = |cell: usize, symbol| {
            self.is_free[cell] && self.rules.allows(self.letters[cell], symbol)
        };
        if self.is_piece(choice) {
            self.inventory.fits(choice, accepts)
        } else {
            accepts(choice.cell, EMPTY)
        }
    }

    fn choose(&mut self, choice: Placed) {
        if self.is_piece(choice) {
            self.inventory.occupy(choice, &mut self.is_free);
        }
        self.left[choice.kind] -= 1;
        self.chosen.push(choice);
    }

    fn take_back(&mut self) -> Option<Placed> {
        let choice = self.chosen.pop()?;
        self.left[choice.kind] += 1;
        if self.is_piece(choice) {
            for cell in self.inventory.cells(choice) {
                self.is_free[cell] = true;
            }
        }
        Some(choice)
    }

    fn picture(&self) -> Picture {
        let mut pieces = self.fixed.clone();
        pieces.extend(self.chosen.iter().filter(|&&choice| self.is_piece(choice)));
        self.inventory.picture(pieces)
    }
}
