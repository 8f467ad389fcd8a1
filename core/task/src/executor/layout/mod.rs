//! Packed states: each variable is a field of the fewest bits that tell its values apart.
//!
//! A field holds a *code*, which is the rank of the value in the variable's domain. Neighbouring
//! fields are grouped into *chunks* of at most a byte, so that one table look-up can cover them
//! all.
//!
//! ```text
//! domain   {3, 7}   {0, 3, 7}
//! value      7          7
//! code       1         10         one chunk of three bits
//! ```

mod packed;

use std::ops::Range;

pub use self::packed::{Field, PackedState, Span};
use crate::model::{Value, ValueMap, Values, Var};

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

/// Where one variable lies, with the indices of its codebook and its chunk.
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
