//! A state as the commands see it.
//!
//! A search leaves out *decoration*: the objects that cannot affect winning. Pictures need them, so
//! a position that was reached by playing holds both boards.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use mice_puzzlescript::{Board, Game};
use mice_search::model::State;

#[derive(Clone)]
pub(super) struct Position {
    pub game: Arc<Game>,
    /// What a search knows, and what is printed.
    pub board: Board,
    pub is_won: bool,
    /// The same with its decoration, where the game has been played to here. It tells no two
    /// positions apart.
    pub decorated: Option<Board>,
}

impl Position {
    pub fn of(state: &State) -> Option<&Self> {
        state.downcast_ref()
    }

    pub fn rows(&self) -> Vec<String> {
        self.game.write_board(&self.board, self.is_won)
    }

    /// The board with all the objects that are known.
    pub fn fullest_board(&self) -> &Board {
        self.decorated.as_ref().unwrap_or(&self.board)
    }

    /// For each cell, the names of its objects, sorted and joined by spaces.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let board = self.fullest_board();
        let names_at = |row, column| {
            let objects = self.game.objects_at(board, row, column);
            let mut names: Vec<&str> = objects.iter().map(|object| object.name.as_str()).collect();
            names.sort_unstable();
            names.join(" ")
        };
        let row_of_names = |row| (0..board.width()).map(|column| names_at(row, column)).collect();
        (0..board.height()).map(row_of_names).collect()
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.game, &other.game) {
            self.board == other.board && self.is_won == other.is_won
        } else {
            self.rows() == other.rows()
        }
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rows().hash(hasher);
    }
}
