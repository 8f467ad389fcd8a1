//! Applies the effects of operators to packed states.
//!
//! Most operators compile to a *patch*: some bits to clear, some to flip, and some fields to copy.
//! Any other is interpreted, an effect at a time.

use std::ops::Range;
use std::sync::Arc;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;

use super::layout::{Field, Layout, PackedState};
use crate::model::{Operator, Source, ValueMap, Values, Var};

/// An effect that copies a code unchanged.
struct FieldCopy {
    from: Field,
    to: Field,
}

/// Two variables that must be equal, and that are so just if their codes are.
#[derive(Clone, Copy)]
struct Twins(Field, Field);

/// The effects of an operator as operations on bits.
#[derive(Default)]
struct Patch {
    clear: u128,
    flip: u128,
    /// A range of [`Effects::copies`].
    copies: Range<u32>,
    /// If not, the operator needs more than this, and is interpreted.
    is_complete: bool,
}

pub(super) struct Effects {
    operators: Arc<Vec<Operator>>,
    layout: Arc<Layout>,
    /// One for each operator.
    patches: Vec<Patch>,
    copies: Vec<FieldCopy>,
    /// For each operator, its first two twins. Most matches of such an operator fail on them.
    first_twins: Vec<Option<Twins>>,
    /// It covers the operators too.
    memory: Reservation,
}

impl Effects {
    pub fn new(
        operators: &Arc<Vec<Operator>>,
        layout: &Arc<Layout>,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut memory = Reservation::new(&meter.memory);
        memory.add(operators.len() * (size_of::<Patch>() + size_of::<Option<Twins>>()))?;
        let mut effects = Self {
            operators: Arc::clone(operators),
            layout: Arc::clone(layout),
            patches: Vec::with_capacity(operators.len()),
            copies: Vec::new(),
            first_twins: operators.iter().map(|operator| first_twins(operator, layout)).collect(),
            memory,
        };
        for operator in operators.iter() {
            let patch = effects.patch_for(operator).unwrap_or_default();
            effects.patches.push(patch);
            effects.memory.add(operator.bytes())?;
            meter.tick(1)?;
        }
        Ok(effects)
    }

    #[inline(always)]
    pub fn operator_count(&self) -> usize {
        self.patches.len()
    }

    /// `None` if the operator compares or translates values, or the state outgrows two words.
    fn patch_for(&mut self, operator: &Operator) -> Option<Patch> {
        let layout = &self.layout;
        if layout.bits > u128::BITS || operator.has_twins() || operator.guard().is_some() {
            return None;
        }
        let first_copy = self.copies.len() as u32;
        let mut patch = Patch { is_complete: true, ..Patch::default() };
        for effect in operator.effects() {
            let to = layout.field(effect.var);
            match effect.source {
                Source::Const(value) => {
                    patch.clear |= u128::from(to.mask) << to.offset;
                    patch.flip |= u128::from(layout.code(effect.var, value)) << to.offset;
                }
                Source::Copy(var) if layout.share_codes(var, effect.var) => {
                    self.copies.push(FieldCopy { from: layout.field(var), to });
                }
                Source::Map(var, ref map) if var == effect.var => {
                    let flipped =
                        flipped_bits(var, operator.values_of(&Source::Copy(var)), map, layout)?;
                    patch.flip |= u128::from(flipped) << to.offset;
                }
                Source::Copy(_) | Source::Map(..) => return None,
            }
        }
        patch.copies = first_copy..self.copies.len() as u32;
        Some(patch)
    }

    /// For an operator whose conditions allow the state. Its twins or its guard may still fail.
    #[inline(always)]
    pub fn successor<S: PackedState>(&self, index: usize, state: &S) -> Option<S> {
        let patch = &self.patches[index];
        if !patch.is_complete {
            if let Some(Twins(one, other)) = self.first_twins[index]
                && state.read(one) != state.read(other)
            {
                return None;
            }
            return self.interpret(index, state);
        }
        let mut next = state.patched(patch.clear, patch.flip);
        for copy in patch.copies.clone() {
            let FieldCopy { from, to } = self.copies[copy as usize];
            next.write(to, state.read(from));
        }
        Some(next)
    }

    #[inline(never)]
    fn interpret<S: PackedState>(&self, index: usize, state: &S) -> Option<S> {
        let operator = &self.operators[index];
        let value_of = |var| self.layout.value(state, var);
        if !operator.relations_hold(&value_of) {
            return None;
        }
        let mut next = state.clone();
        for effect in operator.effects() {
            self.layout.set(&mut next, effect.var, effect.source.value(&value_of));
        }
        Some(next)
    }
}

fn first_twins(operator: &Operator, layout: &Layout) -> Option<Twins> {
    let twinned = operator.conditions().iter().find(|condition| {
        condition.twin != condition.var && layout.share_codes(condition.twin, condition.var)
    })?;
    Some(Twins(layout.field(twinned.twin), layout.field(twinned.var)))
}

/// The bits of a variable's code that a map flips, if those are the same for all these values, as
/// when a light is switched.
fn flipped_bits(var: Var, values: Values, map: &ValueMap, layout: &Layout) -> Option<u8> {
    let flipped = |value| layout.code(var, value) ^ layout.code(var, map[usize::from(value)]);
    let first = flipped(values.iter().next()?);
    values.iter().all(|value| flipped(value) == first).then_some(first)
}
