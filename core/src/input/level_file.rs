//! A file of levels: one start a line, or a Moving AI `.scen`.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::reader::{Reader, open, read_all};
use super::remarks::reads_as_title;
use crate::model::{Error, Result};
use crate::puzzles::{AnyPuzzle, Endpoint, Endpoints, Setup};
use crate::text::{LineCol, decode, offset_in, quoted};

const MAX_LINE_BYTES: u64 = 1 << 20;
const MOST_AT_ONCE: usize = 4096;
const MAX_HEADER_LINES: usize = 3;

/// The cost that a `.scen` gives for a level.
#[derive(Clone, Copy, Debug)]
pub struct Published {
    cost: f64,
    tolerance: f64,
}

impl Published {
    fn read(text: &str) -> Option<Self> {
        let cost = text.parse().ok().filter(|cost: &f64| cost.is_finite())?;
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        // These files drop trailing zeros from six digits, so a whole number is no rough one.
        let decimals =
            digits.split_once('.').map_or(6_usize.saturating_sub(digits.len()), |(_, decimals)| decimals.len());
        let last_place = 10_f64.powf(exponent.parse::<f64>().ok()? - decimals as f64);
        // Their authors' √2 is itself rounded.
        Some(Self { cost, tolerance: 0.5 * last_place + cost * 1e-7 })
    }

    /// The cost as printed.
    pub fn cost(self) -> f64 {
        self.cost
    }

    /// Whether `cost` is the same, to the printed precision.
    pub fn agrees_with(self, cost: f64) -> bool {
        (cost - self.cost).abs() <= self.tolerance
    }
}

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

/// Reads levels as they arrive. Each item is those that were ready together.
pub struct LevelFile {
    setup: Setup,
    path: PathBuf,
    stream: BufReader<Box<dyn Read>>,
    goal: Option<String>,
    line: usize,
    is_scenario: bool,
    /// How many more lines may be a header.
    header_room: usize,
    /// Its line, while no level has followed it.
    last_header: Option<usize>,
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
        let (mut setup, _) = reader.argument_setup(puzzle)?;
        reader.check_settings(&setup)?;
        let mut goal = reader.ends().goal.map(|goal| goal.text.to_owned());
        // A goal that cannot be read is reported once, not for each line.
        if let (Some(end), false) = (reader.ends().goal, matches!(setup, Setup::Rules(_))) {
            setup.family().with_ends(Endpoints { start: Some(end), goal: Some(end) })?;
        }
        // Rules are compiled for their goal once, not for each line.
        if let (Setup::Rules(_), Ok(with_goal)) = (&setup, setup.family().with_ends(reader.ends())) {
            (setup, goal) = (with_goal, None);
        }
        let (stream, len) = open(path).map_err(|error| Error::io(path, &error))?;
        let mut stream = BufReader::with_capacity(1 << 16, stream);
        let head = stream.fill_buf().map_err(|error| Error::io(path, &error))?;
        // Only UTF-8 with line feeds can be split before it is decoded.
        if head.contains(&0) || (head.contains(&b'\r') && !head.contains(&b'\n')) {
            let text =
                decode(&read_all(stream, len, path)?).map_err(|error| error.within(path.display()))?.into_owned();
            stream = BufReader::new(Box::new(Cursor::new(text)));
        }
        let is_scenario = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen"));
        let in_puzzle = |warning| format!("{}: {warning}", puzzle.display());
        let warnings = AnyPuzzle::built_in(setup.clone()).warnings().into_iter().map(in_puzzle).collect();
        let (path, header_room) = (path.into(), MAX_HEADER_LINES);
        Ok(Self { setup, path, stream, goal, line: 0, is_scenario, header_room, last_header: None, warnings })
    }

    /// The puzzle's warnings and the lines that were taken for a header, since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Whether a line that cannot be read is words, and not a mistyped level.
    fn is_header(&self, line: &str) -> bool {
        let is_board = matches!(&self.setup, Setup::Rules(rules) if rules.has_symbols_of(line));
        reads_as_title(line)
            && !line.trim_start().starts_with(|letter: char| letter.is_ascii_digit())
            && (self.is_scenario || !(is_board || line.contains(['/', '['])))
    }

    fn with_ends(&self, start: &str, goal: Option<&str>, goal_line: usize) -> Result<AnyPuzzle> {
        let ends = Endpoints {
            start: Some(Endpoint { role: "start", text: start, line: self.line }),
            goal: goal.map(|text| Endpoint { role: "goal", text, line: goal_line }),
        };
        self.setup.family().with_ends(ends).map(AnyPuzzle::built_in)
    }

    /// The last seven fields are the map's width and height, the start's and goal's x and y, and the cost.
    fn scenario(&self, line: &str, fields: &[&str]) -> Result<(AnyPuzzle, Published)> {
        let at = |field: &str| LineCol { line: self.line, ..LineCol::of(line, offset_in(line, field)) };
        let Setup::Maze(maze) = &self.setup else { return Err(at(line).error("a .scen needs a maze as its puzzle")) };
        if self.goal.is_some() {
            return Err(at(line).error("a .scen has its own goals, so no other can be given"));
        }
        let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, cost] = *fields else {
            return Err(at(line).error(format_args!("a .scen line has 9 fields, not {}", fields.len())));
        };
        let not_a_number = |field| at(field).error(format_args!("{} is not a number", quoted(field)));
        let number = |field| str::parse::<i64>(field).map_err(|_| not_a_number(field));
        let (rows, columns) = (maze.grid.height, maze.grid.width);
        if (number(height)?, number(width)?) != (rows.into(), columns.into()) {
            return Err(at(width).error(format_args!(
                "this line is for a map {width} wide and {height} high, but this one is {columns} by {rows}"
            )));
        }
        let (start, goal) =
            (format!("{},{}", number(start_y)?, number(start_x)?), format!("{},{}", number(goal_y)?, number(goal_x)?));
        let published = Published::read(&cost.replace(',', ".")).ok_or_else(|| not_a_number(cost))?;
        Ok((self.with_ends(&start, Some(&goal), self.line)?, published))
    }

    /// `None` for a blank line or a header.
    fn level(&mut self, line: &str) -> Option<Level> {
        let separators: &[char] = if line.trim().contains(['\t', ' ', ';']) { &['\t', ' ', ';'] } else { &[','] };
        let fields: Vec<_> = line
            .split(separators)
            .map(|field| field.trim_matches(['"', ',']))
            .filter(|field| !field.is_empty())
            .collect();
        if line.trim().is_empty() || (fields.is_empty() && self.is_scenario) {
            return None;
        }
        let is_maze = matches!(self.setup, Setup::Maze(_));
        let is_version = line.to_lowercase().starts_with("version");
        self.is_scenario |=
            self.header_room > 0 && is_maze && (fields.len() >= 9 && fields[0].parse::<u32>().is_ok() || is_version);
        let read = match self.is_scenario {
            true => self.scenario(line, &fields).map(|(puzzle, published)| (puzzle, Some(published))),
            false => self.with_ends(line, self.goal.as_deref(), 1).map(|puzzle| (puzzle, None)),
        };
        if self.header_room > 0 && read.is_err() && self.is_header(line) {
            self.header_room = if is_version { 0 } else { self.header_room - 1 };
            self.last_header = Some(self.line).filter(|_| !self.is_scenario);
            if !is_version {
                let (path, number) = (self.path.display(), self.line);
                self.warnings.push(format!("{path}: line {number}: {} is taken for a header", quoted(line)));
            }
            return None;
        }
        (self.header_room, self.last_header) = (0, None);
        let published = read.as_ref().ok().and_then(|&(_, published)| published);
        Some(Level { line: self.line, puzzle: read.map(|(puzzle, _)| puzzle), published })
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
                    let no_level =
                        |line| Error::input(format_args!("line {line}: this is no level, and none follows it"));
                    return self.last_header.take().map(|line| Err(no_level(line).within(self.path.display())));
                }
                Err(error) => return Some(Err(Error::io(&self.path, &error))),
            }
        }
        Some(Ok(levels))
    }
}
