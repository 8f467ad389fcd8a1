//! Shortens a solution by searching near it.
//!
//! A breadth-first search from all the states of the solution at once gives a graph, its
//! *neighbourhood*. The cheapest way to a goal within that is the next solution. If it is no
//! better, the neighbourhood doubles.
//!
//! **Source.** Nakhost and Müller, "Action elimination and plan neighborhood graph search" (2010).

mod neighbourhood;

use std::sync::Arc;

use self::neighbourhood::Neighbourhood;
use crate::model::{Halt, Meter, Result, State};
use crate::space::{
    Children, Expand, Finder, Id, Incumbent, Pick, Prospect, Route, Space, StateRegistry,
};

/// The first neighbourhood has this many expanded states for each of the solution.
const FIRST_SIZE_PER_STATE: usize = 4;

/// Makes the puzzle's own route of a path of macro moves.
pub type SpellOut = Box<dyn Fn(&[State]) -> Result<Route> + Send>;

/// Shortens the solution that it was last given, for as long as that pays.
pub struct Shortener {
    space: Arc<dyn Space>,
    /// For a space of macro moves.
    spell_out: Option<SpellOut>,
    /// The states of the solution. It is empty while there is nothing to do.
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
        let mut states = self.registry_of_real_states(meter)?;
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

    /// A move's index is that among the moves of a real state, so no orbits may be merged.
    fn registry_of_real_states(&self, meter: &mut Meter) -> Result<Box<dyn StateRegistry>, Halt> {
        let merges_orbits = meter.merges_orbits;
        meter.merges_orbits = false;
        let states = Arc::clone(&self.space).registry(meter);
        meter.merges_orbits = merges_orbits;
        states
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
        let mut neighbourhood = match self.neighbourhood.take() {
            Some(neighbourhood) => neighbourhood,
            None => Neighbourhood::new(&self.space, &path, meter)?,
        };
        while neighbourhood.expanded() < self.size && neighbourhood.can_grow() {
            neighbourhood.expand_next(meter)?;
            if meter.stats.expanded >= end {
                self.path = path;
                self.neighbourhood = Some(neighbourhood);
                return Ok(());
            }
        }

        let Some(cheapest) = neighbourhood.cheapest_path(meter)? else { return Ok(()) };
        let route = self.route_along(&cheapest, &*neighbourhood.states)?;
        if route.cost < self.cost {
            self.path = cheapest.iter().map(|&id| neighbourhood.states.state(id)).collect();
            self.cost = route.cost;
            incumbent.offer(route);
        } else if neighbourhood.can_grow() {
            self.size *= 2;
            self.path = path;
            self.neighbourhood = Some(neighbourhood);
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
