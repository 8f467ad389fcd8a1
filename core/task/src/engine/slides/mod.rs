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
//! | [`distances`], [`matching`] | the tables of the estimate, and their sums for one state |
//! | [`expander`], [`lookahead`] | the moves of a state that stay within a bound |

mod distances;
mod expander;
mod lookahead;
mod matching;
mod pieces;
mod rays;
mod slide;
mod steps;
mod task;

use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::space::Cursor;

use self::distances::Distances;
use self::expander::SlideExpander;
use self::rays::Rays;
use self::slide::Slide;
pub(crate) use self::task::SlideTask;
use super::deepening::TableCursor;
use crate::model::Value;
use crate::prepared::PreparedTask;

/// All that is worked out for the pieces of one start.
pub(crate) struct Slides {
    prepared: Arc<PreparedTask>,
    task: Arc<SlideTask>,
    /// By kind.
    rays: Vec<Arc<Rays>>,
    distances: Distances,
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
                None => Arc::new(Rays::new(&kind.lines, meter)?),
            };
            rays.push(own);
        }
        let distances = Distances::new(prepared.task(), &task, meter)?;
        Ok(Self { prepared: Arc::clone(prepared), task, rays, distances })
    }

    /// What the tables of the estimate hold.
    pub fn bytes(&self) -> u64 {
        self.distances.kinds.iter().flatten().map(|kind| kind.bytes() as u64).sum()
    }

    pub fn cursor(self: Arc<Self>, meter: &Meter) -> Box<dyn Cursor> {
        // With these sizes, 7, 5, 4 or 2 states and their entries fill a line of the table.
        match self.task.start.len() {
            ..=4 => TableCursor::<_, 4>::boxed(SlideExpander::new(self), meter),
            5..=6 => TableCursor::<_, 6>::boxed(SlideExpander::new(self), meter),
            7..=10 => TableCursor::<_, 10>::boxed(SlideExpander::new(self), meter),
            _ => TableCursor::<_, { task::MAX_PIECES }>::boxed(SlideExpander::new(self), meter),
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
