//! Mazes, in the forms that people save them in.

mod grid;
mod puzzle;
mod read;
pub(crate) mod scene;

use std::sync::Arc;

pub(crate) use grid::{Cell, Grid, check_size};
pub(crate) use read::{Plan, check_head, is_png, read_png, read_text};
pub(crate) use scene::MazeView;

use self::puzzle::{COMPASS, MazePuzzle};
use self::read::{MAX_CELLS, Sketch};
use crate::model::{Error, Result};
use crate::puzzles::{Endpoints, Family, Setup, read_endpoint};
use crate::space::{Space, erase};
use crate::text::grouped;

#[derive(Clone)]
pub(crate) struct Maze {
    pub grid: Arc<Grid>,
    sketch: Option<Arc<Sketch>>,
    /// An end that the file does not settle holds the error that says so, until one is given.
    start: Result<Cell>,
    /// In ascending order.
    goals: Result<Arc<[Cell]>>,
    diagonals: bool,
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (&self.start, &self.goals, self.diagonals, &self.grid)
            == (&other.start, &other.goals, other.diagonals, &other.grid)
    }
}

impl Maze {
    pub fn new(plan: Plan, diagonals: Option<bool>) -> Self {
        let (start, goals) = plan.ends();
        let diagonals = diagonals.unwrap_or(plan.diagonals);
        Self { grid: Arc::new(plan.grid), sketch: plan.sketch.map(Arc::new), start, goals, diagonals }
    }

    /// Replaces the given ends, and fails if either is still unsettled.
    pub fn settled(&self, ends: Endpoints<'_>) -> Result<Self> {
        let start =
            read_endpoint(ends.start, |text| self.grid.read_cell(text))?.map_or_else(|| self.start.clone(), Ok)?;
        let goal = read_endpoint(ends.goal, |text| self.grid.read_cell(text))?;
        let goals = goal.map_or_else(|| self.goals.clone(), |goal| Ok([goal].into()))?;
        Ok(Self { start: Ok(start), goals: Ok(goals), ..self.clone() })
    }

    pub fn start(&self) -> Option<Cell> {
        self.start.as_ref().ok().copied()
    }

    pub fn goals(&self) -> &[Cell] {
        self.goals.as_deref().unwrap_or_default()
    }

    /// The maze as text, with a path through these cells.
    pub fn text_with_path(&self, path: &[Cell]) -> Result<String> {
        let plain = || Sketch::plain(&self.grid).map(Arc::new);
        let too_large =
            || Error::limit("the maze is too large to show as text", format_args!("{} cells", grouped(MAX_CELLS)));
        Ok(self.sketch.clone().or_else(plain).ok_or_else(too_large)?.with_path(path, self.start(), self.goals()))
    }
}

impl Family for Maze {
    fn title(&self) -> String {
        format!("Maze: {} by {} cells", self.grid.height, self.grid.width)
    }

    fn space(&self) -> Arc<dyn Space> {
        erase(MazePuzzle::new(self))
    }

    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Setup> {
        self.settled(ends).map(Setup::Maze)
    }

    fn goal_key(&self) -> Option<Arc<str>> {
        (!self.diagonals && self.goals().len() <= 64).then(|| format!("{:p} {:?}", self.grid, self.goals()).into())
    }

    fn read_moves(&self, text: &str) -> Option<Vec<String>> {
        const WORDS: [[&str; 2]; 4] = [["NORTH", "UP"], ["WEST", "LEFT"], ["SOUTH", "DOWN"], ["EAST", "RIGHT"]];
        let mut moves = Vec::new();
        for word in text.split(|letter: char| letter.is_whitespace() || ",;.[]()'\"|".contains(letter)) {
            let capitals = word.to_uppercase().replace("H-", "H");
            let mut letters = capitals.clone();
            for (words, (letter, _)) in WORDS.iter().zip(COMPASS) {
                letters = words.iter().fold(letters, |letters, word| letters.replace(word, letter));
            }
            // A run of letters keeps to one case and one alphabet, so that a name such as Sue is none.
            if letters == capitals && word.contains(char::is_lowercase) && word.contains(char::is_uppercase) {
                return None;
            } else if self.diagonals && COMPASS.iter().any(|&(name, _)| name == letters) {
                moves.push(letters);
                continue;
            }
            let spelt = |alphabet: &str| {
                letters
                    .chars()
                    .map(|letter| Some(COMPASS[alphabet.find(letter)?].0.to_owned()))
                    .collect::<Option<Vec<_>>>()
            };
            moves.extend(spelt("NWSE").or_else(|| spelt("ULDR"))?);
        }
        Some(moves).filter(|moves| !moves.is_empty())
    }

    fn why_illegal(&self, state: &str, name: &str) -> String {
        let offset = COMPASS.iter().find(|&&(direction, _)| direction == name).map(|&(_, offset)| offset);
        let (Ok(cell), Some(offset)) = (self.grid.read_cell(state), offset) else {
            return "that is no direction".into();
        };
        let is_diagonal = name.len() == 2;
        match self.grid.neighbour(cell, offset) {
            _ if is_diagonal && !self.diagonals => "diagonal moves need 8 neighbours".into(),
            None => "it leaves the maze".into(),
            Some(next) if !self.grid.is_floor(next) => format!("{} is a wall", self.grid.place(next)),
            Some(next) if self.grid.is_water(next) && !self.grid.is_water(cell) => {
                "water cannot be entered from land".into()
            }
            Some(_) if is_diagonal => "it cuts a corner".into(),
            Some(_) => "a wall is in the way".into(),
        }
    }

    fn move_between(&self, before: &str, after: &str) -> Option<String> {
        let (before, after) = (self.grid.read_cell(before).ok()?, self.grid.read_cell(after).ok()?);
        COMPASS
            .iter()
            .find(|&&(_, offset)| self.grid.neighbour(before, offset) == Some(after))
            .map(|&(name, _)| name.to_owned())
    }
}
