//! What the characters of blocks and digits mean, and how a line divides into cells.

use super::page::{Line, is_blank};
use super::plan::Mark;
use crate::text::quoted;

const BLOCK_WALLS: [char; 4] = ['#', '%', '*', '█'];
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    Mark(Mark),
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Legend<'a> {
    Blocks { dots_are_goals: bool },
    Digits,
    Custom(&'a str),
}

impl Legend<'_> {
    pub fn of_letter(self, letter: char) -> Meaning {
        match (self, letter) {
            (Self::Custom(walls), _) if walls.contains(letter) => Meaning::Wall,
            (Self::Blocks { .. }, _) if BLOCK_WALLS.contains(&letter) => Meaning::Wall,
            (Self::Blocks { dots_are_goals: true }, '.') => Meaning::Mark(Mark::Goal),
            (Self::Blocks { .. }, _) if letter == '.' || is_blank(letter) => Meaning::Floor,
            (Self::Digits, '1') => Meaning::Wall,
            (Self::Digits, '0') => Meaning::Floor,
            (Self::Custom(_), _) => Mark::of(letter).map_or(Meaning::Floor, Meaning::Mark),
            _ => Mark::of(letter).map_or(Meaning::Unknown, Meaning::Mark),
        }
    }

    pub fn of_token(self, token: &str) -> Meaning {
        let mut letters = token.chars();
        let single = letters.next().filter(|_| letters.next().is_none());
        let number = || token.parse::<f64>().ok();
        match (self, single) {
            (Self::Custom(wall), _) if token == wall => Meaning::Wall,
            (Self::Custom(wall), _) if wall.parse::<f64>().is_ok() && number().is_some() => {
                if wall.parse().ok() == number() { Meaning::Wall } else { Meaning::Floor }
            }
            (_, Some(letter)) => self.of_letter(letter),
            (Self::Custom(_), None) => Meaning::Floor,
            (Self::Blocks { .. }, None) if token.is_empty() => Meaning::Floor,
            (Self::Digits, None) if number() == Some(1.0) => Meaning::Wall,
            (Self::Digits, None) if number() == Some(0.0) => Meaning::Floor,
            _ => Meaning::Unknown,
        }
    }

    pub fn unknown(self, text: &str) -> String {
        let known = if self == Self::Digits { "1 is wall, 0 is floor" } else { "# is wall, a space is floor" };
        format!(
            "{} has no meaning in this maze ({known}, S the start and E the goal); --wall can say what is wall",
            quoted(text)
        )
    }
}

/// How a line divides into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Division {
    Letters,
    Blanks,
    Separator(char),
}

impl Division {
    /// Judged by the last line, which is never a title.
    pub fn of(last: &str, legend: Legend<'_>) -> Self {
        let is_wall = |letter| matches!(legend, Legend::Custom(walls) if walls.contains(letter));
        let divides = |&separator: &char| {
            let mut tokens = Self::Separator(separator).tokens(last);
            !is_wall(separator)
                && last.trim_end_matches([',', ';']).contains(separator)
                && tokens.all(|token| Self::is_token(token, legend))
        };
        if let Some(separator) = SEPARATORS.into_iter().find(divides) {
            return Self::Separator(separator);
        }
        let words = || Self::Blanks.tokens(last);
        let is_matrix = match legend {
            Legend::Digits => true,
            Legend::Custom(wall) => {
                let is_word =
                    |word: &str| word.parse::<f64>().is_ok() || word.chars().all(|letter| Mark::of(letter).is_some());
                (wall.parse::<f64>().is_ok()
                    && words().all(is_word)
                    && (wall.len() > 1 || words().any(|word| word.len() == 1)))
                    || (wall.chars().count() > 1
                        && words().any(|word| word == wall)
                        && words().all(|word| word == wall || !word.contains(is_wall)))
            }
            Legend::Blocks { .. } => false,
        };
        if is_matrix && words().nth(1).is_some() { Self::Blanks } else { Self::Letters }
    }

    fn is_token(token: &str, legend: Legend<'_>) -> bool {
        token.chars().nth(1).is_none()
            || token.parse::<f64>().is_ok()
            || matches!(legend, Legend::Custom(wall) if token.chars().count() <= wall.chars().count().max(8))
    }

    /// Lists as programs print them are read too, so brackets and quotes only decorate.
    pub fn tokens(self, line: &str) -> impl Iterator<Item = &str> {
        let decorates = |letter: char| is_blank(letter) || "[](){}'\"".contains(letter);
        let is_list = line.contains([']', '}', ')']);
        // What comes before the list is code, as in `maze = array([`.
        let line = line.split_once('[').filter(|(code, _)| code.contains(['=', '('])).map_or(line, |(_, list)| list);
        let line = line.trim_end_matches(|letter| is_list && (decorates(letter) || ",;".contains(letter)));
        let parts = line.split(move |letter: char| {
            if let Self::Separator(separator) = self { letter == separator } else { letter.is_whitespace() }
        });
        parts.map(move |part| part.trim_matches(decorates)).filter(move |part| self != Self::Blanks || !part.is_empty())
    }

    pub fn cell_count(self, line: &str) -> usize {
        if self == Self::Letters { line.chars().count() } else { self.tokens(line).count() }
    }
}

pub(super) fn legend_of<'a>(lines: &[Line<'_>], wall: Option<&'a str>) -> Legend<'a> {
    let says_digits = |line: &Line<'_>| match line.text.contains(BLOCK_WALLS) {
        true => Some(false),
        false => (line.text.contains(['0', '1']) && !line.is_prose()).then_some(true),
    };
    match wall {
        Some(wall) => Legend::Custom(wall),
        None if lines.iter().rev().take(lines.len().div_ceil(2)).find_map(says_digits) == Some(true) => Legend::Digits,
        None => Legend::Blocks { dots_are_goals: false },
    }
}
