//! Tells a line of numbers that gives a maze's size or ends from a row of the maze.
//!
//! The two can look alike, as `1 1` does. So the numbers are compared with the width and height of
//! the rows below.

use super::Candidate;
use crate::division::Division;
use crate::header;
use crate::legend::{Meaning, Style};
use crate::page::Line;

impl Candidate<'_> {
    /// Where a digit is wall or floor, a row such as `1 111` looks like a size. It is a row if all
    /// its characters have a meaning, and it is over half as wide as the maze.
    pub(super) fn is_row_drawn_in_digits(&self, style: Style) -> bool {
        let draws_in_digits =
            style.wall.is_ascii_digit() || style.floor.is_some_and(|floor| floor.is_ascii_digit());
        draws_in_digits && !self.has(Meaning::Unknown) && 2 * self.letter_count() > self.width
    }

    /// Whether it is numbers that give the ends, alone or after the size.
    pub(super) fn gives_ends_as_numbers(&self) -> bool {
        let Some(numbers) = header::numbers(&self.line) else { return false };
        let follows_numbers = self.above.last().and_then(header::numbers).is_some();
        let has_pair_below = header::numbers(&self.below[0]).is_some_and(|next| next.len() == 2);
        match numbers.len() {
            // One end, as `1 1`, among other lines of numbers.
            2 => (follows_numbers || has_pair_below) && self.width > 2,
            // The size, and then one end or both.
            4 | 6 => numbers.len() != self.width && numbers[..2].contains(&self.width),
            _ => false,
        }
    }

    /// The numbers of a line such as `7` or `5 x 9`.
    pub(super) fn one_or_two_numbers(&self) -> Option<Vec<usize>> {
        let parts = self.line.text.split([' ', '\t', ',', ';', 'x', 'X', '×']);
        let parts = parts.filter(|part| !part.is_empty()).take(3);
        let numbers: Vec<usize> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        matches!(numbers.len(), 1 | 2).then_some(numbers)
    }

    /// Whether its one or two numbers are a size, and not a row of digits.
    pub(super) fn is_size(&self, sizes: &[usize]) -> bool {
        let last_row = self.below[self.below.len() - 1];
        if !last_row.has_digit() {
            return true;
        }
        let is_row = |line: &&Line<'_>| self.division.cell_count(line.text) == self.width;
        let height = self.below.iter().filter(is_row).count();
        let says_size = sizes.iter().all(|&size| size == self.width || size == height)
            || self.has_digit_above_one();
        // `5 9` is no row where the rows are written as `010`.
        let is_divided_otherwise = self.division == Division::Letters && sizes.len() == 2;
        says_size && (is_divided_otherwise || !self.is_as_wide_as_picture())
    }
}
