//! Counts the states at each distance from the start, by visiting them all.
//!
//! That is a breadth-first search with no goal. It runs in a [layered](super::layered) store if the
//! puzzle's facts allow one, and otherwise in a table.

use std::ops::Range;
use std::sync::Arc;

use super::context::SearchContext;
use super::layered::{LayeredSearch, Store};
use super::store_choice::{disk_store, fastest_store};
use crate::model::{Halt, Meter, Reason, Strategy};
use crate::runtime::BudgetVec;
use crate::space::{Id, Space};
use crate::store::Purpose;

/// A table this small is not worth thinning out.
const FORGET_FROM: usize = 1 << 12;

/// What a census has counted.
pub struct LayerCounts {
    /// The states at distance 0, 1, 2 and so on, as far as those counts are final.
    pub layers: Vec<u64>,
    /// Why there are no more, unless every state was visited.
    pub halt: Option<Halt>,
}

impl From<Halt> for LayerCounts {
    fn from(halt: Halt) -> Self {
        Self { layers: Vec::new(), halt: Some(halt) }
    }
}

/// Visits every reachable state, in the fastest store that the options allow.
pub fn census(space: &Arc<dyn Space>, meter: &mut Meter) -> LayerCounts {
    meter.stats.strategy = Strategy::Bfs;
    let mut counts = match store_for(&**space, meter) {
        Store::Table => count_in_table(space, meter),
        store => count_in_layers(space, store, meter),
    };

    // The meter has noted the deepest finished layer as ruled out. But a census never looks for the
    // goal, so it proves nothing about solutions.
    let deepest_finished = meter.no_solution_within.take();
    if counts.halt.is_some() {
        let finished = deepest_finished.map_or(0, |depth| (depth as usize).saturating_add(1));
        counts.layers.truncate(finished);
    }
    counts
}

fn store_for(space: &dyn Space, meter: &Meter) -> Store {
    if meter.options.spill.is_some()
        && let Some(on_disk) = disk_store(space)
    {
        return on_disk;
    }
    fastest_store(space, Purpose::Census, meter)
}

fn count_in_layers(space: &Arc<dyn Space>, store: Store, meter: &mut Meter) -> LayerCounts {
    match LayeredSearch::new(space, store, Purpose::Census, meter) {
        Ok(mut search) => {
            let halt = search.run(meter, None).err();
            LayerCounts { layers: search.layers.counts(), halt }
        }
        Err(halt) => halt.into(),
    }
}

fn count_in_table(space: &Arc<dyn Space>, meter: &mut Meter) -> LayerCounts {
    match TableCensus::new(space, meter) {
        Ok(mut census) => {
            let halt = census.run().err();
            LayerCounts { layers: census.layers.take(), halt }
        }
        Err(halt) => halt.into(),
    }
}

/// A breadth-first search in a table, which forgets the states to which no move can lead back.
struct TableCensus<'a> {
    context: SearchContext<'a>,
    layers: BudgetVec<u64>,
    /// Where every move [advances](crate::model::Facts::advances), each state's total advance.
    advances: BudgetVec<u64>,
    /// How many states have been dropped from the table.
    forgotten: u64,
    /// The table is thinned out once it holds this many states.
    forget_from: usize,
}

impl<'a> TableCensus<'a> {
    fn new(space: &Arc<dyn Space>, meter: &'a mut Meter) -> Result<Self, Halt> {
        let mut context = SearchContext::new(space, meter)?;
        context.how.steps = context.facts.max_advance.is_some();
        Ok(Self {
            layers: BudgetVec::new(&context.meter.memory),
            advances: context.per_state(0)?,
            forgotten: 0,
            forget_from: FORGET_FROM,
            context,
        })
    }

    fn run(&mut self) -> Result<(), Halt> {
        // States are numbered as they are found, so a layer is a range of numbers.
        let mut layer = 0..1;
        let mut batch = Vec::new();
        while !layer.is_empty() {
            let depth = self.layers.len() as u64;
            self.layers.push(layer.len() as u64)?;
            self.context.meter.no_solution_within = Some(depth);
            self.context.meter.record_frontier(layer.len());
            self.expand_layer(&layer, depth, &mut batch)?;

            // Forgetting renumbers the states, but the next layer stays the last of them.
            let next_len = self.context.states.len() - layer.end;
            if self.context.states.len() >= self.forget_from {
                self.forget_behind(&layer)?;
            }
            let held = self.context.states.len();
            layer = held - next_len..held;
        }
        Ok(())
    }

    fn expand_layer(
        &mut self,
        layer: &Range<usize>,
        depth: u64,
        batch: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let mut head = layer.start;
        while head < layer.end {
            let batch_end = layer.end.min(head + self.context.batch_len());
            batch.clear();
            batch.extend(head as Id..batch_end as Id);
            head = batch_end;
            self.context.expand(batch)?;
            self.note_advances(batch)?;

            let held = self.context.states.len();
            if held > layer.end && depth == self.context.meter.max_depth {
                return Err(Reason::MaxDepth.into());
            }
            self.context.meter.record_states(self.forgotten + held as u64)?;
        }
        Ok(())
    }

    /// Records the total advance of the children that are new. They come in the order of their
    /// numbers, so `grow_to` adds one entry for a new child, and none for an old one.
    fn note_advances(&mut self, batch: &[Id]) -> Result<(), Halt> {
        let children = &self.context.children;
        for (index, &step) in children.steps.iter().enumerate() {
            let parent = batch[children.parents[index] as usize];
            let advance = self.advances[parent as usize] + u64::from(step);
            self.advances.grow_to(children.ids[index] as usize + 1, advance)?;
        }
        Ok(())
    }

    /// Forgets the states that cannot come again, now that `layer` has been expanded.
    fn forget_behind(&mut self, layer: &Range<usize>) -> Result<(), Halt> {
        let SearchContext { states, meter, facts, .. } = &mut self.context;
        let held = states.len();
        if facts.max_advance.is_some() {
            // No move leads to a state that has advanced less than all of the next layer.
            let least_advance =
                self.advances[layer.end..held].iter().min().copied().unwrap_or(u64::MAX);
            states.retain(&|state| self.advances[state] >= least_advance, meter)?;
            self.advances.retain(|&advance| advance >= least_advance);
        } else if facts.reversible {
            // A move that can be undone leads back by at most one layer.
            states.retain(&|state| state >= layer.start, meter)?;
        }
        self.forgotten += (held - states.len()) as u64;
        self.forget_from = FORGET_FROM.max(2 * states.len());
        Ok(())
    }
}
