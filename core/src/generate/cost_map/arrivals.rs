//! A graph's moves, listed by the state that they lead to, so that it can be run backward.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, OutOfMemory};
use mice_search::space::{Children, Id};

use super::ways::Edge;

/// How many moves are sorted between two looks at the budget.
const STRETCH: usize = 1 << 12;

/// Moves in the order in which they were made.
pub(super) struct MoveList {
    edges: BudgetVec<Edge>,
    /// Empty if every move costs 1.
    prices: BudgetVec<f64>,
}

/// Those to one state lie together.
pub(super) struct Arrivals {
    /// Where each state's begin, and then the end of the last.
    starts: BudgetVec<u32>,
    sources: BudgetVec<Id>,
    prices: BudgetVec<f64>,
}

impl MoveList {
    pub fn new(meter: &Meter) -> Self {
        Self { edges: BudgetVec::new(&meter.memory), prices: BudgetVec::new(&meter.memory) }
    }

    pub fn add(&mut self, parents: &[Id], children: &Children) -> Result<(), OutOfMemory> {
        for (&to, &index) in children.ids.iter().zip(&children.parents) {
            self.edges.push(Edge { from: parents[index as usize], to })?;
        }
        self.prices.extend_from_slice(&children.costs)
    }

    /// A counting sort, for a graph of so many states.
    pub fn into_arrivals(self, states: usize, meter: &mut Meter) -> Result<Arrivals, Halt> {
        let mut starts = BudgetVec::<u32>::zeros(&meter.memory, states + 1)?;
        for stretch in self.edges.chunks(STRETCH) {
            for edge in stretch {
                starts[edge.to as usize] += 1;
            }
            meter.tick(stretch.len())?;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }

        let mut sources = BudgetVec::zeros(&meter.memory, self.edges.len())?;
        let mut prices = BudgetVec::zeros(&meter.memory, self.prices.len())?;
        for (index, edge) in self.edges.iter().enumerate() {
            let start = &mut starts[edge.to as usize];
            *start -= 1;
            sources[*start as usize] = edge.from;
            if let Some(&price) = self.prices.get(index) {
                prices[*start as usize] = price;
            }
            meter.tick(1)?;
        }
        Ok(Arrivals { starts, sources, prices })
    }
}

impl Arrivals {
    /// The moves that lead to a state, each with its price.
    pub fn at(&self, to: Id) -> impl Iterator<Item = (Edge, f64)> {
        let places = self.starts[to as usize] as usize..self.starts[to as usize + 1] as usize;
        places.map(move |place| {
            let price = self.prices.get(place).copied().unwrap_or(1.0);
            (Edge { from: self.sources[place], to }, price)
        })
    }
}
