//! Levels as games deal them: full tubes first, and then the empty ones.

use fastrand::Rng;
use mice_task::Value;

use crate::puzzles::ground::Dealer;
use crate::puzzles::stacks::{BLANK, Rack};

pub(super) struct FullTubes {
    /// The level in which the colours are sorted.
    sorted: Vec<Value>,
    /// How many of the first places hold a piece.
    filled: usize,
}

impl FullTubes {
    pub fn new(rack: &Rack) -> Self {
        Self { sorted: sorted_state(rack), filled: rack.counts.iter().sum() }
    }
}

/// The pieces colour by colour, packed into the first tubes.
pub(super) fn sorted_state(rack: &Rack) -> Vec<Value> {
    let mut state = Vec::new();
    for (piece, &count) in rack.pieces().iter().zip(&rack.counts) {
        state.resize(state.len() + count, piece);
    }
    state.resize(rack.stacks * rack.height, BLANK);
    state
}

impl Dealer for FullTubes {
    fn is_level(&self, state: &[Value]) -> bool {
        !state[..self.filled].contains(&BLANK)
    }

    /// Swaps mostly make a level harder, so some deals begin again from the sorted one.
    fn rearranged(&self, state: &[Value], pieces: usize, random: &mut Rng) -> Vec<Value> {
        let mut level = state.to_vec();
        let mut swaps = pieces;
        if !self.is_level(state) || random.bool() {
            level.clone_from(&self.sorted);
            swaps = random.usize(1..=self.filled);
        }
        for _ in 0..swaps {
            level.swap(random.usize(..self.filled), random.usize(..self.filled));
        }
        level
    }

    fn all(&self, most: usize) -> Option<Vec<Vec<Value>>> {
        let mut level = self.sorted.clone();
        let mut levels = vec![level.clone()];
        while next_permutation(&mut level[..self.filled]) {
            if levels.len() >= most {
                return None;
            }
            levels.push(level.clone());
        }
        Some(levels)
    }
}

/// Puts the values in their next lexicographic order, and says whether there was one.
fn next_permutation(values: &mut [Value]) -> bool {
    let Some(pivot) = values.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    values[pivot + 1..].reverse();
    let not_larger = values[pivot + 1..].partition_point(|&value| value <= values[pivot]);
    values.swap(pivot, pivot + 1 + not_larger);
    true
}
