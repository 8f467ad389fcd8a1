//! Boards in the fewest bits: only cells that can change, and only symbols that they can hold.

use crate::puzzles::bits::{Bits, Wide};
use crate::puzzles::rules::ground::{Domains, Symbols};
use crate::puzzles::rules::syntax::Picture;

pub(crate) struct Layout {
    pub domains: Domains,
    /// The symbols that a changing cell can hold. A symbol's code is its position among them.
    coded: Symbols,
    letters: Vec<char>,
    /// Bits in a field.
    pub width: u32,
    /// The cell of each field.
    pub cells: Vec<u16>,
}

impl Layout {
    pub fn new(domains: Domains) -> Self {
        let cells = Vec::from_iter(
            (0..domains.cells.len() as u16).filter(|&cell| !domains.cells[usize::from(cell)].is_power_of_two()),
        );
        let coded: Symbols = cells.iter().fold(0, |set, &cell| set | domains.cells[usize::from(cell)]);
        let letters = coded.ones().map(|symbol| domains.alphabet[symbol as usize]).collect();
        Self { width: coded.count_ones().next_power_of_two().ilog2().max(1), domains, coded, letters, cells }
    }

    pub fn bits(&self) -> u32 {
        self.cells.len() as u32 * self.width
    }

    pub fn field(&self, cell: u16) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|field| field as u32)
    }

    pub fn code(&self, symbol: u8) -> u8 {
        (self.coded & ((1 << symbol) - 1)).count_ones() as u8
    }

    /// The codes of a set of symbols, as a set.
    pub fn codes(&self, symbols: Symbols) -> u128 {
        (symbols & self.coded).ones().fold(0, |codes, symbol| codes | 1 << self.code(symbol as u8))
    }

    /// The code of each field, if the board is one that this layout can hold.
    pub fn codes_of(&self, board: &Picture) -> Option<Vec<u8>> {
        let domains = &self.domains;
        let is_reachable =
            board.cells.iter().zip(&domains.cells).all(|(&letter, &symbols)| domains.symbols(letter) & symbols != 0);
        let code = |&cell: &u16| self.code(domains.symbols(board.cells[usize::from(cell)]).trailing_zeros() as u8);
        (is_reachable && (board.width, board.cells.len()) == (domains.width, domains.cells.len()))
            .then(|| self.cells.iter().map(code).collect())
    }

    pub fn pack<B: Fields>(&self, codes: &[u8]) -> B {
        let mut board = B::zeros(self.bits());
        codes.iter().zip(0..).for_each(|(&code, field)| board.set(field * self.width, self.width, code));
        board
    }

    pub fn letter<B: Fields>(&self, board: &B, cell: u16) -> char {
        match self.field(cell) {
            Some(field) => self.letters[usize::from(board.read(field * self.width, self.width))],
            None => self.domains.symbol(self.domains.cells[usize::from(cell)]),
        }
    }

    pub fn unpack<B: Fields>(&self, board: &B) -> Picture {
        Picture {
            width: self.domains.width,
            cells: (0..self.domains.cells.len() as u16).map(|cell| self.letter(board, cell)).collect(),
        }
    }
}

/// The fixed symbols that a move writes: for a board in one or two words at once, or field by field.
#[derive(Default)]
pub(crate) struct Patch {
    clear: u128,
    set: u128,
    fields: Vec<(u32, u8)>,
}

impl Patch {
    pub fn add(&mut self, layout: &Layout, field: u32, code: u8) {
        let offset = field * layout.width;
        if layout.bits() <= u128::BITS {
            self.clear |= ((1 << layout.width) - 1) << offset;
            self.set |= u128::from(code) << offset;
        } else {
            self.fields.push((offset, code));
        }
    }
}

/// A packed board. A field has at most eight bits.
pub(crate) trait Fields: Bits {
    fn read(&self, offset: u32, width: u32) -> u8;
    fn set(&mut self, offset: u32, width: u32, code: u8);
    fn patched(&self, patch: &Patch, width: u32) -> Self;
}

macro_rules! word_fields {
    ($($word:ty),*) => {$(
        impl Fields for $word {
            #[inline(always)]
            fn read(&self, offset: u32, width: u32) -> u8 {
                ((self >> offset) as u32 & ((1 << width) - 1)) as u8
            }

            #[inline(always)]
            fn set(&mut self, offset: u32, width: u32, code: u8) {
                *self ^= Self::from(self.read(offset, width) ^ code) << offset;
            }

            #[inline(always)]
            fn patched(&self, patch: &Patch, _: u32) -> Self {
                self & !(patch.clear as Self) | patch.set as Self
            }
        }
    )*};
}
word_fields!(u64, u128);

impl Fields for Wide {
    #[inline(always)]
    fn read(&self, offset: u32, width: u32) -> u8 {
        let (words, word) = (&self.0[..], offset as usize / 64);
        (u128::from(words.get(word + 1).copied().unwrap_or(0)) << 64 | u128::from(words[word])).read(offset % 64, width)
    }

    #[inline]
    fn set(&mut self, offset: u32, width: u32, code: u8) {
        (u32::from(self.read(offset, width) ^ code)).ones().for_each(|bit| self.flip(offset + bit));
    }

    fn patched(&self, patch: &Patch, width: u32) -> Self {
        let mut board = self.clone();
        patch.fields.iter().for_each(|&(offset, code)| board.set(offset, width, code));
        board
    }
}
