//! From the lines of a list to its levels. A list has one of three forms:
//!
//! - a JSON object a line;
//! - a family's own form, such as a `.scen`, or a Sokoban file with many lines for each level;
//! - a start a line, perhaps as the last cell of a row such as `7,31,<start>`, whose other cells
//!   are an index and a published cost.
//!
//! Lines of words above the first level are taken for a header, with a warning.

use mice_search::model::Result;
use mice_search::text::{is_fence, offset_in, quoted};

use super::answer::GivenAnswer;
use super::json_line::{JsonLine, is_json};
use super::level::Level;
use super::list_puzzles::{ListPuzzles, is_name};
use super::titles::{is_comment, is_heading, reads_as_title};
use crate::puzzles::{Endpoint, LevelLine, LevelReader, Settings};

/// So many lines of words may stand above the first level.
const MAX_HEADER_LINES: usize = 3;
const COLUMN_SEPARATORS: [char; 3] = [',', ';', '\t'];
/// What a table calls a column that only numbers its rows. pandas gives it no name.
const INDEX_COLUMNS: [&str; 9] =
    ["", "#", "id", "index", "level", "no", "number", "puzzle", "unnamed: 0"];

pub(super) struct LevelParser {
    pub puzzles: ListPuzzles,
    /// The file's, in lower case.
    extension: String,
    /// Whether the list is JSON Lines, which may stand in a code block.
    has_json: bool,
    /// `None` until the list shows itself to be in its family's own form, such as a `.scen`.
    family_reader: Option<Box<dyn LevelReader>>,
    /// How many more lines may be a header. None may once a level has been read.
    header_lines_left: usize,
    /// The names of the columns, in lower case, if the last header had several.
    columns: Vec<String>,
    /// The lines that were taken for a header.
    pub warnings: Vec<String>,
}

impl LevelParser {
    pub fn new(puzzles: ListPuzzles, extension: String) -> Self {
        Self {
            puzzles,
            has_json: false,
            extension,
            family_reader: None,
            header_lines_left: MAX_HEADER_LINES,
            columns: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The level that a line completes, if any.
    pub fn parse(&mut self, text: &str, number: usize) -> Option<Level> {
        let level = self.read(text, number);
        let is_bad = level.as_ref().is_some_and(|level| level.puzzle.is_err());
        if is_bad && self.header_lines_left > 0 && self.is_header(text) {
            self.header_lines_left -= 1;
            self.columns = column_names(text);
            self.warnings.push(format!("line {number}: {} is taken for a header", quoted(text)));
            return None;
        }
        if level.is_some() || (self.family_reader.is_some() && !text.is_empty()) {
            self.header_lines_left = 0;
        }
        level
    }

    /// The next of the levels that the end of the file completes. An error is one of the whole
    /// file.
    pub fn finish(&mut self) -> Result<Option<Level>> {
        let Some(mut family_reader) = self.family_reader.take() else { return Ok(None) };
        let Some(found) = family_reader.finish()? else { return Ok(None) };
        self.family_reader = Some(family_reader);
        Ok(Some(Level::found(found)))
    }

    /// Whether a line that cannot be read is words, and not a mistyped level.
    fn is_header(&self, line: &str) -> bool {
        let could_be_board = self.family_reader.is_none() && line.contains(['/', '[']);
        !is_json(line) && !could_be_board && is_heading(self.puzzles.puzzle(), line)
    }

    /// Reads a line as JSON, or else with the family's reader, or else as a start.
    fn read(&mut self, text: &str, number: usize) -> Option<Level> {
        if self.family_reader.is_none() {
            let is_object = is_json(text) || matches!(&*self.extension, "jsonl" | "ndjson");
            self.has_json |= is_object;
            let is_comment = text.starts_with('#') || is_comment(text);
            if self.has_json && (text.is_empty() || is_comment || is_fence(text)) {
                return None;
            }
            if is_object {
                return Some(self.read_json(text, number));
            }
        }
        let line =
            LevelLine { text, number, extension: &self.extension, goal: self.puzzles.goal() };
        // The form is settled by the first level, after which no header lines are left.
        if self.family_reader.is_none() && self.header_lines_left > 0 {
            let family = self.puzzles.puzzle().family();
            self.family_reader = family.and_then(|family| family.level_reader(&line));
        }
        let Some(family_reader) = &mut self.family_reader else {
            return self.read_start(text, number);
        };
        match family_reader.read(&line) {
            Ok(found) => found.map(Level::found),
            Err(error) => Some(Level::new(number, Err(error))),
        }
    }

    /// `None` for a comment, a code fence, or a row of a spreadsheet with nothing in it.
    fn read_start(&self, text: &str, number: usize) -> Option<Level> {
        if text.chars().all(|letter| letter.is_whitespace() || ",;".contains(letter)) {
            return None;
        }
        if text.trim_start().starts_with("//") || is_fence(text) {
            return None;
        }
        // `#Easy ones` is a comment, but a board may begin with a wall.
        let remark = text.trim_start().strip_prefix('#').filter(|rest| !rest.contains('#'));
        if remark.is_some_and(|remark| reads_as_title(self.puzzles.puzzle(), remark)) {
            return None;
        }
        let level = self.level_at(text, number);
        if level.puzzle.is_ok() {
            return Some(level);
        }
        // It is no start as it stands, so it may be a comment, or end in one.
        if is_comment(text.trim_start()) || text.trim() == "#" {
            return None;
        }
        let before_comment = [" # ", "\t# ", " // "].iter().find_map(|sign| text.split_once(sign));
        Some(before_comment.map_or(level, |(start, _)| self.level_at(start, number)))
    }

    /// The level whose start is on this line, perhaps among an index and a published cost.
    fn level_at(&self, text: &str, number: usize) -> Level {
        let family = self.puzzles.puzzle().family();
        let (start, mut published) =
            family.map_or((text, None), |family| family.split_listed(text));
        let offset = offset_in(text, start);
        if self.lacks_published_cost(&text[..offset]) {
            published = None;
        }
        // Blanks keep the columns in errors right.
        let start = " ".repeat(offset) + start;
        let puzzle = self.puzzles.starting_at(Endpoint { line: number, ..Endpoint::start(&start) });
        Level { published, ..Level::new(number, puzzle) }
    }

    /// Whether the cell just before a start, where a cost would stand, is empty or lies in a column
    /// of indices.
    fn lacks_published_cost(&self, before_start: &str) -> bool {
        let Some((cells, _)) = before_start.rsplit_once(COLUMN_SEPARATORS) else { return false };
        let cells = Vec::from_iter(cells.split(COLUMN_SEPARATORS));
        let last = cells.len() - 1;
        let is_index =
            self.columns.get(last).is_some_and(|name| INDEX_COLUMNS.contains(&&name[..]));
        is_index || cells[last].trim().is_empty()
    }

    fn read_json(&mut self, text: &str, number: usize) -> Level {
        let JsonLine { id, question, answer } = JsonLine::read(text, number);
        let own_puzzle = question.as_ref().ok().and_then(|question| question.puzzle.as_deref());
        let puzzle_name = own_puzzle.filter(|puzzle| is_name(puzzle)).map(String::from);
        let asked = question.and_then(|question| {
            let asked = self.puzzles.asked_by(&question);
            asked.map_err(|error| error.within(format_args!("line {number}")))
        });
        let (puzzle, settings) = match asked {
            Ok((puzzle, settings)) => (Ok(puzzle), settings),
            Err(error) => (Err(error), Settings::default()),
        };
        Level {
            id,
            puzzle_name,
            lacks_answer: answer.is_none(),
            answer: answer.map(|json| GivenAnswer { json, settings }),
            ..Level::new(number, puzzle)
        }
    }
}

fn column_names(header: &str) -> Vec<String> {
    if !header.contains(COLUMN_SEPARATORS) {
        return Vec::new();
    }
    let names = header.split(COLUMN_SEPARATORS);
    names.map(|name| name.trim_matches([' ', '"', '.']).to_lowercase()).collect()
}
