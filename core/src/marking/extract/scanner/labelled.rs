//! Scans a line with a label, such as `Answer: 3-4, 5-3`.
//!
//! A *firm* label, such as that one, always counts. Any other, such as `The solution is`, is taken
//! back unless an answer stands beside it.

use mice_search::model::Halt;

use super::{Scanner, end_of};
use crate::marking::extract::claim::claims_none;
use crate::marking::extract::label::Label;
use crate::marking::extract::passage::Kind;
use crate::marking::read::Form;

impl<'a> Scanner<'a, '_> {
    /// A label and what stands beside it, unless that shows it to be no label.
    pub(super) fn scan_labelled(
        &mut self,
        text: &'a str,
        line: &'a str,
        label: &Label,
    ) -> Result<Option<usize>, Halt> {
        let checkpoint = self.builder.checkpoint();
        let (words, beside) = line.split_at(label.end);
        let mut length = end_of(text, words);
        self.builder.add(Kind::Label, words, None);
        if !beside.trim().is_empty() {
            length += self.scan_unlabelled(&text[length..])?;
        }
        // The index of the passage after the label.
        let answer = checkpoint.passages + 1;
        if !label.is_firm && !self.is_answer(answer, words, label) {
            self.builder.roll_back(&checkpoint);
            return Ok(None);
        }
        if let Some(passage) = self.builder.outline.passages.get_mut(answer)
            && let Kind::Steps { form, .. } = &mut passage.kind
        {
            *form = Form::Opening;
        }
        Ok(Some(length))
    }

    /// Whether the passage beside a label that is not firm is an answer.
    fn is_answer(&self, index: usize, words: &str, label: &Label) -> bool {
        let outline = &self.builder.outline;
        let Some(passage) = outline.passages.get(index) else { return false };
        // `moves = 7`
        let is_count = words.contains('=') && passage.text.parse::<u64>().is_ok();
        match passage.kind {
            Kind::Steps { .. } if is_count => false,
            Kind::Steps { .. } => outline.has_move(index) || passage.step_count() > 1,
            Kind::Garbled(_) => true,
            // `A shorter solution is impossible` is no claim.
            _ => label.is_heading && claims_none(passage.text),
        }
    }
}
