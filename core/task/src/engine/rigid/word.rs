//! The integers in which the engines for rigid pieces keep their bits.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use mice_search::space::Key;
use mice_search::space::bits::Bits;

/// One word or two. It holds a state, or a set of cells.
pub(in crate::engine) trait Word:
    Bits
    + Key
    + From<u8>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;

    /// The same bits in this type. They must fit.
    fn narrowed(bits: u128) -> Self;

    /// The set with just this bit.
    #[inline(always)]
    fn only(bit: u8) -> Self {
        Self::from(1) << u32::from(bit)
    }

    /// Whether the two have a bit in common.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }
}

impl Word for u64 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn narrowed(bits: u128) -> Self {
        bits as Self
    }
}

impl Word for u128 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn narrowed(bits: u128) -> Self {
        bits
    }
}
