//! Where the parts of a task lie on its board, for a front end that runs the task itself.

use mice_task::{Stage, Value};

use crate::compiled::Compiled;
use crate::syntax::{Board, Rule};

impl Compiled {
    /// The value of each variable, if the task holds this board.
    pub fn state_of(&self, board: &Board) -> Option<Vec<Value>> {
        self.grounding.state_of(&board.pieces)
    }

    /// The cell of each variable.
    pub fn variable_cells(&self) -> &[usize] {
        &self.grounding.cells
    }

    /// The symbol of each value.
    pub fn symbols(&self) -> &[char] {
        &self.grounding.alphabet.symbols
    }

    /// The rule of an action, and the direction of its first way.
    pub fn rule_and_turn(&self, action: usize) -> (&Rule, u8) {
        (self.grounding.rule_of(action), self.grounding.turn_of(action, 0))
    }

    /// For each operator that an action chooses, the cell of its mover, if that is on the board.
    pub fn mover_cells(&self) -> Vec<Option<usize>> {
        let task = self.task();
        let mut cells = vec![None; task.operators.len()];
        for (index, action) in task.actions.iter().enumerate() {
            let Some(Stage::Choose(operators)) = action.stages.first() else { continue };
            for operator in operators.clone() {
                let [square, _] = self.grounding.single_step(index, operator).mover;
                cells[operator] = self.grounding.surface.cell(square);
            }
        }
        cells
    }
}
