//! Builds the outline of a reply, which is its list of passages and the table of their steps.
//!
//! The scanner adds one passage at a time, and can roll back to a checkpoint if a guess was wrong.

use mice_search::runtime::{MemoryBudget, OutOfMemory};

use super::passage::{Kind, Outline, Passage};
use crate::marking::read::{Form, ListMarkers, Step, StepId, StepTable};

pub(super) struct OutlineBuilder<'a> {
    pub outline: Outline<'a>,
    /// The number of the line on which the next passage begins.
    pub line: usize,
    pub is_after_blank_line: bool,
}

/// How far an outline had been built.
pub(super) struct Checkpoint {
    pub passages: usize,
    steps: usize,
    is_after_blank_line: bool,
}

impl<'a> OutlineBuilder<'a> {
    pub fn new(line: usize, memory: &MemoryBudget) -> Self {
        let outline = Outline { passages: Vec::new(), steps: StepTable::new(memory) };
        Self { outline, line, is_after_blank_line: false }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            passages: self.outline.passages.len(),
            steps: self.outline.steps.len(),
            is_after_blank_line: self.is_after_blank_line,
        }
    }

    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        self.outline.passages.truncate(checkpoint.passages);
        self.outline.steps.truncate(checkpoint.steps);
        self.is_after_blank_line = checkpoint.is_after_blank_line;
    }

    pub fn add(&mut self, kind: Kind, text: &'a str, markers: Option<ListMarkers>) {
        let touches_previous = !self.is_after_blank_line;
        self.is_after_blank_line = false;
        let passage = Passage { kind, text, line: self.line, markers, touches_previous };
        self.outline.passages.push(passage);
    }

    /// Adds steps that are on no list, and have not been interned yet.
    pub fn add_new_steps(
        &mut self,
        steps: Vec<Step>,
        form: Form,
        text: &'a str,
    ) -> Result<(), OutOfMemory> {
        let ids = self.outline.steps.intern_all(steps);
        self.add_steps(&ids, form, text, None)
    }

    pub fn add_steps(
        &mut self,
        steps: &[StepId],
        form: Form,
        text: &'a str,
        markers: Option<ListMarkers>,
    ) -> Result<(), OutOfMemory> {
        let first = self.outline.steps.len();
        self.outline.steps.push(steps, self.line)?;
        let range = first..self.outline.steps.len();
        let begins_with_board =
            steps.first().is_some_and(|&step| self.outline.steps.get(step).made.is_none());
        if let Some(previous) = self.outline.passages.last_mut() {
            // A number above a board is its heading.
            if previous.kind == Kind::BareNumber && begins_with_board {
                previous.kind = Kind::Remark;
            }
            // A long answer is one passage, and not one for each of its lines.
            if form == Form::Run && previous.extend_run(&range, markers) {
                self.is_after_blank_line = false;
                return Ok(());
            }
        }
        self.add(Kind::Steps { range, form }, text, markers);
        Ok(())
    }
}
