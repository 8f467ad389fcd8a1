//! States, each with its least cost to a goal.
//!
//! A map is filled in one of two ways. `fill_forward` finds all that a start reaches, and then the
//! costs within that graph, by a [`flood`] where it can. `search_backward` runs the moves back from
//! the goals.
//!
//! A *price* is what one move costs, and a move is *free* if that is 0. A state's *cost* is the sum
//! of the prices on its cheapest way to a goal.

mod arrivals;
mod flood;
mod ways;

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;
use mice_search::model::{Halt, Meter, State};
use mice_search::runtime::BudgetVec;
use mice_search::space::{Children, Expand, Id, Space, StateRegistry};

use self::arrivals::{Arrivals, MoveList};
use self::ways::{Edge, Way, Ways};

/// It decides which of two equal ways a state keeps, so it must not depend on the clock.
const STATES_PER_TICK: usize = 1 << 10;

/// Its costs are those that a player sees, whatever units the puzzle is searched in.
pub(crate) struct CostMap {
    pub states: Box<dyn StateRegistry>,
    space: Arc<dyn Space>,
    ways: Ways,
    is_weighted: bool,
    scales_costs: bool,
}

/// How much of a map is wanted.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub max_states: usize,
    /// The map may be given up if its start proves to cost less than this.
    pub easy_below: f64,
    /// Whether it must tell which ways are unique.
    pub tells_unique: bool,
}

/// How the filling of a map has ended.
pub(super) enum Filled {
    Whole(Box<CostMap>),
    TooLarge,
    TooEasy,
}

/// The states that free moves reach from one.
pub(super) struct Region {
    pub members: Vec<Id>,
    /// Those that are goals or have a move that is not free.
    pub stops: Vec<Id>,
}

impl CostMap {
    fn new(space: &Arc<dyn Space>, states: Box<dyn StateRegistry>, ways: Ways) -> Self {
        let facts = space.capabilities();
        Self {
            states,
            space: Arc::clone(space),
            ways,
            is_weighted: facts.weighted,
            scales_costs: facts.scales_costs,
        }
    }

    /// A map that holds only the puzzle's start, as number 0.
    pub fn of_start(space: &Arc<dyn Space>, meter: &mut Meter) -> Result<Self, Halt> {
        let mut states = Arc::clone(space).registry(meter)?;
        states.number_start(meter)?;
        let ways = Ways::new(std::iter::empty(), meter)?;
        Ok(Self::new(space, states, ways))
    }

    /// A map that holds only goals: these, or else those that the puzzle lists.
    pub(super) fn of_goals(
        space: &Arc<dyn Space>,
        goals: Option<&[State]>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut states = Arc::clone(space).registry(meter)?;
        if let Some(goals) = goals {
            for goal in goals {
                states.number(goal, meter)?;
                meter.tick(1)?;
            }
        } else {
            states.number_goals(meter)?;
        }
        let ways = Ways::new(0..states.len() as Id, meter)?;
        Ok(Self::new(space, states, ways))
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.states.len() as Id
    }

    pub fn way(&self, state: Id) -> Way {
        self.ways.get(state)
    }

    /// Where a search from the goals has paused, it has every state that costs less than this.
    pub(super) fn cost_reached(&self) -> f64 {
        self.ways.layer_cost()
    }

    /// All that free moves reach from a state.
    pub(super) fn free_region(&mut self, state: Id, meter: &mut Meter) -> Result<Region, Halt> {
        if !self.is_weighted {
            return Ok(Region { members: vec![state], stops: vec![state] });
        }
        let mut region = Region { members: vec![state], stops: Vec::new() };
        let mut seen = HashSet::from_iter([state]);
        let mut children = Children::default();
        let how = Expand { costs: true, ..Expand::default() };
        let mut head = 0;
        while let Some(&here) = region.members.get(head) {
            head += 1;
            self.expand(&[here], &[], how, &mut children, meter)?;
            if self.states.is_goal(here) || children.costs.iter().any(|&price| price > 0.0) {
                region.stops.push(here);
            }
            for (&child, &price) in children.ids.iter().zip(&children.costs) {
                if price == 0.0 && seen.insert(child) {
                    region.members.push(child);
                }
            }
        }
        Ok(region)
    }

    /// Expands states, and counts the new ones against the budget. A queue may say what each state
    /// `came_from`, and is then spared some children that it holds already.
    fn expand(
        &mut self,
        parents: &[Id],
        came_from: &[Id],
        how: Expand,
        children: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let known = self.states.len();
        self.states.expand_queued(parents, came_from, how, children, meter)?;
        meter.stats.expanded += parents.len() as u64;
        let added = (self.states.len() - known) as u64;
        meter.record_states_ignoring_allowance(meter.stats.states + added)?;
        meter.tick(parents.len() + 1)
    }

    /// Where the search has units of its own, puts the moves' true costs in their place.
    fn unscale(&self, parents: &[Id], children: &mut Children) -> Result<(), Halt> {
        if !self.scales_costs {
            return Ok(());
        }
        children.costs.clear();
        for &parent in parents {
            let moves = self.space.successors(&self.states.state(parent))?;
            children.costs.extend(moves.iter().map(|(made, _)| made.cost()));
        }
        Ok(())
    }

    /// Adds all that can be reached from its states, and finds every cost.
    pub(super) fn fill_forward(self, extent: Extent, meter: &mut Meter) -> Result<Filled, Halt> {
        let is_reversible = self.space.capabilities().reversible;
        if is_reversible && !self.is_weighted && !extent.tells_unique {
            self.flood(extent, meter)
        } else {
            self.search_forward(extent.max_states, meter)
        }
    }

    /// The same for any moves. It keeps them all, to run them backward from the goals.
    fn search_forward(mut self, max_states: usize, meter: &mut Meter) -> Result<Filled, Halt> {
        let mut moves = MoveList::new(meter);
        let mut goals = BudgetVec::new(&meter.memory);
        let mut batch = Vec::new();
        let mut children = Children::default();
        let how = Expand { costs: self.is_weighted, ..Expand::default() };
        let mut expanded = 0;
        while expanded < self.states.len() {
            if self.states.len() > max_states {
                return Ok(Filled::TooLarge);
            }
            batch.clear();
            batch.extend((expanded as Id..self.ids().end).take(self.states.batch_len()));
            expanded += batch.len();
            for &state in &batch {
                if self.states.is_goal(state) {
                    goals.push(state)?;
                }
            }
            self.expand(&batch, &[], how, &mut children, meter)?;
            self.unscale(&batch, &mut children)?;
            moves.add(&batch, &children)?;
        }
        if !goals.is_empty() {
            let arrivals = moves.into_arrivals(self.states.len(), meter)?;
            self.find_ways(&goals, &arrivals, meter)?;
        }
        Ok(Filled::Whole(Box::new(self)))
    }

    /// Dijkstra's algorithm, over a graph that is known whole.
    fn find_ways(
        &mut self,
        goals: &[Id],
        arrivals: &Arrivals,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.ways = Ways::new(goals.iter().copied(), meter)?;
        let mut batch = Vec::new();
        while self.ways.take(STATES_PER_TICK, f64::INFINITY, &mut batch).is_some() {
            for &to in &batch {
                for (edge, price) in arrivals.at(to) {
                    self.ways.relax(edge, price)?;
                }
            }
            meter.tick(batch.len())?;
        }
        Ok(())
    }

    /// The states from which one move leads to any of these.
    pub(super) fn predecessors(
        &mut self,
        of: &[Id],
        found: &mut Children,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.expand(of, &[], Expand { backward: true, ..Expand::default() }, found, meter)
    }

    /// Searches on from the goals until every cost up to `limit` is final. False if it has paused
    /// at `allowance` states. Only if it `tells_unique` does it find out which ways are unique.
    pub(super) fn search_backward(
        &mut self,
        limit: f64,
        allowance: usize,
        tells_unique: bool,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        // Where every move costs 1, the last layer need not be expanded.
        let limit = if self.is_weighted || limit == 0.0 { limit } else { limit - 1.0 };
        let mut batch = Vec::new();
        let mut earlier = Children::default();
        while self.states.len() <= allowance {
            let Some(cost) = self.ways.take(self.states.batch_len(), limit, &mut batch) else {
                return Ok(true);
            };
            self.predecessors(&batch, &mut earlier, meter)?;
            let edge = |(&from, &index): (&Id, &u32)| Edge { from, to: batch[index as usize] };
            let edges = earlier.ids.iter().zip(&earlier.parents).map(edge);
            if self.is_weighted {
                // A state that costs less than the batch can gain nothing by a move into it. One
                // that costs the same can only gain a second way.
                let is_useful = |edge: &Edge| {
                    let known = self.way(edge.from).cost;
                    known > cost || (tells_unique && known == cost)
                };
                let useful: Vec<_> = edges.filter(is_useful).collect();
                self.relax_at_their_prices(&useful, meter)?;
            } else {
                // A state's first way is then a cheapest one, so it can only gain a second.
                let first_useful = if tells_unique { 0 } else { self.ways.first_without_way() };
                for edge in edges.filter(|edge| edge.from >= first_useful) {
                    self.ways.relax(edge, 1.0)?;
                }
            }
        }
        Ok(false)
    }

    /// Only a move that is made forward has a price, so each edge's source is expanded for it.
    fn relax_at_their_prices(&mut self, edges: &[Edge], meter: &mut Meter) -> Result<(), Halt> {
        let sources: Vec<_> = edges.iter().map(|edge| edge.from).collect();
        let how = Expand { costs: true, look_only: true, ..Expand::default() };
        let mut children = Children::default();
        self.states.expand(&sources, how, &mut children, meter)?;
        self.unscale(&sources, &mut children)?;
        for (index, &child) in children.ids.iter().enumerate() {
            let edge = edges[children.parents[index] as usize];
            if child == edge.to {
                self.ways.relax(edge, children.costs[index])?;
            }
        }
        Ok(())
    }
}
