//! One level of a game.

use std::sync::{Arc, OnceLock};

use mice_puzzlescript::{Board, Game, Key, Level, Play, SearchLevel};
use mice_search::model::{Error, Move, Result, State};
use mice_search::text::grouped;

use super::position::Position;

/// How a level's board is taken.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// As it is in the game's file, so `run_rules_on_level_start` applies.
    AsWritten,
    /// As it is after a key.
    InPlay,
}

#[derive(Clone)]
pub(super) struct GameLevel {
    pub game: Arc<Game>,
    /// Among the levels that can be played, from 1.
    pub number: usize,
    level: Level,
    opening: Opening,
    /// The board that waits for the first key.
    pub start: Board,
    pub starts_won: bool,
    /// Compiled when it is first needed, and shared with the positions that play reaches.
    search: Arc<OnceLock<SearchLevel>>,
}

/// The same error in the core's own type, with the line of the game's file.
pub(super) fn core_error(error: mice_puzzlescript::Error) -> Error {
    let unplaced = match error.limit {
        Some(limit) => Error::limit(error.message, grouped(limit)),
        None => Error::input(error.message),
    };
    unplaced.within(format_args!("line {}", error.line))
}

pub(super) fn key_named(name: &str) -> Option<Key> {
    Key::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
}

impl GameLevel {
    /// The game must have a level with this number.
    pub fn new(game: &Arc<Game>, number: usize) -> Result<Self> {
        let level = game.levels()[number - 1].clone();
        let play = Play::begin(Arc::clone(game), &level).map_err(core_error)?;
        Ok(Self {
            game: Arc::clone(game),
            number,
            level,
            opening: Opening::AsWritten,
            start: play.board(),
            starts_won: play.is_won(),
            search: Arc::default(),
        })
    }

    /// The same game from any board.
    pub fn starting_at(&self, board: Board, is_won: bool) -> Self {
        Self {
            game: Arc::clone(&self.game),
            number: self.number,
            level: Level { line: self.level.line, board: board.clone() },
            opening: Opening::InPlay,
            start: board,
            starts_won: is_won,
            search: Arc::default(),
        }
    }

    /// The same from a position that play has reached, which needs nothing compiled anew.
    pub fn continued_from(&self, position: &Position) -> Self {
        let mut continued = self.starting_at(position.fullest_board().clone(), position.is_won);
        if self.search().state_of(&position.board, position.is_won).is_some() {
            continued.search = Arc::clone(&self.search);
        }
        continued
    }

    #[inline]
    pub fn search(&self) -> &SearchLevel {
        self.search.get_or_init(|| {
            SearchLevel::new(
                &self.game,
                &Level { line: self.level.line, board: self.start.clone() },
            )
        })
    }

    pub fn start_state(&self) -> Vec<u64> {
        self.search().state_of(&self.start, self.starts_won).expect("it was compiled for it")
    }

    /// A game at the start, with every object.
    pub fn play(&self) -> Play {
        let game = Arc::clone(&self.game);
        match self.opening {
            Opening::AsWritten => {
                Play::begin(game, &self.level).expect("it began when it was read")
            }
            Opening::InPlay => Play::resume(game, &self.level, self.starts_won),
        }
    }

    /// Plays moves from the start, and shows the game to `look` after each.
    pub fn replay(
        &self,
        moves: impl Iterator<Item = Move>,
        mut look: impl FnMut(&Play),
    ) -> Result<Play> {
        let mut play = self.play();
        for made in moves {
            let key = key_named(&made.to_string()).expect("every move of a game is a key");
            play.press(key).map_err(core_error)?;
            look(&play);
        }
        Ok(play)
    }

    /// The position of a board that has all its objects, even those that a search leaves out.
    pub fn position(&self, decorated: Board, is_won: bool) -> State {
        let search = self.search();
        let board = match search.state_of(&decorated, is_won) {
            Some(state) => search.board_of(&state),
            // A restart has led to where no search goes.
            None => decorated.clone(),
        };
        let game = Arc::clone(&self.game);
        State::position(Position { game, board, is_won, decorated: Some(decorated) })
    }
}

impl PartialEq for GameLevel {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.starts_won == other.starts_won && self.game == other.game
    }
}
