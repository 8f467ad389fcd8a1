//! A plain, slow interpreter, to which the tests hold the fast one.
//!
//! This file has what follows a key: a turn, the further turns of `again`, restarts and winning.
//! [`turn`] has what happens within one turn.

mod turn;

use std::collections::HashSet;

use self::turn::Turn;
use crate::model::{Board, Game, Key, Quantifier, Selector};

/// The state of one player's game between keys.
#[derive(Clone)]
pub(super) struct Reference<'a> {
    game: &'a Game,
    pub board: Board,
    pub is_won: bool,
    checkpoint: Board,
}

impl<'a> Reference<'a> {
    /// `None` if the level's opening turns never end.
    pub fn begin(game: &'a Game, board: &Board) -> Option<Self> {
        let mut play =
            Self { game, board: board.clone(), is_won: false, checkpoint: board.clone() };
        let goes_again = play.open();
        if goes_again && !play.run_turns(None) {
            return None;
        }
        Some(play)
    }

    pub fn press(&mut self, key: Key) {
        let before = self.clone();
        if !self.run_turns(Some(key)) {
            *self = before;
        }
    }

    /// Plays the turn of `run_rules_on_level_start`, and says whether another follows.
    fn open(&mut self) -> bool {
        if !self.game.settings.run_rules_on_level_start {
            return false;
        }
        let Some((board, commands)) = Turn::play(self.game, &self.board, None) else {
            return false;
        };
        let has_changed = board != self.board;
        self.board = board;
        if commands.checkpoint {
            self.checkpoint = self.board.clone();
        }
        commands.again && has_changed
    }

    /// Plays a turn and those that follow it. False if they never end.
    fn run_turns(&mut self, mut key: Option<Key>) -> bool {
        let mut seen = HashSet::new();
        while seen.insert((self.board.clone(), self.checkpoint.clone(), key)) {
            let Some((board, commands)) = Turn::play(self.game, &self.board, key) else {
                return true;
            };
            let goes_again;
            if commands.restart {
                self.board = self.checkpoint.clone();
                goes_again = self.open();
                self.is_won = self.meets_win_conditions();
            } else {
                let has_changed = board != self.board;
                self.board = board;
                goes_again = commands.again && has_changed;
                let is_judged = key.is_some() || has_changed;
                self.is_won = commands.win || (is_judged && self.meets_win_conditions());
                if commands.checkpoint {
                    self.checkpoint = self.board.clone();
                }
            }
            if self.is_won || !goes_again {
                return true;
            }
            key = None;
        }
        false
    }

    fn meets_win_conditions(&self) -> bool {
        let conditions = &self.game.win_conditions;
        let all_hold = conditions.iter().all(|condition| {
            let cells = 0..self.board.grid.cells();
            let mut are_in_place = cells
                .filter(|&cell| selects(&condition.subject, &self.board, cell))
                .map(|cell| selects(&condition.place, &self.board, cell));
            match condition.quantifier {
                Quantifier::All => are_in_place.all(|is_in_place| is_in_place),
                Quantifier::Some => are_in_place.any(|is_in_place| is_in_place),
                Quantifier::No => !are_in_place.any(|is_in_place| is_in_place),
            }
        });
        all_hold && !conditions.is_empty()
    }
}

/// Whether a cell has what a name stands for.
fn selects(selector: &Selector, board: &Board, cell: usize) -> bool {
    let tests = selector.tests.iter();
    let passed = tests.filter(|test| test.accepts_kind(board.get(test.layer, cell))).count();
    if selector.needs_all { passed == selector.tests.len() } else { passed > 0 }
}
