//! Fills a map by two breadth-first searches, where every move costs 1 and can be undone.
//!
//! The first finds all states, and the second spreads out from the goals among them. Neither keeps
//! the moves, and both leave out those that partial-order reduction shows to be needless. So they
//! cannot tell whether a cheapest way is the only one.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;
use mice_search::space::{Children, Expand, Id, NONE};

use super::ways::Ways;
use super::{CostMap, Extent, Filled};

const UNSEEN: u32 = u32::MAX;

impl CostMap {
    pub(super) fn flood(mut self, extent: Extent, meter: &mut Meter) -> Result<Filled, Halt> {
        let mut from_starts = BreadthFirst::new(self.ids(), &self, meter)?;
        // The states before this one are known to be no goals.
        let mut tested = 0;
        while !from_starts.is_done() {
            if self.states.len() > extent.max_states {
                return Ok(Filled::TooLarge);
            }
            // States are numbered in the order of their depths.
            while tested < self.ids().end
                && from_starts.is_shallower_than(tested, extent.easy_below)
            {
                if self.states.is_goal(tested) {
                    return Ok(Filled::TooEasy);
                }
                tested += 1;
            }
            from_starts.expand_batch(&mut self, meter)?;
        }

        let mut goals = BudgetVec::new(&meter.memory);
        for state in tested..self.ids().end {
            if self.states.is_goal(state) {
                goals.push(state)?;
            }
            meter.tick(1)?;
        }
        let mut from_goals = BreadthFirst::new(goals.iter().copied(), &self, meter)?;
        while !from_goals.is_done() {
            from_goals.expand_batch(&mut self, meter)?;
        }
        let depths = from_goals.depths.iter().map(|&depth| (depth != UNSEEN).then_some(depth));
        self.ways = Ways::of_tree(depths, &from_goals.parents, meter)?;
        Ok(Filled::Whole(Box::new(self)))
    }
}

/// A breadth-first search over the states of a map, which may have been numbered in another order.
struct BreadthFirst {
    /// The states before `head` have been expanded, and the others wait.
    queue: BudgetVec<Id>,
    head: usize,
    /// By the number of a state: its depth, and the state that it first came from.
    depths: BudgetVec<u32>,
    parents: BudgetVec<Id>,
    children: Children,
}

impl BreadthFirst {
    fn new(sources: impl Iterator<Item = Id>, map: &CostMap, meter: &Meter) -> Result<Self, Halt> {
        let mut queue = BudgetVec::new(&meter.memory);
        let mut depths = BudgetVec::filled(&meter.memory, map.states.len(), UNSEEN)?;
        let parents = BudgetVec::filled(&meter.memory, map.states.len(), NONE)?;
        for source in sources {
            queue.push(source)?;
            depths[source as usize] = 0;
        }
        Ok(Self { queue, head: 0, depths, parents, children: Children::default() })
    }

    fn is_done(&self) -> bool {
        self.head == self.queue.len()
    }

    fn is_shallower_than(&self, state: Id, cost: f64) -> bool {
        f64::from(self.depths[state as usize]) < cost
    }

    fn expand_batch(&mut self, map: &mut CostMap, meter: &mut Meter) -> Result<(), Halt> {
        let Self { queue, head, depths, parents, children } = self;
        let end = queue.len().min(*head + map.states.batch_len());
        map.expand(&queue[*head..end], parents, Expand::default(), children, meter)?;
        depths.grow_to(map.states.len(), UNSEEN)?;
        parents.grow_to(map.states.len(), NONE)?;
        for (&child, &index) in children.ids.iter().zip(&children.parents) {
            if depths[child as usize] == UNSEEN {
                let parent = queue[*head + index as usize];
                depths[child as usize] = depths[parent as usize] + 1;
                parents[child as usize] = parent;
                queue.push(child)?;
            }
        }
        *head = end;
        Ok(())
    }
}
