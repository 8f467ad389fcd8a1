//! A maze as the commands see it.

use std::sync::Arc;

use mice_draw::Still;
use mice_search::model::{Halt, Meter, Result, State};
use mice_search::space::{Space, erase};
use mice_search::store::Bitmap;

use super::instance::Maze;
use super::puzzle::MazePuzzle;
use super::scenario::Scenario;
use super::scene::MazeView;
use super::weighted::WeightedMaze;
use crate::puzzles::ends::Endpoints;
use crate::puzzles::family::{Family, LevelLine, LevelReader};
use crate::puzzles::reading::Reading;
use crate::puzzles::staged::Staged;

/// A larger maze shows a state as its cell alone.
const MAX_BOARD_SIDE: u32 = 80;
/// With more goals, the starts of a batch share no table.
const MAX_SHARED_GOALS: usize = 64;

impl Family for Maze {
    fn title(&self) -> String {
        format!("Maze: {} by {} cells", self.grid.height, self.grid.width)
    }

    fn reading(&self) -> Reading {
        Reading::of_maze(&self.provenance, &self.grid, self.start(), self.goals())
    }

    fn space(&self, _: &mut Meter) -> Result<Arc<dyn Space>, Halt> {
        Ok(match &self.costs {
            Some(costs) => erase(WeightedMaze::new(self, costs)),
            None => erase(MazePuzzle::new(self)),
        })
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        Ok(Some(Arc::new(self.settled(ends)?)))
    }

    fn with_start(&self, start: &State) -> Option<Arc<dyn Family>> {
        Some(Arc::new(self.starting_at(start)?))
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        // A shared table counts moves, so it cannot serve where moves differ in cost.
        if self.diagonals || self.costs.is_some() || self.goals().len() > MAX_SHARED_GOALS {
            return None;
        }
        // The starts of a batch share one grid, so its address stands for it.
        Some(format!("{:p} {:?}", self.grid, self.goals()).into())
    }

    fn level_reader(&self, line: &LevelLine<'_>) -> Option<Box<dyn LevelReader>> {
        if Scenario::begins_at(line) { Some(Box::new(Scenario(self.clone()))) } else { None }
    }

    fn board(&self, state: &State) -> String {
        if self.grid.width.max(self.grid.height) <= MAX_BOARD_SIDE
            && let Some(moved) = self.starting_at(state)
            && let Ok(board) = moved.text_with_path(&[])
        {
            return board.trim_end().to_owned();
        }
        state.to_string()
    }

    fn about(&self) -> Option<String> {
        Some(self.rules_in_words())
    }

    fn staged(&self, path: &[State], _: &mut Meter) -> Result<Option<Staged>, Halt> {
        Ok(Some(self.stage_path(path)?))
    }

    fn still<'a>(
        &'a self,
        path: &mut dyn Iterator<Item = State>,
        explored: Option<&'a Bitmap>,
    ) -> Option<Box<dyn Still + 'a>> {
        Some(Box::new(MazeView::new(self, self.cells_of(path), explored)))
    }

    fn marked_goals(&self) -> usize {
        self.goals().len()
    }
}
