//! Groups passages into blocks of steps: a code block, a list, or a run of lines.
//!
//! A *passage* is a stretch of a reply of one kind, such as steps, prose or a code fence. A reply
//! may try several ways before it settles on one. Each is a block, and only one is chosen:
//!
//! ```text
//! 1. 3-4                  the first block
//! 2. 5-3
//! That gets stuck.        prose ends it
//! 1. 5-4                  the second block
//! ```
//!
//! A *step* is a move, a board or both, and a *remark* is a comment or caption that does not end a
//! block. [`blocks`] finds where each block ends. [`whole_block`] is for text that is known to be
//! one answer, such as what a code fence or a pair of tags holds.

use std::ops::Range;

use super::passage::{Kind, Outline, Passage};
use crate::marking::read::{Form, LineReader, ListMarker, ListMarkers, has_word};

/// Moves that are introduced with one of these are another answer, and never the rest of one.
const FRESH_STARTS: [&str; 7] =
    ["answer", "corrected", "correction", "incorrect", "instead", "solution", "wrong"];

/// Passages that make one series of steps, by their indices.
#[derive(Default)]
pub(super) struct Block {
    pub members: Vec<usize>,
    /// The number of its last numbered item.
    last_number: Option<u32>,
}

impl Block {
    /// Whether it has a move, even a mistyped one, or boards that make one. A board alone is a
    /// picture.
    pub fn is_answer(&self, outline: &Outline<'_>) -> bool {
        self.step_count(outline) > 1 || self.has_move(outline) || self.is_unreadable(outline)
    }

    pub fn step_count(&self, outline: &Outline<'_>) -> usize {
        self.members.iter().map(|&member| outline.passages[member].step_count()).sum()
    }

    pub fn has_move(&self, outline: &Outline<'_>) -> bool {
        self.members.iter().any(|&member| outline.has_move(member))
    }

    fn is_unreadable(&self, outline: &Outline<'_>) -> bool {
        let mut passages = self.members.iter().map(|&member| &outline.passages[member]);
        passages.any(|passage| passage.is_unreadable() || passage.kind == Kind::Prose)
    }

    fn push(&mut self, index: usize, passage: &Passage<'_>) {
        self.members.push(index);
        if let Some(ListMarkers { last: ListMarker::Number(number), .. }) = passage.markers {
            self.last_number = Some(number);
        }
    }
}

/// The blocks among some passages, in order.
pub(super) fn blocks(
    outline: &Outline<'_>,
    within: Range<usize>,
    reader: &LineReader<'_>,
) -> Vec<Block> {
    let mut grouping = Grouping { outline, blocks: Vec::new(), is_open: false };
    let mut index = within.start;
    while index < within.end {
        if outline.passages[index].kind != Kind::Fence {
            grouping.add(index);
            index += 1;
            continue;
        }
        let is_fence = |&other: &usize| outline.passages[other].kind == Kind::Fence;
        let close = (index + 1..within.end).find(is_fence).unwrap_or(within.end);
        grouping.add_code(index + 1..close, reader);
        index = close + 1;
    }
    grouping.blocks
}

/// All of some passages as one block, but for titles above and below its steps.
pub(super) fn whole_block(
    outline: &Outline<'_>,
    within: Range<usize>,
    reader: &LineReader<'_>,
) -> Block {
    let passages = &outline.passages;
    let first = within.clone().find(|&index| may_begin_block(&passages[index], reader));
    let last = within.rev().find(|&index| may_end_block(&passages[index], reader));
    let members = first.zip(last).map(|(first, last)| (first..=last).collect());
    Block { members: members.unwrap_or_default(), last_number: None }
}

/// Whether a passage is steps, even mistyped ones, or prose that names a move and so is no title.
fn may_begin_block(passage: &Passage<'_>, reader: &LineReader<'_>) -> bool {
    match passage.kind {
        Kind::Prose => !passage.introduces() && reader.holds_move(passage.text),
        _ => passage.is_steps() || passage.is_unreadable(),
    }
}

/// The same below the steps, where more kinds of prose are taken for a move.
fn may_end_block(passage: &Passage<'_>, reader: &LineReader<'_>) -> bool {
    match passage.kind {
        Kind::Prose => !passage.introduces() && reader.may_be_next_move(passage.text),
        _ => may_begin_block(passage, reader),
    }
}

/// The blocks so far, as passages are added in order.
struct Grouping<'a> {
    outline: &'a Outline<'a>,
    blocks: Vec<Block>,
    /// Whether only remarks have come since the last block's last member.
    is_open: bool,
}

impl Grouping<'_> {
    /// Adds a passage to the block that it goes on with, or begins a new block with it.
    fn add(&mut self, index: usize) {
        let passage = &self.outline.passages[index];
        match passage.kind {
            Kind::Prose | Kind::Label | Kind::EndOfEnclosure | Kind::Fence => {
                self.is_open = false;
                return;
            }
            // A remark is skipped, unless it is an item of a list and so keeps the numbers going.
            Kind::Remark if passage.markers.is_none() => return,
            _ => {}
        }
        match self.continued_block(index) {
            // Any later blocks were pictures between the items of a list.
            Some(block) => self.blocks.truncate(block + 1),
            None => self.blocks.push(Block::default()),
        }
        self.blocks.last_mut().expect("there is a block by now").push(index, passage);
        self.is_open = true;
    }

    /// The index of the block with which a passage goes on. `None` if it begins a new one.
    fn continued_block(&self, index: usize) -> Option<usize> {
        if let Some(number) = self.outline.passages[index].item_number()
            && let Some(list) = self.list_before(number)
        {
            return Some(list);
        }
        let last = self.blocks.len().checked_sub(1)?;
        if self.is_open && self.continues(&self.blocks[last], index) { Some(last) } else { None }
    }

    /// Whether a passage goes on with the block directly above it.
    fn continues(&self, block: &Block, index: usize) -> bool {
        let passage = &self.outline.passages[index];
        let previous = &self.outline.passages[*block.members.last().expect("no block is empty")];
        if let Some(number) = passage.item_number() {
            return match block.last_number {
                // Markdown lets every item be numbered 1.
                Some(last_number) => number >= last_number,
                // Item 1 begins anew, unless only boards stand above it.
                None => number > 1 || !block.has_move(self.outline),
            };
        }
        // Moves in bold within sentences go only with their like.
        if [passage.form(), previous.form()].contains(&Some(Form::InSentence)) {
            return passage.form() == previous.form();
        }
        // `My moves: 7 8` begins anew, unless the line above has that form too.
        if passage.form() == Some(Form::Opening) {
            return previous.form() == Some(Form::Opening)
                && passage.touches_previous
                && !has_word(passage.text, &FRESH_STARTS);
        }
        // Moves below a list and apart from it say the same again, or something else.
        if passage.markers.is_none() && !passage.touches_previous && self.outline.has_move(index) {
            let follows_item = previous.markers.is_some() && previous.kind != Kind::Remark;
            return !follows_item && previous.form() != Some(Form::Opening);
        }
        true
    }

    /// The list whose next item has this number. Prose and pictures may stand between its items.
    fn list_before(&self, number: u32) -> Option<usize> {
        let is_picture =
            |block: &Block| block.last_number.is_none() && !block.has_move(self.outline);
        let index = self.blocks.iter().rposition(|block| !is_picture(block))?;
        let last = ListMarker::Number(self.blocks[index].last_number?);
        last.is_followed_by(ListMarker::Number(number)).then_some(index)
    }

    /// A code block with moves is a block of its own. One with a board is part of what is round it.
    fn add_code(&mut self, code: Range<usize>, reader: &LineReader<'_>) {
        let block = whole_block(self.outline, code.clone(), reader);
        let is_board_or_remark = |&member: &usize| {
            let passage = &self.outline.passages[member];
            passage.kind == Kind::Remark || (passage.is_steps() && !self.outline.has_move(member))
        };
        if block.members.iter().all(is_board_or_remark) {
            for index in code {
                self.add(index);
            }
        } else {
            self.blocks.push(block);
            self.is_open = false;
        }
    }
}
