//! A file of levels: one start a line, or a list in a family's own form.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::file::{FILE_LIMIT, extension, in_file, read_all};
use super::reader::{Found, Reader};
use super::titles::reads_as_title;
use crate::model::{Error, Result};
use crate::puzzles::{AnyPuzzle, Endpoint, Endpoints, FAMILIES, FoundLevel, LevelLine, LevelReader, Published};
use crate::runtime::files;
use crate::text::{decode, quoted};

const MAX_LINE_BYTES: u64 = 1 << 20;
const MOST_AT_ONCE: usize = 4096;
const MAX_HEADER_LINES: usize = 3;

/// One line of a [`LevelFile`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its number in the file, from 1.
    pub line: usize,
    /// The puzzle, or why the line is bad.
    pub puzzle: Result<AnyPuzzle>,
    /// The cost that a `.scen` gives.
    pub published: Option<Published>,
}

impl Level {
    fn found(found: Result<Option<FoundLevel>>, line: usize) -> Option<Self> {
        Some(match found.transpose()? {
            Ok(FoundLevel { line, puzzle, published }) => {
                Self { line, puzzle: Ok(AnyPuzzle::built_in(puzzle)), published }
            }
            Err(error) => Self { line, puzzle: Err(error), published: None },
        })
    }
}

/// Sets the goal once for all levels. `None` if it does not suit the puzzle's own start, but may suit theirs.
fn with_goal(puzzle: &AnyPuzzle, goal: Endpoint<'_>) -> Result<Option<AnyPuzzle>> {
    let from = |start| puzzle.with_endpoints(Endpoints { start, goal: Some(goal) });
    match from(None) {
        // It fails alike from another start, so the fault is its own.
        Err(error) if from(Some(goal)).is_err_and(|again| again == error) => Err(error),
        with_goal => Ok(with_goal.ok()),
    }
}

/// Reads levels as they arrive. Each item is those that were ready together.
pub struct LevelFile {
    puzzle: AnyPuzzle,
    path: PathBuf,
    extension: String,
    stream: BufReader<Box<dyn Read>>,
    goal: Option<String>,
    line: usize,
    /// Whether `puzzle` has that goal already.
    has_goal: bool,
    /// Once the list has shown itself to be in its family's own form.
    own_form: Option<Box<dyn LevelReader>>,
    /// How many more lines may be a header.
    header_room: usize,
    /// Whether a level has been handed out.
    has_begun: bool,
    warnings: Vec<String>,
}

impl LevelFile {
    /// `puzzle` is read as by [`Reader::argument`]. `path` may be `-` for standard input.
    pub fn open(reader: &Reader, puzzle: &Path, path: &Path) -> Result<Self> {
        if reader.ends().start.is_some() {
            return Err(Error::input("each line is a start, so no other start can be given"));
        } else if puzzle == Path::new("-") && path == puzzle {
            return Err(Error::input("the puzzle and the levels cannot both come from standard input"));
        }
        let (Found { family, puzzle: base }, _) = reader.find_argument(puzzle)?;
        let (extension, goal) = (extension(path), reader.ends().goal);
        let owner = FAMILIES.iter().find(|other| other.list_extension() == Some(&extension));
        if let Some(owner) = owner.filter(|owner| owner.noun() != family.noun()) {
            return Err(Error::input(format_args!("a .{extension} needs {} as its puzzle", owner.noun())));
        }
        let with_goal = goal.map(|goal| with_goal(&base, goal)).transpose()?.flatten();
        let (has_goal, base) = (with_goal.is_some(), with_goal.unwrap_or(base));
        let (stream, len) = files::open(path).map_err(|error| Error::io(path, &error))?;
        let mut stream = BufReader::with_capacity(1 << 16, stream);
        let head = stream.fill_buf().map_err(|error| Error::io(path, &error))?;
        // Only UTF-8 with line feeds can be split before it is decoded.
        if head.contains(&0) || (head.contains(&b'\r') && !head.contains(&b'\n')) {
            let text = decode(&read_all(stream, len, path, FILE_LIMIT)?)
                .map_err(|error| error.within(path.display()))?
                .into_owned();
            stream = BufReader::new(Box::new(Cursor::new(text)));
        }
        Ok(Self {
            warnings: base.warnings().iter().map(|warning| format!("{}: {warning}", puzzle.display())).collect(),
            puzzle: base,
            path: path.into(),
            extension,
            stream,
            goal: goal.map(|goal| goal.text.to_owned()),
            line: 0,
            has_goal,
            own_form: None,
            header_room: MAX_HEADER_LINES,
            has_begun: false,
        })
    }

    /// The puzzle's warnings and the lines that were taken for a header, since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Whether a line that cannot be read is words, and not a mistyped level.
    fn is_header(&self, line: &str) -> bool {
        reads_as_title(&self.puzzle, line)
            && !line.trim_start().starts_with(|letter: char| letter.is_ascii_digit())
            && (self.own_form.is_some() || !line.contains(['/', '[']))
    }

    /// `None` for a line that completes no level.
    fn read(&mut self, text: &str) -> Option<Level> {
        let goal = Endpoints::new(None, self.goal.as_deref()).goal;
        let line = LevelLine { text, number: self.line, extension: &self.extension, goal };
        if self.own_form.is_none() && self.header_room > 0 {
            self.own_form = self.puzzle.family().and_then(|family| family.level_reader(&line));
        }
        if let Some(own_form) = &mut self.own_form {
            return Level::found(own_form.read(&line), self.line);
        }
        let start = Some(Endpoint { role: "start", text, line: self.line });
        let puzzle = || self.puzzle.with_endpoints(Endpoints { start, goal: goal.filter(|_| !self.has_goal) });
        (!text.is_empty()).then(|| Level { line: self.line, puzzle: puzzle(), published: None })
    }

    /// [`Self::read`], which also skips a header.
    fn level(&mut self, line: &str) -> Option<Level> {
        let level = self.read(line);
        if line.is_empty() {
            return level;
        } else if self.header_room > 0
            && level.as_ref().is_some_and(|level| level.puzzle.is_err())
            && self.is_header(line)
        {
            self.header_room -= 1;
            let (path, number) = (self.path.display(), self.line);
            self.warnings.push(format!("{path}: line {number}: {} is taken for a header", quoted(line)));
            return None;
        }
        self.header_room = 0;
        level
    }

    /// Reads one line into `levels`, and says whether there was one.
    fn read_line(&mut self, levels: &mut Vec<Level>) -> std::io::Result<bool> {
        let mut bytes = Vec::new();
        let len = self.stream.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        self.line += 1;
        let (line, bad) = (self.line, |error: Error| error.within(format_args!("line {}", self.line)));
        let text = match len as u64 {
            MAX_LINE_BYTES => {
                self.stream.skip_until(b'\n').map(|_| Err(bad(Error::limit("the line is too long", "1 MB"))))?
            }
            _ => decode(&bytes).map_err(bad),
        };
        match text {
            Ok(text) => levels.extend(self.level(text.trim_end())),
            Err(error) => levels.push(Level { line, puzzle: Err(error), published: None }),
        }
        Ok(len > 0)
    }
}

impl Iterator for LevelFile {
    type Item = Result<Vec<Level>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut levels = Vec::new();
        while levels.is_empty() || (levels.len() < MOST_AT_ONCE && self.stream.buffer().contains(&b'\n')) {
            match self.read_line(&mut levels) {
                Ok(true) => {}
                Ok(false) => {
                    let last = self.own_form.take().and_then(|mut form| Level::found(form.finish(), self.line));
                    levels.extend(last);
                    if !levels.is_empty() {
                        break;
                    }
                    // After an error the list counts as begun, so that the error comes once.
                    let is_empty = !std::mem::replace(&mut self.has_begun, true);
                    return is_empty
                        .then(|| Err(in_file(Error::input("the list is empty: it has no levels"), &self.path)));
                }
                Err(error) => return Some(Err(Error::io(&self.path, &error))),
            }
        }
        self.has_begun = true;
        Some(Ok(levels))
    }
}
