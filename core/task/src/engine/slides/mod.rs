//! An engine for IDA* where a few pieces slide over empty cells, and nothing else happens.
//!
//! A state is the cell of each piece, a byte each. Pieces that no rule or goal tells apart are of
//! one *kind*, and their cells are kept in order. Here a *cell* is a variable of the task.
//!
//! | file | job |
//! | --- | --- |
//! | [`task`], [`steps`] | see a task as pieces and the lines on which they slide |
//! | [`rays`], [`slide`] | how far a piece gets, without a step-by-step walk |
//! | [`pieces`] | a state, and how a move changes it |
//! | [`targets`], [`estimator`] | what the goals want, and what an estimate must tell |
//! | [`blockers`] | the estimate for one piece that others must stop |
//! | [`distances`], [`matching`] | the tables of any other estimate, and their sums for one state |
//! | [`expander`] | the moves of a state that stay within a bound |

mod blockers;
mod distances;
mod estimator;
mod expander;
mod matching;
mod pieces;
mod rays;
mod slide;
mod steps;
mod targets;
mod task;

use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::space::Cursor;

use self::blockers::{BlockerTable, Blockers};
use self::distances::Distances;
use self::expander::SlideExpander;
use self::matching::Matching;
use self::pieces::Pieces;
use self::rays::Rays;
use self::slide::Slide;
use self::targets::{kind_of_lone_targets, targets_by_goal};
pub(crate) use self::task::SlideTask;
use super::deepening::TableCursor;
use crate::model::{Task, Value};
use crate::prepared::PreparedTask;

/// The tables of the estimate that suits the goals.
enum Tables {
    Blockers(Arc<BlockerTable>),
    Distances(Arc<Distances>),
}

impl Tables {
    fn new(task: &Task, slides: &SlideTask, meter: &mut Meter) -> Result<Self, Halt> {
        let goals = targets_by_goal(task, slides);
        let Some(kind) = kind_of_lone_targets(&goals) else {
            return Ok(Self::Distances(Arc::new(Distances::new(slides, &goals, meter)?)));
        };
        let targets: Vec<u8> = goals.iter().map(|goal| goal[kind][0]).collect();
        let table = BlockerTable::new(slides, &slides.kinds[kind], &targets, meter)?;
        Ok(Self::Blockers(Arc::new(table)))
    }
}

/// All that is worked out for the pieces of one start.
pub(crate) struct Slides {
    prepared: Arc<PreparedTask>,
    task: Arc<SlideTask>,
    /// By kind.
    rays: Vec<Arc<Rays>>,
    tables: Tables,
}

impl Slides {
    pub fn new(
        prepared: &Arc<PreparedTask>,
        task: Arc<SlideTask>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut rays = Vec::<Arc<Rays>>::new();
        for kind in &task.kinds {
            let alike = task.kinds.iter().zip(&rays).find(|(other, _)| other.lines == kind.lines);
            let own = match alike {
                Some((_, known)) => Arc::clone(known),
                None => Arc::new(Rays::new(&kind.lines, &task.stops_anywhere, meter)?),
            };
            rays.push(own);
        }
        let tables = Tables::new(prepared.task(), &task, meter)?;
        Ok(Self { prepared: Arc::clone(prepared), task, rays, tables })
    }

    /// What the tables of the estimate hold.
    pub fn bytes(&self) -> u64 {
        match &self.tables {
            Tables::Blockers(table) => table.bytes() as u64,
            Tables::Distances(distances) => distances.bytes() as u64,
        }
    }

    /// The estimate in words.
    pub fn description(&self) -> &'static str {
        match self.tables {
            Tables::Blockers(_) => "distances of a piece and of another that stops it",
            Tables::Distances(_) => "distances of pieces that may stop anywhere",
        }
    }

    pub fn cursor(self: Arc<Self>, meter: &Meter) -> Box<dyn Cursor> {
        // With these sizes, 7, 5, 4 or 2 states and their entries fill a line of the table.
        match self.task.start.len() {
            ..=4 => self.cursor_for::<4>(meter),
            5..=6 => self.cursor_for::<6>(meter),
            7..=10 => self.cursor_for::<10>(meter),
            _ => self.cursor_for::<{ task::MAX_PIECES }>(meter),
        }
    }

    /// For states of at most `N` pieces.
    fn cursor_for<const N: usize>(self: Arc<Self>, meter: &Meter) -> Box<dyn Cursor> {
        let pieces = Pieces::<N>::new(Arc::clone(&self));
        match &self.tables {
            Tables::Blockers(table) => {
                let estimator = Blockers::new(Arc::clone(table));
                TableCursor::boxed(SlideExpander::new(pieces, estimator), meter)
            }
            Tables::Distances(distances) => {
                let estimator = Matching::new(pieces.clone(), Arc::clone(distances));
                TableCursor::boxed(SlideExpander::new(pieces, estimator), meter)
            }
        }
    }

    /// The state of the task after each move of a cursor's path.
    pub fn states_along(start: &[Value], path: &[u32]) -> Vec<Vec<Value>> {
        let mut state = start.to_vec();
        let mut states = Vec::new();
        for &made in path {
            let Slide { from, to, .. } = Slide::numbered(made);
            state.swap(from.into(), to.into());
            states.push(state.clone());
        }
        states
    }
}
