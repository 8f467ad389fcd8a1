//! The facts that pack a state into a key, and the loops that are compiled for them.
//!
//! A puzzle declares how it packs by closures, which must be inlined into the hot loops. Their
//! types are known only where they are declared. So that is where they become a [`Packing`], an
//! object that hands out those loops, and [`Facts`] holds it until a search needs them.

use std::any::Any;
use std::sync::Arc;

use super::codec::{Codec, Key, Packed};
use super::keys::{KeySpace, Keyed, Keys};
use super::registry::StateRegistry;
use super::typed::TypedSpace;
use super::typed_registry::TypedRegistry;
use crate::model::{Facts, Halt, Meter, Puzzle, Ranks};

impl<P: Puzzle> Facts<P> {
    /// A state packs into a `u64` or `u128` without loss: `unpack` undoes `pack`.
    ///
    /// A packed puzzle that is also reversible, or advances, is counted on all cores.
    pub fn packed<K: Key>(
        self,
        pack: impl Fn(&P, &P::State) -> K + Copy + Send + Sync + 'static,
        unpack: impl Fn(&P, K) -> P::State + Copy + Send + Sync + 'static,
    ) -> Self {
        self.packed_with_step(pack, unpack, |_| None)
    }

    /// Also takes the step of [`Self::advances`], which is then inlined in place of a call for each
    /// move.
    #[doc(hidden)]
    pub fn packed_with_step<K: Key>(
        mut self,
        pack: impl Fn(&P, &P::State) -> K + Copy + Send + Sync + 'static,
        unpack: impl Fn(&P, K) -> P::State + Copy + Send + Sync + 'static,
        step: impl Fn(&P::Move) -> Option<u32> + Copy + Send + Sync + 'static,
    ) -> Self {
        self.declared.packing = Some(hide::<P>(Packed { pack, unpack, step }));
        self
    }

    /// Each state has its own rank below `count`, most ranks are states, and `unrank` undoes
    /// `rank`. A state then takes a few bits of memory.
    pub fn ranked(
        mut self,
        count: u64,
        rank: impl Fn(&P, &P::State) -> u64 + Copy + Send + Sync + 'static,
        unrank: impl Fn(&P, u64) -> P::State + Copy + Send + Sync + 'static,
    ) -> Self {
        let codec = Packed { pack: rank, unpack: unrank, step: |_: &P::Move| Some(1) };
        self.declared.ranking = Some(Ranks { count, loops: hide::<P>(codec) });
        self
    }

    pub(super) fn packing(&self) -> Option<&dyn Packing<P>> {
        self.declared.packing.as_deref().map(reveal)
    }

    /// The number of ranks, and the packing that gives them.
    pub(super) fn ranking(&self) -> Option<(u64, &dyn Packing<P>)> {
        self.declared.ranking.as_ref().map(|ranks| (ranks.count, reveal(&*ranks.loops)))
    }
}

/// `Facts` lies in a lower layer, which cannot name [`Packing`], so it holds one as `Any`.
fn hide<P: Puzzle>(packing: impl Packing<P> + 'static) -> Box<dyn Any + Send + Sync> {
    Box::new(Box::new(packing) as Box<dyn Packing<P>>)
}

/// Undoes [`hide`].
fn reveal<P: Puzzle>(loops: &(dyn Any + Send + Sync)) -> &dyn Packing<P> {
    &**loops.downcast_ref::<Box<dyn Packing<P>>>().expect("only this file stores packings")
}

/// A packing with its closures' types erased. The loops that it hands out have them inlined.
pub(super) trait Packing<P: Puzzle>: Send + Sync {
    /// An empty registry. Where the keys are ranks, `ranks` says how many there are.
    fn registry(
        &self,
        space: Arc<TypedSpace<P>>,
        ranks: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Box<dyn StateRegistry>, Halt>;
    fn keys(&self, space: Arc<TypedSpace<P>>) -> Keys;
}

impl<P, C> Packing<P> for C
where
    P: Puzzle,
    C: Codec<P, Stored: Key>,
{
    fn registry(
        &self,
        space: Arc<TypedSpace<P>>,
        ranks: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Box<dyn StateRegistry>, Halt> {
        Ok(Box::new(TypedRegistry::new(space, *self, ranks, meter)?))
    }

    fn keys(&self, space: Arc<TypedSpace<P>>) -> Keys {
        let keys: Box<dyn KeySpace<C::Stored>> = Box::new(Keyed { space, codec: *self });
        Keys::new(keys)
    }
}
