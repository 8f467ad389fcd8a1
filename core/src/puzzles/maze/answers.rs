//! A way through a maze as people write it, and why a step is illegal.

use mice_search::model::State;
use mice_search::text::{is_near, is_spelt_in};

use super::compass::{COMPASS, Heading};
use super::instance::Maze;
use super::trail::read_trail;
use crate::puzzles::notation::{Notation, Trail};
use crate::puzzles::tokens::{Token, arrows_in_words};
use crate::puzzles::written_move::{Base, WrittenMove};

/// The words for the first four directions of the compass.
const WORDS: [[&str; 2]; 4] =
    [["NORTH", "UP"], ["WEST", "LEFT"], ["SOUTH", "DOWN"], ["EAST", "RIGHT"]];
/// The two sets of letters for those.
const ALPHABETS: [&str; 2] = ["NWSE", "ULDR"];
const FILLERS: [&str; 12] =
    ["cells", "step", "steps", "times", "and", "go", "move", "then", "walk", "->", "=>", "→"];

/// A greater count could make a short answer take any amount of memory.
const MAX_REPEATS: usize = 100;

/// The word in capitals, with each direction in it shortened to its letter of the compass.
fn abbreviated(word: &str) -> String {
    // The hyphen of `north-east` or `south-west` goes first.
    let mut letters = word.to_uppercase().replace("H-", "H");
    for (words, Heading { name: letter, .. }) in WORDS.iter().zip(COMPASS) {
        for word in words {
            letters = letters.replace(word, letter);
        }
    }
    letters
}

/// The steps that these letters stand for, if they are all of this alphabet.
fn steps_in(alphabet: &str, letters: &str) -> Option<Vec<&'static str>> {
    letters.chars().map(|letter| Some(COMPASS[alphabet.find(letter)?].name)).collect()
}

impl Maze {
    /// Reads a word such as `north`, `north-east` or `EES`.
    fn read_word(&self, word: &str) -> Option<Vec<&'static str>> {
        let letters = abbreviated(word);
        // A run of letters keeps to one case, so that a name such as Sue is none.
        let is_run = letters.len() == word.len();
        if is_run && word.contains(char::is_lowercase) && word.contains(char::is_uppercase) {
            return None;
        }
        if self.diagonals
            && let Some(&Heading { name, .. }) = COMPASS.iter().find(|way| way.name == letters)
        {
            return Some(vec![name]);
        }
        ALPHABETS.iter().find_map(|alphabet| steps_in(alphabet, &letters))
    }
}

impl Notation for Maze {
    /// Reads `EES`, `east, east, south`, `go east 2` or `→→↓`.
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        let separates = |letter: char| letter.is_whitespace() || ",;[]()'\"|".contains(letter);
        let mut moves = Vec::new();
        let mut may_repeat = false;
        for word in arrows_in_words(text).split(separates).filter(|word| !word.is_empty()) {
            // A dot elsewhere is floor, in a row of the maze.
            let word = word.strip_suffix('.').unwrap_or(word);
            if Token::Word(word).is_among(&FILLERS) {
                continue;
            }
            if may_repeat && let Ok(count @ 1..=MAX_REPEATS) = word.parse() {
                let last = moves.last().cloned()?;
                moves.extend(std::iter::repeat_n(last, count - 1));
                may_repeat = false;
                continue;
            }
            let names = self.read_word(word)?;
            // A count may follow a direction that is spelt out, as in `east 2`.
            may_repeat = names.len() == 1 && word.len() > 1;
            moves.extend(names.into_iter().map(|name| WrittenMove::Named(name.to_owned())));
        }
        if moves.is_empty() { None } else { Some(moves) }
    }

    fn read_trail(&self, text: &str) -> Option<Trail> {
        read_trail(self, text)
    }

    fn resembles_board(&self, text: &str) -> bool {
        let is_number =
            |part: &str| part.trim_matches([' ', '(', ')', '[', ']']).parse::<i64>().is_ok();
        text.split_once(',').is_some_and(|(row, column)| is_number(row) && is_number(column))
    }

    fn is_notation(&self, word: &str) -> bool {
        ALPHABETS.iter().any(|alphabet| is_spelt_in(word, alphabet))
            || WORDS.as_flattened().iter().any(|way| is_near(word, way))
    }

    fn why_illegal(&self, state: &State, name: &str, _: Base) -> Option<String> {
        let offset = COMPASS.iter().find(|way| way.name == name)?.offset;
        let cell = self.cell_of(state)?;
        let is_diagonal = name.len() == 2;
        Some(match self.grid.neighbour(cell, offset) {
            _ if is_diagonal && !self.diagonals => "diagonal moves need 8 neighbours".into(),
            None => "it leaves the maze".into(),
            Some(next) if !self.grid.is_floor(next) => {
                format!("{} is a wall", self.grid.place(next))
            }
            Some(next) if self.grid.is_water(next) && !self.grid.is_water(cell) => {
                "water cannot be entered from land".into()
            }
            Some(_) if is_diagonal => "it cuts a corner".into(),
            Some(_) => "a wall is in the way".into(),
        })
    }

    fn move_between(&self, before: &State, after: &State) -> Option<String> {
        let before = self.cell_of(before)?;
        let after = self.cell_of(after)?;
        let leads_there = |&&Heading { offset, .. }: &&Heading| {
            self.grid.neighbour(before, offset) == Some(after)
        };
        COMPASS.iter().find(leads_there).map(|way| way.name.to_owned())
    }
}
