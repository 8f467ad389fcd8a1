//! What each operator does with tokens: which it moves, which it destroys, and which it makes.
//!
//! A *token* is the value in one cell, and a *cell* is a variable of the task.

use smallvec::SmallVec;

use crate::heuristic::tokens::{Operator, Transfer};
use crate::model::{self, Departure, Task, TokenFlow, Value, Values, Var};

/// A token that an operator takes off the board.
pub(super) struct Loss {
    pub cell: Var,
    pub values: Values,
}

/// An operator as what becomes of the tokens in the cells that it changes.
pub(super) struct Handled {
    /// Its cost, and the tokens that go to another cell.
    pub moves: Operator,
    pub losses: SmallVec<[Loss; 2]>,
    /// The values of which it may make a token.
    made: Values,
}

/// The operators of a task, in their order.
pub(super) struct Handling {
    pub operators: Vec<Handled>,
}

impl Handling {
    pub fn new(task: &Task, costs: &[u32]) -> Self {
        let priced = task.operators.iter().zip(costs);
        Self { operators: priced.map(|(operator, &cost)| Handled::new(operator, cost)).collect() }
    }

    /// The first operator that may make a token of this value.
    pub fn maker_of(&self, value: Value) -> Option<usize> {
        self.operators.iter().position(|operator| operator.made.contains(value))
    }

    /// Whether some operator may move a token of this value.
    pub fn moves(&self, value: Value) -> bool {
        self.transfers().any(|transfer| transfer.allows(value))
    }

    pub fn transfers(&self) -> impl Iterator<Item = &Transfer> {
        self.operators.iter().flat_map(|operator| &operator.moves.transfers)
    }
}

impl Handled {
    fn new(operator: &model::Operator, cost: u32) -> Self {
        let flow = TokenFlow::of(operator);
        let mut transfers = SmallVec::new();
        let mut losses = SmallVec::new();
        for Departure { from, to } in flow.departures {
            let values = operator.values_of(&operator.before(from));
            match to {
                Some(to) => {
                    transfers.push(Transfer { from: from as u16, to: to as u16, symbols: values.0 })
                }
                None => losses.push(Loss { cell: from, values }),
            }
        }
        let mut made = Values::NONE;
        for effect in flow.creations {
            made |= operator.values_of(&effect.source);
        }
        Self { moves: Operator { cost, transfers }, losses, made }
    }
}
