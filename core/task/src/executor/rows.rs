//! Tables that test the conditions of thousands of operators at once.
//!
//! The [tables](super::tables) test a *group* of 64 operators at a time, by a look-up for each
//! *chunk*, or byte, of the state that the group reads. Where rules join distant places, most
//! groups of operators look at many chunks. It is then faster to read each chunk once, and to take
//! a whole row of bits for its content, with a word for each group.

use std::ops::Range;

use foldhash::HashMap;
use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;
use smallvec::SmallVec;

use super::layout::{Field, Layout, PackedState};
use super::tables::MatchTables;

/// With fewer groups, rows would not pay for being built.
const FEWEST_GROUPS: usize = 32;
/// A row is applied to about so many groups in the time of one lookup in a table.
const GROUPS_PER_LOOKUP: usize = 8;
/// The rows must stay in the cache.
const MAX_WORDS: usize = 1 << 16;

/// For each group, the members whose conditions allow a state.
pub(super) type Survivors = SmallVec<[u64; 64]>;

struct ChunkRows {
    chunk: Field,
    /// For each content, where its row begins. Contents that allow the same operators share one.
    starts: [u32; 256],
}

pub(super) struct MatchRows {
    chunks: Vec<ChunkRows>,
    words: Vec<u64>,
    _memory: Reservation,
}

impl MatchRows {
    /// `None` if the tables are faster, or the rows do not fit.
    pub fn new(
        tables: &MatchTables,
        layout: &Layout,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        let groups = tables.group_count();
        let is_dense = groups * layout.chunks.len() <= tables.lookup_count() * GROUPS_PER_LOOKUP;
        if groups < FEWEST_GROUPS || !is_dense {
            return Ok(None);
        }

        let mut chunks = Vec::new();
        let mut words = Vec::new();
        for chunk in layout.chunks.iter().map(|chunk| chunk.field) {
            let by_group = tables.of_chunk(chunk);
            let mut start_of = HashMap::default();
            let mut starts = [0; 256];
            for content in 0..=usize::from(chunk.mask) {
                let allowed = |table: &Option<&[u64]>| table.map_or(u64::MAX, |own| own[content]);
                let row: Vec<u64> = by_group.iter().map(allowed).collect();
                starts[content] = *start_of.entry(row).or_insert_with_key(|row| {
                    words.extend_from_slice(row);
                    (words.len() - groups) as u32
                });
                if words.len() > MAX_WORDS {
                    return Ok(None);
                }
            }
            chunks.push(ChunkRows { chunk, starts });
            meter.tick(groups)?;
        }

        let mut memory = Reservation::new(&meter.memory);
        let fits = memory.add(size_of_val(&words[..]) + size_of_val(&chunks[..])).is_ok();
        Ok(fits.then_some(Self { chunks, words, _memory: memory }))
    }

    /// Fills the empty `survivors` for these groups, unless they are too few for that to pay.
    #[inline(never)]
    pub fn find<S: PackedState>(&self, groups: Range<usize>, state: &S, survivors: &mut Survivors) {
        if groups.len() < GROUPS_PER_LOOKUP {
            return;
        }
        let row_start = |rows: &ChunkRows| {
            rows.starts[usize::from(state.read(rows.chunk))] + groups.start as u32
        };
        let starts: SmallVec<[u32; 64]> = self.chunks.iter().map(row_start).collect();
        survivors.resize(groups.len(), u64::MAX);
        intersect(survivors, &self.words, &starts);
    }
}

/// Keeps the bits that are set in each of the rows that begin at these `starts`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn intersect(survivors: &mut [u64], words: &[u64], starts: &[u32]) {
    for &start in starts {
        let row = &words[start as usize..][..survivors.len()];
        for (word, &allowed) in survivors.iter_mut().zip(row) {
            *word &= allowed;
        }
    }
}
