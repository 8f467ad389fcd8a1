//! Tells a title in words or decorations from the first row of a maze.
//!
//! There is one test for a line with wall characters, and one for each kind of [`Legend`]. A row
//! with a typing error must not pass for a title, since the maze would then silently lose that row.
//! So a line that is as wide as the maze, and is nearly a row, counts as one. Its error is reported
//! when the cells are read.
//!
//! The *picture* is the maze's own rows. A *mark* is a character that stands for the start, a goal
//! or the like. With [`Division::Letters`] each character is a cell, and otherwise commas or the
//! like separate the cells.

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
        self.has_words_among_walls() && self.is_set_off_from_walls() && !self.could_be_top_wall()
    }

    fn has_words_among_walls(&self) -> bool {
        let is_wall = |letter| self.legend.is_wall(letter);
        let is_word =
            |word: &str| word.len() >= 3 && !word.chars().all(is_mark) && !word.contains(is_wall);
        match self.legend {
            Legend::Digits => false,
            // Letters and digits can be floor here.
            Legend::Custom(_) => self.line.is_prose() && self.line.text.trim().contains(' '),
            Legend::Blocks(_) => self.line.words().any(is_word) || self.line.has_digit(),
        }
    }

    /// Whether a blank follows its leading walls, as in `## Maze ##`, or it does not end in a wall.
    fn is_set_off_from_walls(&self) -> bool {
        let is_wall = |letter| self.legend.is_wall(letter);
        let text = self.line.text.trim();
        text.trim_matches(is_wall).starts_with(' ') || !text.ends_with(is_wall)
    }

    /// A line as wide as the maze is its top wall, unless the next is three quarters wall.
    fn could_be_top_wall(&self) -> bool {
        let next = self.below[0].text;
        let walls = next.matches(|letter| self.legend.is_wall(letter)).count();
        let is_next_solid = 4 * walls >= 3 * next.trim().chars().count();
        self.letter_count() == self.width && !is_next_solid
    }

    /// Whether it is a comment above separated cells, a rule such as `-----`, or text without a
    /// wall. `..?..` is none of those, but a row with a typing error.
    pub(super) fn is_title_of_blocks(&self) -> bool {
        let is_comment = self.division != Division::Letters
            && self.line.is_prose()
            && !self.is_as_wide_as_picture();
        let is_text =
            !self.has(Meaning::Wall) && self.has(Meaning::Unknown) && !self.is_mistyped_floor();
        is_comment || self.is_rule_of('*') || self.is_rule_of('-') || is_text
    }

    /// Whether it only repeats the `stroke`, and has the wrong width for a row of floor.
    fn is_rule_of(&self, stroke: char) -> bool {
        self.line.text.chars().all(|letter| letter == stroke)
            && self.legend.of_letter(stroke) == Meaning::Floor
            && self.letter_count() != self.width
    }

    /// Whether it is a row with dots and one unknown character, such as `..?..`.
    fn is_mistyped_floor(&self) -> bool {
        self.letter_count() == self.width
            && self.count_meaning(Meaning::Unknown) == 1
            && self.line.text.matches('.').count() >= 2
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
        let has_wall =
            if is_number(wall) { self.holds_digit_row() } else { self.has(Meaning::Wall) };
        self.has_foreign_character(wall) && !has_wall && !self.is_shaped_as_row()
    }

    /// Whether it has a character that is no usual cell, and that the rows below do not use.
    fn has_foreign_character(&self, wall: &str) -> bool {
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
        !self.line.text.chars().all(could_be_cell)
    }

    /// A row with a symbol of its own is as wide as the others, or has a stretch of blank floor.
    fn is_shaped_as_row(&self) -> bool {
        let text = self.line.text;
        if self.line.is_prose() {
            self.is_as_wide_as_picture() && !text.contains(' ')
        } else {
            self.is_as_wide_as_picture() || text.trim_start().contains("  ")
        }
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
