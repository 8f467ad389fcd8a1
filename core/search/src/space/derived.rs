//! A puzzle that is searched in one form and played in another, with what was derived from its
//! rules.

use std::any::Any;
use std::sync::{Arc, LazyLock};

use super::erased::{Capabilities, Space};
use super::keys::{KeySpace, Keys};
use super::player::Player;
use super::registry::StateRegistry;
use super::replay::Replay;
use super::route::Route;
use super::task_analysis::TaskAnalysis;
use crate::model::{
    ArrayGraph, Blocks, Construction, Cost, Halt, Meter, Move, ParseError, Result, State,
};

type MakeSpace = Box<dyn FnOnce() -> Arc<dyn Space> + Send>;

/// The searched form is the fastest, and may merge states that a player tells apart.
///
/// The two forms have the same moves in the same order, so a route that is found in one replays in
/// the other.
pub struct DerivedSpace {
    searched: Arc<dyn Space>,
    /// Made when the first board is asked for, which a search alone never does.
    played: LazyLock<Arc<dyn Space>, MakeSpace>,
    analysis: Box<dyn TaskAnalysis>,
}

impl DerivedSpace {
    pub fn new(
        searched: Arc<dyn Space>,
        played: impl FnOnce() -> Arc<dyn Space> + Send + 'static,
        analysis: impl TaskAnalysis + 'static,
    ) -> Self {
        Self { searched, played: LazyLock::new(Box::new(played)), analysis: Box::new(analysis) }
    }
}

impl Space for DerivedSpace {
    fn capabilities(&self) -> Capabilities {
        self.searched.capabilities()
    }

    fn start(&self) -> State {
        self.played.start()
    }

    fn is_goal(&self, state: &State) -> bool {
        self.played.is_goal(state)
    }

    fn successors(&self, state: &State) -> Result<Vec<(Move, State)>> {
        self.played.successors(state)
    }

    fn wrap(&self, state: &dyn Any) -> Option<State> {
        self.played.wrap(state)
    }

    fn read(&self, text: &str) -> Result<State, ParseError> {
        self.played.read(text)
    }

    fn prepare(&self, meter: &mut Meter) -> Result<(), Halt> {
        self.searched.prepare(meter)
    }

    fn registry(self: Arc<Self>, meter: &mut Meter) -> Result<Box<dyn StateRegistry>, Halt> {
        Arc::clone(&self.searched).registry(meter)
    }

    fn keys(self: Arc<Self>) -> Option<Keys> {
        Arc::clone(&self.searched).keys()
    }

    fn ranks(self: Arc<Self>) -> Option<Box<dyn KeySpace<u64>>> {
        Arc::clone(&self.searched).ranks()
    }

    fn blocks(&self) -> Option<&Blocks> {
        self.searched.blocks()
    }

    fn array_graph(&self) -> Option<&ArrayGraph> {
        self.searched.array_graph()
    }

    fn exact_cost(&self, from: &State, made: &Move) -> Cost {
        self.played.exact_cost(from, made)
    }

    fn task_analysis(&self) -> Option<&dyn TaskAnalysis> {
        Some(&*self.analysis)
    }

    fn shortcut(&self) -> Option<Construction> {
        self.searched.shortcut()
    }

    fn rule_of_thumb(&self) -> Result<Construction> {
        self.searched.rule_of_thumb()
    }

    fn route(&self, choices: Vec<u32>) -> Result<Route> {
        self.searched.route(choices)
    }

    fn player(self: Arc<Self>) -> Box<dyn Player> {
        Arc::clone(&self.played).player()
    }

    fn replay(self: Arc<Self>, route: Arc<Route>) -> Box<dyn Replay> {
        Arc::clone(&self.played).replay(route)
    }
}
