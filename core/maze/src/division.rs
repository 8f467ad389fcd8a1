//! How a line of blocks or digits divides into cells.

use super::legend::{Legend, is_number};
use super::marks::is_mark;
use super::page::is_blank;

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// With `--wall`, a cell may be a word of this many characters, or one as long as the wall's.
const MAX_WORD_LEN: usize = 8;

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Division {
    /// Nothing: each character is a cell.
    Letters,
    Blanks,
    Separator(char),
}

impl Division {
    /// Judged by the last line, which is never a title.
    pub fn of(last: &str, legend: Legend<'_>) -> Self {
        if let Some(separator) = SEPARATORS.into_iter().find(|&sign| divides(sign, last, legend)) {
            return Self::Separator(separator);
        }
        let words: Vec<&str> = Self::Blanks.tokens(last).collect();
        let is_matrix = match legend {
            Legend::Digits => true,
            Legend::Custom(wall) => are_numbers(&words, wall) || are_words(&words, wall),
            Legend::Blocks(_) => false,
        };
        if is_matrix && words.len() > 1 { Self::Blanks } else { Self::Letters }
    }

    /// The separated parts of a line. Lists as programs print them are read too, so brackets and
    /// quotes only decorate.
    pub fn tokens(self, line: &str) -> impl Iterator<Item = &str> {
        let separates = move |letter: char| match self {
            Self::Separator(separator) => letter == separator,
            Self::Letters | Self::Blanks => letter.is_whitespace(),
        };
        without_code(line)
            .split(separates)
            .map(|part| part.trim_matches(decorates))
            .filter(move |part| self != Self::Blanks || !part.is_empty())
    }

    /// The text of each cell of a line.
    pub fn cells(self, line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Letters => Box::new(line.matches(|_| true)),
            Self::Blanks | Self::Separator(_) => Box::new(self.tokens(line)),
        }
    }

    pub fn cell_count(self, line: &str) -> usize {
        if self == Self::Letters { line.chars().count() } else { self.tokens(line).count() }
    }
}

fn decorates(letter: char) -> bool {
    is_blank(letter) || "[](){}'\"".contains(letter)
}

/// A row of a program's list, without what comes before it, as in `maze = array([`, or after it.
fn without_code(mut line: &str) -> &str {
    let is_list = line.contains([']', '}', ')']);
    if let Some((code, list)) = line.split_once('[')
        && code.contains(['=', '('])
    {
        line = list;
    }
    if is_list {
        line = line.trim_end_matches(|letter| decorates(letter) || ",;".contains(letter));
    }
    line
}

/// Whether a separator stands between the cells of a row.
fn divides(separator: char, row: &str, legend: Legend<'_>) -> bool {
    let longest_word = match legend {
        Legend::Custom(wall) if wall.contains(separator) => return false,
        Legend::Custom(wall) => wall.chars().count().max(MAX_WORD_LEN),
        Legend::Blocks(_) | Legend::Digits => 1,
    };
    let is_cell = |token: &str| token.chars().count() <= longest_word || is_number(token);
    row.trim_start().trim_end_matches([',', ';']).contains(separator)
        && Division::Separator(separator).tokens(row).all(is_cell)
}

/// Whether each word is one cell of a matrix of numbers, and not a run of digits such as `111`.
fn are_numbers(words: &[&str], wall: &str) -> bool {
    let is_cell = |word: &&str| is_number(word) || word.chars().all(is_mark);
    is_number(wall)
        && words.iter().all(is_cell)
        && (wall.len() > 1 || words.iter().any(|word| word.len() == 1))
}

/// Whether `wall` is a word among other words, and not a set of characters.
fn are_words(words: &[&str], wall: &str) -> bool {
    let shares_no_letter = |word: &str| !word.contains(|letter| wall.contains(letter));
    wall.chars().count() > 1
        && words.contains(&wall)
        && words.iter().all(|&word| word == wall || shares_no_letter(word))
}
