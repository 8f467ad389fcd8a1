//! One type for every puzzle.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::{Endpoints, Family, Setup};
use crate::input::Reader;
use crate::model::{Error, Move, Moves, Puzzle, Result, State};
use crate::space::{Space, erase};

/// A built-in puzzle, a maze or a rule file, or your own puzzle with its types erased.
///
/// It is cheap to clone. Parse one from a name or a row, or use a [`Reader`] for files. It prints as
/// its title. Built-in puzzles are equal if their rules, start and goal are; your own equal only
/// their clones.
#[derive(Clone)]
pub struct AnyPuzzle(Arc<Inner>);

struct Inner {
    setup: Option<Setup>,
    space: OnceLock<Arc<dyn Space>>,
}

impl AnyPuzzle {
    /// Erases a puzzle's types. Its facts, and so its speed, are kept.
    pub fn new<P: Puzzle>(puzzle: &P) -> Self {
        match (puzzle as &dyn Any).downcast_ref::<Self>() {
            Some(erased) => erased.clone(),
            None => Self(Arc::new(Inner { setup: None, space: erase(puzzle.clone()).into() })),
        }
    }

    pub(crate) fn built_in(setup: Setup) -> Self {
        Self(Arc::new(Inner { setup: Some(setup), space: OnceLock::new() }))
    }

    pub(crate) fn setup(&self) -> Option<&Setup> {
        self.0.setup.as_ref()
    }

    pub(crate) fn family(&self) -> Option<&dyn Family> {
        self.setup().map(Setup::family)
    }

    pub(crate) fn space(&self) -> &Arc<dyn Space> {
        self.0.space.get_or_init(|| self.family().expect("only a built-in puzzle is set up late").space())
    }

    /// The same built-in puzzle with another start, another goal, or both, in its own notation.
    pub fn with_ends(&self, start: Option<&str>, goal: Option<&str>) -> Result<Self> {
        let family = self
            .family()
            .ok_or_else(|| Error::unsupported("only a built-in puzzle can be given another start or goal"))?;
        family.with_ends(Endpoints::new(start, goal)).map(Self::built_in)
    }

    /// Reads a state of a built-in puzzle.
    pub fn read_state(&self, text: &str) -> Result<State> {
        self.space().read(text).map_err(|error| error.placed(text, 1))
    }

    /// Erases a value of your own puzzle's state type. `None` if it has another type.
    #[doc(hidden)]
    pub fn erase_state<S: 'static>(&self, state: &S) -> Option<State> {
        (state as &dyn Any).downcast_ref().cloned().or_else(|| self.space().wrap(state))
    }

    /// A state as people read it: a rule file's board on several lines, and a maze with that cell
    /// marked if it is small enough.
    pub fn board(&self, state: &State) -> String {
        let text = state.to_string();
        match self.setup() {
            Some(Setup::Rules(_)) => {
                let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
                if text.contains('/') { text.split('/').map(spaced).collect::<Vec<_>>().join("\n") } else { text }
            }
            Some(Setup::Maze(maze)) if maze.grid.width.max(maze.grid.height) <= 80 => {
                let moved = maze.settled(Endpoints::new(Some(&text), None)).and_then(|maze| maze.text_with_path(&[]));
                moved.map_or(text, |board| board.trim_end().to_owned())
            }
            _ => text,
        }
    }

    /// Likely typos in a rule file: moves that can never be made, and goals that can never be met.
    pub fn warnings(&self) -> Vec<String> {
        if let Some(Setup::Rules(rules)) = self.setup() { rules.warnings() } else { Vec::new() }
    }

    /// For a maze, its rows and columns.
    pub fn maze_size(&self) -> Option<(u32, u32)> {
        if let Some(Setup::Maze(maze)) = self.setup() { Some((maze.grid.height, maze.grid.width)) } else { None }
    }

    /// For a maze, how many goals it has; otherwise 0.
    #[doc(hidden)]
    pub fn maze_goals(&self) -> usize {
        if let Some(Setup::Maze(maze)) = self.setup() { maze.goals().len() } else { 0 }
    }

    pub(crate) fn successors(&self, state: &State) -> Vec<(Move, State)> {
        self.space().successors(state)
    }
}

impl Puzzle for AnyPuzzle {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.space().start()
    }

    fn is_goal(&self, state: &State) -> bool {
        self.space().is_goal(state)
    }

    fn moves(&self, state: &State, moves: &mut impl Moves<Self>) {
        self.successors(state).into_iter().for_each(|(name, next)| moves.add(name, next));
    }
}

/// Reads `name[:arguments]` or a row of mice, never a path.
impl FromStr for AnyPuzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().parse(text)
    }
}

impl PartialEq for AnyPuzzle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.setup().is_some() && self.setup() == other.setup())
    }
}

impl Eq for AnyPuzzle {}

impl Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.family().map_or_else(|| "Your own puzzle".into(), Family::title))
    }
}

impl Debug for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyPuzzle").field(&self.to_string()).finish()
    }
}
