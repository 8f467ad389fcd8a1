//! Fills a map by two breadth-first searches, where every move costs 1 and can be undone.
//!
//! The first finds all states, and the second spreads out from the goals among them. Neither keeps
//! the moves, and both leave out those that partial-order reduction shows to be needless. So they
//! cannot tell whether a cheapest way is the only one.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;
use mice_search::space::{Children, Expand, Id, NONE};

use super::CostMap;
use super::ways::Ways;

const UNSEEN: u32 = u32::MAX;

/// What a breadth-first search has found, by the number of each state.
struct Tree {
    depths: BudgetVec<u32>,
    /// The state that it first came from, or `NONE` for a source.
    parents: BudgetVec<Id>,
}

impl CostMap {
    pub fn can_flood(&self) -> bool {
        let facts = self.space.capabilities();
        facts.reversible && !facts.weighted
    }

    /// As [`Self::search_forward`], for a map that [can](Self::can_flood) be filled in this way.
    pub fn flood(&mut self, allowance: usize, meter: &mut Meter) -> Result<bool, Halt> {
        let mut starts = BudgetVec::new(&meter.memory);
        for start in self.ids() {
            starts.push(start)?;
        }
        if self.breadth_first(starts, allowance, meter)?.is_none() {
            return Ok(false);
        }

        let mut goals = BudgetVec::new(&meter.memory);
        for state in self.ids() {
            if self.states.is_goal(state) {
                goals.push(state)?;
            }
            meter.tick(1)?;
        }
        if !goals.is_empty()
            && let Some(Tree { depths, parents }) = self.breadth_first(goals, usize::MAX, meter)?
        {
            let reached = depths.iter().map(|&depth| (depth != UNSEEN).then_some(depth));
            self.ways = Ways::of_tree(reached, &parents, meter)?;
        }
        Ok(true)
    }

    /// Searches from the states in the `queue`. `None` if the map passes `allowance` states.
    fn breadth_first(
        &mut self,
        mut queue: BudgetVec<Id>,
        allowance: usize,
        meter: &mut Meter,
    ) -> Result<Option<Tree>, Halt> {
        let mut depths = BudgetVec::filled(&meter.memory, self.states.len(), UNSEEN)?;
        let mut parents = BudgetVec::filled(&meter.memory, self.states.len(), NONE)?;
        for &source in queue.iter() {
            depths[source as usize] = 0;
        }

        let mut children = Children::default();
        let mut head = 0;
        while head < queue.len() {
            if self.states.len() > allowance {
                return Ok(None);
            }
            let batch = head..queue.len().min(head + self.states.batch_len());
            self.expand(&queue[batch.clone()], &parents, Expand::default(), &mut children, meter)?;
            depths.grow_to(self.states.len(), UNSEEN)?;
            parents.grow_to(self.states.len(), NONE)?;
            for (&child, &index) in children.ids.iter().zip(&children.parents) {
                if depths[child as usize] == UNSEEN {
                    let parent = queue[head + index as usize];
                    depths[child as usize] = depths[parent as usize] + 1;
                    parents[child as usize] = parent;
                    queue.push(child)?;
                }
            }
            head = batch.end;
        }
        Ok(Some(Tree { depths, parents }))
    }
}
