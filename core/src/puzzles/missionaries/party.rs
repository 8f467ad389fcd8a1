//! So many missionaries and so many cannibals, and the ways in which people write that.

use std::fmt::{self, Display};
use std::ops::Add;

use mice_search::text::counted;

use crate::puzzles::tokens::{Token, tokens};

/// A larger number is taken for something else than a count of people.
const MAX_COUNT: u64 = 999;
const NUMBER_WORDS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Party {
    pub missionaries: usize,
    pub cannibals: usize,
}

impl Add for Party {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            missionaries: self.missionaries + other.missionaries,
            cannibals: self.cannibals + other.cannibals,
        }
    }
}

fn count_of(token: Token<'_>) -> Option<usize> {
    match token {
        Token::Number(count) if count <= MAX_COUNT => Some(count as usize),
        _ if token.is_among(&["a"]) => Some(1),
        _ => NUMBER_WORDS.iter().position(|&word| token.is_among(&[word])),
    }
}

impl Party {
    pub fn size(self) -> usize {
        self.missionaries + self.cannibals
    }

    /// Their letters, or `nobody`. This is also the name of the move that they make.
    pub fn name(self) -> String {
        if self.size() == 0 { "nobody".to_owned() } else { self.to_string() }
    }

    /// Who they are, if cannibals outnumber missionaries among them.
    pub fn outnumbering(self) -> Option<String> {
        if self.missionaries == 0 || self.cannibals <= self.missionaries {
            return None;
        }
        let noun = if self.missionaries == 1 { "missionary" } else { "missionaries" };
        let cannibals = counted(self.cannibals as u64, "cannibal");
        Some(format!("{cannibals} would outnumber {} {noun}", self.missionaries))
    }

    /// Reads letters and nothing else, such as `MMC`.
    fn of_letters(word: &str) -> Option<Self> {
        let missionaries = word.matches(['M', 'm']).count();
        let cannibals = word.matches(['C', 'c']).count();
        (missionaries + cannibals == word.len()).then_some(Self { missionaries, cannibals })
    }

    /// Reads `MMC`, `M+C`, `2M1C`, or `2 missionaries 1 cannibal`.
    pub fn read(text: &str) -> Option<Self> {
        let mut party = Self::default();
        let mut tokens = tokens(text).filter(|&token| token != Token::Sign('+'));
        while let Some(first) = tokens.next() {
            let (count, token) = match count_of(first) {
                Some(count) => (count, tokens.next()?),
                None => (1, first),
            };
            let Token::Word(word) = token else { return None };
            let people = match word.to_lowercase().as_str() {
                "missionary" => Self { missionaries: 1, cannibals: 0 },
                "cannibal" => Self { missionaries: 0, cannibals: 1 },
                "missionaries" if token != first => Self { missionaries: 1, cannibals: 0 },
                "cannibals" if token != first => Self { missionaries: 0, cannibals: 1 },
                _ if token != first && word.len() > 1 => return None,
                _ => Self::of_letters(word)?,
            };
            party.missionaries += count * people.missionaries;
            party.cannibals += count * people.cannibals;
        }
        Some(party)
    }

    /// The passengers of each crossing in a group of words.
    pub fn read_crossings(words: &[&str]) -> Option<Vec<Self>> {
        let counts: Option<Vec<_>> = words.iter().map(|word| word.parse::<u8>().ok()).collect();
        if let Some(&[missionaries, cannibals]) = counts.as_deref() {
            let party = Self { missionaries: missionaries.into(), cannibals: cannibals.into() };
            return Some(vec![party]);
        }
        let each: Option<Vec<_>> = words.iter().map(|word| Self::read(word)).collect();
        let is_mixed = |party: &Self| party.missionaries > 0 && party.cannibals > 0;
        let is_several_letters = |word: &&str| word.len() > 1 && Self::of_letters(word).is_some();
        match each {
            Some(each) if each.iter().any(is_mixed) || words.iter().any(is_several_letters) => {
                Some(each)
            }
            // As in `2C 1C 2C`, where no one party would count cannibals twice.
            Some(each) if words.len() > 2 && words.iter().any(|word| word.len() > 1) => Some(each),
            _ => Some(vec![Self::read(&words.join(" "))?]),
        }
    }
}

impl Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "M".repeat(self.missionaries), "C".repeat(self.cannibals))
    }
}
