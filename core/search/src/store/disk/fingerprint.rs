//! Tells one search from another, so that none resumes from another's files. A user's own puzzle is
//! known only by its start and a sample of its moves, so a small change to it can go unnoticed.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::model::{Halt, Meter};
use crate::space::{Batch, Entry, Word};
use crate::store::orbits::Orbits;

/// The length of the walk.
const SAMPLED_MOVES: usize = 1024;

/// Hashes the search's `settings` with the children of each state on one walk from the start.
/// Moves are all that can be known of a user's puzzle.
pub(super) fn fingerprint<K: Word>(
    orbits: &Orbits<K>,
    settings: impl Hash,
    meter: &mut Meter,
) -> Result<u64, Halt> {
    let start = orbits.keys.start();
    let mut hasher = FixedState::default().build_hasher();
    settings.hash(&mut hasher);
    start.hash(&mut hasher);

    let mut batch = Batch::default();
    let mut key = start;
    for _ in 0..SAMPLED_MOVES {
        let children = orbits.expand(&[Entry::new(key, 0)], &mut batch)?;
        for child in children.iter() {
            child.key.hash(&mut hasher);
            child.step.hash(&mut hasher);
        }
        // The hash so far picks the next move. At a dead end, the walk begins again.
        key = if children.is_empty() {
            start
        } else {
            children[(hasher.finish() % children.len() as u64) as usize].key
        };
        meter.tick(1)?;
    }
    Ok(hasher.finish())
}
