//! Reads and writes runs of bits in a state, whether that is one word, two, or a list of them.

use mice_search::model::{Facts, Puzzle};
use mice_search::space::bits::{Bits, Wide};

/// At most eight bits of a packed state.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) offset: u32,
    /// As many low bits as the field is wide.
    pub(crate) mask: u8,
}

impl Field {
    pub(crate) fn new(offset: u32, width: u32) -> Self {
        Self { offset, mask: u8::MAX >> (8 - width) }
    }
}

/// From 1 to 64 neighbouring bits of a packed state.
#[derive(Clone, Copy)]
pub struct Span {
    pub(crate) offset: u32,
    pub(crate) width: u32,
}

impl Span {
    #[inline(always)]
    fn mask(self) -> u64 {
        u64::MAX >> (u64::BITS - self.width)
    }
}

/// The bits of a state: one word, two, or as many as it takes.
pub trait PackedState: Bits {
    fn read(&self, field: Field) -> u8;
    fn write(&mut self, field: Field, code: u8);
    fn read_span(&self, span: Span) -> u64;
    /// Writes as many of the low bits as the span is wide.
    fn write_span(&mut self, span: Span, bits: u64);
    /// A copy in which some of the first 128 bits are cleared, and then some are flipped.
    fn patched(&self, clear: u128, flip: u128) -> Self;
    /// Adds the facts on how a search can store such a state.
    fn declare_packing<P: Puzzle<State = Self>>(facts: Facts<P>) -> Facts<P>;
    /// What a state of so many bits owns on the heap.
    fn heap_bytes(bits: u32) -> usize;
}

macro_rules! packed_in_word {
    ($word:ty) => {
        impl PackedState for $word {
            #[inline(always)]
            fn read(&self, field: Field) -> u8 {
                (self >> field.offset) as u8 & field.mask
            }

            #[inline(always)]
            fn write(&mut self, field: Field, code: u8) {
                *self ^= Self::from(self.read(field) ^ code) << field.offset;
            }

            #[inline(always)]
            fn read_span(&self, span: Span) -> u64 {
                (self >> span.offset) as u64 & span.mask()
            }

            #[inline(always)]
            fn write_span(&mut self, span: Span, bits: u64) {
                *self ^= Self::from(self.read_span(span) ^ (bits & span.mask())) << span.offset;
            }

            #[inline(always)]
            fn patched(&self, clear: u128, flip: u128) -> Self {
                (self & !(clear as Self)) ^ flip as Self
            }

            fn declare_packing<P: Puzzle<State = Self>>(facts: Facts<P>) -> Facts<P> {
                facts.packed(|_, &state| state, |_, key| key)
            }

            fn heap_bytes(_: u32) -> usize {
                0
            }
        }
    };
}
packed_in_word!(u64);
packed_in_word!(u128);

/// A field may lie across two words.
impl PackedState for Wide {
    #[inline(always)]
    fn read(&self, field: Field) -> u8 {
        let words = &self.0[..];
        let index = field.offset as usize / 64;
        let shift = field.offset % 64;
        let mut bits = words[index] >> shift;
        if shift > 64 - u8::BITS
            && let Some(high) = words.get(index + 1)
        {
            bits |= high << (64 - shift);
        }
        bits as u8 & field.mask
    }

    #[inline]
    fn write(&mut self, field: Field, code: u8) {
        self.write_span(Span { offset: field.offset, width: field.mask.ilog2() + 1 }, code.into());
    }

    #[inline(always)]
    fn read_span(&self, span: Span) -> u64 {
        let words = &self.0[..];
        let index = span.offset as usize / 64;
        let high = words.get(index + 1).copied().unwrap_or(0);
        let pair = u128::from(high) << 64 | u128::from(words[index]);
        (pair >> (span.offset % 64)) as u64 & span.mask()
    }

    #[inline(always)]
    fn write_span(&mut self, span: Span, bits: u64) {
        let flipped = u128::from(self.read_span(span) ^ (bits & span.mask())) << (span.offset % 64);
        let words = &mut self.0[..];
        let index = span.offset as usize / 64;
        words[index] ^= flipped as u64;
        if let Some(high) = words.get_mut(index + 1) {
            *high ^= (flipped >> 64) as u64;
        }
    }

    fn patched(&self, clear: u128, flip: u128) -> Self {
        let mut state = self.clone();
        for (word, shift) in state.0.iter_mut().zip([0, 64]) {
            *word = word.patched(clear >> shift, flip >> shift);
        }
        state
    }

    fn declare_packing<P: Puzzle<State = Self>>(facts: Facts<P>) -> Facts<P> {
        facts
    }

    fn heap_bytes(bits: u32) -> usize {
        Wide::heap_bytes(bits)
    }
}
