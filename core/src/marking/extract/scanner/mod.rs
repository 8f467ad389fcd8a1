//! Cuts a reply into *passages*, each of one kind, such as steps or prose. Most are a line, but a
//! list, a board or a *trail* (a copy of a maze with the way marked in it) may take several.
//!
//! Each `scan_` method is given the `text` that is left and its first `line`, trimmed. It adds the
//! passage with which that text begins, and gives its length in bytes. One that looks for a
//! certain form gives `None` if the text has another, and then adds no passage.

mod labelled;
mod lists;

use std::rc::Rc;

use mice_search::model::{Halt, Meter};
use mice_search::text::{is_fence, offset_in};

use super::builder::OutlineBuilder;
use super::known_lines::{KnownLine, KnownLines};
use super::label::last_label;
use super::passage::{Kind, Outline};
use crate::marking::read::{
    Form, LONG_LINE_BYTES, LineReader, ListMarkers, Step, heads_step_column, strip_doubtful_number,
};

/// The meter is told of so many bytes as one step of work.
const BYTES_PER_TICK: usize = 16;

pub(super) struct Scanner<'a, 'm> {
    reader: &'a LineReader<'a>,
    meter: &'m mut Meter,
    builder: OutlineBuilder<'a>,
    known: KnownLines<'a>,
    /// Whether the lines are rows of a table, each of which begins with its step's number.
    is_in_numbered_table: bool,
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// The offset in `text` at which its slice `part` ends.
fn end_of(text: &str, part: &str) -> usize {
    offset_in(text, part) + part.len()
}

impl<'a, 'm> Scanner<'a, 'm> {
    /// The text to come begins on line `line` of the reply.
    pub fn new(reader: &'a LineReader<'a>, line: usize, meter: &'m mut Meter) -> Self {
        let builder = OutlineBuilder::new(line, &meter.memory);
        Self { reader, meter, builder, known: KnownLines::default(), is_in_numbered_table: false }
    }

    pub fn finish(self) -> Outline<'a> {
        self.builder.outline
    }

    pub fn end_enclosure(&mut self, text: &'a str) {
        self.builder.add(Kind::EndOfEnclosure, text, None);
    }

    pub fn add_all(&mut self, mut text: &'a str) -> Result<(), Halt> {
        let mut is_line_start = true;
        while !text.is_empty() {
            let line = first_line(text);
            let length = if line.trim().is_empty() {
                // The blank end of a line that a passage began is no blank line.
                self.builder.is_after_blank_line |= is_line_start;
                text.len().min(line.len() + 1)
            } else {
                self.scan_passage(text)?
            };
            let (passage, rest) = text.split_at(length);
            self.builder.line += passage.matches('\n').count();
            is_line_start = passage.ends_with('\n');
            self.meter.tick(1 + length / BYTES_PER_TICK)?;
            text = rest;
        }
        Ok(())
    }

    fn scan_passage(&mut self, text: &'a str) -> Result<usize, Halt> {
        let line = first_line(text).trim();
        if is_fence(line) && line.matches("```").count() == 1 {
            self.builder.add(Kind::Fence, line, None);
            return Ok(end_of(text, line));
        }
        if let Some(label) = last_label(line)
            && let Some(length) = self.scan_labelled(text, line, &label)?
        {
            return Ok(length);
        }
        self.scan_unlabelled(text)
    }

    /// Tries the forms that may take several lines, and otherwise takes the one line.
    fn scan_unlabelled(&mut self, text: &'a str) -> Result<usize, Halt> {
        let line = first_line(text).trim();
        if line.len() > LONG_LINE_BYTES {
            return match self.scan_list(text, line)? {
                Some(length) => Ok(length),
                None => self.scan_long_line(text, line),
            };
        }
        if let Some(length) = self.scan_numbered_row(text, line)? {
            return Ok(length);
        }
        let known = self.read_line(line);
        // Decoration, such as the dashes below a header, does not end a table.
        if known.kind.is_some() {
            self.is_in_numbered_table = !known.is_valid && heads_step_column(line);
        }
        if let Some(length) = self.scan_several_lines(text, line, &known)? {
            return Ok(length);
        }
        let body = &line[known.body_offset..];
        match &known.kind {
            Some(Kind::Steps { form, .. }) => {
                self.builder.add_steps(&known.steps, *form, body, known.markers)?;
            }
            Some(kind) => self.builder.add(kind.clone(), body, known.markers),
            None => {}
        }
        Ok(end_of(text, line))
    }

    /// A trail, a board or a list. `known` is how its first line reads by itself.
    fn scan_several_lines(
        &mut self,
        text: &'a str,
        line: &'a str,
        known: &KnownLine,
    ) -> Result<Option<usize>, Halt> {
        if !known.is_valid
            && let Some(length) = self.scan_trail(text, line)?
        {
            return Ok(Some(length));
        }
        if let Some(length) = self.scan_board_in_rows(text, line, known)? {
            return Ok(Some(length));
        }
        let is_left_open = line.matches('[').count() > line.matches(']').count();
        if !known.is_valid || is_left_open { self.scan_list(text, line) } else { Ok(None) }
    }

    fn read_line(&mut self, line: &'a str) -> Rc<KnownLine> {
        self.known.read(line, self.reader, &mut self.builder.outline.steps)
    }

    /// `| 3 | 5-4 |`, below a header such as `| Step | Move |`.
    fn scan_numbered_row(&mut self, text: &'a str, line: &'a str) -> Result<Option<usize>, Halt> {
        if !self.is_in_numbered_table {
            return Ok(None);
        }
        let Some((marker, cells)) = strip_doubtful_number(line) else { return Ok(None) };
        let known = self.read_line(cells.trim_end_matches([' ', '|']));
        let markers = Some(ListMarkers::of_one_item(marker));
        if known.steps.is_empty() {
            self.builder.add(Kind::Garbled(None), cells, markers);
        } else {
            self.builder.add_steps(&known.steps, Form::Run, cells, markers)?;
        }
        Ok(Some(end_of(text, line)))
    }

    /// A copy of the maze with the way marked in it.
    fn scan_trail(&mut self, text: &'a str, line: &'a str) -> Result<Option<usize>, Halt> {
        let Some(trail) = self.reader.step_reader.family.read_trail(text) else { return Ok(None) };
        match trail.moves {
            Ok(moves) => {
                let steps = moves.into_iter().map(Step::of_move).collect();
                self.builder.add_new_steps(steps, Form::Opening, line)?;
            }
            Err(why) => self.builder.add(Kind::Garbled(Some(why)), line, None),
        }
        Ok(text.lines().take(trail.lines).last().map(|last| end_of(text, last)))
    }

    /// A board with a line for each row.
    fn scan_board_in_rows(
        &mut self,
        text: &'a str,
        line: &'a str,
        known: &KnownLine,
    ) -> Result<Option<usize>, Halt> {
        // Failing to read a board is slow, and most lines of a long answer are one move.
        let is_one_step = known.is_valid && known.steps.len() == 1;
        let is_last_line = text.lines().nth(1).is_none();
        if is_last_line || (is_one_step && !self.reader.step_reader.is_as_wide_as_a_row(line)) {
            return Ok(None);
        }
        let Some((board, last_row)) = self.reader.step_reader.leading_board_in_rows(text) else {
            return Ok(None);
        };
        self.builder.add_new_steps(vec![Step::of_board(Ok(board))], Form::Run, line)?;
        Ok(Some(end_of(text, last_row)))
    }

    /// A line that is too long to be read at once, such as a million moves.
    fn scan_long_line(&mut self, text: &'a str, line: &'a str) -> Result<usize, Halt> {
        let mut unread = line;
        while !unread.is_empty() {
            let Some((steps, rest)) = self.reader.step_reader.first_part(unread) else {
                self.builder.add(Kind::Garbled(None), unread, None);
                break;
            };
            self.builder.add_new_steps(steps, Form::Run, unread)?;
            self.meter.poll()?;
            unread = rest.trim_start_matches([',', ';', ' ', '\t']);
        }
        Ok(end_of(text, line))
    }
}
