//! The two-bit [mark](crate::store::marks) of every rank, as two bitmaps that are laid out as the
//! layers are. So a layer is marked a word at a time.

use super::plane::{Layout, Plane};
use crate::model::{Halt, Meter};
use crate::runtime::{MemoryBudget, OutOfMemory};

pub(super) struct MarkPlanes {
    layout: Layout,
    /// The low and the high bit of each mark.
    planes: [Plane; 2],
}

impl MarkPlanes {
    /// All ranks are unvisited.
    pub fn new(layout: Layout, memory: &MemoryBudget) -> Result<Self, OutOfMemory> {
        Ok(Self { layout, planes: [layout.new_plane(memory)?, layout.new_plane(memory)?] })
    }

    pub fn get(&self, rank: u64) -> u64 {
        let position = self.layout.position(rank);
        let [low, high] = &self.planes;
        low.bit(position) | (high.bit(position) << 1)
    }

    /// Gives this `mark` to every state of a new `layer`, which all lie in the `occupied` blocks.
    pub fn set_all(
        &mut self,
        layer: &Plane,
        occupied: &[u32],
        mark: u64,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if (mark >> bit) & 1 == 0 {
                continue;
            }
            for &block in occupied {
                copy_set_bits(layer, plane, block, self.layout.block_words);
                meter.tick(1)?;
            }
        }
        Ok(())
    }
}

/// Sets each bit of one `block` that is set in the same block of another plane.
#[inline]
fn copy_set_bits(from: &Plane, to: &mut Plane, block: u32, block_words: usize) {
    let first_word = block as usize * block_words;
    let from = &from.blocks()[first_word..][..block_words];
    let to = &mut to.blocks_mut()[first_word..][..block_words];
    for (target, source) in to.iter_mut().zip(from) {
        *target |= source;
    }
}
