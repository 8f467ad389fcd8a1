//! Counts the states of a search on disk by their depth.
//!
//! Where the puzzle has symmetries, one key on disk stands for a whole orbit, and counts as all of
//! its states.

use std::ops::RangeInclusive;

use super::journal::Summary;
use crate::runtime::BudgetVec;
use crate::space::{Entry, Word};
use crate::store::item::Item;
use crate::store::orbits::Orbits;

/// Keeps the `items` that lie at one of the `depths`, and adds them to their level's `summary`.
pub(super) fn keep_and_count<K: Word>(
    items: &mut BudgetVec<Item<K>>,
    depths: &RangeInclusive<u64>,
    orbits: &Orbits<K>,
    summary: &mut Summary,
) {
    summary.is_cut_short |= items.iter().any(|item| u64::from(item.depth) > *depths.end());
    items.retain(|item| depths.contains(&item.depth.into()));

    let entries: Vec<_> = items.iter().map(|item| Entry::new(item.key, 0)).collect();
    let mut orbit_sizes = Vec::new();
    orbits.weigh(&entries, &mut orbit_sizes);
    // Neighbours mostly have one depth, so they share a look-up in the map.
    let mut orbit_sizes = orbit_sizes.into_iter().map(u64::from);
    for group in items.chunk_by(|left, right| left.depth == right.depth) {
        let states: u64 = orbit_sizes.by_ref().take(group.len()).sum();
        *summary.counts.entry(group[0].depth.into()).or_default() += states;
    }
}

/// The sum of some levels.
#[derive(Default)]
pub(super) struct Totals {
    /// The number of states at each depth.
    pub counts: Vec<u64>,
    /// Whether states beyond the greatest depth were left out.
    pub is_cut_short: bool,
}

impl Totals {
    /// Adds a level, and returns its number of states.
    pub fn add(&mut self, level: &Summary) -> u64 {
        for (&depth, &count) in &level.counts {
            let depth = depth as usize;
            if depth >= self.counts.len() {
                self.counts.resize(depth + 1, 0);
            }
            self.counts[depth] += count;
        }
        self.is_cut_short |= level.is_cut_short;
        level.counts.values().sum()
    }
}
