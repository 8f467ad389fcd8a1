//! Tests the facts `packed`, `ranked` and `symmetric`, by storing the sample as a search would.

use std::sync::Arc;

use super::false_fact;
use crate::model::{Halt, Puzzle};
use crate::space::codec::sealed::Word;
use crate::space::erased::Space;
use crate::space::keys::{KeySpace, Keys};
use crate::space::packing::Packing;
use crate::space::sample::Sample;
use crate::space::symmetry::behaves_as_its_image;
use crate::space::typed::TypedSpace;

impl<P: Puzzle> Sample<'_, P> {
    pub(super) fn check_keys(&self) -> Result<(), Halt> {
        // A space gives keys only for its start and its goals. So this makes a copy of the puzzle
        // that lists the whole sample as its goals.
        let puzzle = &self.space.puzzle;
        let facts = puzzle.facts().goals(self.states.clone());
        let space = Arc::new(TypedSpace::new(puzzle.clone(), facts));

        if let Some(packing) = space.facts.packing() {
            self.check_round_trip("packed", &space, packing, None)?;
        }
        if let Some((count, ranking)) = space.facts.ranking() {
            self.check_round_trip("ranked", &space, ranking, Some(count))?;
        }
        if space.facts.declared.symmetry.is_none() {
            return Ok(());
        }
        match space.keys() {
            Some(Keys::OneWord(keys)) => self.check_symmetry(&*keys),
            Some(Keys::TwoWords(keys)) => self.check_symmetry(&*keys),
            None => false_fact("symmetric", "it maps keys, but the puzzle is not packed"),
        }
    }

    /// Stores every state and reads it back. `space` lists the sample as its goals.
    fn check_round_trip(
        &self,
        fact: &str,
        space: &Arc<TypedSpace<P>>,
        packing: &dyn Packing<P>,
        rank_count: Option<u64>,
    ) -> Result<(), Halt> {
        let meter = &mut *self.meter.borrow_mut();
        let mut stored = packing.registry(Arc::clone(space), None, meter)?;
        let ids = stored.number_goals(meter)?;

        for (state, id) in self.states.iter().zip(ids) {
            let rank = stored.rank(id);
            if let Some(count) = rank_count
                && rank >= count
            {
                let state = self.brief(state);
                let why = format!("{state} has the rank {rank}, which is not below {count}");
                return false_fact(fact, &why);
            }
            let read_back = stored.state(id);
            if read_back.downcast_ref() != Some(state) {
                let why = format!("{} comes back as {}", self.brief(state), read_back.brief());
                return false_fact(fact, &why);
            }
        }
        Ok(())
    }

    /// `keys` lists the sample as its goals.
    fn check_symmetry<K: Word>(&self, keys: &dyn KeySpace<K>) -> Result<(), Halt> {
        let Some(symmetry) = keys.symmetry(true) else {
            return false_fact("symmetric", "it maps keys of another type than those of packed");
        };
        for (state, key) in self.states.iter().zip(keys.goals().unwrap_or_default()) {
            self.tick()?;
            if !behaves_as_its_image(key, keys, &*symmetry)? {
                let why = format!(
                    "{} and one of its images differ in their moves or in being a goal",
                    self.brief(state)
                );
                return false_fact("symmetric", &why);
            }
        }
        Ok(())
    }
}
