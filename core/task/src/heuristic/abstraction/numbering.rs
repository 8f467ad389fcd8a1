//! The hash table that numbers abstract states, by open addressing with linear probing.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, MemoryBudget, OutOfMemory, prefetch};

use super::keys::NO_KEY;
use super::relaxation::REST;
use super::space::Node;

/// As [`BudgetVec::filled`], with a look at the clock now and then.
pub(super) fn filled<T: Clone>(
    len: usize,
    value: T,
    meter: &mut Meter,
) -> Result<BudgetVec<T>, Halt> {
    const PART: usize = 1 << 18;
    let mut items = BudgetVec::new(&meter.memory);
    items.reserve(len)?;
    while items.len() < len {
        items.grow_to(len.min(items.len() + PART), value.clone())?;
        meter.poll()?;
    }
    Ok(items)
}

/// Where a search for a key begins, among so many slots.
#[inline(always)]
pub(super) fn home_slot(key: u64, slots: usize) -> usize {
    // Fibonacci hashing. The shift first lets the key's high bits reach the low ones.
    let mixed = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((u128::from(mixed) * slots as u128) >> 64) as usize
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    phase: u32,
    number: u32,
}

/// Numbers the nodes in order of arrival.
pub(super) struct Numbering {
    pub nodes: BudgetVec<Node>,
    /// Their number is a power of two.
    slots: BudgetVec<Slot>,
}

impl Numbering {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self { nodes: BudgetVec::new(memory), slots: BudgetVec::new(memory) }
    }

    pub fn into_nodes(self) -> BudgetVec<Node> {
        self.nodes
    }

    /// [`Self::make_room`] must have been called.
    #[inline]
    pub fn prefetch(&self, node: Node) {
        prefetch(&self.slots[self.home(node)]);
    }

    #[inline]
    fn home(&self, node: Node) -> usize {
        // The phase goes into high bits, so that it does not make one node like the next key.
        home_slot(node.key.wrapping_add(u64::from(node.phase) << 40), self.slots.len())
    }

    /// The slot that holds a node, or else the one where it belongs.
    #[inline]
    fn slot(&mut self, node: Node) -> &mut Slot {
        let mut index = self.home(node);
        loop {
            let Slot { key, phase, .. } = self.slots[index];
            if key == NO_KEY || (Node { key, phase }) == node {
                return &mut self.slots[index];
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// The node's number. A new node is added, so [`Self::make_room`] must have allowed for it.
    #[inline]
    pub fn number(&mut self, node: Node) -> Result<u32, OutOfMemory> {
        let number = self.nodes.len() as u32;
        let slot = self.slot(node);
        if slot.key != NO_KEY {
            return Ok(slot.number);
        }
        *slot = Slot { key: node.key, phase: node.phase, number };
        self.nodes.push(node)?;
        Ok(number)
    }

    /// Grows the table until it is at most two thirds full with `more` nodes. After a halt the
    /// table is not whole, and must be dropped.
    pub fn make_room(&mut self, more: usize, meter: &mut Meter) -> Result<(), Halt> {
        let needed = (self.nodes.len() + more) * 3 / 2 + 1;
        if needed <= self.slots.len() {
            return Ok(());
        }
        // The old slots are freed first, so that the budget never holds both.
        self.slots = BudgetVec::new(&meter.memory);
        let empty = Slot { key: NO_KEY, phase: REST, number: 0 };
        self.slots = filled(needed.next_power_of_two(), empty, meter)?;
        for number in 0..self.nodes.len() {
            let node = self.nodes[number];
            *self.slot(node) = Slot { key: node.key, phase: node.phase, number: number as u32 };
            meter.tick(1)?;
        }
        Ok(())
    }
}
