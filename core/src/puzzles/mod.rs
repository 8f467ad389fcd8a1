//! The built-in puzzles. Each declares facts and names no strategy.

mod any;
mod arguments;
mod bits;
pub(crate) mod coins;
mod list;
pub(crate) mod maze;
pub(crate) mod mice;
pub(crate) mod rules;
mod shifts;

use std::sync::Arc;

pub use any::AnyPuzzle;
pub(crate) use list::by_name;
pub use list::{Listed, catalogue};
pub(crate) use maze::{Cell, Maze, MazeView, Plan, check_head, is_png, read_png, read_text};
pub(crate) use mice::{Mice, read_row};
pub(crate) use rules::{Rules, looks_like_rules};

use crate::model::{ParseError, Result};
use crate::space::Space;

/// A built-in puzzle with its start and goal.
#[derive(Clone, PartialEq)]
pub(crate) enum Setup {
    Mice(mice::Mice),
    Coins(coins::Coins),
    Maze(maze::Maze),
    Rules(rules::Rules),
}

impl Setup {
    pub fn family(&self) -> &dyn Family {
        match self {
            Self::Mice(mice) => mice,
            Self::Coins(coins) => coins,
            Self::Maze(maze) => maze,
            Self::Rules(rules) => rules,
        }
    }
}

/// A start or goal as the user wrote it.
#[derive(Clone, Copy)]
pub(crate) struct Endpoint<'a> {
    pub role: &'static str,
    pub text: &'a str,
    /// The line of its file on which the text begins.
    pub line: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Endpoints<'a> {
    pub start: Option<Endpoint<'a>>,
    pub goal: Option<Endpoint<'a>>,
}

impl<'a> Endpoints<'a> {
    pub fn new(start: Option<&'a str>, goal: Option<&'a str>) -> Self {
        let end = |role, text: Option<&'a str>| text.map(|text| Endpoint { role, text, line: 1 });
        Self { start: end("start", start), goal: end("goal", goal) }
    }

    pub fn is_empty(&self) -> bool {
        self.start.is_none() && self.goal.is_none()
    }
}

/// Reads an end, if it was given, and says where it is flawed.
pub(super) fn read_endpoint<T>(
    end: Option<Endpoint<'_>>,
    read: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<Option<T>> {
    end.map(|end| read(end.text).map_err(|error| error.placed(end.text, end.line).within(end.role))).transpose()
}

/// What the front door needs from a built-in puzzle, beyond searching it.
pub(crate) trait Family {
    fn title(&self) -> String;
    fn space(&self) -> Arc<dyn Space>;
    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Setup>;
    /// Equal for puzzles that differ only in their start, so that one backward table serves them all.
    fn goal_key(&self) -> Option<Arc<str>>;
    /// The moves that make up all of `text`, each written as the puzzle writes it.
    fn read_moves(&self, text: &str) -> Option<Vec<String>>;
    /// Why a well-formed move is not legal in the printed `state`.
    fn why_illegal(&self, state: &str, name: &str) -> String;
    /// The move that would turn one printed state into the other, were it legal.
    fn move_between(&self, _before: &str, _after: &str) -> Option<String> {
        None
    }
}
