//! Picks the passages of a reply that are its answer. The first of these that applies decides:
//!
//! 1. What follows the last *label*, such as `Answer:`, unless that only remarks on the answer, as
//!    `Answer: 15 moves` does.
//! 2. What the *enclosure* holds, which is a pair of `<answer>` tags or a `\boxed{}`.
//! 3. The whole reply, if it has only steps.
//! 4. Its last *block*, which is one series of steps: a code block, a list or a run of lines.
//!
//! A *passage* is a stretch of the reply of one kind, such as steps or prose, and is named by its
//! index in the outline. In each of those places there may instead be a *claim* that the puzzle has
//! no solution.

use std::ops::Range;

use super::blocks::{Block, blocks, whole_block};
use super::claim::{claims_none, claims_none_outright, holds_claim, signs_off};
use super::passage::{Kind, Outline, Passage};
use super::retraction::AnswerKind;
use crate::marking::read::{Form, LineReader, is_count};

/// So many digits of a sentence are tried as the beginning of a count.
const MAX_DIGITS_TRIED: usize = 100;
const CLAIM_IS_NOT_LAST: &str = "a claim that there is no solution must be the last sentence, or \
    stand alone in <answer> tags";

pub(super) enum Choice {
    /// The indices of its passages. Prose among them cannot be read.
    Passages(Vec<usize>),
    /// The index of the passage that makes it.
    ClaimOfNoSolution(usize),
    /// The passage with this index leaves it open what the answer is.
    InDoubt { passage: usize, why: &'static str },
}

impl Choice {
    /// No steps at all.
    const BLANK: Self = Self::Passages(Vec::new());

    /// An answer that is this one passage, which is reported if it cannot be read.
    fn only(passage: usize) -> Self {
        Self::Passages(vec![passage])
    }
}

impl From<Block> for Choice {
    fn from(block: Block) -> Self {
        Self::Passages(block.members)
    }
}

pub(super) struct Chooser<'a> {
    pub outline: &'a Outline<'a>,
    pub reader: &'a LineReader<'a>,
}

impl Chooser<'_> {
    /// Tries the labels from the last to the first, and then the rules for a reply without one.
    pub fn choose(&self) -> (Choice, AnswerKind) {
        let (choice, kind) = match self.labelled_or_enclosed() {
            Some(choice) => (choice, AnswerKind::LabelledMoves),
            None => (self.unlabelled(), AnswerKind::UnlabelledMoves),
        };
        match choice {
            Choice::ClaimOfNoSolution(_) => (choice, AnswerKind::Claim),
            _ => (choice, kind),
        }
    }

    /// What the last label or enclosure holds, if there is one.
    fn labelled_or_enclosed(&self) -> Option<Choice> {
        let passages = &self.outline.passages;
        let enclosure_end =
            passages.iter().position(|passage| passage.kind == Kind::EndOfEnclosure);
        // A label within an enclosure reaches only to the end of that.
        let mut end = passages.len();
        for (index, passage) in passages.iter().enumerate().rev() {
            if passage.kind == Kind::EndOfEnclosure {
                end = index;
            } else if passage.kind == Kind::Label {
                let follows_enclosure = enclosure_end.is_some_and(|end| end < index);
                if let Some(choice) = self.after_label(index, end, follows_enclosure) {
                    return Some(choice);
                }
            }
        }
        enclosure_end.map(|end| self.enclosed(0..end))
    }

    /// The answer between a label and the passage `end`. `None` if the label only remarks on an
    /// answer elsewhere. One without steps is taken to do so if it `follows_enclosure`.
    fn after_label(&self, label: usize, end: usize, follows_enclosure: bool) -> Option<Choice> {
        let passages = &self.outline.passages;
        let after = label + 1..end;
        let Some(first) = after.clone().find(|&index| self.says_something(index)) else {
            // An answer that was announced and never given is not the working above it.
            return if follows_enclosure { None } else { Some(Choice::BLANK) };
        };
        if self.is_claim(first) {
            return Some(Choice::ClaimOfNoSolution(first));
        }

        let said = &passages[first];
        // Words on the label's own line may settle it.
        if said.line == passages[label].line {
            // `Answer: 15 moves`
            if said.kind == Kind::BareNumber || (!said.is_steps() && gives_count(said.text)) {
                return None;
            }
            // `Answer: swap the mice` cannot be read, whatever comes below it.
            if said.kind == Kind::Prose && !said.introduces() {
                let is_remark = follows_enclosure && !self.reader.holds_move(said.text);
                return if is_remark { None } else { Some(self.unreadable(first)) };
            }
        }

        let mut blocks = blocks(self.outline, after.clone(), self.reader).into_iter();
        if let Some(block) = blocks.find(|block| block.is_answer(self.outline)) {
            return Some(block.into());
        }
        if let Some(claim) = self.closing_claim(after) {
            return Some(Choice::ClaimOfNoSolution(claim));
        }
        let is_remark = follows_enclosure || gives_count(said.text);
        if is_remark { None } else { Some(self.unreadable(first)) }
    }

    /// All that tags or a box hold is the answer.
    fn enclosed(&self, within: Range<usize>) -> Choice {
        let block = whole_block(self.outline, within.clone(), self.reader);
        let has_steps = within.clone().any(|index| self.outline.passages[index].is_steps());
        if !has_steps && let Some(claim) = self.closing_claim(within.clone()) {
            return Choice::ClaimOfNoSolution(claim);
        }
        if block.members.is_empty() {
            return self.nothing_in(within);
        }
        // Words between the items of one numbered list explain them.
        if let [list] = &blocks(self.outline, within, self.reader)[..]
            && list.members.first() == block.members.first()
            && list.members.last() == block.members.last()
        {
            return Choice::Passages(list.members.clone());
        }
        block.into()
    }

    /// The whole reply if it has no words, and otherwise its last block.
    fn unlabelled(&self) -> Choice {
        let passages = &self.outline.passages;
        let all = 0..passages.len();
        if let Some(claim) = self.closing_claim(all.clone()) {
            return Choice::ClaimOfNoSolution(claim);
        }
        if !passages.iter().any(|passage| has_words(passage) || is_introduced(passage)) {
            return Choice::Passages(all.collect());
        }
        let mut blocks = blocks(self.outline, all.clone(), self.reader);
        blocks.retain(|block| block.is_answer(self.outline));
        let Some(last) = blocks.pop() else { return self.nothing_in(all) };
        self.doubt_about(&last, &blocks).unwrap_or_else(|| last.into())
    }

    /// Why the last block of a reply may not be meant as its answer, if there is a reason.
    fn doubt_about(&self, last: &Block, earlier: &[Block]) -> Option<Choice> {
        let passages = &self.outline.passages;
        let end = *last.members.last().expect("an answer has members");
        // In `It is unsolvable. Tiles **1** and **2** are swapped`, those are no moves.
        if passages[end].form() == Some(Form::InSentence)
            && let Some(misplaced) = self.misplaced_claim(0..passages.len())
        {
            return Some(misplaced);
        }
        let is_lone_move = last.step_count(self.outline) == 1;
        if is_lone_move && earlier.iter().any(|block| block.has_move(self.outline)) {
            let why = "this one move could be the answer, or go on from the moves above it";
            return Some(Choice::InDoubt { passage: end, why });
        }
        None
    }

    /// Where there is no answer, the line that comes nearest to one is the one that cannot be read.
    fn nothing_in(&self, within: Range<usize>) -> Choice {
        if let Some(misplaced) = self.misplaced_claim(within.clone()) {
            return misplaced;
        }
        let passages = &self.outline.passages;
        let mut prose = within.filter(|&index| passages[index].kind == Kind::Prose);
        let with_move = prose.clone().find(|&index| self.reader.holds_move(passages[index].text));
        with_move.or_else(|| prose.next()).map_or(Choice::BLANK, Choice::only)
    }

    /// A passage that is given as the answer, and is neither steps nor a claim.
    fn unreadable(&self, index: usize) -> Choice {
        self.misplaced_claim(index..index + 1).unwrap_or(Choice::only(index))
    }

    /// The error for a claim that other sentences follow. Form alone cannot tell whether those give
    /// its reasons or deny it.
    fn misplaced_claim(&self, mut within: Range<usize>) -> Option<Choice> {
        let passages = &self.outline.passages;
        let passage = within
            .find(|&index| has_words(&passages[index]) && holds_claim(passages[index].text))?;
        Some(Choice::InDoubt { passage, why: CLAIM_IS_NOT_LAST })
    }

    fn says_something(&self, index: usize) -> bool {
        !matches!(self.outline.passages[index].kind, Kind::Fence | Kind::Label)
    }

    fn is_claim(&self, index: usize) -> bool {
        let passage = &self.outline.passages[index];
        !passage.is_steps() && claims_none(passage.text)
    }

    /// The last of these passages, courtesies aside, if it is a claim. Below moves it must be a
    /// plain one, for a conclusion or a passing `Impossible.` more likely tells why others would
    /// not do.
    fn closing_claim(&self, within: Range<usize>) -> Option<usize> {
        let passages = &self.outline.passages;
        let last = within
            .clone()
            .rfind(|&index| self.says_something(index) && !signs_off(passages[index].text))?;
        if !self.is_claim(last) {
            return None;
        }
        let is_below_moves = (within.start..last).any(|index| {
            self.outline.has_move(index) && passages[index].form() != Some(Form::InSentence)
        });
        let text = passages[last].text;
        let is_plain = claims_none_outright(text) && (last + 1 == within.end || holds_claim(text));
        (is_plain || !is_below_moves).then_some(last)
    }
}

fn has_words(passage: &Passage<'_>) -> bool {
    matches!(passage.kind, Kind::Prose | Kind::Label) || passage.form() == Some(Form::InSentence)
}

/// Whether words lead up to its steps, as in `The path is 7, 8.`
fn is_introduced(passage: &Passage<'_>) -> bool {
    passage.form() == Some(Form::Opening) && passage.text.starts_with(char::is_alphabetic)
}

/// Whether a sentence says how many moves there are, as in `The least is 7 moves.` A `\boxed{}`
/// that is still in the text holds such a count, since one with steps would be the enclosure.
fn gives_count(text: &str) -> bool {
    if text.contains("\\boxed{") {
        return true;
    }
    let digits = text.match_indices(|letter: char| letter.is_ascii_digit());
    digits.take(MAX_DIGITS_TRIED).any(|(offset, _)| is_count(&text[..offset], &text[offset..]))
}
