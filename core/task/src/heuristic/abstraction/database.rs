//! The table of one abstraction: a row of distances for each abstract state.
//!
//! Where most keys belong to a state, the key is the index of its row. Otherwise the table is a
//! hash table with linear probing. A slot then holds a key and its row, side by side so that one
//! fetch brings a short row too.

use mice_search::model::{Halt, Meter};
use mice_search::runtime::{BudgetVec, Reservation, prefetch};

use super::graph::{Costs, Graph, MAX_DISTANCE};
use super::keys::NO_KEY;
use super::numbering::{filled, home_slot};
use super::relaxation::REST;
use super::space::AbstractSpace;
use crate::model::Formula;

/// The words that a key takes in a hash table.
const KEY_WORDS: usize = 4;
/// Where keys are indices, a row that belongs to no state begins with this.
const UNUSED_ROW: u16 = MAX_DISTANCE + 1;
/// The slot of a key is fetched this many keys before it is needed.
const LOOK_AHEAD: usize = 8;

/// What the rows of all databases of a collection hold: for each goal, one distance for each kind
/// of [`Costs`]. With two goals a row may be `[whole 0, shared 0, whole 1, shared 1]`.
pub(super) struct Columns<'a> {
    /// Each is a list of alternatives.
    pub goals: Vec<&'a [Formula]>,
    pub costs: &'static [Costs],
}

impl Columns<'_> {
    pub fn len(&self) -> usize {
        self.goals.len() * self.costs.len()
    }
}

pub(super) struct Database {
    words: Vec<u16>,
    is_hashed: bool,
    slot_count: usize,
    /// The words of one slot.
    stride: usize,
}

impl Database {
    /// `None` if every distance is 0.
    pub fn new(
        graph: &Graph,
        space: &mut AbstractSpace<'_>,
        columns: &Columns<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        let states = states_at_rest(graph, space, meter)?;
        let goal_nodes = nodes_by_goal(graph, &states, space, columns, meter)?;
        if goal_nodes.iter().all(|nodes| nodes.len() == states.len()) {
            return Ok(None);
        }

        let mut database = Self::empty(states.len(), space.keys.count(), columns.len(), meter)?;
        let mut memory = Reservation::new(&meter.memory);
        memory.set(database.bytes())?;
        let slots = database.insert_all(graph, &states, meter)?;

        let mut word = database.stride - columns.len();
        for goals in &goal_nodes {
            for &costs in columns.costs {
                let distances = graph.distances(goals, costs, meter)?;
                for (&node, &slot) in states.iter().zip(slots.iter()) {
                    database.words[slot as usize * database.stride + word] =
                        distances[node as usize];
                    meter.tick(1)?;
                }
                word += 1;
            }
        }
        Ok(Some(database))
    }

    /// A table for so many `states`, in the form that takes less memory.
    fn empty(
        states: usize,
        key_count: Option<u64>,
        columns: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let slot_count = 2 * states + 1;
        let stride = KEY_WORDS + columns;
        if let Some(key_count) = key_count
            && key_count <= (slot_count * stride / columns) as u64
        {
            let slot_count = key_count as usize;
            let words = filled(slot_count * columns, UNUSED_ROW, meter)?.take();
            return Ok(Self { words, is_hashed: false, slot_count, stride: columns });
        }
        // Four such words are `NO_KEY`.
        let words = filled(slot_count * stride, u16::MAX, meter)?.take();
        Ok(Self { words, is_hashed: true, slot_count, stride })
    }

    /// Gives each of these nodes a slot, and lists those.
    fn insert_all(
        &mut self,
        graph: &Graph,
        nodes: &[u32],
        meter: &mut Meter,
    ) -> Result<BudgetVec<u32>, Halt> {
        let mut slots = BudgetVec::new(&meter.memory);
        slots.reserve(nodes.len())?;
        for (nth, &node) in nodes.iter().enumerate() {
            if let Some(&later) = nodes.get(nth + LOOK_AHEAD) {
                self.prefetch(graph.nodes[later as usize].key);
            }
            slots.push(self.insert(graph.nodes[node as usize].key) as u32)?;
            meter.tick(1)?;
        }
        Ok(slots)
    }

    fn insert(&mut self, key: u64) -> usize {
        if !self.is_hashed {
            return key as usize;
        }
        let slot = self.probe(key);
        let words: [u16; KEY_WORDS] = bytemuck::cast(key);
        self.words[slot * self.stride..][..KEY_WORDS].copy_from_slice(&words);
        slot
    }

    #[inline(always)]
    fn key_in(&self, slot: usize) -> u64 {
        let words = &self.words[slot * self.stride..][..KEY_WORDS];
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(words))
    }

    /// The slot of a hash table that holds a key, or else the empty one where it belongs.
    #[inline(always)]
    fn probe(&self, key: u64) -> usize {
        let mut slot = home_slot(key, self.slot_count);
        while self.key_in(slot) != key && self.key_in(slot) != NO_KEY {
            slot = if slot + 1 == self.slot_count { 0 } else { slot + 1 };
        }
        slot
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let slot = if self.is_hashed { home_slot(key, self.slot_count) } else { key as usize };
        prefetch(self.words.as_ptr().wrapping_add(slot.wrapping_mul(self.stride)));
    }

    /// `None` for a state that cannot be reached from the start.
    #[inline(always)]
    pub fn row(&self, key: u64) -> Option<&[u16]> {
        if self.is_hashed {
            let slot = self.probe(key);
            let row = &self.words[slot * self.stride..][KEY_WORDS..self.stride];
            return (self.key_in(slot) != NO_KEY).then_some(row);
        }
        if key >= self.slot_count as u64 {
            return None;
        }
        let row = &self.words[key as usize * self.stride..][..self.stride];
        (row[0] != UNUSED_ROW).then_some(row)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.words) as u64
    }
}

/// The nodes that stand for real states: those between two moves that are not forbidden.
fn states_at_rest(
    graph: &Graph,
    space: &mut AbstractSpace<'_>,
    meter: &mut Meter,
) -> Result<BudgetVec<u32>, Halt> {
    let mut states = BudgetVec::new(&meter.memory);
    for (number, node) in (0..).zip(graph.nodes.iter()) {
        // The start is taken as it is given, even if it is forbidden.
        let is_start = number == 0;
        if node.phase == REST && (is_start || !space.is_forbidden(node.key)) {
            states.push(number)?;
        }
        meter.tick(1)?;
    }
    Ok(states)
}

/// For each goal of the `columns`, those of the `nodes` that may meet it.
fn nodes_by_goal(
    graph: &Graph,
    nodes: &[u32],
    space: &mut AbstractSpace<'_>,
    columns: &Columns<'_>,
    meter: &mut Meter,
) -> Result<Vec<BudgetVec<u32>>, Halt> {
    let mut by_goal = Vec::new();
    by_goal.resize_with(columns.goals.len(), || BudgetVec::new(&meter.memory));
    let mut met = Vec::new();
    for &node in nodes {
        space.each_goal_met(graph.nodes[node as usize].key, &columns.goals, |goal| met.push(goal));
        for goal in met.drain(..) {
            by_goal[goal].push(node)?;
        }
        meter.tick(columns.goals.len())?;
    }
    Ok(by_goal)
}
