//! Actors and agents on two banks.

use mice_task::{Value, Var};

use super::model::River;
use super::people::Person;
use crate::puzzles::crossing::{Crowd, Seat};

/// Each person has a role of their own, which is their variable.
impl Crowd for River {
    fn pairs(&self) -> usize {
        self.pairs
    }

    fn seats(&self, var: Var, bank: Value) -> Vec<Seat> {
        vec![Seat { bank, pair: Person(var).pair(), role: var }]
    }

    fn label(&self, role: usize) -> String {
        Person(role).to_string().replace('_', "")
    }
}
