//! A reply as a series of passages, each of one kind.

use std::ops::Range;

use crate::marking::read::{Form, ListMarker, ListMarkers, StepTable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Moves or boards, on one line or several.
    Steps {
        /// Where they lie in the outline's [`StepTable`].
        range: Range<usize>,
        form: Form,
    },
    /// It belongs with steps, but cannot be read. A reason may say why.
    Garbled(Option<String>),
    /// A number that is a heading if a board follows, and otherwise a mistyped move.
    BareNumber,
    Prose,
    /// A comment, a caption or a heading, which may stand within an answer.
    Remark,
    /// It opens or closes a code block.
    Fence,
    /// Words such as `Answer:`.
    Label,
    /// The end of what tags or a box hold. Where there is one, the first passage is within them.
    EndOfEnclosure,
}

pub(super) struct Passage<'a> {
    pub kind: Kind,
    /// Its first line, without any marker.
    pub text: &'a str,
    /// The number of that line in the reply, from 1.
    pub line: usize,
    /// `None` unless it is one or more items of a list.
    pub markers: Option<ListMarkers>,
    /// Whether no blank line parts it from the passage before.
    pub touches_previous: bool,
}

impl Passage<'_> {
    pub fn is_steps(&self) -> bool {
        matches!(self.kind, Kind::Steps { .. })
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.kind, Kind::Garbled(_) | Kind::BareNumber)
    }

    /// The 3 of `3. left`. `None` unless it is an item of a numbered list.
    pub fn item_number(&self) -> Option<u32> {
        match self.markers?.first {
            ListMarker::Number(number) => Some(number),
            ListMarker::Bullet => None,
        }
    }

    /// `None` unless it is steps.
    pub fn form(&self) -> Option<Form> {
        if let Kind::Steps { form, .. } = self.kind { Some(form) } else { None }
    }

    pub fn step_count(&self) -> usize {
        if let Kind::Steps { range, .. } = &self.kind { range.len() } else { 0 }
    }

    /// Whether it ends in a colon, and so leads to what follows.
    pub fn introduces(&self) -> bool {
        self.text.trim_end_matches(['*', ' ']).ends_with(':')
    }

    /// Whether `next` is the following item of the same list.
    pub fn is_item_before(&self, next: &Self) -> bool {
        let markers = self.markers.zip(next.markers);
        markers.is_some_and(|(own, next)| own.last.is_followed_by(next.first))
    }

    /// Takes in further steps if they simply go on with this run, and says whether they do.
    pub fn extend_run(&mut self, steps: &Range<usize>, markers: Option<ListMarkers>) -> bool {
        let Kind::Steps { range, form: Form::Run } = &mut self.kind else { return false };
        if range.end != steps.start {
            return false;
        }
        match (&mut self.markers, markers) {
            (None, None) => {}
            (Some(own), Some(next)) if own.last.is_followed_by(next.first) => own.last = next.last,
            _ => return false,
        }
        range.end = steps.end;
        true
    }
}

/// A reply's passages in order, and all the steps that those hold.
pub(super) struct Outline<'a> {
    pub passages: Vec<Passage<'a>>,
    pub steps: StepTable,
}

impl Outline<'_> {
    pub fn has_move(&self, passage: usize) -> bool {
        match &self.passages[passage].kind {
            Kind::Steps { range, .. } => self.steps.has_move(range.clone()),
            _ => false,
        }
    }

    pub fn move_count(&self, passage: usize) -> usize {
        match &self.passages[passage].kind {
            Kind::Steps { range, .. } => self.steps.move_count(range.clone()),
            _ => 0,
        }
    }
}
