//! The puzzles that the lines of one list stand for.
//!
//! A plain line gives only a start for the list's own puzzle. A line of JSON is a [`Question`],
//! which may also give a puzzle, a goal and settings. All but the start makes a [`Template`], and
//! lines with one template share what is compiled and derived for it.

use foldhash::HashMap;
use mice_search::model::{Error, Puzzle, Result};
use mice_search::text::quoted;

use super::json_line::Question;
use super::reader::Reader;
use super::titles::is_heading;
use crate::puzzles::{AnyPuzzle, Endpoint, Endpoints, Setting, Settings};

/// So many puzzles are kept from one group of levels to the next.
const MAX_KEPT: usize = 64;

/// A puzzle whose start is still to be replaced.
#[derive(Clone)]
struct Template {
    puzzle: AnyPuzzle,
    /// A goal that does not suit the puzzle's own start, and so must be set with each other start.
    pending_goal: Option<String>,
}

impl Template {
    fn new(puzzle: AnyPuzzle, goal: Option<&str>) -> Result<Self> {
        let Some(goal) = goal else { return Ok(Self { puzzle, pending_goal: None }) };
        let error = match puzzle.with_ends(None, Some(goal)) {
            Ok(puzzle) => return Ok(Self { puzzle, pending_goal: None }),
            Err(error) => error,
        };
        // Either the goal is bad, or it only does not suit this start. A goal always suits itself
        // as the start, so if that gives the same error, the goal is bad.
        if puzzle.with_ends(Some(goal), Some(goal)).is_err_and(|again| again == error) {
            return Err(error);
        }
        Ok(Self { puzzle, pending_goal: Some(goal.to_owned()) })
    }

    /// Without a `start`, the puzzle keeps its own.
    fn starting_at(&self, start: Option<Endpoint<'_>>) -> Result<AnyPuzzle> {
        let goal = self.pending_goal.as_deref().map(Endpoint::goal);
        self.puzzle.with_endpoints(Endpoints { start, goal })
    }
}

pub(super) struct ListPuzzles {
    /// The list's own puzzle, with `goal`.
    template: Template,
    /// The goal that was given for every level.
    goal: Option<String>,
    /// For each question without its start.
    templates: HashMap<Question, Result<Template>>,
    /// Lines that ask the same get the same puzzle, so that it is solved once.
    puzzles: HashMap<Question, AnyPuzzle>,
}

impl ListPuzzles {
    pub fn new(puzzle: AnyPuzzle, goal: Option<&str>) -> Result<Self> {
        Ok(Self {
            template: Template::new(puzzle, goal)?,
            goal: goal.map(String::from),
            templates: HashMap::default(),
            puzzles: HashMap::default(),
        })
    }

    pub fn puzzle(&self) -> &AnyPuzzle {
        &self.template.puzzle
    }

    pub fn goal(&self) -> Option<Endpoint<'_>> {
        self.goal.as_deref().map(Endpoint::goal)
    }

    /// Lets go of the puzzles of earlier levels, if those are more than `most` or [`MAX_KEPT`].
    pub fn forget_if_many(&mut self, most: usize) {
        if self.templates.len() + self.puzzles.len() > MAX_KEPT.min(most) {
            self.templates.clear();
            self.puzzles.clear();
        }
    }

    /// The list's puzzle from the start on one of its lines.
    pub fn starting_at(&self, start: Endpoint<'_>) -> Result<AnyPuzzle> {
        let puzzle = self.template.starting_at(Some(start))?;
        let checked = refuse_if_no_level(&puzzle, self.puzzle(), start.text);
        checked.map_err(|error| error.within(format_args!("line {}", start.line)))?;
        Ok(puzzle)
    }

    /// The puzzle that a line of JSON sets, and the settings for its answer.
    pub fn asked_by(&mut self, question: &Question) -> Result<(AnyPuzzle, Settings)> {
        let mut reader = Reader::for_line_of(self.puzzle());
        for (name, value) in &question.settings {
            reader.set(name, value)?;
        }
        let settings = reader.settings.clone();
        if let Some(known) = self.puzzles.get(question) {
            return Ok((known.clone(), settings));
        }
        let template = self.template_for(question, &reader)?;
        let start = question.start.as_ref().map(|start| start.text_for(&template.puzzle));
        let start = start.map(Endpoint::start);
        let puzzle = template.starting_at(start)?;
        if let Some(start) = start {
            refuse_if_no_level(&puzzle, &template.puzzle, start.text)?;
        }
        self.puzzles.insert(question.clone(), puzzle.clone());
        Ok((puzzle, settings))
    }

    /// The puzzle of a question but for its start. That is the list's own, unless the line gives
    /// another puzzle, a goal, or a setting that changes how a puzzle is read.
    fn template_for(&mut self, question: &Question, reader: &Reader) -> Result<Template> {
        let is_for_answers = |name| [Setting::BASE.name, Setting::DIRECTIONS.name].contains(name);
        let changes_reading = !question.settings.iter().all(|(name, _)| is_for_answers(name));
        if question.puzzle.is_none() && question.goal.is_none() && !changes_reading {
            return Ok(self.template.clone());
        }
        let key = Question { start: None, ..question.clone() };
        if let Some(known) = self.templates.get(&key) {
            return known.clone();
        }
        let puzzle = match &question.puzzle {
            Some(text) => read_own_puzzle(text, reader).map_err(|error| error.within("puzzle")),
            None if changes_reading => self.read_again(reader),
            None => Ok(self.puzzle().clone()),
        };
        let template = puzzle.and_then(|puzzle| {
            let goal = question.goal.as_ref().map(|goal| goal.text_for(&puzzle));
            Template::new(puzzle, goal.or(self.goal.as_deref()))
        });
        self.templates.insert(key, template.clone());
        template
    }

    /// The list's puzzle under a line's own settings.
    fn read_again(&self, reader: &Reader) -> Result<AnyPuzzle> {
        match self.puzzle().read_with().and_then(|given| given.name.as_deref()) {
            Some(name) => reader.parse(name),
            None => Err(Error::input("this setting needs the line's own `puzzle`")),
        }
    }
}

/// Whether a line's `puzzle` is a name or a row, and not the text of a level.
pub(super) fn is_name(puzzle: &str) -> bool {
    !puzzle.trim().contains(['\n', '#'])
}

/// A line's `puzzle` is never a path, for a file of answers may come from anyone.
fn read_own_puzzle(text: &str, reader: &Reader) -> Result<AnyPuzzle> {
    if is_name(text) { reader.parse(text) } else { reader.bytes(text.as_bytes()) }
}

/// A rule file accepts any symbols as a board, so a title or one row of a level may have been read
/// as a start. This fails for those. `level` is what `original` became with this `start`.
fn refuse_if_no_level(level: &AnyPuzzle, original: &AnyPuzzle, start: &str) -> Result<()> {
    let has_one_row = |puzzle: &AnyPuzzle| puzzle.rows(&puzzle.start()).len() == 1;
    let is_words = !start.contains(['/', '[', '\n']) && is_heading(original, start);
    let why = if is_words && !has_one_row(original) && has_one_row(level) {
        format!("{} is words, not a board", quoted(start.trim()))
    } else if let Some(why) = level.family().and_then(|family| family.why_pointless()) {
        why
    } else {
        return Ok(());
    };
    Err(Error::input(format_args!("start: {why}; a level is one line, with `/` between its rows")))
}
