//! From names, rows, files and grids to puzzles.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::model::{Error, ErrorKind, Result};
use crate::puzzles::{
    AnyPuzzle, Endpoints, Maze, Mice, Plan, Rules, Setup, by_name, catalogue, check_head, is_png, looks_like_rules,
    maze, read_png, read_row, read_text,
};
use crate::text::{LineCol, decode, normalise, offset_in, quoted, unknown};

const MAX_FILE_BYTES: u64 = 4 << 30;

/// A stream with its length, if that is known.
pub(crate) fn open(path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    Ok((Box::new(file), len))
}

/// The bytes of a file, or of standard input for `-`, up to the limit of 4 GB.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let (stream, len) = open(path).map_err(|error| Error::io(path, &error))?;
    read_all(stream, len, path)
}

pub(crate) fn read_all(mut stream: impl Read, len: u64, path: &Path) -> Result<Vec<u8>> {
    const SAMPLE: u64 = 4096;
    let too_large = || Error::limit("the file is too large", "4 GB").within(path.display());
    if len > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut read_up_to =
        |most, bytes: &mut _| stream.by_ref().take(most).read_to_end(bytes).map_err(|error| Error::io(path, &error));
    // Nothing that can be read begins with zeros alone, and such a stream may never end.
    if read_up_to(SAMPLE, &mut bytes)? as u64 == SAMPLE && bytes.iter().any(|&byte| byte != 0) {
        check_head(&bytes).map_err(|error| in_file(error, path))?;
        bytes.try_reserve_exact(len.saturating_sub(SAMPLE) as usize).map_err(|_| too_large())?;
        read_up_to(MAX_FILE_BYTES, &mut bytes)?;
    }
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Fails if a maze of this shape is past the limit, so that its cells need not be gathered first.
pub fn check_maze_size(rows: usize, columns: usize) -> Result<()> {
    maze::check_size(rows, columns)
}

/// Reads puzzles. Its settings replace their ends, and settle what a maze's file leaves open.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    start: Option<String>,
    goal: Option<String>,
    wall: Option<String>,
    diagonals: Option<bool>,
}

impl Reader {
    /// A reader without settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `start`, `goal`, `wall` or `neighbours`, as the program's flags of those names do.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let text = Some(normalise(value.into()).into_owned());
        match (name, value.trim()) {
            ("start", _) => self.start = text,
            ("goal", _) => self.goal = text,
            ("wall", _) if value.is_empty() => return Err(Error::input("wall needs at least one character")),
            ("wall", _) => self.wall = text,
            ("neighbours", "4" | "8") => self.diagonals = Some(value.trim() == "8"),
            ("neighbours", _) => {
                return Err(Error::input(format_args!("neighbours must be 4 or 8, not {}", quoted(value))));
            }
            _ => return Err(Error::input(unknown("setting", name, &["start", "goal", "wall", "neighbours"]))),
        }
        Ok(())
    }

    /// [`Self::set`] for a chain of calls.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        self.set(name, value).map(|()| self)
    }

    /// Reads `name[:arguments]` or a row of mice, never a path.
    pub fn parse(&self, text: &str) -> Result<AnyPuzzle> {
        let text = normalise(text.into());
        self.finish(by_name(&text).unwrap_or_else(|| row_or_nothing(&text, "puzzle"))?)
    }

    /// Reads a command-line argument: a name, else a file (`-` is standard input), else a row of mice.
    pub fn argument(&self, argument: &Path) -> Result<AnyPuzzle> {
        let (setup, is_file) = self.argument_setup(argument)?;
        self.finish(setup).map_err(|error| if is_file { in_file(error, argument) } else { error })
    }

    /// Reads a file that holds a maze, rules or a row of mice.
    pub fn load(&self, path: &Path) -> Result<AnyPuzzle> {
        self.finish(self.file_setup(path)?).map_err(|error| in_file(error, path))
    }

    /// Reads the bytes of such a file.
    pub fn bytes(&self, bytes: &[u8]) -> Result<AnyPuzzle> {
        self.finish(self.content_setup(bytes)?)
    }

    /// Reads a maze, as text in any form or as a PNG.
    pub fn maze(&self, bytes: &[u8]) -> Result<AnyPuzzle> {
        let plan = if is_png(bytes) { self.png(bytes)? } else { read_text(&decode(bytes)?, self.wall.as_deref())? };
        self.finish(self.maze_setup(plan))
    }

    /// Makes a maze of `cells` in reading order, in which those equal to `wall` are walls.
    pub fn grid<T: PartialEq>(&self, rows: usize, columns: usize, cells: &[T], wall: &T) -> Result<AnyPuzzle> {
        self.finish(self.maze_setup(Plan::from_cells(rows, columns, cells, wall)?))
    }

    /// Reads the text or the bytes of a rule file.
    pub fn rules(&self, text: impl AsRef<[u8]>) -> Result<AnyPuzzle> {
        self.finish(Setup::Rules(Rules::read(&decode(text.as_ref())?)?))
    }

    /// The puzzle before its ends are replaced, and whether it came from a file.
    pub(crate) fn argument_setup(&self, argument: &Path) -> Result<(Setup, bool)> {
        let text = normalise(argument.to_string_lossy());
        match by_name(&text) {
            Some(setup) => Ok((setup?, false)),
            None if text == "-" || (argument.exists() && text != ".") => Ok((self.file_setup(argument)?, true)),
            None => Ok((row_or_nothing(&text, "puzzle or file")?, false)),
        }
    }

    fn file_setup(&self, path: &Path) -> Result<Setup> {
        let bytes = read_input(path)?;
        let setup = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            true => decode(&bytes).and_then(|text| Rules::read(&text)).map(Setup::Rules),
            false => self.content_setup(&bytes),
        };
        setup.map_err(|error| in_file(error, path))
    }

    fn content_setup(&self, bytes: &[u8]) -> Result<Setup> {
        if is_png(bytes) {
            return Ok(self.maze_setup(self.png(bytes)?));
        } else if let Some(kind) = other_image(bytes) {
            return Err(Error::input(format_args!("this is a {kind} image; save it as PNG")));
        }
        let text = decode(bytes)?;
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(4).collect();
        let is_title = |line: &&str| {
            read_row(line).is_err() && line.contains(char::is_alphabetic) && !line.contains(['<', '>', '='])
        };
        match lines[..] {
            [] => Err(Error::input("there is nothing to read")),
            [line] if line.replace(' ', "").contains("],[") && line.contains('1') => {
                Err(LineCol::of(&text, offset_in(&text, line)).error("a maze needs a line for each of its rows"))
            }
            [line] => by_name(line).unwrap_or_else(|| row(&text)),
            [ref titles @ .., line] if titles.len() < 3 && titles.iter().all(is_title) && is_unmistakable_row(line) => {
                row(line)
            }
            _ if looks_like_rules(&text) => Rules::read(&text).map(Setup::Rules),
            _ => read_text(&text, self.wall.as_deref()).map(|plan| self.maze_setup(plan)),
        }
    }

    fn png(&self, bytes: &[u8]) -> Result<Plan> {
        if self.wall.is_some() {
            return Err(Error::input("wall applies to text; in a PNG, dark is wall"));
        }
        read_png(bytes)
    }

    fn maze_setup(&self, plan: Plan) -> Setup {
        Setup::Maze(Maze::new(plan, self.diagonals))
    }

    pub(crate) fn ends(&self) -> Endpoints<'_> {
        Endpoints::new(self.start.as_deref(), self.goal.as_deref())
    }

    pub(crate) fn check_settings(&self, setup: &Setup) -> Result<()> {
        if (self.wall.is_some() || self.diagonals.is_some()) && !matches!(setup, Setup::Maze(_)) {
            return Err(Error::input("wall and neighbours apply only to a maze"));
        }
        Ok(())
    }

    fn finish(&self, setup: Setup) -> Result<AnyPuzzle> {
        self.check_settings(&setup)?;
        let is_settled = self.ends().is_empty() && !matches!(setup, Setup::Maze(_));
        Ok(AnyPuzzle::built_in(if is_settled { setup } else { setup.family().with_ends(self.ends())? }))
    }
}

fn in_file(error: Error, path: &Path) -> Error {
    if path == Path::new("-") { error.within("standard input") } else { error.within(path.display()) }
}

fn other_image(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], _); 4] =
        [(b"\xFF\xD8\xFF", "JPEG"), (b"GIF8", "GIF"), (b"RIFF", "WebP"), (b"II*\0", "TIFF")];
    signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, kind)| kind)
}

fn row(text: &str) -> Result<Setup> {
    read_row(text).map(|row| Setup::Mice(Mice::from_row(row))).map_err(|error| error.placed(text, 1))
}

/// `.`, `E` and `F` alone could as well be the last line of a maze.
fn is_unmistakable_row(line: &str) -> bool {
    read_row(line).is_ok() && line.contains(['<', '>', 'R', 'L', 'T', 'r', 'l', 't'])
}

/// A row of mice, or an error for whichever the user more likely meant.
fn row_or_nothing(text: &str, what: &str) -> Result<Setup> {
    row(text).map_err(|error| {
        if error.kind() == ErrorKind::Limit || text.contains(['<', '>']) || text.trim().is_empty() {
            return error;
        }
        let names: Vec<_> = catalogue().iter().map(|listed| listed.name).collect();
        let name = text.split(':').next().unwrap_or(text);
        let missing = if text.contains(['/', '\\', '.']) {
            format!("there is no {what} `{text}`")
        } else {
            unknown(what, name, &names)
        };
        Error::input(format_args!("{missing} (nor is it a row of mice: {error})"))
    })
}
