//! A file of levels, which may be a pipe that is still being written.
//!
//! Levels are handed out in *groups*: as many as have arrived, within a limit. [`Lines`] splits the
//! stream, and [`LevelParser`] turns lines into levels. A *collection* is a file whose levels each
//! have a board of their own, such as a Sokoban file or a PuzzleScript game.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use mice_search::model::{Error, Options, Result};
use mice_search::runtime::files;

use super::answer::ANSWER_LIMIT;
use super::detection::Found;
use super::file::{extension, in_file};
use super::json_line::refuse_array;
use super::level::Level;
use super::level_parser::LevelParser;
use super::lines::Lines;
use super::list_puzzles::ListPuzzles;
use super::reader::Reader;
use crate::puzzles::{
    AnyPuzzle, FAMILIES, Fit, FoundLevels, Registration, RulesFamily, Setting, Source,
};

/// The most levels in a group. They share tables and threads.
const MAX_GROUP_LEN: u64 = 4096;
/// Each level of a collection has a board of its own, whose rules are compiled and kept until the
/// group is done. Those take up to about this much.
const BYTES_PER_LEVEL: u64 = 1 << 20;
const MAX_COLLECTION_GROUP_LEN: usize = 256;
/// A line is held several times over: as bytes, as text, and as its answer.
const COPIES_OF_A_LINE: u64 = 8;
/// However small the budget, a line may have so many bytes.
const LEAST_LINE_LIMIT: u64 = 1 << 20;
/// More than any PuzzleScript game may have.
const GAME_BYTES: u64 = 8 << 20;

/// Reads levels as they arrive. Each item is those that were ready together.
pub struct LevelFile {
    path: PathBuf,
    lines: Lines,
    parser: LevelParser,
    /// If the file is a PuzzleScript game, its levels. It was then read whole, and not by lines.
    game: Option<FoundLevels>,
    warnings: Vec<String>,
    memory_budget: u64,
    /// Whether a level or an error has been handed out.
    has_begun: bool,
}

impl LevelFile {
    /// `puzzle` is read as by [`Reader::argument`]. `path` may be `-` for standard input.
    pub fn open(reader: &Reader, puzzle: &Path, path: &Path) -> Result<Self> {
        if reader.ends().start.is_some() {
            return Err(Error::input("each line is a start, so no other start can be given"));
        }
        if reader.settings.has(Setting::LEVEL) {
            return Err(Error::input("a batch solves every level, so none can be chosen"));
        }
        if puzzle == Path::new("-") && path == puzzle {
            let message = "the puzzle and the levels cannot both come from standard input";
            return Err(Error::input(message));
        }
        let Found { family, puzzle: base, .. } = reader.find_argument(puzzle)?;
        check_extension(path, family)?;
        let puzzles = ListPuzzles::new(base, reader.ends().goal.map(|goal| goal.text))?;
        let warnings = puzzles.puzzle().warnings();
        let (stream, len) = files::open(path).map_err(|error| Error::io(path, &error))?;
        let mut file = Self::of_stream(puzzles, path, stream, len)?;
        file.warnings
            .extend(warnings.iter().map(|warning| format!("{}: {warning}", puzzle.display())));
        Ok(file)
    }

    /// Every level of a Sokoban file or of a PuzzleScript game.
    pub fn open_collection(reader: &Reader, path: &Path) -> Result<Self> {
        let mut file = Self::open(reader, Path::new("sokoban"), path)?;
        let extension = extension(path);
        let head = Source::new(file.lines.buffered(), &extension);
        if RulesFamily.fit(&head, &reader.settings) != Fit::No {
            let path = path.display();
            return Err(Error::input(format_args!(
                "{path} is a rule file, so a file of starts must follow it: mice batch {path} FILE"
            )));
        }
        // A game is read whole, but JSON Lines must be answered as they arrive. Those begin with an
        // object, a code fence or a comment, and no game does.
        let first_byte = file.lines.buffered().trim_ascii_start().first();
        if !first_byte.is_some_and(|byte| b"{`#".contains(byte)) {
            let bytes =
                file.lines.look_ahead(GAME_BYTES).map_err(|error| Error::io(path, &error))?;
            file.game = levels_of_game(reader, &bytes).map_err(|error| in_file(error, path))?;
        }
        Ok(file)
    }

    /// Levels of `puzzle` that are in memory. `name` stands in errors, and its extension tells
    /// their form.
    pub fn of_bytes(puzzle: &AnyPuzzle, name: &Path, bytes: Vec<u8>) -> Result<Self> {
        let len = bytes.len() as u64;
        let puzzles = ListPuzzles::new(puzzle.clone(), None)?;
        Self::of_stream(puzzles, name, Box::new(Cursor::new(bytes)), len)
    }

    fn of_stream(
        puzzles: ListPuzzles,
        path: &Path,
        stream: Box<dyn Read>,
        len: u64,
    ) -> Result<Self> {
        let lines = Lines::new(stream, len, path)?;
        refuse_array(lines.buffered()).map_err(|error| in_file(error, path))?;
        Ok(Self {
            path: path.into(),
            lines,
            parser: LevelParser::new(puzzles, extension(path)),
            game: None,
            warnings: Vec::new(),
            memory_budget: u64::MAX,
            has_begun: false,
        })
    }

    /// Keeps lines and groups of levels small enough for the memory budget of these options.
    #[must_use]
    pub fn within(self, options: &Options) -> Self {
        Self { memory_budget: options.memory_budget(), ..self }
    }

    /// The puzzle's warnings and the lines that were taken for a header, since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        for header in self.parser.warnings.drain(..) {
            self.warnings.push(format!("{}: {header}", self.path.display()));
        }
        std::mem::take(&mut self.warnings)
    }

    fn group_len(&self) -> usize {
        (self.memory_budget / BYTES_PER_LEVEL).clamp(2, MAX_GROUP_LEN) as usize
    }

    fn collection_group_len(&self) -> usize {
        self.group_len().min(MAX_COLLECTION_GROUP_LEN)
    }

    /// Reads up to the first level, and then on for as long as that takes no waiting.
    fn read_group(&mut self) -> Result<Vec<Level>> {
        let most_of_a_game = self.collection_group_len();
        if let Some(game) = &mut self.game {
            return Ok(game.take(most_of_a_game).map(Level::found).collect());
        }
        let line_limit =
            (self.memory_budget / COPIES_OF_A_LINE).clamp(LEAST_LINE_LIMIT, ANSWER_LIMIT.bytes);
        self.parser.puzzles.forget_if_many(self.group_len());
        let mut levels = Vec::new();
        while levels.is_empty() || (levels.len() < self.group_len() && self.lines.has_line_ready())
        {
            match self.lines.next(line_limit).map_err(|error| Error::io(&self.path, &error))? {
                Some(Ok(text)) => levels.extend(self.parser.parse(&text, self.lines.number)),
                Some(Err(error)) => levels.push(Level::new(self.lines.number, Err(error))),
                None => return self.read_last_group(),
            }
        }
        Ok(levels)
    }

    /// Reads some of the levels that the end of the file completes.
    fn read_last_group(&mut self) -> Result<Vec<Level>> {
        let mut levels = Vec::new();
        while levels.len() < self.collection_group_len()
            && let Some(level) = self.parser.finish().map_err(|error| in_file(error, &self.path))?
        {
            levels.push(level);
        }
        if levels.is_empty() && !self.has_begun {
            return Err(in_file(Error::input("the list is empty: it has no levels"), &self.path));
        }
        Ok(levels)
    }
}

/// Fails if the list's extension belongs to another family, as `.scen` does to mazes.
fn check_extension(path: &Path, family: &dyn Registration) -> Result<()> {
    let extension = extension(path);
    let owner = FAMILIES.iter().find(|other| other.list_extension() == Some(&extension));
    if let Some(owner) = owner
        && owner.noun() != family.noun()
    {
        let noun = owner.noun();
        return Err(Error::input(format_args!("a .{extension} needs {noun} as its puzzle")));
    }
    Ok(())
}

/// The levels of a file that also holds their rules, if it is one.
fn levels_of_game(reader: &Reader, bytes: &[u8]) -> Result<Option<FoundLevels>> {
    let source = Source::new(bytes, "");
    for family in FAMILIES {
        let Some(levels) = family.read_levels(&source)? else { continue };
        if reader.settings.given().next().is_some() || !reader.ends().is_empty() {
            // Reading one level refuses any setting or end that does not apply to a game.
            reader.bytes(bytes)?;
        }
        return Ok(Some(levels));
    }
    Ok(None)
}

impl Iterator for LevelFile {
    type Item = Result<Vec<Level>>;

    fn next(&mut self) -> Option<Self::Item> {
        let group = self.read_group();
        self.has_begun = true;
        match group {
            Ok(levels) if levels.is_empty() => None,
            group => Some(group),
        }
    }
}
