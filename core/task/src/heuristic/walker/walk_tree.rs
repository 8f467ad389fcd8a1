//! The macro moves from one position, found by a breadth-first search of where the walker can walk.
//!
//! A *walk* only takes the walker to an empty cell, and any other action is a *push*. A *macro
//! move* is a shortest series of walks, and then a push or a walk into a goal. The search gives a
//! tree of shortest walks, and every push that can be made from a cell of the tree is one macro
//! move.

use smallvec::{SmallVec, smallvec};

use super::task::{Action, Position, WalkerTask};

const NONE: u32 = u32::MAX;

/// The actions that can apply with the walker in each cell, in move order.
pub(super) struct ActionIndex(pub Vec<Vec<Action>>);

impl ActionIndex {
    #[inline]
    pub fn at(&self, cell: u16) -> &[Action] {
        &self.0[usize::from(cell)]
    }

    #[inline]
    pub fn walks_from(&self, cell: u16) -> impl Iterator<Item = &Action> {
        self.at(cell).iter().filter(|action| action.is_walk)
    }
}

/// What is known of one cell. Each field may be `NONE`.
#[derive(Clone, Copy)]
struct Square {
    /// The index of the piece that is here.
    piece: u32,
    /// The last operator of the first shortest walk to here.
    entered_by: u32,
    /// The length of that walk. It is 0 under a piece, so that the search takes the cell as
    /// visited.
    steps: u32,
}

/// The first shortest walk to each cell that the walker can reach without a push.
pub(super) struct WalkTree<'a> {
    walker: &'a WalkerTask,
    index: &'a ActionIndex,
    position: &'a Position,
    squares: SmallVec<[Square; 128]>,
}

impl<'a> WalkTree<'a> {
    #[inline]
    pub fn new(walker: &'a WalkerTask, index: &'a ActionIndex, position: &'a Position) -> Self {
        let unvisited = Square { piece: NONE, entered_by: NONE, steps: NONE };
        let mut squares: SmallVec<[Square; 128]> = smallvec![unvisited; index.0.len()];
        for (&cell, piece) in position.pieces.iter().zip(0..) {
            squares[usize::from(cell)] = Square { piece, entered_by: NONE, steps: 0 };
        }
        squares[usize::from(position.walker)].steps = 0;

        let mut queue: SmallVec<[u16; 128]> = smallvec![position.walker];
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            let steps = squares[usize::from(cell)].steps + 1;
            for walk in index.walks_from(cell) {
                let square = &mut squares[usize::from(walk.end)];
                if square.steps == NONE {
                    square.entered_by = walk.operator;
                    square.steps = steps;
                    queue.push(walk.end);
                }
            }
        }
        Self { walker, index, position, squares }
    }

    #[inline]
    fn piece_in(&self, cell: u16) -> Option<usize> {
        match self.squares[usize::from(cell)].piece {
            NONE => None,
            piece => Some(piece as usize),
        }
    }

    /// The position after a push, if it can be made.
    #[inline(always)]
    fn after_push(&self, push: &Action) -> Option<Position> {
        if push.clear.iter().any(|&cell| self.piece_in(cell).is_some()) {
            return None;
        }
        self.walker.pushed(self.position, push, |cell| self.piece_in(cell))
    }

    /// Visits each macro move with its last action, the number of walks before that, and the
    /// position after it. The last action is a push, or a walk that ends in a goal.
    ///
    /// It goes through the tree depth first. So macro moves come in the order of their operators,
    /// and the first cheapest solution is the one that a plain search would find.
    #[inline]
    pub fn each_macro_move(&self, mut visit: impl FnMut(&Action, u32, Position)) {
        let unfilled = self.walker.unfilled(&self.position.pieces);
        let is_goal_at = |cell| unfilled.is_some_and(|count| self.walker.completes(cell, count));
        // The actions that are still to be tried: in the current cell, and in each before it.
        let mut untried = self.index.at(self.position.walker).iter();
        let mut stack = SmallVec::<[_; 64]>::new();
        loop {
            let Some(action) = untried.next() else {
                let Some(earlier) = stack.pop() else { return };
                untried = earlier;
                continue;
            };
            let walks = stack.len() as u32;
            if !action.is_walk {
                if let Some(next) = self.after_push(action) {
                    visit(action, walks, next);
                }
                continue;
            }

            let is_in_tree = self.squares[usize::from(action.end)].entered_by == action.operator;
            if !is_in_tree {
                continue;
            }
            if is_goal_at(action.end) {
                visit(action, walks, Position { walker: action.end, ..self.position.clone() });
            } else {
                stack.push(untried);
                untried = self.index.at(action.end).iter();
            }
        }
    }

    /// The operators of the walk to a cell.
    pub fn walk_to(&self, mut cell: u16) -> Vec<u32> {
        let mut operators = Vec::new();
        loop {
            let operator = self.squares[usize::from(cell)].entered_by;
            if operator == NONE {
                break;
            }
            operators.push(operator);
            cell = self.walker.actions[operator as usize].stand;
        }
        operators.reverse();
        operators
    }
}
