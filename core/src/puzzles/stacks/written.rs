//! Stacks as people write them, bottom first: `ABC/DE/`, `red blue/blue red/_`, lists in brackets
//! as in JSON and Python, or a labelled line for each.

use mice_search::model::ParseError;
use mice_search::text::{offset_in, quoted};

use super::splitting::Split;

/// What marks a place with nothing in it.
const BLANKS: [char; 3] = ['_', '.', '-'];
/// Among names, so do these words.
const BLANK_WORDS: [&str; 3] = ["null", "none", "empty"];
const MAX_NAME_LEN: usize = 24;

/// The names in each stack, as slices of the text.
pub(crate) struct WrittenStacks<'a> {
    text: &'a str,
    pub stacks: Vec<Vec<&'a str>>,
    /// The most places in one stack, those that are marked as blank too.
    pub height: usize,
}

/// Each character but white space, as a slice of the word.
fn letters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true).filter(|letter| !letter.trim().is_empty())
}

fn is_all_blanks(word: &str) -> bool {
    word.chars().all(|letter| BLANKS.contains(&letter))
}

fn is_blank_word(word: &str) -> bool {
    BLANK_WORDS.iter().any(|blank| blank.eq_ignore_ascii_case(word))
}

fn is_blank(place: &str) -> bool {
    is_all_blanks(place) || is_blank_word(place)
}

/// A name may hold emoji and other symbols, which in Unicode begin at the arrows.
fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == ' ' || BLANKS.contains(&letter) || letter >= '←'
}

impl<'a> WrittenStacks<'a> {
    /// Reads stacks whose pieces are not known yet.
    pub fn read(text: &'a str) -> Result<Self, ParseError> {
        let split = Split::of(text)?;
        Self::of_words(text, &split, |_| split.has_names)
    }

    /// Reads stacks of these pieces. A word that names none is taken letter by letter, if there
    /// are pieces that a letter names.
    pub fn read_among(text: &'a str, names: &[String]) -> Result<Self, ParseError> {
        let split = Split::of(text)?;
        let has_letters = names.iter().any(|name| name.chars().count() == 1);
        let is_one_place = |word: &str| {
            !has_letters
                || names.iter().any(|name| name == word)
                || (split.has_names && is_blank_word(word))
        };
        Self::of_words(text, &split, is_one_place)
    }

    /// `is_one_place` says whether a word is one name, or has a place for each letter.
    fn of_words(
        text: &'a str,
        split: &Split<'a>,
        is_one_place: impl Fn(&str) -> bool,
    ) -> Result<Self, ParseError> {
        let mut written = Self { text, stacks: Vec::new(), height: 0 };
        for stack in &split.stacks {
            let mut places = Vec::new();
            for word in split.words(stack) {
                if is_one_place(word) && !is_all_blanks(word) {
                    places.push(word);
                } else {
                    places.extend(letters(word));
                }
            }
            written.add_stack(places)?;
        }
        Ok(written)
    }

    fn add_stack(&mut self, mut places: Vec<&'a str>) -> Result<(), ParseError> {
        self.height = self.height.max(places.len());
        while places.last().is_some_and(|place| is_blank(place)) {
            places.pop();
        }
        for &name in &places {
            if is_blank(name) {
                return Err(self.error_at(name, "something lies on a gap; write the bottom first"));
            }
            if !name.chars().all(is_in_name) {
                let why = format!("{} is no name; use letters and digits", quoted(name));
                return Err(self.error_at(name, why));
            }
            if name.chars().count() > MAX_NAME_LEN {
                let why = format!("a name has at most {MAX_NAME_LEN} characters");
                return Err(self.error_at(name, why));
            }
        }
        self.stacks.push(places);
        Ok(())
    }

    /// Programs often pad with 0. It is taken for a blank if it lies only on top, and if every
    /// stack would otherwise be full, so that nothing could move.
    pub fn drop_padding_zeros(&mut self) {
        let is_full = |stack: &Vec<&str>| stack.len() == self.height;
        let has_zeros_on_top = |stack: &Vec<&str>| stack.is_sorted_by_key(|&name| name == "0");
        if self.stacks.iter().all(|stack| is_full(stack) && has_zeros_on_top(stack)) {
            for stack in &mut self.stacks {
                stack.retain(|&name| name != "0");
            }
        }
    }

    /// Every piece, stack by stack.
    pub fn pieces(&self) -> impl Iterator<Item = &'a str> {
        self.stacks.iter().flatten().copied()
    }

    /// An error at a part of the text.
    pub fn error_at(&self, part: &str, why: impl std::fmt::Display) -> ParseError {
        ParseError::new(offset_in(self.text, part), why)
    }
}
