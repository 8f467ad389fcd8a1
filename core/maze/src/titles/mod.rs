//! Finds where a maze of blocks or digits begins, below its titles and header lines.
//!
//! The *picture* is the rows of the maze itself. Its last row is the last line, which gives its
//! width. Lines are judged from the top, until one is a row. These stand above the picture:
//!
//! | line | because it | judged in |
//! | --- | --- | --- |
//! | `start 1 1` | names an end: the start or the goal | [`header`] |
//! | `1 1`, `9 7 1 1 5 7` | gives the ends as bare numbers | [`numbers`] |
//! | `7`, `5 x 9` | gives the size | [`numbers`] |
//! | `# Maze 9` | has words, set off from its wall characters | [`text`] |
//! | `My maze`, `-----` | is no row by the [`Legend`], which says what characters mean | [`text`] |

mod numbers;
mod text;

use super::division::Division;
use super::header;
use super::legend::{Legend, Meaning};
use super::page::{Line, MAX_TITLES};

/// How many of these lines stand above the picture.
pub(super) fn count(lines: &[Line<'_>], legend: Legend<'_>, division: Division) -> usize {
    let Some(last) = lines.last() else { return 0 };
    let width = division.cell_count(last.text);
    let is_above_picture = |&index: &usize| {
        let candidate = Candidate {
            line: lines[index],
            above: &lines[..index],
            below: &lines[index + 1..],
            legend,
            division,
            width,
        };
        candidate.is_above_picture()
    };
    // The last line is always a row.
    (0..MAX_TITLES.min(lines.len() - 1)).take_while(is_above_picture).count()
}

/// A line that is either a title or the picture's first row.
struct Candidate<'a> {
    line: Line<'a>,
    above: &'a [Line<'a>],
    /// Not empty.
    below: &'a [Line<'a>],
    legend: Legend<'a>,
    division: Division,
    /// The cells in the picture's last row.
    width: usize,
}

impl Candidate<'_> {
    fn is_above_picture(&self) -> bool {
        if let Legend::Blocks(style) = self.legend
            && self.is_row_drawn_in_digits(style)
        {
            return false;
        }
        // `sep=` is a spreadsheet's hint, whose letters are all marks.
        if self.line.text.starts_with("sep=") || header::names_an_end(&self.line) {
            return true;
        }
        if self.gives_ends_as_numbers() {
            return true;
        }
        if let Some(sizes) = self.one_or_two_numbers() {
            return self.is_size(&sizes);
        }
        if self.division == Division::Letters
            && self.has(Meaning::Wall)
            && self.is_title_with_walls()
        {
            return true;
        }
        match self.legend {
            Legend::Blocks(_) => self.is_title_of_blocks(),
            Legend::Digits => self.is_title_of_digits(),
            Legend::Custom(wall) => self.is_title_with_custom_wall(wall),
        }
    }

    fn letter_count(&self) -> usize {
        self.line.text.chars().count()
    }

    fn is_as_wide_as_picture(&self) -> bool {
        self.division.cell_count(self.line.text) == self.width
    }

    /// Such a digit is no cell in a maze of 0 and 1.
    fn has_digit_above_one(&self) -> bool {
        self.line.text.contains(|letter| ('2'..='9').contains(&letter))
    }

    /// How many of its characters, separators aside, have this meaning.
    fn count_meaning(&self, meaning: Meaning) -> usize {
        let letters = self.line.text.chars();
        let cells = letters.filter(|&letter| self.division != Division::Separator(letter));
        cells.filter(|&letter| self.legend.of_letter(letter) == meaning).count()
    }

    fn has(&self, meaning: Meaning) -> bool {
        self.count_meaning(meaning) > 0
    }
}
