//! Reads a walker's task as a problem, runs the attempts, and shortens what they find.
//!
//! The finder takes turns with the *proof*, which is the search for a shortest solution. The length
//! of a turn is given in states of that search.

use std::sync::Arc;

use mice_search::model::{Halt, Meter, Reason};
use mice_search::solver::{Shortener, SpellOut};
use mice_search::space::{Finder, Incumbent, MacroMoves, Prospect, erase};

use super::attempts::PushingSchedule;
use super::destinations::Targets;
use super::floor::{Cell, Floor, Shove};
use super::problem::Problem;
use crate::finder::portfolio::Portfolio;
use crate::heuristic::{Action, Engine, Estimates, WalkerPuzzle, WalkerTask};

const MAX_CELLS: usize = 1024;

pub struct PushingFinder {
    portfolio: Portfolio,
    puzzle: WalkerPuzzle,
    shortener: Shortener,
    /// How much of an attempt's work takes as long as one state of the proof.
    work_per_state: u64,
}

impl PushingFinder {
    /// `None` if the task is of another kind.
    pub fn new(
        estimates: &Estimates,
        start: &[u8],
        engine: Arc<dyn Engine>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        let Some(walker) = estimates.walker() else { return Ok(None) };
        let Some(problem) = problem_of(walker, start) else { return Ok(None) };
        let puzzle = estimates.walker_puzzle(walker, start, meter)?;
        let macros = puzzle.expander(engine);
        let spell_out: SpellOut = Box::new(move |path| macros.route(path));
        Ok(Some(Self {
            work_per_state: work_per_state(walker, problem.starts.len() as u64),
            portfolio: Portfolio::new(Box::new(PushingSchedule::new(problem)), meter),
            shortener: Shortener::new(erase(puzzle.clone()), Some(spell_out)),
            puzzle,
        }))
    }

    /// To run out of memory here is no error, since the portfolio can still go on.
    fn shorten(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        match self.shortener.shorten(work, incumbent, meter) {
            Err(Halt::Stop(Reason::MaxMemory)) => Ok(()),
            outcome => outcome,
        }
    }
}

impl Finder for PushingFinder {
    /// While there is a solution to shorten, the search gives up half of its work for that.
    fn run(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        let end = meter.stats.expanded + work;
        let mut work = work * self.work_per_state;
        if !self.shortener.is_idle() {
            work = work.div_ceil(2);
            self.shorten(work.div_ceil(2), incumbent, meter)?;
        }
        for pushes in self.portfolio.run(work, meter)? {
            self.shortener.adopt(&self.puzzle.choices_of(&pushes), incumbent, meter)?;
        }
        meter.stats.expanded = end;

        let is_finished = self.portfolio.is_finished() && self.shortener.is_idle();
        Ok(if is_finished { Prospect::NothingLeft } else { Prospect::MoreToTry })
    }
}

/// A rough measure. In each state the proof matches the pieces with the targets, and finds where
/// the walker can go, which takes longer if walks have a cost.
fn work_per_state(walker: &WalkerTask, pieces: u64) -> u64 {
    let for_walks = if walker.walk_cost > 0 { 16 } else { 4 };
    let for_matching = pieces * pieces / 10;
    for_walks + for_matching
}

/// `None` unless the task has all that [this finder](super) needs.
fn problem_of(walker: &WalkerTask, start: &[u8]) -> Option<Problem> {
    let task = &walker.task;
    let &piece = walker.symbols.first()?;
    let are_alike = walker.symbols.iter().all(|&symbol| symbol == piece);
    if !are_alike || walker.symbols.len() > Targets::BITS as usize || start.len() > MAX_CELLS {
        return None;
    }
    let targets: Vec<_> = task.goal_cells(piece).map(|cell| cell as Cell).collect();
    let is_target_or_free = |cell: usize| {
        targets.contains(&(cell as Cell))
            || (task.goal_allows(cell, walker.walker) && task.goal_allows(cell, walker.floor))
    };
    // The search ends once the pieces are on the targets, so the goal must ask for nothing more.
    if targets.len() != walker.symbols.len() || !(0..start.len()).all(is_target_or_free) {
        return None;
    }

    let mut walks = Vec::new();
    let mut shoves = Vec::new();
    for action in &walker.actions {
        if action.is_walk {
            walks.push((action.stand, action.end));
        } else {
            shoves.push(shove_of(action, piece)?);
        }
    }
    let floor = Floor::new(start.len(), &walks, &shoves)?;
    let cells_of =
        |symbol: u8| floor.cells().filter(move |&cell| start[usize::from(cell)] == symbol);
    let starts = cells_of(piece).collect();
    let first_stand = cells_of(walker.walker).next()?;
    Some(Problem::new(floor, starts, targets, first_stand))
}

/// `None` unless the action moves one piece, and needs no empty cells but those that it fills.
fn shove_of(action: &Action, piece: u8) -> Option<Shove> {
    let [shift] = action.shifts[..] else { return None };
    let needs_other_cells = action.clear.iter().any(|&cell| cell != shift.to && cell != action.end);
    if shift.from == shift.to || !shift.allows(piece) || needs_other_cells {
        return None;
    }
    let Action { operator, stand, end, .. } = *action;
    Some(Shove { operator, from: shift.from, to: shift.to, stand, end })
}
