//! Dijkstra's algorithm from the goals outward, which also tells whether a cheapest way is the only
//! one.

use std::collections::BTreeMap;

use mice_search::model::Meter;
use mice_search::runtime::{BudgetVec, OutOfMemory};
use mice_search::space::{Id, NONE};

/// A move, as the states before and after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub from: Id,
    pub to: Id,
}

/// The cheapest way that is known from a state to a goal.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub cost: f64,
    /// The state after its first move.
    pub next: Id,
    /// Its first move that is not free.
    first_paid: Edge,
    /// Every other cheapest way differs only in moves that are free.
    pub is_unique: bool,
}

const NO_WAY: Way = Way {
    cost: f64::INFINITY,
    next: NONE,
    first_paid: Edge { from: NONE, to: NONE },
    is_unique: true,
};

/// Each state's way, and the open list.
pub(super) struct Ways {
    ways: BudgetVec<Way>,
    /// The states to expand, in buckets by the bits of their cost, which sort as the costs do.
    buckets: BTreeMap<u64, BudgetVec<Id>>,
    /// What is left of the cheapest bucket, which is being expanded.
    layer: BudgetVec<Id>,
    layer_cost: f64,
    /// All states before this one have a way.
    first_without_way: Id,
}

impl Ways {
    pub fn new(goals: impl Iterator<Item = Id>, meter: &Meter) -> Result<Self, OutOfMemory> {
        let mut ways = Self {
            ways: BudgetVec::new(&meter.memory),
            buckets: BTreeMap::new(),
            layer: BudgetVec::new(&meter.memory),
            layer_cost: 0.0,
            first_without_way: 0,
        };
        for goal in goals {
            ways.open(goal, Way { cost: 0.0, ..NO_WAY })?;
        }
        Ok(ways)
    }

    /// The ways of a breadth-first search from the goals, which gives each state its depth, if it
    /// has one, and its parent. None of them is known to be unique.
    pub fn of_tree(
        depths: impl Iterator<Item = Option<u32>>,
        parents: &[Id],
        meter: &Meter,
    ) -> Result<Self, OutOfMemory> {
        let mut ways = BudgetVec::filled(&meter.memory, parents.len(), NO_WAY)?;
        for ((way, depth), &next) in ways.iter_mut().zip(depths).zip(parents) {
            if let Some(depth) = depth {
                *way = Way { cost: depth.into(), next, is_unique: false, ..NO_WAY };
            }
        }
        Ok(Self { ways, ..Self::new(std::iter::empty(), meter)? })
    }

    pub fn get(&self, state: Id) -> Way {
        self.ways.get(state as usize).copied().unwrap_or(NO_WAY)
    }

    pub fn first_without_way(&mut self) -> Id {
        while self.get(self.first_without_way).cost.is_finite() {
            self.first_without_way += 1;
        }
        self.first_without_way
    }

    /// What the states that were taken last cost. All cheaper ones are done with.
    pub fn layer_cost(&self) -> f64 {
        self.layer_cost
    }

    /// Records a state's way, and puts the state on the open list.
    fn open(&mut self, state: Id, way: Way) -> Result<(), OutOfMemory> {
        self.ways.grow_to(state as usize + 1, NO_WAY)?;
        self.ways[state as usize] = way;
        let bucket = self.buckets.entry(way.cost.to_bits());
        bucket.or_insert_with(|| BudgetVec::new(self.ways.memory())).push(state)
    }

    /// Fills `batch` with at most so many states whose cost is final, and gives that cost. `None`
    /// if all open states cost more than `limit`.
    pub fn take(&mut self, most: usize, limit: f64, batch: &mut Vec<Id>) -> Option<f64> {
        if self.layer.is_empty() {
            let cheapest = self.buckets.first_entry()?;
            let cost = f64::from_bits(*cheapest.key());
            if cost > limit {
                return None;
            }
            self.layer = cheapest.remove();
            self.layer_cost = cost;
        }
        let rest = self.layer.len().saturating_sub(most);
        // An entry is stale if a cheaper way was found after it was made.
        let is_current = |&&state: &&Id| self.ways[state as usize].cost == self.layer_cost;
        batch.clear();
        batch.extend(self.layer[rest..].iter().filter(is_current));
        self.layer.truncate(rest);
        Some(self.layer_cost)
    }

    /// Takes note of a move to a state that has been taken.
    #[inline]
    pub fn relax(&mut self, edge: Edge, price: f64) -> Result<(), OutOfMemory> {
        let known = self.get(edge.from);
        let onward = self.get(edge.to);
        let offered = Way {
            cost: onward.cost + price,
            next: edge.to,
            first_paid: if price > 0.0 { edge } else { onward.first_paid },
            is_unique: onward.is_unique,
        };
        if offered.cost < known.cost {
            return self.open(edge.from, offered);
        }
        if offered.cost > known.cost || !known.is_unique {
            return Ok(());
        }
        let differs_only_in_free_moves =
            offered.is_unique && offered.first_paid == known.first_paid;
        if differs_only_in_free_moves {
            return Ok(());
        }
        if price > 0.0 {
            self.ways[edge.from as usize].is_unique = false;
            return Ok(());
        }
        // Before a free move, the state may have been taken already, and must then pass this on.
        self.open(edge.from, Way { is_unique: false, ..known })
    }
}
