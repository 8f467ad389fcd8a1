//! Keys as people write them, and what they do in an answer.

use std::cell::RefCell;

use mice_puzzlescript::{Key, Play};
use mice_search::model::{Result, State};
use mice_search::space::{MoveTest, Player};
use mice_search::text::{is_mostly, is_near, is_spelt_in};

use super::instance::{GameLevel, core_error, key_named};
use super::position::Position;
use super::puzzle::described;
use crate::puzzles::notation::Notation;
use crate::puzzles::tokens::{Token, tokens};
use crate::puzzles::written_move::{Base, WrittenMove};

/// In the order of [`Key::ALL`].
const LETTERS: &str = "ULDRX";
const FILLERS: [&str; 5] = ["and", "go", "move", "press", "then"];
/// A longer word that is mostly keys has a slip in it.
const LONGEST_WORD: usize = 12;

fn key_of_letter(letter: char) -> Option<Key> {
    Some(Key::ALL[LETTERS.find(letter.to_ascii_uppercase())?])
}

impl Notation for GameLevel {
    /// Reads words, as in `up, up, action`, and letters, as in `UUX`. `None` if the text has
    /// no key, or a word that is neither keys nor a filler.
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        let mut keys = Vec::new();
        for token in tokens(text).filter(|token| !token.is_among(&FILLERS)) {
            match token {
                Token::Word(word) if let Some(key) = key_named(word) => keys.push(key),
                Token::Word(word) => {
                    for letter in word.chars() {
                        keys.push(key_of_letter(letter)?);
                    }
                }
                Token::Arrow | Token::Close => {}
                _ => return None,
            }
        }
        if keys.is_empty() {
            return None;
        }
        Some(keys.into_iter().map(|key| WrittenMove::Named(key.name().into())).collect())
    }

    fn resembles_board(&self, text: &str) -> bool {
        text.contains('/') && self.game.read_board(text).is_ok()
    }

    fn is_notation(&self, word: &str) -> bool {
        is_spelt_in(word, LETTERS)
            || (word.len() > LONGEST_WORD
                && is_mostly(word, |letter| key_of_letter(letter).is_some()))
            || Key::ALL.iter().any(|key| is_near(word, key.name()))
    }

    fn why_illegal(&self, state: &State, name: &str, _: Base) -> Option<String> {
        let key = key_named(name)?;
        let why = if Position::of(state)?.is_won {
            "the level has been won"
        } else if !self.game.keys().contains(&key) {
            "the game says `noaction`"
        } else {
            "that key changes nothing, is cancelled, restarts the level or never ends"
        };
        Some(why.to_owned())
    }

    fn answer_player(&self) -> Option<Box<dyn Player>> {
        Some(Box::new(Keyboard { level: self.clone(), play: RefCell::new(self.play()) }))
    }
}

/// Takes every key until the level is won, and does what the game does.
struct Keyboard {
    level: GameLevel,
    play: RefCell<Play>,
}

impl Keyboard {
    /// The position after a key. If the key passes a limit, pressing it will tell.
    fn peek(&self, key: Key) -> State {
        let seen = self.play.borrow_mut().peek(key);
        seen.map_or_else(|_| self.state(), |(board, is_won)| self.level.position(board, is_won))
    }
}

impl Player for Keyboard {
    fn state(&self) -> State {
        let play = self.play.borrow();
        self.level.position(play.board(), play.is_won())
    }

    fn play(&mut self, test: MoveTest<'_>) -> Result<bool> {
        if self.play.get_mut().is_won() {
            return Ok(false);
        }
        for &key in self.level.game.keys() {
            if test(&described(key), &|| self.peek(key)) {
                self.play.get_mut().press(key).map_err(core_error)?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
