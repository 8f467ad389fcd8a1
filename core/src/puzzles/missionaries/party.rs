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

    /// Reads a word such as `cannibal` or `MC`. One that follows a count must name one kind of
    /// person, and only there may it be a plural.
    fn of_word(word: &str, follows_count: bool) -> Option<Self> {
        const MISSIONARY: Party = Party { missionaries: 1, cannibals: 0 };
        const CANNIBAL: Party = Party { missionaries: 0, cannibals: 1 };
        match word.to_lowercase().as_str() {
            "missionary" => Some(MISSIONARY),
            "cannibal" => Some(CANNIBAL),
            "missionaries" if follows_count => Some(MISSIONARY),
            "cannibals" if follows_count => Some(CANNIBAL),
            _ if follows_count && word.len() > 1 => None,
            _ => Self::of_letters(word),
        }
    }

    /// Reads `MMC`, `M+C`, `2M1C`, or `2 missionaries 1 cannibal`.
    pub fn read(text: &str) -> Option<Self> {
        let mut party = Self::default();
        let mut tokens = tokens(text).filter(|&token| token != Token::Sign('+'));
        while let Some(first) = tokens.next() {
            let count = count_of(first);
            let noun = if count.is_some() { tokens.next()? } else { first };
            let Token::Word(word) = noun else { return None };
            let people = Self::of_word(word, count.is_some())?;
            let times = count.unwrap_or(1);
            party.missionaries += times * people.missionaries;
            party.cannibals += times * people.cannibals;
        }
        Some(party)
    }

    /// The passengers of each crossing in a group of words. `1 1` and `M C` are one crossing, but
    /// `MC M` is two.
    pub fn read_crossings(words: &[&str]) -> Option<Vec<Self>> {
        let counts: Option<Vec<_>> = words.iter().map(|word| word.parse::<u8>().ok()).collect();
        if let Some(&[missionaries, cannibals]) = counts.as_deref() {
            let party = Self { missionaries: missionaries.into(), cannibals: cannibals.into() };
            return Some(vec![party]);
        }
        let each: Option<Vec<_>> = words.iter().map(|word| Self::read(word)).collect();
        match each {
            Some(parties) if are_separate_crossings(words, &parties) => Some(parties),
            _ => Some(vec![Self::read(&words.join(" "))?]),
        }
    }
}

/// Whether words that each name a party are a crossing each, and not the parts of one.
fn are_separate_crossings(words: &[&str], parties: &[Party]) -> bool {
    // A word such as `1M1C` or `CC` is a whole boatload.
    let has_mixed_party = parties.iter().any(|party| party.missionaries > 0 && party.cannibals > 0);
    let has_run_of_letters =
        words.iter().any(|word| word.len() > 1 && Party::of_letters(word).is_some());
    // As in `2C 1C 2C`, where no one party would count cannibals twice.
    let has_too_many_counts = words.len() > 2 && words.iter().any(|word| word.len() > 1);
    has_mixed_party || has_run_of_letters || has_too_many_counts
}

impl Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "M".repeat(self.missionaries), "C".repeat(self.cannibals))
    }
}
