//! Macro moves for any task with a walker: a shortest series of walks, and then any other move or
//! the arrival at a goal.
//!
//! **Why it is sound.** Here a *walk* is a move that is seen to do nothing but take the walker to
//! an empty cell, so a step that sets off a forced rule is none. Any solution stays one, and gets
//! no dearer, if each series of walks in it is replaced by a shortest one between the same cells.
//! If the walks of a region are free and can be undone, one of its cells stands for them all. Of
//! several alike walkers only the first walks in this sense, and the others make ordinary moves.
//!
//! **What it needs.** Nothing of the other moves, since the general engine makes them all.
//!
//! **Source.** Korf, "Macro-operators: a weak method for learning" (1985).

use std::ops::Range;
use std::sync::Arc;

use mice_search::model::{Error, Facts, Moves, Puzzle, Result, State};
use mice_search::space::{MacroMoves, Route};
use smallvec::SmallVec;

use super::general::GeneralEngine;
use crate::executor::Trace;
use crate::executor::layout::{Layout, PackedState};
use crate::heuristic::{Estimate, Walks};
use crate::model::{Value, Var};

/// With more cells than this, one state takes so long that the clock is read after each.
const COSTLY_CELLS: usize = 256;

/// A move from a cell of a region.
enum Exit<S> {
    /// To the stop with this index.
    Walk(usize),
    Other {
        cost: u32,
        next: S,
    },
}

/// A cell that the walker can get to by walks alone.
struct Stop<S> {
    cell: Option<Var>,
    state: S,
    /// The length of the first shortest walk to here, and its last step.
    walks: u64,
    reached_by: Option<Choice>,
    /// Its moves, in move order.
    exits: Range<usize>,
}

/// One of the moves from a stop.
#[derive(Clone, Copy, PartialEq)]
struct Choice {
    stop: usize,
    index: usize,
}

/// All the stops from one state, in the order of a breadth-first search.
struct Region<S> {
    stops: Vec<Stop<S>>,
    exits: Vec<Exit<S>>,
}

impl<S> Region<S> {
    fn exits_of(&self, stop: usize) -> &[Exit<S>] {
        &self.exits[self.stops[stop].exits.clone()]
    }

    fn walks_from(&self, stop: usize) -> impl Iterator<Item = usize> {
        self.exits_of(stop).iter().filter_map(|exit| match exit {
            Exit::Walk(end) => Some(*end),
            Exit::Other { .. } => None,
        })
    }

    fn can_undo_every_walk(&self) -> bool {
        let leads_back = |from, end| self.walks_from(end).any(|back| back == from);
        (0..self.stops.len()).all(|from| self.walks_from(from).all(|end| leads_back(from, end)))
    }

    /// The index of each move from the first stop, up to `last`.
    fn choices_to(&self, last: Choice) -> Vec<u32> {
        let backward = std::iter::successors(Some(last), |made| self.stops[made.stop].reached_by);
        let mut choices = Vec::from_iter(backward.map(|made| made.index as u32));
        choices.reverse();
        choices
    }
}

/// A task from one start, as a puzzle whose moves are macro moves. A move is its cost.
#[derive(Clone)]
pub(super) struct MacroEngine<S> {
    pub general: GeneralEngine<S>,
    pub walks: Arc<Walks>,
    pub estimate: Arc<dyn Estimate>,
}

impl<S: PackedState> MacroEngine<S> {
    fn layout(&self) -> &Layout {
        &self.general.executor().layout
    }

    fn walker_cell(&self, state: &S) -> Option<Var> {
        self.layout().values(state).position(|value| value == self.walks.walker)
    }

    fn with_walker_moved(&self, state: &S, from: Var, to: Var) -> S {
        let mut moved = state.clone();
        self.layout().set(&mut moved, from, self.walks.floor);
        self.layout().set(&mut moved, to, self.walks.walker);
        moved
    }

    /// The cell where a move ends, if it is a walk from `cell`.
    fn end_of_walk(&self, cell: Var, state: &S, trace: &Trace, next: &S) -> Option<Var> {
        let [from, to] = self.walks.cells_of(trace.operator as usize)?;
        let is_walk = from == cell
            && self.general.cost(trace) == self.walks.cost
            && self.layout().value(state, to) == self.walks.floor
            && *next == self.with_walker_moved(state, from, to);
        is_walk.then_some(to)
    }

    fn region(&self, state: &S) -> Result<Region<S>> {
        let cell = self.walker_cell(state);
        let mut stop_in = vec![None; self.walks.neighbours.len()];
        if let Some(cell) = cell {
            stop_in[cell] = Some(0);
        }
        let first = Stop { cell, state: state.clone(), walks: 0, reached_by: None, exits: 0..0 };
        let mut stops = vec![first];
        let mut exits = Vec::new();

        let mut stop = 0;
        while let Some(Stop { cell, state, walks, .. }) = stops.get(stop) {
            let cell = *cell;
            let state = state.clone();
            let walks = walks + 1;
            let first_exit = exits.len();
            self.general.for_each_move(&state, |trace, next| {
                let end = cell.and_then(|cell| self.end_of_walk(cell, &state, &trace, &next));
                let Some(end) = end else {
                    return exits.push(Exit::Other { cost: self.general.cost(&trace), next });
                };
                let reached = *stop_in[end].get_or_insert(stops.len());
                if reached == stops.len() {
                    let reached_by = Some(Choice { stop, index: exits.len() - first_exit });
                    stops.push(Stop {
                        cell: Some(end),
                        state: next,
                        walks,
                        reached_by,
                        exits: 0..0,
                    });
                }
                exits.push(Exit::Walk(reached));
            })?;
            stops[stop].exits = first_exit..exits.len();
            stop += 1;
        }
        Ok(Region { stops, exits })
    }

    /// Visits each macro move with its last step, its cost and its outcome.
    ///
    /// It goes through the region depth first. So macro moves come in the order of their steps, and
    /// the first cheapest solution is the one that a plain search would find.
    fn each_macro_move(
        &self,
        region: &Region<S>,
        mut visit: impl FnMut(Choice, u64, &S) -> Result<()>,
    ) -> Result<()> {
        let cost_to = |stop: usize| region.stops[stop].walks * u64::from(self.walks.cost);
        let mut due = vec![Choice { stop: 0, index: 0 }];
        while let Some(choice) = due.pop() {
            let Some(exit) = region.exits_of(choice.stop).get(choice.index) else { continue };
            due.push(Choice { index: choice.index + 1, ..choice });
            match exit {
                Exit::Other { cost, next } => {
                    visit(choice, cost_to(choice.stop) + u64::from(*cost), next)?;
                }
                Exit::Walk(end) if region.stops[*end].reached_by == Some(choice) => {
                    let arrived = &region.stops[*end].state;
                    if self.is_goal(arrived) {
                        visit(choice, cost_to(*end), arrived)?;
                    }
                    due.push(Choice { stop: *end, index: 0 });
                }
                Exit::Walk(_) => {}
            }
        }
        Ok(())
    }

    /// The state that stands for all to which free walks lead, and from which they lead back.
    ///
    /// The first walker goes to the lowest cell that it can, so it stays the first. In a goal it
    /// stays put, since the goal may care where it is.
    fn representative(&self, state: &S) -> Result<S> {
        if self.walks.cost > 0 || self.is_goal(state) {
            return Ok(state.clone());
        }
        if self.walks.are_plain {
            let Some(cell) = self.walker_cell(state) else { return Ok(state.clone()) };
            let is_empty = |other| self.layout().value(state, other) == self.walks.floor;
            let lowest = self.walks.lowest_in_region(cell, is_empty);
            let is_there = lowest == cell;
            return Ok(if is_there {
                state.clone()
            } else {
                self.with_walker_moved(state, cell, lowest)
            });
        }
        let region = self.region(state)?;
        if !region.can_undo_every_walk() {
            return Ok(state.clone());
        }
        let lowest = region.stops.iter().min_by_key(|stop| stop.cell);
        Ok(lowest.map_or(state, |stop| &stop.state).clone())
    }

    fn add_macro_moves(&self, state: &S, moves: &mut impl Moves<Self>) -> Result<()> {
        self.each_macro_move(&self.region(state)?, |_, cost, next| {
            moves.add(cost, self.representative(next)?);
            Ok(())
        })
    }

    /// The first cheapest macro move from `state` that leads to `target`, or else to a goal.
    fn way_towards(&self, state: &S, target: &S) -> Result<Way<S>> {
        let region = self.region(state)?;
        let mut best: Option<Way<S>> = None;
        self.each_macro_move(&region, |last, cost, next| {
            let arrives = self.representative(next)? == *target
                || (self.is_goal(target) && self.is_goal(next));
            if arrives && best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(Way { choices: region.choices_to(last), cost, end: next.clone() });
            }
            Ok(())
        })?;
        best.ok_or_else(|| Error::unsupported("a series of macro moves does not replay"))
    }
}

/// A macro move, spelt out.
struct Way<S> {
    choices: Vec<u32>,
    cost: u64,
    end: S,
}

impl<S: PackedState> Puzzle for MacroEngine<S> {
    type State = S;
    type Move = u64;

    fn start(&self) -> S {
        self.general.start()
    }

    fn is_goal(&self, state: &S) -> bool {
        self.general.is_goal(state)
    }

    fn moves(&self, state: &S, moves: &mut impl Moves<Self>) {
        if let Err(error) = self.add_macro_moves(state, moves) {
            moves.fail(error);
        }
    }

    fn facts(&self) -> Facts<Self> {
        let weighted = Facts::<Self>::new().weighted(|_, _, &cost| cost as f64);
        let mut facts = weighted.heuristic(|engine, state| {
            let values: SmallVec<[Value; 128]> = engine.layout().values(state).collect();
            engine.estimate.estimate(&values)
        });
        let built_in = &mut facts.built_in;
        built_in.costly = self.walks.neighbours.len() > COSTLY_CELLS;
        built_in.heap_bytes = Some(S::heap_bytes(self.layout().bits));
        // A stop then tells how many of the puzzle's own moves it has ruled out.
        built_in.dearest_move = self.general.executor().task.dearest_cost();
        built_in.prepare = Some(|engine, meter| engine.general.executor().build_tables(meter));
        S::declare_packing(facts)
    }
}

impl<S: PackedState> MacroMoves for MacroEngine<S> {
    /// Replays the path with the walker in its real cell.
    fn route(&self, path: &[State]) -> Result<Route> {
        // The path may have its walker elsewhere in the same region, so a last walk can be left to
        // make. For that, the last state is a target twice.
        let targets = path.iter().skip(1).chain(path.last());
        let mut state = self.start();
        let mut choices = Vec::new();
        let mut cost = 0;
        for target in targets.filter_map(State::downcast_ref::<S>) {
            if self.is_goal(&state) {
                break;
            }
            let way = self.way_towards(&state, target)?;
            choices.extend(way.choices);
            cost += way.cost;
            state = way.end;
        }
        Ok(Route::chosen(choices, cost as f64))
    }
}
