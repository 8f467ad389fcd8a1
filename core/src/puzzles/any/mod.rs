//! One type for every puzzle.
//!
//! A built-in puzzle is a [`Family`], which gives its search space when that is first needed. A
//! user's own puzzle is only a space. Most methods ask the family, and have a default for the other
//! case.

mod answers;
mod mazes;
mod showing;

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::{Arc, OnceLock};

use mice_search::model::{
    Error, Halt, Heuristic, Meter, Move, Moves, Options, Puzzle, Result, State,
};
use mice_search::space::{Space, erase};
use mice_search::text::unknown;

use super::ends::Endpoints;
use super::family::Family;
use super::reading::Reading;
use super::settings::Settings;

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

    /// Likely typos in a rule file: moves that can never be made, and goals that can never be met.
    pub fn warnings(&self) -> Vec<String> {
        self.family().map(Family::warnings).unwrap_or_default()
    }

    /// How the input of a built-in puzzle was read.
    pub fn reading(&self) -> Option<Reading> {
        Some(self.family()?.reading())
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
        if Arc::ptr_eq(&self.0, &other.0) {
            return true;
        }
        match (self.family(), other.family()) {
            (Some(ours), Some(theirs)) => ours.dyn_eq(theirs),
            _ => false,
        }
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
