//! Distances to the goal, searched backward only as far as questions need, and shared by many starts.

use std::sync::Arc;

use crate::budget::{Halt, Held, Meter, Options, Stats};
use crate::space::{Children, Expand, Id, Numbering, Space, State};
use crate::store::descend;

/// The canonical way on from `from`: the states after it, and the index of each move.
pub(super) fn path_down(
    states: &mut dyn Numbering,
    from: Id,
    distances: &[u32],
    meter: &mut Meter,
) -> Result<(Vec<Id>, Vec<u32>), Halt> {
    let (mut path, mut children) = (Vec::new(), Children::default());
    let length = u64::from(distances[from as usize]);
    let choices = descend(from, length, meter, |state, made, meter| {
        states.expand(&[state], Expand { look_only: true, ..Expand::default() }, &mut children, meter)?;
        let is_nearer = |&(_, child): &(usize, Id)| {
            distances.get(child as usize).is_some_and(|&left| u64::from(left) == length - made)
        };
        Ok(children.ids.iter().copied().enumerate().find(is_nearer).inspect(|&(_, child)| path.push(child)))
    })?;
    Ok((path, choices))
}

pub(crate) struct BackwardTable {
    meter: Meter,
    states: Box<dyn Numbering>,
    distances: Held<u32>,
    /// States before this one have been expanded.
    head: usize,
}

impl BackwardTable {
    /// `None` if even the goals do not fit.
    pub fn new(space: &Arc<dyn Space>, options: &Options) -> Option<Self> {
        let mut meter = Meter::new(options);
        let mut states = Arc::clone(space).numbering(&mut meter).ok()?;
        states.number_goals(&mut meter).ok()?;
        Some(Self { distances: Held::filled(&meter.ledger, states.len(), 0).ok()?, meter, states, head: 0 })
    }

    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    pub fn bytes(&self) -> u64 {
        self.meter.ledger.used()
    }

    pub fn is_complete(&self) -> bool {
        self.head == self.distances.len()
    }

    /// Searches on until it holds every one of the `starts`, or more than `allowance` states.
    /// After an error the table is of no more use.
    pub fn grow(&mut self, starts: &[State], allowance: u64) -> Result<(), Halt> {
        self.meter.restart_clock();
        let (mut batch, mut children) = (Vec::new(), Children::default());
        let backward = Expand { backward: true, ..Expand::default() };
        for start in starts {
            while !self.is_complete() && self.distances.len() as u64 <= allowance && self.states.find(start).is_none() {
                let end = self.distances.len().min(self.head + self.states.batch_len());
                batch.clear();
                batch.extend(self.head as Id..end as Id);
                self.states.expand(&batch, backward, &mut children, &mut self.meter)?;
                for (&child, &parent) in children.ids.iter().zip(&children.parents) {
                    let distance = self.distances[self.head + parent as usize] + 1;
                    self.distances.grow_to(child as usize + 1, distance)?;
                }
                self.head = end;
                self.meter.stats.expanded = end as u64;
                self.meter.reach(self.distances.len() as u64)?;
                self.meter.tick(batch.len())?;
            }
        }
        Ok(())
    }

    /// The canonical solution from `start`, as the index of each move, if the table holds that state.
    pub fn solve(&mut self, start: &State) -> Result<Option<Vec<u32>>, Halt> {
        let Some(from) = self.states.find(start) else { return Ok(None) };
        self.meter.restart_clock();
        Ok(Some(path_down(&mut *self.states, from, &self.distances, &mut self.meter)?.1))
    }
}
