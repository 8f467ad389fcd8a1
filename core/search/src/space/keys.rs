//! A packed puzzle as the fast stores see it: keys in, keys out, from any thread.
//!
//! A *key* is a state packed into one or two words. The stores know only the trait [`KeySpace`].
//! [`Keyed`] implements it for each puzzle, with the puzzle's moves and packing inlined into one
//! loop, `write_children`.

use std::any::Any;
use std::sync::Arc;

use super::codec::{Codec, Key};
use super::typed::TypedSpace;
use crate::model::{Error, Moves, Puzzle, Result};

/// A state on its way through a store.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry<K> {
    pub key: K,
    /// The store's own note, which children inherit.
    pub tag: u32,
    /// How far the move to this state advanced.
    pub step: u32,
}

impl<K> Entry<K> {
    #[inline(always)]
    pub fn new(key: K, tag: u32) -> Self {
        Self { key, tag, step: 1 }
    }
}

/// Room for the children of a batch.
#[derive(Default)]
pub struct Batch<K> {
    slots: Vec<Entry<K>>,
}

/// A group of maps from keys to keys, each of which keeps the moves.
pub trait Symmetry<K>: Send + Sync {
    /// Replaces each key by the least of its orbit.
    fn canonicalise(&self, entries: &mut [Entry<K>]);
    /// Writes the number of states in the orbit of each entry.
    fn weigh(&self, entries: &[Entry<K>], sizes: &mut [u32]);
}

/// A packed or ranked puzzle, whose states are keys.
pub trait KeySpace<K>: Send + Sync {
    fn start(&self) -> K;
    /// The goal states, if the puzzle lists them.
    fn goals(&self) -> Option<Vec<K>>;
    /// The children of each parent in turn, in move order.
    fn expand<'a>(
        &self,
        parents: &[Entry<K>],
        batch: &'a mut Batch<K>,
    ) -> Result<&'a mut [Entry<K>]>;
    /// Adds the entries that are goals to `found`.
    fn find_goals(&self, entries: &[Entry<K>], found: &mut Vec<Entry<K>>);
    /// A search that never looks for a goal may get a larger group.
    fn symmetry(&self, keeps_goals: bool) -> Option<Box<dyn Symmetry<K>>>;
}

/// A [`KeySpace`] of either width.
pub enum Keys {
    OneWord(Box<dyn KeySpace<u64>>),
    TwoWords(Box<dyn KeySpace<u128>>),
}

impl Keys {
    pub(super) fn new<K: Key>(keys: Box<dyn KeySpace<K>>) -> Self {
        // Generic code cannot ask which type `K` is, but a downcast can.
        let keys: Box<dyn Any> = Box::new(keys);
        match keys.downcast() {
            Ok(keys) => Self::OneWord(*keys),
            Err(keys) => Self::TwoWords(*keys.downcast().expect("a key is a u64 or a u128")),
        }
    }
}

/// The [`KeySpace`] of a puzzle, with its codec inlined.
pub(super) struct Keyed<P: Puzzle, C> {
    pub space: Arc<TypedSpace<P>>,
    pub codec: C,
}

/// Writes each move to the next slot, but counts it only if it is legal, so the next move
/// overwrites an illegal one. It counts on past the end of its slots, so the loop holds no call to
/// grow them.
struct Writer<'a, P: Puzzle, C: Codec<P>, S> {
    puzzle: &'a P,
    codec: C,
    /// Gives how far a move advances.
    step: S,
    slots: &'a mut [Entry<C::Stored>],
    count: usize,
    /// That of the parent whose moves it is taking.
    tag: u32,
    outcome: &'a mut Result<()>,
}

impl<P: Puzzle, C: Codec<P>, S: Fn(&P::Move) -> u32> Moves<P> for Writer<'_, P, C, S> {
    #[inline(always)]
    fn add(&mut self, name: P::Move, next: P::State) {
        self.add_if(true, name, next);
    }

    #[inline(always)]
    fn add_if(&mut self, legal: bool, name: P::Move, next: P::State) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            *slot = Entry {
                key: self.codec.store(self.puzzle, next),
                tag: self.tag,
                step: (self.step)(&name),
            };
        }
        self.count += usize::from(legal);
    }

    #[inline(always)]
    fn fail(&mut self, error: Error) {
        *self.outcome = Err(error);
    }
}

/// Returns how many children there are. If that is more than the slots, some were not written.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn write_children<P: Puzzle, C: Codec<P>, S: Fn(&P::Move) -> u32>(
    puzzle: &P,
    codec: C,
    step: S,
    parents: &[Entry<C::Stored>],
    slots: &mut [Entry<C::Stored>],
) -> Result<usize> {
    let mut outcome = Ok(());
    let mut writer = Writer { puzzle, codec, step, slots, count: 0, tag: 0, outcome: &mut outcome };
    for parent in parents {
        writer.tag = parent.tag;
        codec.with_state(
            puzzle,
            &parent.key,
            #[inline(always)]
            |state| puzzle.moves(state, &mut writer),
        );
    }
    let count = writer.count;
    outcome?;
    Ok(count)
}

impl<P: Puzzle, K: Key, C: Codec<P, Stored = K>> KeySpace<K> for Keyed<P, C> {
    fn start(&self) -> K {
        self.codec.store(&self.space.puzzle, self.space.start_state())
    }

    fn goals(&self) -> Option<Vec<K>> {
        let goals = self.space.facts.declared.goals.as_ref()?;
        Some(goals.iter().map(|goal| self.codec.store(&self.space.puzzle, goal.clone())).collect())
    }

    fn expand<'a>(
        &self,
        parents: &[Entry<K>],
        batch: &'a mut Batch<K>,
    ) -> Result<&'a mut [Entry<K>]> {
        let puzzle = &self.space.puzzle;
        // Where no move advances by more than 1, the puzzle need not be asked.
        let advance = self.space.facts.declared.advance.as_ref().filter(|advance| advance.max > 1);
        let step = move |name: &_| match (self.codec.step(name), advance) {
            (Some(inlined), _) => inlined,
            (None, Some(advance)) => (advance.step)(puzzle, name),
            (None, None) => 1,
        };
        loop {
            let count = write_children(puzzle, self.codec, step, parents, &mut batch.slots)?;
            if count <= batch.slots.len() {
                return Ok(&mut batch.slots[..count]);
            }
            // Some children were not written, so the batch is expanded again with more room.
            batch.slots.resize(2 * count, Entry::default());
        }
    }

    fn symmetry(&self, keeps_goals: bool) -> Option<Box<dyn Symmetry<K>>> {
        let derive = self.space.facts.declared.symmetry.as_ref()?;
        let group = derive(&self.space.puzzle, keeps_goals)?;
        // This fails if the group maps keys of another width.
        Some(*group.downcast().ok()?)
    }

    fn find_goals(&self, entries: &[Entry<K>], found: &mut Vec<Entry<K>>) {
        let puzzle = &self.space.puzzle;
        let is_goal = |key| self.codec.with_state(puzzle, key, |state| puzzle.is_goal(state));
        // A loop that pushes would load the puzzle's goals again for each entry.
        found.extend(entries.iter().filter(|entry| is_goal(&entry.key)));
    }
}
