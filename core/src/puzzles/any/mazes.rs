//! What can be asked of a puzzle only if it is a maze.

use std::any::Any;
use std::sync::Arc;

use mice_search::model::{Error, Result, State};

use super::AnyPuzzle;
use crate::puzzles::maze::{CellCosts, Maze};

impl AnyPuzzle {
    fn maze(&self) -> Option<&Maze> {
        (self.family()? as &dyn Any).downcast_ref()
    }

    /// For a maze, its rows and columns.
    pub fn maze_size(&self) -> Option<(u32, u32)> {
        self.maze().map(|maze| (maze.grid.height, maze.grid.width))
    }

    pub(crate) fn maze_text(&self, path: impl Iterator<Item = State>) -> Result<String> {
        let maze = self.maze().ok_or_else(|| Error::unsupported("this puzzle is no maze"))?;
        maze.text_with_path(&maze.cells_of(path))
    }

    /// This must be a maze with as many cells.
    pub(crate) fn with_cell_costs(&self, costs: Vec<f64>) -> Result<Self> {
        let mut maze = self.maze().expect("only a maze has cells").clone();
        maze.costs = Some(Arc::new(CellCosts::new(costs, maze.grid.width as usize)?));
        Ok(Self::built_in(Arc::new(maze)))
    }
}
