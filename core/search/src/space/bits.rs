//! Strings of bits that may or may not fit a word.
//!
//! A puzzle that is written against [`Bits`] runs on a `u32`, `u64` or `u128` where its board fits
//! one, and on [`Wide`] otherwise.

use std::fmt::Debug;
use std::hash::Hash;

use smallvec::{SmallVec, smallvec};

/// Bits beyond a word. Up to 256 of them need no allocation.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Wide(pub SmallVec<[u64; 4]>);

impl Clone for Wide {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Wide {
    /// What a string of `len` bits owns on the heap, with the allocator's header.
    pub fn heap_bytes(len: u32) -> usize {
        if len <= 256 { 0 } else { len.div_ceil(64) as usize * 8 + 16 }
    }

    #[inline]
    fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self.clone();
        for (word, &other) in result.0.iter_mut().zip(&other.0) {
            *word = combine(*word, other);
        }
        result
    }
}

/// A bitboard. Bit 0 is the lowest.
pub trait Bits: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    fn zeros(len: u32) -> Self;
    fn get(&self, bit: u32) -> bool;
    fn flip(&mut self, bit: u32);
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn xor(&self, other: &Self) -> Self;
    /// Every bit one place higher.
    fn shifted_up(&self) -> Self;
    /// Every bit one place lower.
    fn shifted_down(&self) -> Self;
    /// The lowest set bit from `bit` on.
    fn first_from(&self, bit: u32) -> Option<u32>;
    /// The highest set bit.
    fn last(&self) -> Option<u32>;

    /// The set bits, the lowest first.
    #[inline(always)]
    fn ones(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first_from(0), |&bit| self.first_from(bit + 1))
    }

    fn from_fn(len: u32, is_set: impl Fn(usize) -> bool) -> Self {
        let mut bits = Self::zeros(len);
        for bit in 0..len {
            if is_set(bit as usize) {
                bits.flip(bit);
            }
        }
        bits
    }
}

macro_rules! word_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            fn zeros(_: u32) -> Self { 0 }
            #[inline(always)]
            fn get(&self, bit: u32) -> bool { self >> bit & 1 == 1 }
            #[inline(always)]
            fn flip(&mut self, bit: u32) { *self ^= 1 << bit }
            #[inline(always)]
            fn and(&self, other: &Self) -> Self { self & other }
            #[inline(always)]
            fn or(&self, other: &Self) -> Self { self | other }
            #[inline(always)]
            fn xor(&self, other: &Self) -> Self { self ^ other }
            #[inline(always)]
            fn shifted_up(&self) -> Self { self << 1 }
            #[inline(always)]
            fn shifted_down(&self) -> Self { self >> 1 }
            #[inline(always)]
            fn first_from(&self, bit: u32) -> Option<u32> {
                let rest = self.checked_shr(bit)?;
                if rest == 0 { None } else { Some(bit + rest.trailing_zeros()) }
            }
            #[inline(always)]
            fn last(&self) -> Option<u32> { self.checked_ilog2() }
            #[inline(always)]
            fn ones(&self) -> impl Iterator<Item = u32> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    if rest == 0 {
                        return None;
                    }
                    let bit = rest.trailing_zeros();
                    rest &= rest - 1;
                    Some(bit)
                })
            }
        }
    )*};
}
word_bits!(u32, u64, u128);

impl Bits for Wide {
    fn zeros(len: u32) -> Self {
        Self(smallvec![0; len.div_ceil(64) as usize])
    }

    #[inline]
    fn get(&self, bit: u32) -> bool {
        self.0[bit as usize / 64].get(bit % 64)
    }

    #[inline]
    fn flip(&mut self, bit: u32) {
        self.0[bit as usize / 64].flip(bit % 64);
    }

    fn and(&self, other: &Self) -> Self {
        self.zip(other, |left, right| left & right)
    }

    fn or(&self, other: &Self) -> Self {
        self.zip(other, |left, right| left | right)
    }

    fn xor(&self, other: &Self) -> Self {
        self.zip(other, |left, right| left ^ right)
    }

    fn shifted_up(&self) -> Self {
        let mut result = self.clone();
        let mut carry = 0;
        for word in result.0.iter_mut() {
            let highest = *word >> 63;
            *word = *word << 1 | carry;
            carry = highest;
        }
        result
    }

    fn shifted_down(&self) -> Self {
        let mut result = self.clone();
        let mut carry = 0;
        for word in result.0.iter_mut().rev() {
            let lowest = *word << 63;
            *word = *word >> 1 | carry;
            carry = lowest;
        }
        result
    }

    fn first_from(&self, bit: u32) -> Option<u32> {
        let mut from = bit % 64;
        for (index, word) in self.0.iter().enumerate().skip(bit as usize / 64) {
            if let Some(found) = word.first_from(from) {
                return Some(index as u32 * 64 + found);
            }
            from = 0;
        }
        None
    }

    fn last(&self) -> Option<u32> {
        let index = self.0.iter().rposition(|&word| word != 0)?;
        Some(index as u32 * 64 + self.0[index].ilog2())
    }
}
