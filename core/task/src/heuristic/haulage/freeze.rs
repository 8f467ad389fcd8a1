//! Frozen cells: those whose piece no solution ever changes.
//!
//! A *piece* is any value but the walker and the floor. Two boxes side by side against a wall are
//! frozen, since each could be pushed only into the other or from the other's cell.
//!
//! **Why it is sound.** Suppose that every piece is frozen, and that all other cells may hold
//! anything. Thaw a cell if an operator that changes it could apply even so, with the walker in a
//! cell that it can get to. The first frozen cell that a solution changed would have been thawed,
//! so those that are left never change. Operators that no solution applies are left out.
//!
//! **What it needs.** A task without shifts.
//!
//! **Source.** Freeze deadlocks in Sokoban, put as relaxed reachability (Bonet and Geffner, 2001).

use std::sync::Arc;

use smallvec::SmallVec;

use super::handling::Handling;
use super::walks::Walks;
use crate::model::{Operator, Task, Value, Values, Var};

/// What is known of a cell so far.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Frozen,
    /// It is frozen, and next to where the walker can get.
    FrozenNearWalker,
    /// It may come to hold anything but the walker.
    Open,
    /// It may come to hold the walker too.
    Reached,
}

impl Cell {
    fn is_frozen(self) -> bool {
        matches!(self, Self::Frozen | Self::FrozenNearWalker)
    }
}

type Cells = SmallVec<[Cell; 128]>;

pub(super) struct Freeze {
    walker: Value,
    floor: Value,
    /// Whether a walker can appear where none has gone.
    is_walker_made: bool,
    operators: Arc<Vec<Operator>>,
    /// For each cell, those to which some operator takes a walker from there.
    steps: Vec<SmallVec<[u16; 8]>>,
    /// For each cell, the operators that can change a piece in it.
    changers: Vec<Vec<u32>>,
}

impl Freeze {
    /// `is_useful` is false for an operator that no solution applies.
    pub fn new(
        task: &Task,
        handling: &Handling,
        walks: &Walks,
        is_useful: impl Fn(usize) -> bool,
    ) -> Self {
        let mut steps = vec![SmallVec::new(); task.domains.len()];
        for step in handling.transfers().filter(|transfer| transfer.allows(walks.walker)) {
            let from_there = &mut steps[usize::from(step.from)];
            if !from_there.contains(&step.to) {
                from_there.push(step.to);
            }
        }

        let never_frozen = Values::only(walks.walker) | Values::only(walks.floor);
        let mut changers = vec![Vec::new(); task.domains.len()];
        for (index, operator) in task.operators.iter().enumerate() {
            if !is_useful(index) {
                continue;
            }
            for effect in operator.effects() {
                if !operator.values_of(&operator.before(effect.var)).is_subset_of(never_frozen) {
                    changers[effect.var].push(index as u32);
                }
            }
        }

        Self {
            walker: walks.walker,
            floor: walks.floor,
            is_walker_made: handling.maker_of(walks.walker).is_some(),
            operators: Arc::clone(&task.operators),
            steps,
            changers,
        }
    }

    /// Thaws cells until no more can be, and returns the rest.
    pub fn frozen_cells(&self, board: &[Value]) -> SmallVec<[Var; 32]> {
        let mut cells = Cells::from_elem(Cell::Open, board.len());
        let mut frozen = SmallVec::<[Var; 32]>::new();
        for (cell, &value) in board.iter().enumerate() {
            if value != self.floor && value != self.walker {
                cells[cell] = Cell::Frozen;
                frozen.push(cell);
            }
        }
        for (cell, &value) in board.iter().enumerate() {
            if value == self.walker {
                self.flood(cell, &mut cells);
            }
        }

        loop {
            let before = frozen.len();
            frozen.retain(|&mut cell| !self.try_thaw(cell, board, &mut cells));
            if frozen.len() == before || frozen.is_empty() {
                return frozen;
            }
        }
    }

    /// Thaws a cell if some operator could change it, and says whether it did.
    fn try_thaw(&self, cell: Var, board: &[Value], cells: &mut Cells) -> bool {
        let mut changers = self.changers[cell].iter().map(|&index| &self.operators[index as usize]);
        if !changers.any(|operator| self.could_apply(operator, board, cells)) {
            return false;
        }
        if cells[cell] == Cell::FrozenNearWalker {
            self.flood(cell, cells);
        } else {
            cells[cell] = Cell::Open;
        }
        true
    }

    fn could_apply(&self, operator: &Operator, board: &[Value], cells: &Cells) -> bool {
        operator.conditions().iter().all(|condition| match cells[condition.var] {
            cell if cell.is_frozen() => condition.values.contains(board[condition.var]),
            Cell::Open => self.is_walker_made || condition.values != Values::only(self.walker),
            // A cell that the walker has reached may hold anything.
            _ => true,
        })
    }

    /// Lets the walker into a cell, and on from there.
    fn flood(&self, first: Var, cells: &mut Cells) {
        cells[first] = Cell::Reached;
        let mut stack = SmallVec::<[u16; 64]>::from_slice(&[first as u16]);
        while let Some(cell) = stack.pop() {
            for &next in &self.steps[usize::from(cell)] {
                let known = &mut cells[usize::from(next)];
                if *known == Cell::Open {
                    *known = Cell::Reached;
                    stack.push(next);
                } else if *known == Cell::Frozen {
                    *known = Cell::FrozenNearWalker;
                }
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        let listed: usize = self.changers.iter().map(|list| size_of_val(&list[..])).sum();
        (listed + size_of_val(&self.steps[..]) + size_of_val(&self.changers[..])) as u64
    }
}
