//! What a strategy asks of an expansion, and what it gets back.

use super::interner::Id;

/// Lists of children begin with room for this many, since growing them is much of a tiny search.
pub(super) const FIRST_CHILDREN: usize = 32;

/// Which children to generate, and what to note of each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expand {
    /// Predecessors in place of children.
    pub backward: bool,
    /// Leave out the children that are provably lost.
    pub prune: bool,
    /// What each move costs.
    pub costs: bool,
    /// How far each move advances.
    pub steps: bool,
    /// Number nothing: a child that is new comes back as `NONE`.
    pub look_only: bool,
}

impl Expand {
    /// Whether nothing is asked but the children themselves.
    pub(super) fn is_plain(self) -> bool {
        !(self.prune || self.costs || self.steps)
    }
}

/// The children of a batch of parents, in move order.
#[derive(Debug)]
pub struct Children {
    pub ids: Vec<Id>,
    /// For each child, its parent's index in the batch.
    pub parents: Vec<u32>,
    /// Empty unless they were asked for, as are the steps.
    pub costs: Vec<f64>,
    pub steps: Vec<u32>,
}

impl Children {
    pub(super) fn clear(&mut self) {
        self.ids.clear();
        self.parents.clear();
        self.costs.clear();
        self.steps.clear();
    }

    /// Gives this parent to all the first `len` children that have none yet.
    #[inline(always)]
    pub(super) fn note_parent(&mut self, parent: u32, len: usize) {
        // Most states have few children, and a fixed number of writes needs no branch to predict.
        const USUAL_CHILDREN: usize = 8;
        self.parents.extend([parent; USUAL_CHILDREN]);
        self.parents.resize(len, parent);
    }

    /// Takes all that the `other` has noted of its children, which have no numbers yet.
    pub(super) fn append(&mut self, other: &mut Self) {
        self.parents.append(&mut other.parents);
        self.costs.append(&mut other.costs);
        self.steps.append(&mut other.steps);
    }

    /// What the move to the child with this index costs: 1 where costs were not asked for.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> f64 {
        self.costs.get(index).copied().unwrap_or(1.0)
    }
}

impl Default for Children {
    fn default() -> Self {
        let list = || Vec::with_capacity(FIRST_CHILDREN);
        Self { ids: list(), parents: list(), costs: Vec::new(), steps: Vec::new() }
    }
}
