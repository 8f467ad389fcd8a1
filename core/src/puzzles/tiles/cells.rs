//! Cuts the text of a board of tiles into rows and cells.

use mice_search::text::offset_in;

use super::numbers::MAX_CELLS;

const ROW_ENDS: [char; 4] = ['\n', '/', ']', ')'];
/// These end rows within one line, but part cells where each row has a line.
const DIVIDERS: [char; 2] = ['|', ';'];
/// On a board of no more cells, each number is one digit, so nothing need stand between them.
const MAX_PACKED_CELLS: usize = 10;
/// How programs print a cell without a value.
const MISSING: [&str; 3] = ["nan", "none", "null"];

/// One cell, as it is written.
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// 0 for the gap, and `None` if it is no tile.
    pub number: Option<u32>,
}

/// Whether a word is one cell that stands for the gap.
fn is_gap(word: &str) -> bool {
    matches!(word, "." | "x" | "X")
        || word.chars().all(|letter| matches!(letter, '_' | '-'))
        || MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

/// A whole number as a spreadsheet or NumPy prints it: `7.0` or `7.000e+00`.
fn whole_decimal(word: &str) -> Option<u32> {
    let value: f64 = word.parse().ok()?;
    let is_whole = word.contains(['.', '+']) && f64::from(value as u32) == value;
    is_whole.then_some(value as u32)
}

fn number_in(word: &str) -> Option<u32> {
    match word.parse() {
        Ok(number) => Some(number),
        Err(_) if is_gap(word) => Some(0),
        Err(_) => whole_decimal(word),
    }
}

/// The words of each row that has any, up to one more than a board can have.
fn words_by_row(text: &str) -> Vec<Vec<&str>> {
    // One dash, or one run of them, is the gap. Several stand between the numbers.
    let dash_runs = text.as_bytes().chunk_by(|a, b| a == b).filter(|run| run[0] == b'-').count();
    let is_one_line = !text.trim().contains('\n');
    let ends_row =
        |letter| ROW_ENDS.contains(&letter) || (is_one_line && DIVIDERS.contains(&letter));
    let separates = |letter: char| {
        letter.is_whitespace()
            || DIVIDERS.contains(&letter)
            || matches!(letter, ',' | '[' | '(' | '{' | '}' | '\'' | '"')
            || (letter == '-' && dash_runs > 1)
    };
    let most = MAX_CELLS as usize + 1;
    let rows = text.split(ends_row).map(|row| {
        row.split(separates).filter(|word| !word.is_empty()).take(most).collect::<Vec<_>>()
    });
    rows.filter(|words| !words.is_empty()).take(most).collect()
}

/// The cells of a word on a board so small that they are a character each: `120` has three.
fn unpacked(word: &str) -> Vec<&str> {
    // `__` and `7.000e+00` are one cell each.
    if is_gap(word) || word.contains('+') {
        return vec![word];
    }
    // A spreadsheet may have made `120.0` of it.
    let is_zeros = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit == b'0');
    let digits = match word.split_once('.') {
        Some((whole, decimals)) if is_zeros(decimals) => whole,
        _ => word,
    };
    let characters = digits.split_inclusive(|_: char| true);
    characters.take(MAX_PACKED_CELLS + 1).collect()
}

/// The cells of each row. `text` begins at `offset` in what the user wrote.
pub(super) fn rows_of(text: &str, offset: usize) -> Vec<Vec<Cell<'_>>> {
    let mut rows = words_by_row(text);
    // Words are cut into characters only if that makes a board small enough for it.
    let words = || rows.iter().flatten();
    let has_long_word = words().any(|word| word.len() > 1);
    let packed_cells = words().flat_map(|word| unpacked(word)).take(MAX_PACKED_CELLS + 1);
    if has_long_word && packed_cells.count() <= MAX_PACKED_CELLS {
        for row in &mut rows {
            *row = row.iter().flat_map(|word| unpacked(word)).collect();
        }
    }
    let cell =
        |word| Cell { text: word, offset: offset + offset_in(text, word), number: number_in(word) };
    rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
}
