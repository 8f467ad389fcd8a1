//! Chooses the additive partition: which tiles share a pattern database.
//!
//! A database sees only the conflicts among its own tiles, and tiles that lie close in the goal get
//! in each other's way most. So we look for compact patterns, by hill climbing from a few simple
//! partitions. Any partition is sound.
//!
//! A partition is written as an *order*: a list of the tiles, which is cut after every `size`. With
//! a size of 3, the order 0 1 4 2 3 is the patterns 0 1 4 and 2 3. A step of the climb swaps two
//! tiles, to lower the *spread*: the sum of the distances between goal cells within each pattern.

use super::task::{SlidingTask, Tile};

/// Alike tiles count as this much nearer, to keep them in one pattern. In two patterns, each could
/// claim the same goal cell.
const ALIKE_BONUS: i64 = 8;

/// Patterns of `size` tiles, and one of the rest. Each is a list of indices into the task's tiles.
pub(super) fn compact_partition(sliding: &SlidingTask, size: usize) -> Vec<Vec<usize>> {
    let tile_count = sliding.tiles.len();
    let mut members = sliding.tiles.clone();
    // The gap counts as a member of a last, smaller pattern. That then lies round the gap's goal
    // cell, where a small database loses least.
    let gap_has_one_goal = sliding.gap_goals.is_power_of_two();
    if gap_has_one_goal && !tile_count.is_multiple_of(size) {
        let home = sliding.gap_goals.ilog2() as usize;
        members.push(Tile { symbol: sliding.gap, home, goals: sliding.gap_goals });
    }

    let homes: Vec<(usize, usize)> =
        members.iter().map(|tile| sliding.task.potentials[tile.home].into()).collect();
    let climber = Climber { size, tile_count, distances: distances(&members, &homes) };
    let mut orders = starting_orders(&homes, tile_count);
    for order in &mut orders {
        climber.climb(order);
    }
    let best = orders.iter().min_by_key(|order| climber.spread(order)).expect("there are four");
    best[..tile_count].chunks(size).map(<[_]>::to_vec).collect()
}

/// How far apart each two `members` count: the Manhattan distance of their `homes`, whose two
/// potentials serve as a row and a column.
fn distances(members: &[Tile], homes: &[(usize, usize)]) -> Vec<Vec<i64>> {
    let mut distances = vec![vec![0; members.len()]; members.len()];
    for (one, &(row, column)) in homes.iter().enumerate() {
        for (other, &(other_row, other_column)) in homes.iter().enumerate() {
            let mut distance = (row.abs_diff(other_row) + column.abs_diff(other_column)) as i64;
            if distance > 0 && members[one].symbol == members[other].symbol {
                distance -= ALIKE_BONUS;
            }
            distances[one][other] = distance;
        }
    }
    distances
}

/// The members by rows and by columns, backward and forward. The gap stays after the tiles.
fn starting_orders(homes: &[(usize, usize)], tile_count: usize) -> [Vec<usize>; 4] {
    let mut by_rows: Vec<usize> = (0..homes.len()).collect();
    let mut by_columns = by_rows.clone();
    by_rows[..tile_count].sort_by_key(|&tile| homes[tile]);
    by_columns[..tile_count].sort_by_key(|&tile| {
        let (row, column) = homes[tile];
        (column, row)
    });
    let backward = |order: &[usize]| {
        let mut order = order.to_vec();
        order[..tile_count].reverse();
        order
    };
    [backward(&by_rows), by_rows, backward(&by_columns), by_columns]
}

/// Improves a partition by hill climbing. A *member* is a tile, or the gap.
struct Climber {
    size: usize,
    /// Only this many places of an order may be swapped, so the gap stays in the last pattern.
    tile_count: usize,
    distances: Vec<Vec<i64>>,
}

impl Climber {
    /// The sum of the distances within each pattern. Less is better.
    fn spread(&self, order: &[usize]) -> i64 {
        let mut spread = 0;
        for pattern in order.chunks(self.size) {
            for &member in pattern {
                spread += self.distance_to_all(member, pattern);
            }
        }
        spread
    }

    fn distance_to_all(&self, member: usize, pattern: &[usize]) -> i64 {
        pattern.iter().map(|&other| self.distances[member][other]).sum()
    }

    /// Swaps tiles between patterns for as long as that lowers the spread.
    fn climb(&self, order: &mut [usize]) {
        while let Some((one, other)) = self.best_swap(order) {
            order.swap(one, other);
        }
    }

    /// The two places whose swap lowers the spread most, if any does. Of equals, the last.
    fn best_swap(&self, order: &[usize]) -> Option<(usize, usize)> {
        let mut best = None;
        let mut best_gain = 1;
        for one in 0..self.tile_count {
            let pattern_start = one - one % self.size;
            for other in 0..pattern_start {
                let gain = self.gain(order, one, other) + self.gain(order, other, one);
                if gain >= best_gain {
                    best = Some((one, other));
                    best_gain = gain;
                }
            }
        }
        best
    }

    /// How much nearer to its companions the member at place `from` is, once it has taken the
    /// place `to` in another pattern.
    fn gain(&self, order: &[usize], from: usize, to: usize) -> i64 {
        let pattern_at =
            |place: usize| order.chunks(self.size).nth(place / self.size).unwrap_or_default();
        let member = order[from];
        let displaced = order[to];
        let before = self.distance_to_all(member, pattern_at(from));
        let after =
            self.distance_to_all(member, pattern_at(to)) - self.distances[member][displaced];
        before - after
    }
}
