//! A guess at how far a state is from winning, to steer a search for any solution.
//!
//! Each cell that breaks a win condition counts, with the way that some object must travel to mend
//! it. So does the player's way to the nearest such cell or object.
//!
//! Under `all Crate on Target`, one crate that is three steps from a free target and two from the
//! player gives 1 + 10 + 3 + 2: one for not having won, [`BREACH`] for the crate, and the two ways.

use std::sync::OnceLock;

use super::distances::Distances;
use super::finder::{Cells, Finder};
use crate::analysis::{CellSet, Reach};
use crate::machine::Packing;
use crate::model::{Game, Grid, Quantifier, Selector};

/// What a cell that breaks a condition counts, in steps.
const BREACH: u32 = 10;
/// With more pairs of objects than this, their distances are not measured.
const MAX_PAIRS: usize = 4096;

/// The objects of one name.
struct Travellers {
    finder: Finder,
    grid: Grid,
    /// The cells where one can be.
    open: CellSet,
    /// Made on first use, since most levels are solved before anything is guessed.
    distances: OnceLock<Distances>,
}

/// A win condition such as `all Crate on Target`, whose first name is the *subject* and whose
/// second is the *place*.
struct Condition {
    quantifier: Quantifier,
    /// The objects that go to the others: the subjects, unless those cannot move.
    movers: Travellers,
    others: Finder,
    are_subjects_fixed: bool,
}

pub(crate) struct Guide {
    conditions: Vec<Condition>,
    players: Travellers,
}

impl Guide {
    pub fn new(game: &Game, reach: &Reach, packing: &Packing) -> Self {
        let mut conditions = Vec::new();
        for condition in &game.win_conditions {
            let mut tests = condition.subject.tests.iter();
            let are_subjects_fixed =
                tests.all(|test| !reach.passing(test).meets(&reach.failing(test)));
            let mut sides = [&condition.subject, &condition.place];
            if are_subjects_fixed {
                sides.reverse();
            }
            conditions.push(Condition {
                quantifier: condition.quantifier,
                movers: Travellers::new(sides[0], reach, packing),
                others: Finder::new(sides[1], reach, packing),
                are_subjects_fixed,
            });
        }
        Self { conditions, players: Travellers::new(&game.player, reach, packing) }
    }

    pub fn distance(&self, packing: &Packing, state: &[u64]) -> u32 {
        let mut total = 1;
        // Where the player has something to do.
        let mut errands = Cells::new();
        let mut movers = Cells::new();
        let mut others = Cells::new();
        for condition in &self.conditions {
            condition.movers.finder.list_cells(packing, state, &mut movers);
            condition.others.list_cells(packing, state, &mut others);
            total += condition.distance(&mut movers, &mut others, &mut errands);
        }
        self.players.finder.list_cells(packing, state, &mut movers);
        total + self.players.nearest_pair(&movers, &errands).unwrap_or(0)
    }
}

impl Condition {
    /// What this condition adds to the guess. `movers` and `others` are the sorted cells of its two
    /// sides, and are used up. The cells that the player should go to are added to `errands`.
    fn distance(&self, movers: &mut Cells, others: &mut Cells, errands: &mut Cells) -> u32 {
        // The cells that have both sides. Under `no` they are the errands, so they are listed
        // there.
        let earlier_errands = errands.len();
        errands.extend(movers.iter().copied().filter(|cell| others.binary_search(cell).is_ok()));
        let shared = &errands[earlier_errands..];
        if self.quantifier == Quantifier::No {
            return shared.len() as u32 * BREACH;
        }

        // Under `some` and `all` they need no more work.
        let is_any_placed = !shared.is_empty();
        movers.retain(|cell| shared.binary_search(cell).is_err());
        others.retain(|cell| shared.binary_search(cell).is_err());
        errands.truncate(earlier_errands);
        if self.quantifier == Quantifier::All {
            self.distance_of_all(movers, others, errands)
        } else if is_any_placed {
            0
        } else {
            errands.extend_from_slice(movers);
            BREACH + self.movers.nearest_pair(movers, others).unwrap_or(self.movers.far())
        }
    }

    /// For `all`, given the cells of each side that have none of the other.
    fn distance_of_all(&self, movers: &mut Cells, others: &mut Cells, errands: &mut Cells) -> u32 {
        let unplaced = if self.are_subjects_fixed { others.len() } else { movers.len() };
        if unplaced == 0 {
            return 0;
        }
        errands.extend_from_slice(if movers.is_empty() { others } else { movers });
        let distances = self.movers.distances();
        let far = self.movers.far();
        let travel = if self.are_subjects_fixed {
            greedy_matching(others, movers, far, |subject, place| distances.steps(place, subject))
        } else {
            greedy_matching(movers, others, far, |subject, place| distances.steps(subject, place))
        };
        unplaced as u32 * BREACH + travel
    }
}

impl Travellers {
    fn new(selector: &Selector, reach: &Reach, packing: &Packing) -> Self {
        let mut open = CellSet::none(reach.grid);
        for test in &selector.tests {
            open.add(&reach.passing(test));
        }
        let finder = Finder::new(selector, reach, packing);
        Self { finder, grid: reach.grid, open, distances: OnceLock::new() }
    }

    fn distances(&self) -> &Distances {
        self.distances.get_or_init(|| Distances::new(self.grid, &self.open))
    }

    /// What stands for the distance to an object that is not there.
    fn far(&self) -> u32 {
        (self.grid.width + self.grid.height) as u32
    }

    /// The fewest steps from any of the cells to any target. `None` if either list is empty, and 0
    /// if there are too many pairs to measure.
    fn nearest_pair(&self, cells: &[u32], targets: &[u32]) -> Option<u32> {
        if cells.len() * targets.len() > MAX_PAIRS {
            return Some(0);
        }
        let distances = self.distances();
        let steps_from = |&cell| targets.iter().map(move |&target| distances.steps(cell, target));
        cells.iter().flat_map(steps_from).min()
    }
}

/// A greedy matching: the total distance if each subject in turn takes the nearest place that is
/// still free. One that finds none counts as `far`.
fn greedy_matching(
    subjects: &[u32],
    free: &mut Cells,
    far: u32,
    steps: impl Fn(u32, u32) -> u32,
) -> u32 {
    if subjects.len() * free.len() > MAX_PAIRS {
        return 0;
    }
    let mut total = 0;
    for &subject in subjects {
        match free.iter().map(|&place| steps(subject, place)).zip(0..).min() {
            Some((distance, nearest)) => {
                total += distance;
                free.swap_remove(nearest);
            }
            None => total += far,
        }
    }
    total
}
