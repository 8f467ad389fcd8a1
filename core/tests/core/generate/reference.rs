//! The reference for `generate`: it solves every arrangement, and joins those that are one level.

use std::collections::{BTreeSet, HashMap, HashSet};

use mice_core::{AnyPuzzle, LevelRequest, Move, Options, Puzzle, State, Status, generate};

use super::{from, least_cost, starts};

/// Every order of the symbols that are not `fixed`.
pub fn shuffles(start: &str, fixed: &str) -> BTreeSet<String> {
    let is_loose = |&cell: &usize| !fixed.as_bytes().contains(&start.as_bytes()[cell]);
    let cells: Vec<_> = (0..start.len()).filter(is_loose).collect();
    let mut all = BTreeSet::from([start.to_owned()]);
    let mut waiting = vec![start.as_bytes().to_vec()];
    while let Some(row) = waiting.pop() {
        for pair in cells.windows(2) {
            let mut next = row.clone();
            next.swap(pair[0], pair[1]);
            if all.insert(String::from_utf8(next.clone()).unwrap()) {
                waiting.push(next);
            }
        }
    }
    all
}

/// Judges starts by solving each.
struct Reference<'a> {
    puzzle: &'a AnyPuzzle,
    costs: HashMap<&'a str, Option<u64>>,
}

impl<'a> Reference<'a> {
    fn new(puzzle: &'a AnyPuzzle, all: &'a BTreeSet<String>) -> Self {
        let costs = all.iter().map(|start| (start.as_str(), least_cost(&from(puzzle, start))));
        Self { puzzle, costs: costs.collect() }
    }

    fn cost(&self, start: &str) -> Option<u64> {
        self.costs.get(start).copied().unwrap_or_else(|| least_cost(&from(self.puzzle, start)))
    }

    fn costs_exactly(&self, start: &str, cost: f64) -> bool {
        self.cost(start).is_some_and(|least| least as f64 == cost)
    }

    /// How many different lists of paid moves the cheapest solutions have, as far as two. It goes
    /// through all that free moves reach, and counts on after each paid move that wastes nothing.
    fn cheapest_ways(&self, start: &str) -> usize {
        let Some(cost @ 1..) = self.cost(start) else { return 1 };
        let level = from(self.puzzle, start);
        let mut seen = HashSet::from([start.to_owned()]);
        let mut waiting = vec![level.start()];
        let mut ways = 0;
        while let Some(state) = waiting.pop() {
            let mut moves = Vec::new();
            level.for_each_move(&state, |made, next| moves.push((made.cost(), next))).unwrap();
            for (price, next) in moves {
                let text = next.to_string();
                if price == 0.0 {
                    if seen.insert(text) {
                        waiting.push(next);
                    }
                } else if ways < 2 && self.costs_exactly(&text, cost as f64 - price) {
                    ways += self.cheapest_ways(&text);
                }
            }
        }
        ways
    }
}

/// A symmetry, as what it makes of the text of a board.
pub type Image = fn(&str) -> String;

pub fn half_turned(board: &str) -> String {
    board.chars().rev().collect()
}

pub fn upside_down(board: &str) -> String {
    Vec::from_iter(board.rsplit('/')).join("/")
}

pub fn mirrored(board: &str) -> String {
    half_turned(&upside_down(board))
}

/// Mirrored in the diagonal that rises to the right.
pub fn mirrored_aslant(board: &str) -> String {
    let turned = half_turned(board);
    let column = |index| String::from_iter(turned.split('/').map(|row| &row[index..=index]));
    Vec::from_iter((0..turned.split('/').count()).map(column)).join("/")
}

/// The least text among the positions that free moves and the symmetries join to a start.
fn level_of(puzzle: &AnyPuzzle, start: &str, symmetries: &[Image]) -> String {
    let level = from(puzzle, start);
    let mut joined = BTreeSet::from([start.to_owned()]);
    let mut waiting = vec![level.start()];
    while let Some(state) = waiting.pop() {
        let walk = |made: Move, next: State| {
            if made.cost() == 0.0 && joined.insert(next.to_string()) {
                waiting.push(next);
            }
        };
        level.for_each_move(&state, walk).unwrap();
    }
    let images = joined.iter().flat_map(|text| symmetries.iter().map(|image| image(text)));
    images.chain(joined.iter().cloned()).min().unwrap()
}

pub fn levels_of(puzzle: &AnyPuzzle, starts: &[String], symmetries: &[Image]) -> Vec<String> {
    let mut levels = Vec::from_iter(starts.iter().map(|start| level_of(puzzle, start, symmetries)));
    levels.sort();
    levels
}

/// Asks for more levels than there are, and must get each of `all` that has the cost just once.
pub fn finds_all(puzzle: &AnyPuzzle, all: &BTreeSet<String>, costs: &[u64], symmetries: &[Image]) {
    let reference = Reference::new(puzzle, all);
    let mut total = 0;
    for &cost in costs {
        for unique in [false, true] {
            let mut proper: Vec<_> = all.iter().cloned().collect();
            proper.retain(|start| reference.cost(start) == Some(cost));
            if unique {
                proper.retain(|start| reference.cheapest_ways(start) == 1);
            }
            let mut expected = levels_of(puzzle, &proper, symmetries);
            expected.dedup();

            let request = LevelRequest::new(cost).levels(100_000).unique(unique);
            let levels = generate(puzzle, request, &Options::new()).unwrap();
            let found = starts(&levels);
            assert!(found.iter().all(|start| proper.contains(start)), "{puzzle} at {cost}");
            assert_eq!(levels_of(puzzle, &found, symmetries), expected, "{puzzle} at {cost}");
            assert_eq!(levels.status, Status::Unsolvable);
            total += found.len();
        }
    }
    assert!(total > 0, "{puzzle}");
}
