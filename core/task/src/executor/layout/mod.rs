//! Packed states: each variable is a field of the fewest bits that tell its values apart.

use std::ops::Range;

use mice_search::model::{Facts, Puzzle};
use mice_search::space::bits::{Bits, Wide};

use crate::model::{Value, ValueMap, Values, Var};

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

/// Neighbouring variables whose fields fit a byte together, so that one table can cover them.
pub(crate) struct Chunk {
    pub field: Field,
    pub vars: Range<Var>,
}

/// Translates between the values of one domain and their codes, which are their ranks in it.
struct Codebook {
    values: [Value; 256],
    codes: ValueMap,
}

impl Codebook {
    fn new(domain: Values) -> Self {
        let mut book = Self { values: [0; 256], codes: [0; Values::CAPACITY] };
        for (code, value) in domain.iter().enumerate() {
            book.values[code] = value;
            book.codes[usize::from(value)] = code as u8;
        }
        book
    }
}

#[derive(Clone, Copy)]
struct Slot {
    field: Field,
    codebook: u32,
    chunk: u32,
}

/// Where each variable lies in a packed state, and how its values are coded.
pub(crate) struct Layout {
    slots: Vec<Slot>,
    /// Variables with one domain share one.
    codebooks: Vec<Codebook>,
    pub chunks: Vec<Chunk>,
    pub bits: u32,
}

impl Layout {
    pub fn new(domains: &[Values]) -> Self {
        let mut distinct = domains.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let codebooks = distinct.iter().copied().map(Codebook::new).collect();

        let mut layout = Self { slots: Vec::new(), codebooks, chunks: Vec::new(), bits: 0 };
        for domain in domains {
            let codebook = distinct.partition_point(|other| other < domain);
            layout.add_variable(domain.code_bits(), codebook);
        }
        layout
    }

    fn add_variable(&mut self, width: u32, codebook: usize) {
        let var = self.slots.len();
        let field = Field::new(self.bits, width);
        self.bits += width;
        match self.chunks.last_mut() {
            Some(chunk) if self.bits - chunk.field.offset <= 8 => {
                chunk.field = Field::new(chunk.field.offset, self.bits - chunk.field.offset);
                chunk.vars.end = var + 1;
            }
            _ => self.chunks.push(Chunk { field, vars: var..var + 1 }),
        }
        let chunk = self.chunks.len() as u32 - 1;
        self.slots.push(Slot { field, codebook: codebook as u32, chunk });
    }

    pub fn field(&self, var: Var) -> Field {
        self.slots[var].field
    }

    /// The index of the chunk that holds a variable.
    pub fn chunk_of(&self, var: Var) -> usize {
        self.slots[var].chunk as usize
    }

    /// Whether a code means the same in both variables.
    pub fn share_codes(&self, one: Var, other: Var) -> bool {
        self.slots[one].codebook == self.slots[other].codebook
    }

    #[inline]
    pub fn code(&self, var: Var, value: Value) -> u8 {
        self.codebooks[self.slots[var].codebook as usize].codes[usize::from(value)]
    }

    #[inline]
    pub fn decode(&self, var: Var, code: u8) -> Value {
        self.codebooks[self.slots[var].codebook as usize].values[usize::from(code)]
    }

    /// The code that a variable has where its chunk holds `byte`.
    #[inline]
    pub fn code_in_chunk(&self, var: Var, byte: u8) -> u8 {
        let slot = self.slots[var];
        let chunk_offset = self.chunks[slot.chunk as usize].field.offset;
        byte >> (slot.field.offset - chunk_offset) & slot.field.mask
    }

    #[inline]
    pub fn value<S: PackedState>(&self, state: &S, var: Var) -> Value {
        self.decode(var, state.read(self.slots[var].field))
    }

    #[inline]
    pub fn set<S: PackedState>(&self, state: &mut S, var: Var, value: Value) {
        state.write(self.slots[var].field, self.code(var, value));
    }

    /// The value of each variable, in order.
    #[inline]
    pub fn values<S: PackedState>(&self, state: &S) -> impl ExactSizeIterator<Item = Value> {
        self.slots.iter().map(|slot| {
            self.codebooks[slot.codebook as usize].values[usize::from(state.read(slot.field))]
        })
    }

    /// The first variable in which two states differ.
    #[inline]
    pub fn first_difference<S: PackedState>(&self, one: &S, other: &S) -> Option<Var> {
        let differs = |field: Field| one.read(field) != other.read(field);
        let chunk = self.chunks.iter().find(|chunk| differs(chunk.field))?;
        chunk.vars.clone().find(|&var| differs(self.field(var)))
    }

    /// For values that lie in the domains.
    pub fn pack<S: PackedState>(&self, values: &[Value]) -> S {
        let mut state = S::zeros(self.bits);
        for (var, &value) in values.iter().enumerate() {
            self.set(&mut state, var, value);
        }
        state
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
