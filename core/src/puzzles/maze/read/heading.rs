//! Tells titles and size lines from the first row of blocks or digits.

use std::collections::HashSet;

use super::legend::{Division, Legend, Meaning};
use super::page::{Line, is_blank};
use super::plan::Mark;

/// Whether numbers make up most of a row here, whatever stands beside them.
fn holds_digit_row(line: &str, division: Division, width: usize) -> bool {
    if division == Division::Letters {
        let runs = || line.split(|letter: char| !letter.is_ascii_digit()).map(str::len);
        return runs().any(|run| run >= width.max(3))
            || (line.chars().count() == width && 2 * runs().sum::<usize>() >= width);
    }
    let numbers = division.tokens(line).filter(|token| token.parse::<f64>().is_ok()).count();
    numbers >= (width * 2 / 3).max(2) && division.cell_count(line) >= width
}

/// Whether the first of these lines is a title or a size, and so no part of the picture.
pub(super) fn is_heading(lines: &[Line<'_>], legend: Legend<'_>, division: Division) -> bool {
    let (line, below) = (lines[0], &lines[1..]);
    let Some(last) = below.last() else { return false };
    // A spreadsheet's hint, whose letters are all marks.
    if line.text.starts_with("sep=") {
        return true;
    }
    let width = division.cell_count(last.text);
    let parts = line.text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
    if let Some(sizes @ ([_] | [_, _])) =
        parts.take(3).map(|part| part.parse::<usize>().ok()).collect::<Option<Vec<_>>>().as_deref()
    {
        let is_numeric = last.has_digit();
        let rows = below.iter().filter(|line| division.cell_count(line.text) == width).count();
        let says_size = sizes.iter().all(|&size| size == width || size == rows)
            || line.text.contains(|letter| ('2'..='9').contains(&letter));
        let is_divided_otherwise = division == Division::Letters && sizes.len() == 2;
        return !is_numeric || (says_size && (is_divided_otherwise || division.cell_count(line.text) != width));
    }
    let has = |meaning| {
        line.text.chars().any(|letter| legend.of_letter(letter) == meaning && division != Division::Separator(letter))
    };
    match legend {
        Legend::Blocks { .. } => {
            let count = |wanted: &dyn Fn(char) -> bool| line.text.chars().filter(|&letter| wanted(letter)).count();
            let is_mistyped_row = count(&|_| true) == width
                && count(&|letter| legend.of_letter(letter) == Meaning::Unknown) == 1
                && count(&|letter| letter == '.') >= 2;
            !has(Meaning::Wall) && has(Meaning::Unknown) && !is_mistyped_row
        }
        Legend::Digits => {
            let names_size = line.is_prose()
                && line.text.starts_with(char::is_alphabetic)
                && !line.text.contains('[')
                && line.text.contains(|letter| ('2'..='9').contains(&letter));
            (line.has_letter() || !line.text.contains(|letter: char| letter.is_alphanumeric() || letter == '^'))
                && (names_size || !holds_digit_row(line.text, division, width))
        }
        // Any character can be floor here, so a title shows by using one that the picture does not.
        Legend::Custom(wall) => {
            let walled = below.iter().skip_while(|line| !line.text.contains(|letter| wall.contains(letter)));
            let used: HashSet<char> = walled.take(64).flat_map(|line| line.text.chars()).collect();
            let is_matrix = wall.parse::<f64>().is_ok();
            let is_foreign = |letter: char| {
                let could_be_cell = letter == '.' || is_blank(letter) || (is_matrix && letter.is_ascii_digit());
                !could_be_cell && Mark::of(letter).is_none() && !used.contains(&letter)
            };
            let is_as_wide = division.cell_count(line.text) == width;
            let fits_as_row = match line.is_prose() {
                true => is_as_wide && !line.text.contains(' '),
                false => is_as_wide || line.text.trim_start().contains("  "),
            };
            let has_wall = if is_matrix { holds_digit_row(line.text, division, width) } else { has(Meaning::Wall) };
            line.text.contains(is_foreign) && !has_wall && !fits_as_row
        }
    }
}
