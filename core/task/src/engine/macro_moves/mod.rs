//! Macro moves for any task with a *walker*: a piece that steps over empty cells, as in Sokoban.
//!
//! A *walk* is a move that does nothing but take the walker to an empty cell. So a step that sets
//! off a forced rule is none. A *macro move* is a shortest series of walks that ends with any other
//! move, or in a goal. The [`region`] of a state holds all its macro moves:
//!
//! ```text
//! @ _ _ $ _     two walks and a push are one macro move, at a cost of 3
//! ```
//!
//! **Why it is sound.** Any solution stays one, and gets no dearer, if each series of walks in it
//! is replaced by a shortest one between the same cells. Of several alike walkers only the first
//! walks in this sense, and the others make ordinary moves.
//!
//! **What it needs.** Nothing of the other moves, since the general engine makes them all.
//!
//! **Source.** Korf, "Macro-operators: a weak method for learning" (1985).

mod region;

use std::sync::Arc;

use mice_search::model::{Error, Facts, Moves, Puzzle, Result, State};
use mice_search::space::{MacroMoves, Route};
use smallvec::SmallVec;

use self::region::Region;
use super::general::GeneralEngine;
use crate::executor::Trace;
use crate::executor::layout::{Layout, PackedState};
use crate::heuristic::{Estimate, Walks};
use crate::model::{Value, Var};

/// With more cells than this, one state takes so long that the clock is read after each.
const COSTLY_CELLS: usize = 256;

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

    /// All that walks lead to from `state`, with the moves from there.
    fn region(&self, state: &S) -> Result<Region<S>> {
        let cell_count = self.walks.neighbours.len();
        let mut region = Region::new(state.clone(), self.walker_cell(state), cell_count);
        while let Some((cell, state)) = region.open_next() {
            self.general.for_each_move(&state, |trace, next| {
                match cell.and_then(|cell| self.end_of_walk(cell, &state, &trace, &next)) {
                    Some(end) => region.add_walk(end, next),
                    None => region.add_exit(self.general.cost(&trace), next),
                }
            })?;
        }
        Ok(region)
    }

    /// If walks cost nothing and can be undone, all the states of a region count as one: that with
    /// the walker in its lowest cell. Of several walkers, the first thus stays the first.
    ///
    /// A goal stands for itself, since it may care where the walker is.
    fn representative(&self, state: &S) -> Result<S> {
        if self.walks.cost > 0 || self.is_goal(state) {
            return Ok(state.clone());
        }
        if self.walks.are_plain {
            return Ok(self.with_walker_lowest(state));
        }
        let region = self.region(state)?;
        if !region.can_undo_every_walk() {
            return Ok(state.clone());
        }
        Ok(region.lowest_state().clone())
    }

    /// Where every walk needs only an empty cell, a flood fill is enough to find the lowest.
    fn with_walker_lowest(&self, state: &S) -> S {
        let Some(cell) = self.walker_cell(state) else { return state.clone() };
        let is_empty = |other| self.layout().value(state, other) == self.walks.floor;
        let lowest = self.walks.lowest_in_region(cell, is_empty);
        if lowest == cell { state.clone() } else { self.with_walker_moved(state, cell, lowest) }
    }

    fn add_macro_moves(&self, state: &S, moves: &mut impl Moves<Self>) -> Result<()> {
        let is_goal = |state: &S| self.is_goal(state);
        self.region(state)?.each_macro_move(self.walks.cost, is_goal, |_, cost, next| {
            moves.add(cost, self.representative(next)?);
            Ok(())
        })
    }

    /// The first cheapest macro move from `state` to one that `target` stands for. If `target` is a
    /// goal, any goal will do.
    fn macro_move_to(&self, state: &S, target: &S) -> Result<MacroMove<S>> {
        let region = self.region(state)?;
        let is_goal = |state: &S| self.is_goal(state);
        let mut best: Option<MacroMove<S>> = None;
        region.each_macro_move(self.walks.cost, is_goal, |last, cost, next| {
            let arrives =
                self.representative(next)? == *target || (is_goal(target) && is_goal(next));
            if arrives && best.as_ref().is_none_or(|best| cost < best.cost) {
                best =
                    Some(MacroMove { choices: region.choices_to(last), cost, end: next.clone() });
            }
            Ok(())
        })?;
        best.ok_or_else(|| Error::unsupported("a series of macro moves does not replay"))
    }
}

/// A macro move as moves of the general engine.
struct MacroMove<S> {
    /// The index of each among the moves of its state.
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
        // With this, a search that is stopped can say how many single moves it has ruled out.
        built_in.dearest_move = self.general.executor().task.dearest_cost();
        built_in.prepare = Some(|engine, meter| engine.general.executor().build_tables(meter));
        S::declare_packing(facts)
    }
}

impl<S: PackedState> MacroMoves for MacroEngine<S> {
    /// Replays a path of representatives, with the walker in its real cell.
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
            let made = self.macro_move_to(&state, target)?;
            choices.extend(made.choices);
            cost += made.cost;
            state = made.end;
        }
        Ok(Route::chosen(choices, cost as f64))
    }
}
