//! Tells titles and header lines from the first row of blocks or digits.
//!
//! Lines are judged from the top, until one is a row. These stand above the picture:
//!
//! | line | because it |
//! | --- | --- |
//! | `start 1 1`, `1 1`, `9 7 1 1 5 7` | gives the ends |
//! | `7`, `5 x 9` | gives the size |
//! | `# Maze 9` | has words, set off from its wall characters |
//! | `My maze`, `-----` | is no row by the [legend](Legend) |

use std::collections::HashSet;

use super::division::Division;
use super::header;
use super::legend::{Legend, Meaning, Style, is_number};
use super::marks::is_mark;
use super::page::{Line, MAX_TITLES, is_blank};

/// With `--wall`, the characters of a picture are gathered from this many of its rows.
const ROWS_SAMPLED: usize = 64;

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

    /// Where a digit is wall or floor, a row such as `1 111` looks like a size, but is wider.
    fn is_row_drawn_in_digits(&self, style: Style) -> bool {
        let draws_in_digits =
            style.wall.is_ascii_digit() || style.floor.is_some_and(|floor| floor.is_ascii_digit());
        draws_in_digits && !self.has(Meaning::Unknown) && 2 * self.letter_count() > self.width
    }

    /// Whether it is numbers that give the ends, alone or after the size.
    fn gives_ends_as_numbers(&self) -> bool {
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
    fn one_or_two_numbers(&self) -> Option<Vec<usize>> {
        let parts = self.line.text.split([' ', '\t', ',', ';', 'x', 'X', '×']);
        let parts = parts.filter(|part| !part.is_empty()).take(3);
        let numbers: Vec<usize> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        matches!(numbers.len(), 1 | 2).then_some(numbers)
    }

    /// Whether its one or two numbers are a size, and not a row of digits.
    fn is_size(&self, sizes: &[usize]) -> bool {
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

    /// Whether it is a title such as `# Maze 9` or `Maze #9`, and not a top wall with a slip in it.
    fn is_title_with_walls(&self) -> bool {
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
    /// wall. `..?..` is none of those, but a row with a slip, which is reported later.
    fn is_title_of_blocks(&self) -> bool {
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
    fn is_title_of_digits(&self) -> bool {
        let text = self.line.text;
        let is_decoration =
            !text.contains(|letter: char| letter.is_alphanumeric() || letter == '^');
        let names_size = self.line.is_prose()
            && text.starts_with(char::is_alphabetic)
            && !text.contains('[')
            && self.has_digit_above_one();
        (self.line.has_letter() || is_decoration) && (names_size || !self.holds_digit_row())
    }

    /// Any character can be floor here, so a title shows by using one that the picture does not.
    fn is_title_with_custom_wall(&self, wall: &str) -> bool {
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
