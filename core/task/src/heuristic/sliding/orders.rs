//! The orders in which the tiles of a pattern can lie, when their cells are read in sequence.
//!
//! An order is a permutation, and is numbered by its lexicographic rank. A slide changes one tile's
//! *place* in that sequence: one along a row leaves the order as it is, and one between rows takes
//! the tile past those that lie between. With `1` sliding down, the order 1, 2, 3 becomes 2, 3, 1:
//!
//! ```text
//! . 1 2      . . 2
//! 3 . .      3 1 .
//! ```

use std::sync::OnceLock;

/// The most tiles in a pattern: 8! orders still have 16-bit numbers.
pub(super) const MAX_TILES: usize = 8;

/// The tile at each place. Places past the pattern's size hold 0.
pub(super) type Order = [u8; MAX_TILES];

/// Every order of some number of tiles.
pub(super) struct Orders {
    tile_count: usize,
    /// In lexicographic order.
    pub all: Vec<Order>,
    /// What [`Self::shifted`] gives for each pair of places. Most pairs are never asked for.
    shifts: Vec<OnceLock<Vec<u16>>>,
}

impl Orders {
    pub fn new(tile_count: usize) -> Self {
        let mut all = vec![Order::default()];
        for place in 0..tile_count {
            let mut longer_orders = Vec::new();
            for mut order in all {
                for tile in 0..tile_count as u8 {
                    if !order[..place].contains(&tile) {
                        order[place] = tile;
                        longer_orders.push(order);
                    }
                }
            }
            all = longer_orders;
        }
        Self { tile_count, all, shifts: vec![OnceLock::new(); tile_count * tile_count] }
    }

    /// How many words hold a bit for each order.
    #[inline]
    pub fn words(&self) -> usize {
        self.all.len().div_ceil(64)
    }

    /// The number of each order after the tile at place `from` has moved to place `to`.
    #[inline]
    pub fn shifted(&self, from: usize, to: usize) -> &[u16] {
        self.shifts[from * self.tile_count + to].get_or_init(|| {
            self.all.iter().map(|&order| self.number(shift(order, from, to))).collect()
        })
    }

    /// The index of an order in `all`, from its Lehmer code.
    fn number(&self, order: Order) -> u16 {
        let order = &order[..self.tile_count];
        let mut number = 0;
        for (place, &tile) in order.iter().enumerate() {
            let smaller_later = order[place..].iter().filter(|&&later| later < tile).count();
            number = number * (order.len() - place) + smaller_later;
        }
        number as u16
    }
}

fn shift(mut order: Order, from: usize, to: usize) -> Order {
    if from < to {
        order[from..=to].rotate_left(1);
    } else {
        order[to..=from].rotate_right(1);
    }
    order
}
