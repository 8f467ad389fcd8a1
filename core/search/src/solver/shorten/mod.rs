//! Shortens a solution by searching near it.
//!
//! A breadth-first search from all the states of the solution at once gives a graph, its
//! *neighbourhood*. The cheapest way to a goal within that is the next solution. If it is no
//! better, the neighbourhood doubles.
//!
//! **Source.** Nakhost and Müller, "Action elimination and plan neighborhood graph search" (2010).

use std::sync::Arc;

use super::paths::START;
use super::queue::{PriorityQueue, Tie};
use crate::model::{Halt, Meter, Result, State};
use crate::runtime::BudgetVec;
use crate::space::{
    Children, Expand, Finder, Id, Incumbent, NONE, Pick, Prospect, Route, Space, StateRegistry,
};

/// The first neighbourhood has this many expanded states for each of the solution.
const FIRST_SIZE_PER_STATE: usize = 4;
/// A neighbourhood with more states than this gains too little for its memory.
const MAX_STATES: usize = 1 << 20;

/// Makes the puzzle's own route of a path of macro moves.
pub type SpellOut = Box<dyn Fn(&[State]) -> Result<Route> + Send>;

/// The states near a path, with the moves of those that have been expanded.
struct Neighbourhood {
    states: Box<dyn StateRegistry>,
    how: Expand,
    children: Children,
    /// States are expanded in order. This has where the edges of each end.
    edge_ends: BudgetVec<usize>,
    targets: BudgetVec<Id>,
    /// Empty if every move costs 1.
    costs: BudgetVec<f64>,
}

impl Neighbourhood {
    fn new(space: &Arc<dyn Space>, path: &[State], meter: &mut Meter) -> Result<Self, Halt> {
        let mut states = Arc::clone(space).registry(meter)?;
        states.number_start(meter)?;
        for state in path {
            states.number(state, meter)?;
        }
        let facts = space.capabilities();
        Ok(Self {
            states,
            how: Expand { costs: facts.weighted, prune: facts.can_prune, ..Expand::default() },
            children: Children::default(),
            edge_ends: BudgetVec::new(&meter.memory),
            targets: BudgetVec::new(&meter.memory),
            costs: BudgetVec::new(&meter.memory),
        })
    }

    fn expanded(&self) -> usize {
        self.edge_ends.len()
    }

    fn is_whole_graph(&self) -> bool {
        self.expanded() == self.states.len()
    }

    fn expand_next(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        meter.tick(1)?;
        self.states.expand(&[self.expanded() as Id], self.how, &mut self.children, meter)?;
        self.targets.extend_from_slice(&self.children.ids)?;
        self.costs.extend_from_slice(&self.children.costs)?;
        self.edge_ends.push(self.targets.len())?;
        meter.stats.expanded += 1 + self.children.ids.len() as u64;
        Ok(())
    }

    /// Dijkstra's algorithm, over the expanded states.
    fn cheapest_path(&self, meter: &mut Meter) -> Result<Option<Vec<Id>>, Halt> {
        let mut costs = BudgetVec::filled(&meter.memory, self.expanded(), f64::INFINITY)?;
        let mut parents = BudgetVec::filled(&meter.memory, self.expanded(), NONE)?;
        let mut is_settled = BudgetVec::filled(&meter.memory, self.expanded(), false)?;
        let mut queue = PriorityQueue::new(&meter.memory);
        costs[START as usize] = 0.0;
        queue.push(START, 0.0, 0.0, Tie::Last)?;
        meter.stats.expanded += self.expanded() as u64;

        while let Some((state, _)) = queue.pop() {
            let index = state as usize;
            if is_settled[index] {
                continue;
            }
            is_settled[index] = true;
            meter.tick(1)?;
            if self.states.is_goal(state) {
                let before = |&id: &Id| (id != START).then(|| parents[id as usize]);
                let mut path: Vec<_> = std::iter::successors(Some(state), before).collect();
                path.reverse();
                return Ok(Some(path));
            }

            let first_edge = if index == 0 { 0 } else { self.edge_ends[index - 1] };
            for edge in first_edge..self.edge_ends[index] {
                let next = self.targets[edge];
                let cost = costs[index] + self.costs.get(edge).copied().unwrap_or(1.0);
                if costs.get(next as usize).is_some_and(|&known| cost < known) {
                    costs[next as usize] = cost;
                    parents[next as usize] = state;
                    queue.push(next, cost, cost, Tie::Last)?;
                }
            }
        }
        Ok(None)
    }
}

/// Shortens the solution that it was last given, for as long as that pays.
pub struct Shortener {
    space: Arc<dyn Space>,
    /// For a space of macro moves.
    spell_out: Option<SpellOut>,
    path: Vec<State>,
    /// What the route along that path costs.
    cost: f64,
    /// How many states to expand before the next look for a cheaper path.
    size: usize,
    neighbourhood: Option<Neighbourhood>,
}

impl Shortener {
    pub fn new(space: Arc<dyn Space>, spell_out: Option<SpellOut>) -> Self {
        Self {
            space,
            spell_out,
            path: Vec::new(),
            cost: f64::INFINITY,
            size: 0,
            neighbourhood: None,
        }
    }

    /// Whether it has no solution, or none that it can still shorten.
    pub fn is_idle(&self) -> bool {
        self.path.is_empty()
    }

    /// Takes the solution that makes the move with each of these indices in turn, and offers it.
    pub fn adopt(
        &mut self,
        choices: &[u32],
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        // The indices count the moves of real states, so no orbits may be merged here.
        let merges_orbits = std::mem::take(&mut meter.merges_orbits);
        let states = Arc::clone(&self.space).registry(meter);
        meter.merges_orbits = merges_orbits;
        let mut states = states?;
        let mut path = vec![states.number_start(meter)?];
        let mut children = Children::default();
        for &choice in choices {
            meter.tick(1)?;
            states.expand(&path[path.len() - 1..], Expand::default(), &mut children, meter)?;
            path.push(children.ids[choice as usize]);
        }
        meter.stats.expanded += states.len() as u64;

        let route = self.route_along(&path, &*states)?;
        if self.is_idle() || route.cost < self.cost {
            self.begin_with(path.iter().map(|&id| states.state(id)).collect(), route.cost);
        }
        incumbent.offer(route);
        Ok(())
    }

    fn begin_with(&mut self, path: Vec<State>, cost: f64) {
        self.size = FIRST_SIZE_PER_STATE * path.len();
        self.path = path;
        self.cost = cost;
        self.neighbourhood = None;
    }

    fn route_along(&self, path: &[Id], states: &dyn StateRegistry) -> Result<Route> {
        match &self.spell_out {
            Some(spell_out) => spell_out(&Vec::from_iter(path.iter().map(|&id| states.state(id)))),
            None => states.route(path, Pick::Cheapest),
        }
    }

    /// Works until `meter.stats.expanded` has grown by `work`, or it has looked for a cheaper path.
    /// After an error it is idle.
    pub fn shorten(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let end = meter.stats.expanded + work;
        // Without a path it is idle. Each branch that has more to do puts one back.
        let path = std::mem::take(&mut self.path);
        let mut near = match self.neighbourhood.take() {
            Some(near) => near,
            None => Neighbourhood::new(&self.space, &path, meter)?,
        };
        let is_full =
            |near: &Neighbourhood| near.is_whole_graph() || near.states.len() > MAX_STATES;
        while near.expanded() < self.size && !is_full(&near) {
            near.expand_next(meter)?;
            if meter.stats.expanded >= end {
                self.path = path;
                self.neighbourhood = Some(near);
                return Ok(());
            }
        }

        let Some(cheapest) = near.cheapest_path(meter)? else { return Ok(()) };
        let route = self.route_along(&cheapest, &*near.states)?;
        if route.cost < self.cost {
            self.path = cheapest.iter().map(|&id| near.states.state(id)).collect();
            self.cost = route.cost;
            incumbent.offer(route);
        } else if !is_full(&near) {
            self.size *= 2;
            self.path = path;
            self.neighbourhood = Some(near);
        }
        Ok(())
    }
}

/// As a finder it shortens the incumbent, whoever found that.
impl Finder for Shortener {
    fn run(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        if let Some(route) = incumbent.route()
            && route.cost < self.cost
        {
            match route.choices().map(<[u32]>::to_vec) {
                Some(choices) => self.adopt(&choices, incumbent, meter)?,
                None => self.begin_with(route.listed_states(), route.cost),
            }
        }
        if self.is_idle() {
            return Ok(Prospect::NothingLeft);
        }
        self.shorten(work, incumbent, meter)?;
        Ok(Prospect::MoreToTry)
    }
}
