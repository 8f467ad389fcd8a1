//! The moves within a block of ranks, compiled to masked shifts of whole cache lines.
//!
//! A layer of the breadth-first search has a bit for each state. The states come in *blocks*, an
//! *offset* is a state's place in its block, and a *line* is 512 offsets. One kind of move leads
//! from a whole block to one other, its *source*, and changes many offsets by the same amount.
//!
//! Say that it takes the offset 0 to 3, and 1 to 4. One shift and one mask then tell which of those
//! two states has a neighbour in the layer:
//!
//! ```text
//! offset            4 3 2 1 0
//! source            1 0 1 0 0     the layer holds the source's offsets 4 and 2
//! source >> 3       0 0 0 1 0     each state's neighbour now lies at that state's own offset
//! mask              0 0 0 1 1     the states that the move takes 3 further
//! both              0 0 0 1 0     so offset 1 is reached
//! ```
//!
//! Such a shift with its mask is a [`Term`], and serves up to 512 states at once. A [`Stencil`]
//! lists the terms, once for all blocks, and [`advance`] applies them to one block.
//!
//! A term may read from before its block or past it, where its mask is 0. The layer is *padded* at
//! both ends, so that those reads stay in bounds.

use std::collections::BTreeMap;

use super::plane::{LINE_BITS, LINE_WORDS, Line};
use crate::model::{Blocks, Result};
use crate::space::rank_out_of_range;

/// The states in one line of a block whose neighbours, by one kind of move, lie equally far off.
struct Term {
    /// Which states of the line they are.
    mask: Line,
    /// Which line of the block it is.
    line: usize,
    /// Their neighbours are the line's worth of bits that begins `shift` bits into this word of the
    /// source. Words count from one line before the source block, so that none is negative.
    word: usize,
    shift: u32,
}

/// The terms of one kind of move.
struct Terms {
    /// Those whose `shift` is 0, which need half the work.
    unshifted: Vec<Term>,
    shifted: Vec<Term>,
}

impl Terms {
    fn new(blocks: &Blocks, kind: u32) -> Result<Self> {
        // The key is the first bit that a term reads, and then its line. Sorted so, the terms read
        // the source in order.
        let mut masks = BTreeMap::<(u32, u32), Line>::new();
        for offset in 0..blocks.len {
            let Some(neighbour) = (blocks.within)(kind, offset) else { continue };
            if neighbour >= blocks.len {
                return Err(rank_out_of_range());
            }
            let line = offset / LINE_BITS;
            let bit = offset % LINE_BITS;
            // The read must begin here to put the neighbour at `bit`, counting the line of padding.
            let first_bit_read = LINE_BITS + neighbour - bit;
            let mask = masks.entry((first_bit_read, line)).or_default();
            mask.0[bit as usize / 64] |= 1 << (bit % 64);
        }

        let terms = masks.into_iter().map(|((first_bit_read, line), mask)| Term {
            mask,
            line: line as usize,
            word: first_bit_read as usize / 64,
            shift: first_bit_read % 64,
        });
        let (unshifted, shifted) = terms.partition(|term| term.shift == 0);
        Ok(Self { unshifted, shifted })
    }
}

/// The terms of each kind of move. They are the same for every block.
pub(super) struct Stencil {
    kinds: Vec<Terms>,
}

impl Stencil {
    pub fn new(blocks: &Blocks) -> Result<Self> {
        let kinds = (0..blocks.kinds).map(|kind| Terms::new(blocks, kind));
        Ok(Self { kinds: kinds.collect::<Result<_>>()? })
    }
}

/// A block of the current layer to gather from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The kind of move that leads to it.
    pub kind: u32,
    /// The index of its first word. In the padded plane, that is the line before it.
    pub first_word: usize,
}

/// Makes one block of the next layer, and returns its number of states.
///
/// Those are the neighbours of the `sources` in `padded_layer` that are neither in `current` nor in
/// `previous`, which are this block in the last two layers. The result overwrites `previous`.
/// `reached` is a block of zeros to work in, and is left so.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512vpopcntdq+avx512vbmi2",
    "x86_64+avx2+popcnt"
))]
pub(super) fn advance(
    stencil: &Stencil,
    sources: &[Source],
    padded_layer: &[u64],
    current: &[u64],
    previous: &mut [u64],
    reached: &mut [u64],
) -> u64 {
    // First the sources' terms mark every state that has a neighbour in the layer. A *lane* is one
    // word of a line. Arrays of a fixed length, built whole, compile to vector instructions without
    // bounds checks.
    let (lines, _) = reached.as_chunks_mut::<LINE_WORDS>();
    for source in sources {
        let terms = &stencil.kinds[source.kind as usize];
        let block = &padded_layer[source.first_word..];
        for term in &terms.unshifted {
            let window: &[u64; LINE_WORDS] =
                block[term.word..].first_chunk().expect("the layer is padded");
            let line = &mut lines[term.line];
            let mask = &term.mask.0;
            *line = std::array::from_fn(|lane| line[lane] | (mask[lane] & window[lane]));
        }
        // Here each word of neighbours spans two words of the source.
        for term in &terms.shifted {
            let window: &[u64; LINE_WORDS + 1] =
                block[term.word..].first_chunk().expect("the layer is padded");
            let line = &mut lines[term.line];
            let mask = &term.mask.0;
            let shifted = |lane: usize| {
                (window[lane] >> term.shift) | (window[lane + 1] << (64 - term.shift))
            };
            *line = std::array::from_fn(|lane| line[lane] | (mask[lane] & shifted(lane)));
        }
    }

    // Then the states of the last two layers are taken out.
    let mut count = 0;
    for ((previous, current), reached) in previous.iter_mut().zip(current).zip(reached) {
        let new_states = *reached & !(*previous | current);
        *reached = 0;
        *previous = new_states;
        count += u64::from(new_states.count_ones());
    }
    count
}
