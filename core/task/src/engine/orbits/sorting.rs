//! Puts the interchangeable parts of a packed state in order.
//!
//! The bits of each part are gathered into a number, its *content*. The contents are sorted, and
//! written back. A part's variables need not be neighbours, so its bits are copied in *segments*:
//! runs of variables that are neighbours in every part.
//!
//! ```text
//! state      a0 a1 b0 b1 a2 b2     parts a and b
//! segments   a0 a1 | a2            and likewise for b
//! ```

use smallvec::SmallVec;

use crate::executor::layout::{Layout, PackedState, Span};
use crate::inference::symmetry::Parts;

/// The most words that the content of one part may take.
const MAX_WORDS: usize = 4;

/// Where a segment lies in the content, which is a few words.
#[derive(Clone, Copy)]
struct Segment {
    word: usize,
    shift: u32,
    width: u32,
}

/// How to read and write each part of one set.
pub(crate) struct Sorting {
    segments: Vec<Segment>,
    /// Where each segment begins in a state, part after part.
    offsets: Vec<u32>,
}

impl Sorting {
    /// `None` if a part has too many bits.
    pub fn new(parts: &Parts, layout: &Layout) -> Option<Self> {
        let mut segments = Vec::<Segment>::new();
        let mut offsets = vec![Vec::new(); parts.lists.len()];
        let mut word = 0;
        let mut shift = 0;
        for (index, &var) in parts.lists[0].iter().enumerate() {
            let width = layout.field(var).mask.count_ones();
            if shift + width > u64::BITS {
                word += 1;
                shift = 0;
            }
            // A variable joins the last segment, if it follows that in this word and in every part.
            let follows_on = |list: &Vec<usize>| list[index] == list[index - 1] + 1;
            match segments.last_mut() {
                Some(last) if shift > 0 && parts.lists.iter().all(follows_on) => {
                    last.width += width;
                }
                _ => {
                    segments.push(Segment { word, shift, width });
                    for (own, list) in offsets.iter_mut().zip(&parts.lists) {
                        own.push(layout.field(list[index]).offset);
                    }
                }
            }
            shift += width;
        }
        (word < MAX_WORDS).then(|| Self { segments, offsets: offsets.concat() })
    }

    pub fn part_count(&self) -> usize {
        self.offsets.len() / self.segments.len()
    }

    #[inline]
    pub fn sort<S: PackedState>(&self, state: &mut S) {
        if self.segments.last().is_some_and(|last| last.word == 0) {
            self.sort_contents::<S, 1>(state);
        } else {
            self.sort_contents::<S, MAX_WORDS>(state);
        }
    }

    fn sort_contents<S: PackedState, const WORDS: usize>(&self, state: &mut S) {
        let parts = || self.offsets.chunks_exact(self.segments.len());
        let mut contents = SmallVec::<[[u64; WORDS]; 32]>::new();
        for offsets in parts() {
            let mut content = [0; WORDS];
            for (&Segment { word, shift, width }, &offset) in self.segments.iter().zip(offsets) {
                content[word] |= state.read_span(Span { offset, width }) << shift;
            }
            contents.push(content);
        }

        contents.sort_unstable();

        for (offsets, content) in parts().zip(&contents) {
            for (&Segment { word, shift, width }, &offset) in self.segments.iter().zip(offsets) {
                state.write_span(Span { offset, width }, content[word] >> shift);
            }
        }
    }
}
