//! What the commands ask of a built-in puzzle, beyond searching it.

use std::any::Any;
use std::sync::Arc;

use mice_draw::{Animation, Illustrator, Scene, Still};
use mice_search::model::{Error, EstimateFn, Halt, Meter, Move, Result, State};
use mice_search::space::Space;
use mice_search::store::Bitmap;

use super::arrangements::Arrangements;
use super::ends::{Endpoint, Endpoints};
use super::notation::Notation;
use super::published::Published;
use super::reading::Reading;
use super::staged::Staged;

/// Gives equal texts for two positions just if a symmetry of the rules and the goal joins them.
pub(crate) type LevelKey<'a> = Box<dyn Fn(&State) -> String + 'a>;

/// One puzzle of a family, with its start and goal. Only the first three methods are required.
/// The type must also be `PartialEq`, which tells when two puzzles are the same.
///
/// A `State` given to these methods is a position of this family, which `downcast_ref` gives in its
/// own type.
pub(crate) trait Family: Notation + DynEq + Send + Sync {
    fn title(&self) -> String;

    /// What its input was taken to mean.
    fn reading(&self) -> Reading;

    /// The puzzle as the search sees it. Slow work belongs here, charged to the meter, and is done
    /// once.
    ///
    /// Only the meter may halt it: what is wrong with a puzzle is refused when that is read.
    fn space(&self, meter: &mut Meter) -> Result<Arc<dyn Space>, Halt>;

    /// The heuristics that may be asked for by name.
    fn heuristics(&self) -> Vec<NamedHeuristic> {
        Vec::new()
    }

    // Other starts and goals.

    /// Replaces the ends that are given. Every puzzle passes through here once it is read, so this
    /// is also the place to refuse one whose file left an end open. `None` means that nothing
    /// changes.
    fn with_ends(&self, ends: Endpoints<'_>) -> Result<Option<Arc<dyn Family>>> {
        if ends.is_empty() {
            Ok(None)
        } else {
            Err(Error::unsupported("this puzzle takes no other start or goal"))
        }
    }

    /// Whether an end that is a JSON list is given to [`Self::with_ends`] as that, and not as rows.
    fn reads_json(&self) -> bool {
        false
    }

    /// The same puzzle from a position that play has reached. Hints for large puzzles need it.
    fn with_start(&self, _start: &State) -> Option<Arc<dyn Family>> {
        None
    }

    /// The same puzzle with every move at a cost of 1, if `auto` solves that sooner than a queue
    /// would.
    fn counting_moves(&self) -> Option<Arc<dyn Family>> {
        None
    }

    /// Equal for puzzles that differ only in their start, so that one backward table serves them
    /// all.
    fn goal_key(&self) -> Option<Arc<str>> {
        None
    }

    /// For a puzzle that packs its states: equal in any process for the same moves and goals, and
    /// only for those.
    fn identity(&self) -> Option<Arc<str>> {
        self.goal_key()
    }

    /// The starts from which levels are made, where a search backward from its own goals would not
    /// find them all.
    fn arrangements(&self) -> Option<Box<dyn Arrangements>> {
        None
    }

    /// For a puzzle with symmetries, which make several starts one level.
    fn level_key(&self) -> Option<LevelKey<'_>> {
        None
    }

    /// A reader for a list of levels in the family's own form, if `line` shows that one begins
    /// here. In any other list, each line is a start.
    fn level_reader(&self, _line: &LevelLine<'_>) -> Option<Box<dyn LevelReader>> {
        None
    }

    /// The part of a list's line that is the start, and the cost that the line gives for it.
    fn split_listed<'a>(&self, line: &'a str) -> (&'a str, Option<Published>) {
        (line, None)
    }

    // Showing it.

    /// The rows of a state. Joined by `/`, they read back as that state.
    fn rows(&self, state: &State) -> Vec<String> {
        vec![state.to_string()]
    }

    /// A state as people read it, on as many lines as that takes.
    fn board(&self, state: &State) -> String {
        self.rows(state).join("\n")
    }

    /// For a board whose cells can hold several objects: rows of cells, each the names of those.
    fn cells(&self, _state: &State) -> Option<Vec<Vec<String>>> {
        None
    }

    /// The start and the state after each move, for a family whose pictures show more than the
    /// states of a search hold.
    fn decorated_states(&self, _moves: &[Move]) -> Result<Option<Vec<State>>> {
        Ok(None)
    }

    /// Otherwise a page only steps through the solution.
    fn is_playable_on_a_page(&self) -> bool {
        true
    }

    /// The lines of the rules that these moves from the start never use, where the family can tell.
    fn unused_rules(&self, _moves: &mut dyn Iterator<Item = Move>) -> Option<Vec<usize>> {
        None
    }

    /// The rules and the goal in a sentence or two, for a page.
    fn about(&self) -> Option<String> {
        None
    }

    /// The puzzle in a form that a page can run, with a path from its start. Without one, a page
    /// holds the state graph if that fits, and is played by buttons.
    fn staged(&self, _path: &[State], _meter: &mut Meter) -> Result<Option<Staged>, Halt> {
        Ok(None)
    }

    /// For pieces on a board, which can be drawn in every form.
    fn illustrator(&self) -> Option<Box<dyn Illustrator + '_>> {
        None
    }

    /// The pieces of an animated solution, or of one position on a page. It starts from the
    /// animation's first state.
    fn scene(&self, animation: &Animation<'_>) -> Result<Scene> {
        Ok(self.illustrator().map_or_else(|| animation.text_scene(), |it| it.scene(animation)))
    }

    /// One picture of a whole path and of the ranks that were explored, in place of an animation.
    fn still<'a>(
        &'a self,
        _path: &mut dyn Iterator<Item = State>,
        _explored: Option<&'a Bitmap>,
    ) -> Option<Box<dyn Still + 'a>> {
        None
    }

    /// How many goals the user marked, where a report should say which one was reached.
    fn marked_goals(&self) -> usize {
        0
    }

    /// Why the goal asks nothing of this start, which in a list of levels is then a mistake.
    fn why_pointless(&self) -> Option<String> {
        None
    }

    /// Why no levels can be made for any puzzle of this family.
    fn why_no_levels(&self) -> Option<&'static str> {
        None
    }

    /// Likely mistakes in what the user wrote.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) struct NamedHeuristic {
    pub name: &'static str,
    pub estimate: EstimateFn,
}

/// `PartialEq` for trait objects.
pub(crate) trait DynEq: Any {
    fn dyn_eq(&self, other: &dyn Any) -> bool;
}

impl<T: PartialEq + Any> DynEq for T {
    fn dyn_eq(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A line in a list of levels.
pub(crate) struct LevelLine<'a> {
    pub text: &'a str,
    /// From 1.
    pub number: usize,
    /// The file's, in lower case.
    pub extension: &'a str,
    /// The goal that was given for every level.
    pub goal: Option<Endpoint<'a>>,
}

pub(crate) struct FoundLevel {
    /// The line on which it begins.
    pub line: usize,
    pub puzzle: Result<Arc<dyn Family>>,
    pub published: Option<Published>,
    /// Its number in a collection, from 1, and its title there.
    pub number: Option<usize>,
    pub title: Option<String>,
}

/// Reads a list of levels in a family's own form. It is given every line, blank ones too.
pub(crate) trait LevelReader {
    /// The level that this line completes, if any.
    fn read(&mut self, line: &LevelLine<'_>) -> Result<Option<FoundLevel>>;

    /// The next of the levels that the end of the file completes. An error here is one of the whole
    /// file.
    fn finish(&mut self) -> Result<Option<FoundLevel>> {
        Ok(None)
    }
}
