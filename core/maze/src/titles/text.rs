//! Tells a title in words or decorations from the first row of a maze.
//!
//! There is one test for a line with wall characters, and one for each kind of [`Legend`]. A row
//! with a typing error must not pass for a title, since the maze would then silently lose that row.
//! So a line that is as wide as the maze, and is nearly a row, counts as one. Its error is reported
//! when the cells are read.

use std::collections::HashSet;

use super::Candidate;
use crate::division::Division;
use crate::legend::{Legend, Meaning, is_number};
use crate::marks::is_mark;
use crate::page::{Line, is_blank};

/// With `--wall`, the characters of a picture are gathered from this many of its rows.
const ROWS_SAMPLED: usize = 64;

impl Candidate<'_> {
    /// Whether it is a title such as `# Maze 9` or `Maze #9`, and not a top wall with a typing
    /// error.
    pub(super) fn is_title_with_walls(&self) -> bool {
        let is_wall = |letter| self.legend.is_wall(letter);
        let text = self.line.text.trim();
        // A blank follows its leading walls, or it does not end in one.
        let is_set_off = text.trim_matches(is_wall).starts_with(' ') || !text.ends_with(is_wall);

        // A line as wide as the maze is its top wall, unless the next is three quarters wall.
        let next = self.below[0].text;
        let is_next_solid = 4 * next.matches(is_wall).count() >= 3 * next.trim().chars().count();
        let is_top_wall = self.letter_count() == self.width && !is_next_solid;

        let is_word =
            |word: &str| word.len() >= 3 && !word.chars().all(is_mark) && !word.contains(is_wall);
        let has_words = match self.legend {
            Legend::Digits => false,
            // Letters and digits can be floor here.
            Legend::Custom(_) => self.line.is_prose() && text.contains(' '),
            Legend::Blocks(_) => self.line.words().any(is_word) || self.line.has_digit(),
        };
        has_words && is_set_off && !is_top_wall
    }

    /// Whether it is a comment above separated cells, a rule such as `-----`, or text without a
    /// wall. `..?..` is none of those, but a row with a typing error.
    pub(super) fn is_title_of_blocks(&self) -> bool {
        let text = self.line.text;
        let is_comment = self.division != Division::Letters
            && self.line.is_prose()
            && !self.is_as_wide_as_picture();
        let is_rule_of = |stroke: char| {
            text.chars().all(|letter| letter == stroke)
                && self.legend.of_letter(stroke) == Meaning::Floor
                && self.letter_count() != self.width
        };
        let is_mistyped_row = self.letter_count() == self.width
            && self.count_meaning(Meaning::Unknown) == 1
            && text.matches('.').count() >= 2;
        let is_text = !self.has(Meaning::Wall) && self.has(Meaning::Unknown) && !is_mistyped_row;
        is_comment || is_rule_of('*') || is_rule_of('-') || is_text
    }

    /// Whether it is words or a decoration such as `=====`. `Maze 9 by 5` is a title in spite of
    /// its numbers, but `maze = [[0, 1, 0],` is the first row.
    pub(super) fn is_title_of_digits(&self) -> bool {
        let text = self.line.text;
        let is_decoration =
            !text.contains(|letter: char| letter.is_alphanumeric() || letter == '^');
        let names_size = self.line.is_prose()
            && text.starts_with(char::is_alphabetic)
            && !text.contains('[')
            && self.has_digit_above_one();
        (self.line.has_letter() || is_decoration) && (names_size || !self.holds_digit_row())
    }

    /// With `--wall`, any other character can be floor. So a title is known by a character that the
    /// rows below do not use.
    pub(super) fn is_title_with_custom_wall(&self, wall: &str) -> bool {
        let text = self.line.text;
        let lacks_wall = |line: &&Line<'_>| !line.text.contains(|letter| wall.contains(letter));
        let rows = self.below.iter().skip_while(lacks_wall).take(ROWS_SAMPLED);
        let used: HashSet<char> = rows.flat_map(|line| line.text.chars()).collect();
        let is_matrix = is_number(wall);
        let could_be_cell = |letter: char| {
            letter == '.'
                || is_blank(letter)
                || is_mark(letter)
                || (is_matrix && letter.is_ascii_digit())
                || used.contains(&letter)
        };

        let has_wall = if is_matrix { self.holds_digit_row() } else { self.has(Meaning::Wall) };
        // A row with a symbol of its own is as wide as the others, or has a stretch of blank floor.
        let fits_as_row = if self.line.is_prose() {
            self.is_as_wide_as_picture() && !text.contains(' ')
        } else {
            self.is_as_wide_as_picture() || text.trim_start().contains("  ")
        };
        !text.chars().all(could_be_cell) && !has_wall && !fits_as_row
    }

    /// Whether numbers make up most of a row here, whatever stands beside them.
    fn holds_digit_row(&self) -> bool {
        if self.division == Division::Letters {
            self.holds_unseparated_digits()
        } else {
            self.holds_separated_numbers()
        }
    }

    /// A whole row, as in `maze="01010"`, or half of one, as in `01x10`.
    fn holds_unseparated_digits(&self) -> bool {
        let runs = self.line.text.split(|letter: char| !letter.is_ascii_digit());
        let run_lens: Vec<usize> = runs.map(str::len).collect();
        let has_whole_row = run_lens.iter().any(|&len| len >= self.width.max(3));
        let is_half_digits = 2 * run_lens.iter().sum::<usize>() >= self.width;
        has_whole_row || (self.is_as_wide_as_picture() && is_half_digits)
    }

    /// A cell for each column, of which two thirds are numbers, as in `0,1,x,0`.
    fn holds_separated_numbers(&self) -> bool {
        let text = self.line.text;
        let numbers = self.division.tokens(text).filter(|token| is_number(token)).count();
        numbers >= (self.width * 2 / 3).max(2) && self.division.cell_count(text) >= self.width
    }
}
