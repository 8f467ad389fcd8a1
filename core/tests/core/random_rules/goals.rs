//! Whether a board meets the goal of a rule file, as the manual states it.

use super::game::{Game, Goal, Grid};
use super::matching::{allows, at, cells_of};

impl Game {
    fn meets(&self, goal: &Goal, board: &Grid) -> bool {
        if let Some(picture) = &goal.picture {
            let mut pairs = picture.concat().into_iter().zip(board.concat());
            return pairs.all(|(letter, held)| allows(letter, held));
        }
        let count =
            |letter| board.concat().into_iter().filter(|&held| allows(letter, held)).count();
        let is_covered = |letter| {
            cells_of('m', &self.marks).iter().all(|&cell| allows(letter, at(board, cell).unwrap()))
        };
        let is_listed = |row| {
            goal.rows
                .iter()
                .any(|picture| self.matches(board, picture, (row, 0), 0, &mut Vec::new()))
        };
        goal.cover.is_none_or(is_covered)
            && goal.count.is_none_or(|(letter, wanted)| count(letter) == wanted)
            && goal.anywhere.iter().all(|picture| self.lies_somewhere(board, picture))
            && !goal.nowhere.iter().any(|picture| self.lies_somewhere(board, picture))
            && (goal.rows.is_empty() || (0..board.len() as i32).all(is_listed))
    }

    pub fn is_goal(&self, board: &Grid) -> bool {
        self.goals.iter().any(|goal| self.meets(goal, board))
    }
}
