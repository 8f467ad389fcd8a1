//! One type for every puzzle.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::{Arc, OnceLock};

use mice_draw::{Animation, Illustrator, Patch, Scene};
use mice_search::model::{
    Error, Halt, Heuristic, Meter, Move, Moves, Options, Puzzle, Result, State,
};
use mice_search::space::{Space, erase};
use mice_search::text::unknown;

use super::ends::Endpoints;
use super::family::Family;
use super::maze::Maze;
use super::reading::Reading;
use super::settings::Settings;
use super::written_move::Base;

/// A built-in puzzle, a maze or a rule file, or your own puzzle with its types erased.
///
/// It is cheap to clone. Parse one from a name or a row, or use a [`Reader`](crate::Reader) for
/// files. It prints as its title. Built-in puzzles are equal if their rules, start and goal are;
/// your own equal only their clones.
#[derive(Clone)]
pub struct AnyPuzzle(Arc<Inner>);

struct Inner {
    /// `None` for a user's own puzzle.
    family: Option<Arc<dyn Family>>,
    /// A user's puzzle has it from the outset, and a built-in one once it is prepared.
    space: OnceLock<Arc<dyn Space>>,
    /// `None` unless it came from a [`Reader`](crate::Reader).
    read_with: Option<Arc<ReadWith>>,
}

/// How a built-in puzzle was asked for. Its other starts and goals keep this.
pub(crate) struct ReadWith {
    /// Its name with any arguments, unless it came from a file or a row.
    pub name: Option<String>,
    pub settings: Settings,
}

impl AnyPuzzle {
    /// Erases a puzzle's types. Its facts, and so its speed, are kept.
    pub fn new<P: Puzzle>(puzzle: &P) -> Self {
        match (puzzle as &dyn Any).downcast_ref::<Self>() {
            Some(erased) => erased.clone(),
            None => Self::own(erase(puzzle.clone())),
        }
    }

    fn own(space: Arc<dyn Space>) -> Self {
        Self(Arc::new(Inner { family: None, space: space.into(), read_with: None }))
    }

    pub(crate) fn built_in(family: Arc<dyn Family>) -> Self {
        Self(Arc::new(Inner { family: Some(family), space: OnceLock::new(), read_with: None }))
    }

    pub(crate) fn from_reader(family: Arc<dyn Family>, read_with: ReadWith) -> Self {
        let read_with = Some(Arc::new(read_with));
        Self(Arc::new(Inner { family: Some(family), space: OnceLock::new(), read_with }))
    }

    /// Another puzzle of the same family, which counts as read in the same way.
    fn sibling(&self, family: Arc<dyn Family>) -> Self {
        let read_with = self.0.read_with.clone();
        Self(Arc::new(Inner { family: Some(family), space: OnceLock::new(), read_with }))
    }

    /// Those under which it was read.
    pub(crate) fn settings(&self) -> Settings {
        self.read_with().map(|read_with| read_with.settings.clone()).unwrap_or_default()
    }

    pub(crate) fn read_with(&self) -> Option<&ReadWith> {
        self.0.read_with.as_deref()
    }

    pub(crate) fn family(&self) -> Option<&dyn Family> {
        self.0.family.as_deref()
    }

    /// The puzzle as the search sees it. The first call that is not halted prepares it, for all
    /// clones.
    pub(crate) fn prepared(&self, meter: &mut Meter) -> Result<&Arc<dyn Space>, Halt> {
        if meter.options.spill.is_some() {
            meter.identity = self.family().and_then(|family| family.identity());
        }
        if let Some(space) = self.0.space.get() {
            return Ok(space);
        }
        let space = self.family().expect("only a built-in puzzle is prepared late").space(meter)?;
        Ok(self.0.space.get_or_init(|| space))
    }

    pub(crate) fn is_prepared(&self) -> bool {
        self.0.space.get().is_some()
    }

    /// The same for this puzzle and its clones, and for no other while they live.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// [`Self::prepared`] without limits, for callers that have no budget.
    pub(crate) fn space(&self) -> &Arc<dyn Space> {
        self.0.space.get().unwrap_or_else(|| {
            self.prepared(&mut Meter::unlimited())
                .expect("only a limit halts a puzzle's preparation")
        })
    }

    /// Whether a start or a goal that is a list should be given to it as JSON.
    #[doc(hidden)]
    pub fn reads_json(&self) -> bool {
        self.family().is_some_and(|family| family.reads_json())
    }

    /// The same built-in puzzle with another start, another goal, or both, in its own notation.
    pub fn with_ends(&self, start: Option<&str>, goal: Option<&str>) -> Result<Self> {
        self.with_endpoints(Endpoints::new(start, goal))
    }

    pub(crate) fn with_endpoints(&self, ends: Endpoints<'_>) -> Result<Self> {
        let family = self.family().ok_or_else(|| {
            Error::unsupported("only a built-in puzzle can be given another start or goal")
        })?;
        match family.with_ends(ends)? {
            Some(changed) => Ok(self.sibling(changed)),
            None => Ok(self.clone()),
        }
    }

    /// The same puzzle from a position that play has reached.
    pub(crate) fn with_start(&self, start: &State) -> Option<Self> {
        match self.family() {
            Some(family) => Some(self.sibling(family.with_start(start)?)),
            None => self.space().with_start(start).map(Self::own),
        }
    }

    /// The options, with a heuristic that they name looked up among those of the family.
    pub(crate) fn resolve(&self, options: &Options) -> Result<Options> {
        let mut options = options.clone();
        let Some(Heuristic::Named(name)) = &options.heuristic else { return Ok(options) };
        let offered = self.family().map(Family::heuristics).unwrap_or_default();
        if offered.is_empty() {
            return Ok(options);
        }
        let names: Vec<_> = offered.iter().map(|heuristic| heuristic.name).collect();
        let found = offered.into_iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
        let found = found.ok_or_else(|| Error::input(unknown("heuristic", name, &names)))?;
        options.heuristic = Some(Heuristic::Given(found.estimate));
        Ok(options)
    }

    /// Reads a state of a built-in puzzle.
    pub fn read_state(&self, text: &str) -> Result<State> {
        self.space().read(text).map_err(|error| error.placed(text, 1))
    }

    /// A value of your own puzzle's state type as a [`State`], the reverse of
    /// [`State::downcast_ref`]. `None` if it has another type.
    pub fn erase_state<S: 'static>(&self, state: &S) -> Option<State> {
        (state as &dyn Any).downcast_ref().cloned().or_else(|| self.space().wrap(state))
    }

    /// A state as people read it: a rule file's board on several lines, and a maze with that cell
    /// marked if it is small enough.
    pub fn board(&self, state: &State) -> String {
        self.family().map_or_else(|| state.to_string(), |family| family.board(state))
    }

    /// A rule puzzle's or a classic's board in colour, as rows of cells. For other puzzles it is
    /// empty.
    pub fn patches(&self, state: &State) -> Vec<Vec<Patch>> {
        self.illustrator().map(|illustrator| illustrator.patches(state)).unwrap_or_default()
    }

    pub(crate) fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        self.family()?.illustrator()
    }

    pub(crate) fn rows(&self, state: &State) -> Vec<String> {
        self.family().map_or_else(|| vec![state.to_string()], |family| family.rows(state))
    }

    pub(crate) fn scene(&self, animation: &Animation<'_>) -> Result<Scene> {
        self.family().map_or_else(|| Ok(animation.text_scene()), |family| family.scene(animation))
    }

    /// Likely typos in a rule file: moves that can never be made, and goals that can never be met.
    pub fn warnings(&self) -> Vec<String> {
        self.family().map(Family::warnings).unwrap_or_default()
    }

    pub(super) fn maze(&self) -> Option<&Maze> {
        (self.family()? as &dyn Any).downcast_ref()
    }

    /// How the input of a built-in puzzle was read.
    pub fn reading(&self) -> Option<Reading> {
        Some(self.family()?.reading())
    }

    /// For a maze, its rows and columns.
    pub fn maze_size(&self) -> Option<(u32, u32)> {
        self.maze().map(|maze| (maze.grid.height, maze.grid.width))
    }

    pub(crate) fn maze_text(&self, path: impl Iterator<Item = State>) -> Result<String> {
        let maze = self.maze().ok_or_else(|| Error::unsupported("this puzzle is no maze"))?;
        maze.text_with_path(&maze.cells_of(path))
    }

    pub(crate) fn is_notation(&self, word: &str) -> bool {
        self.family().is_some_and(|family| family.is_notation(word))
    }

    /// The index of the legal move that `name` is another way to write, or why there is none.
    pub(crate) fn find_respelt(
        &self,
        state: &State,
        legal: &[(Move, State)],
        name: &str,
        base: Base,
    ) -> Result<usize, String> {
        let outcome = self.family().and_then(|family| family.outcome(state, name)).transpose()?;
        let index = outcome.and_then(|outcome| legal.iter().position(|(_, next)| *next == outcome));
        index.ok_or_else(|| self.why_illegal(state, name, base))
    }

    /// Why a well-formed move is not legal in `state`.
    pub(crate) fn why_illegal(&self, state: &State, name: &str, base: Base) -> String {
        let why = self.family().and_then(|family| family.why_illegal(state, name, base));
        why.unwrap_or_else(|| format!("there is no such move from {}", state.brief()))
    }

    pub(crate) fn successors(&self, state: &State) -> Result<Vec<(Move, State)>> {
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
        match self.successors(state) {
            Ok(successors) => {
                for (name, next) in successors {
                    moves.add(name, next);
                }
            }
            Err(error) => moves.fail(error),
        }
    }
}

impl PartialEq for AnyPuzzle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.family().zip(other.family()).is_some_and(|(ours, theirs)| ours.dyn_eq(theirs)))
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
