//! Lists every arrangement of the pieces that matches a picture, by backtracking.
//!
//! The first free cell is filled with each kind of piece in turn, and at last is left empty. So the
//! pieces `A` and `B` on three cells give `AB.`, `A.B`, `BA.`, `B.A`, `.AB` and `.BA`. Pieces of
//! one kind are not told apart, so no arrangement comes twice.

use fastrand::Rng;
use mice_rules::syntax::{EMPTY, Picture, RuleSet};
use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;

use super::inventory::{Inventory, Placed};
use super::shape::Shape;

/// An arrangement that is found counts as at least so many steps.
const MIN_STEPS_PER_PICTURE: usize = 64;
/// So many estimates of the number of arrangements are averaged.
const ESTIMATES: u32 = 32;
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

/// Whether there seem to be far too many arrangements to list them all in so many steps.
///
/// Each takes at least [`MIN_STEPS_PER_PICTURE`], so to ask for more arrangements than steps leaves
/// a margin of that factor. By Markov's inequality, an estimate is seldom too high by so much.
pub(super) fn is_hopeless(
    inventory: &Inventory,
    most_steps: usize,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    // An estimate tries each piece in each cell, and must not take longer than the listing would.
    let pieces: usize = inventory.counts().iter().sum();
    if ESTIMATES as usize * pieces * inventory.is_open.len() > most_steps {
        return Ok(false);
    }
    let mut random = Rng::with_seed(0);
    let mut total = 0.0;
    for _ in 0..ESTIMATES {
        total += inventory.estimate_arrangements(&mut random, meter)?;
        if total / f64::from(ESTIMATES) > most_steps as f64 {
            return Ok(true);
        }
    }
    Ok(false)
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

#[cfg(test)]
mod tests {
    use mice_rules::syntax::{ANY, Definition, read_rule_file};

    use super::*;

    fn sliding_blocks(start: &str) -> Definition {
        let text = format!(
            r#"format = 2
            start = "{start}"
            goal = {{ count = {{ o = 0 }} }}
            classes = {{ v = "ABC" }}
            moves = [
              {{ name = "slide", piece = "v", directions = "all" }},
              {{ name = "roll", from = "o_", to = "_o", directions = "all" }},
            ]"#
        );
        read_rule_file(&text).unwrap()
    }

    /// Three blocks of any shape, among walls and like pieces of one cell.
    fn random_start(random: &mut Rng) -> String {
        let mut cells = *b"AABBC#oo____";
        cells[random.usize(5..8)] = *random.choice(b"AC#_").unwrap();
        random.shuffle(&mut cells);
        let rows = cells.chunks(4).map(|row| str::from_utf8(row).unwrap());
        rows.collect::<Vec<_>>().join("/")
    }

    #[test]
    fn the_mean_estimate_is_the_number_of_arrangements() {
        const DRAWS: u32 = 2_000;
        let mut random = Rng::with_seed(1);
        let meter = &mut Meter::unlimited();
        for _ in 0..30 {
            let start = random_start(&mut random);
            let definition = sliding_blocks(&start);
            let inventory = Inventory::new(&definition);
            let all = matching(&inventory, &[ANY; 12], definition.rules(), usize::MAX, meter);
            let count = all.unwrap().unwrap().len();

            let estimate = |_| inventory.estimate_arrangements(&mut random, meter).unwrap();
            let mean = (0..DRAWS).map(estimate).sum::<f64>() / f64::from(DRAWS);
            assert!((0.8..1.25).contains(&(mean / count as f64)), "{start}: {mean} for {count}");
            assert!(!is_hopeless(&inventory, count * MIN_STEPS_PER_PICTURE, meter).unwrap());
        }
    }

    #[test]
    fn a_crowded_board_has_few_arrangements() {
        let meter = &mut Meter::unlimited();
        let crowded = Inventory::new(&sliding_blocks(&format!("_{}", "o".repeat(1_099))));
        let estimate = crowded.estimate_arrangements(&mut Rng::with_seed(1), meter).unwrap();
        assert_eq!(estimate.round(), 1_100.0);
        let half_full = Inventory::new(&sliding_blocks(&"o_".repeat(20)));
        assert!(is_hopeless(&half_full, 1 << 24, meter).unwrap());
    }
}
