//! Finds the symbols of which a start has another number than its goal needs.
//!
//! If no move changes that number, the goal can never be met: `>>_<` cannot become `<<_>`.

use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{ANY, Board, Goal};

const MAX_NAMED: usize = 6;

/// How often each letter occurs.
struct Tally(BTreeMap<char, usize>);

impl Tally {
    fn of(letters: impl Iterator<Item = char>) -> Self {
        let mut counts = BTreeMap::new();
        for letter in letters {
            *counts.entry(letter).or_default() += 1;
        }
        Self(counts)
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.0.keys().copied()
    }

    /// The total over the letters that pass.
    fn count(&self, passes: impl Fn(char) -> bool) -> usize {
        self.0.iter().filter(|&(&letter, _)| passes(letter)).map(|(_, count)| count).sum()
    }
}

/// The differences in words, among the symbols and classes whose number `is_conserved`.
pub(super) fn miscounted(
    goal: &Goal,
    start: &Board,
    is_conserved: impl Fn(char) -> bool,
) -> Option<String> {
    let rules = &start.rules;
    let held = Tally::of(start.pieces.cells.iter().copied());
    let pictured = Tally::of((0..start.pieces.cells.len()).map(|cell| goal.letter(cell, start)));
    let count_held = |letter: char| held.count(|symbol| rules.allows(letter, symbol));

    // A picture needs a symbol in the cells that name it, and has room in those that allow it.
    let mut needs = Vec::new();
    let letters: BTreeSet<_> = held.letters().chain(pictured.letters()).collect();
    for symbol in letters {
        if symbol != ANY && !rules.classes.contains_key(&symbol) {
            let least = pictured.count(|letter| letter == symbol);
            let most = pictured.count(|letter| rules.allows(letter, symbol));
            needs.push((symbol, count_held(symbol).clamp(least, most)));
        }
    }
    needs.extend(goal.counts.iter().map(|&(letter, count)| (letter, count as usize)));

    let mut differences = Vec::new();
    for (letter, needed) in needs {
        let count = count_held(letter);
        if count != needed && is_conserved(letter) {
            differences.push(format!("{needed} of `{letter}`, but the start has {count}"));
        }
    }
    if differences.is_empty() {
        return None;
    }
    let others = if differences.len() > MAX_NAMED { "; and more," } else { "" };
    differences.truncate(MAX_NAMED);
    Some(format!("it needs {}{others} and no move changes that", differences.join("; ")))
}
