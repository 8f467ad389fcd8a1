//! Boards of numbered tiles, as people write them.
//!
//! A board comes in rows, as `1 2/3 0`, or *flat*: on one line, or with a number a line. A *size
//! line* such as `2 2` may stand above it. The gap is 0.

use mice_search::model::{Error, ParseError};
use mice_search::text::{counted, quoted};

use super::cells::{Cell, rows_of};
use crate::puzzles::frame::unframed;
use crate::puzzles::rules::{EMPTY, Picture};

/// Each tile is a symbol of the rules, and those can have no more than this.
pub(super) const MAX_CELLS: u32 = 128;
/// Digits and small letters are the symbols of tiles up to 35. Later ones lie this far up in
/// Unicode.
const LATER_SYMBOLS: u32 = 0x100;

/// The shape of a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub const fn square(side: usize) -> Self {
        Self { rows: side, columns: side }
    }

    pub fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }
}

/// The symbol of a tile in the rules. The gap is 0.
pub(super) fn symbol_of(number: u32) -> char {
    if number == 0 {
        return EMPTY;
    }
    char::from_digit(number, 36).or(char::from_u32(LATER_SYMBOLS + number)).unwrap_or(EMPTY)
}

/// The reverse of [`symbol_of`].
pub(super) fn number_of(symbol: char) -> u32 {
    symbol.to_digit(36).unwrap_or(u32::from(symbol).saturating_sub(LATER_SYMBOLS))
}

fn cell_count(rows: &[Vec<Cell<'_>>]) -> usize {
    rows.iter().map(Vec::len).sum()
}

/// Without a `size`, the rows give it, or a line above them does, or the board is square.
pub(super) fn read_tiles(text: &str, size: Option<Size>) -> Result<Picture, ParseError> {
    let text = unframed(text);
    let error = match read_rows(&rows_of(&text, 0), size) {
        Ok(board) => return Ok(board),
        Err(error) => error,
    };

    // The numbers of a size line are tiles too, so no text is a board both with and without it.
    let Some((first_line, rest)) = text.trim_start().split_once('\n') else { return Err(error) };
    let rows = rows_of(rest, text.len() - rest.len());
    match size_line(first_line) {
        Some(stated) if stated.cells() == cell_count(&rows) => {
            // Some write the width first, so rows that are there decide.
            let is_flat = rows.len() == 1 || rows.len() == stated.cells();
            read_rows(&rows, size.or(is_flat.then_some(stated)))
        }
        _ => Err(error),
    }
}

/// The size that a line such as `3`, `2 4` or `4x4` gives.
fn size_line(line: &str) -> Option<Size> {
    let separates = |letter: char| letter.is_whitespace() || ",;xX×".contains(letter);
    let words = line.split(separates).filter(|word| !word.is_empty()).take(3);
    let sides: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    match sides[..] {
        [side] if side > 1 => Some(Size::square(side)),
        [rows, columns] if rows.min(columns) > 1 => Some(Size { rows, columns }),
        _ => None,
    }
}

/// A line of a list without the number that it may begin with: `7. 1 2 3 0` gives `1 2 3 0`.
pub(super) fn without_index(line: &str, size: Option<Size>) -> &str {
    let after_number = line
        .trim_start_matches([' ', '\t', '"'])
        .trim_start_matches(|letter: char| letter.is_ascii_digit());
    let Some(rest) = after_number.strip_prefix(['.', ':', ')', ',', ';', '"', ' ', '\t']) else {
        return line;
    };
    if size_of(&rows_of(line, 0), size).is_ok() {
        return line;
    }
    // Without a gap, the rest is more likely a board with a number too many.
    let rows = rows_of(rest, 0);
    let has_gap = rows.iter().flatten().any(|cell| cell.number.is_none_or(|number| number == 0));
    if has_gap && size_of(&rows, size).is_ok() { rest } else { line }
}

/// The size of the board that these rows are meant to be. Fails if they have too few cells or too
/// many.
fn size_of(rows: &[Vec<Cell<'_>>], given: Option<Size>) -> Result<Size, Error> {
    let count = cell_count(rows);
    if count > MAX_CELLS as usize {
        return Err(Error::limit("the board has too many cells", MAX_CELLS));
    }
    let square = Size::square(count.isqrt());
    let size = match (given, rows) {
        (Some(size), _) => size,
        // A number a line is flat too.
        (None, _) if rows.len() == count && count == square.cells() => square,
        (None, [first, _, ..]) => Size { rows: rows.len(), columns: first.len() },
        (None, _) => square,
    };
    if count > 1 && count == size.cells() {
        return Ok(size);
    }

    let found = counted(count as u64, "number");
    let why = if given.is_none() && rows.len() < 2 {
        "which make no square; give a size, as in tiles:2x3".to_owned()
    } else {
        let Size { rows, columns } = size;
        format!("but a board of {rows} by {columns} has {}, with 0 for the gap", size.cells())
    };
    let advice = if has_lost_its_zero(rows) {
        "; if a spreadsheet has dropped a leading 0, keep that column as text"
    } else {
        ""
    };
    Err(Error::input(format_args!("this has {found}, {why}{advice}")))
}

/// Whether the cells are digits in one run with no gap, as when `012345678` was saved as a number.
fn has_lost_its_zero(rows: &[Vec<Cell<'_>>]) -> bool {
    let [row] = rows else { return false };
    row.iter().all(|cell| cell.number.is_some_and(|number| number > 0))
        && row.windows(2).all(|pair| pair[1].offset == pair[0].offset + 1)
}

/// Fails unless the rows are those of a board of this size, or the board is flat: on one line, or
/// with a number a line.
fn check_shape(rows: &[Vec<Cell<'_>>], size: Size) -> Result<(), ParseError> {
    if rows.len() == 1 || rows.len() == size.cells() {
        return Ok(());
    }
    let Some(row) = rows.iter().find(|row| row.len() != size.columns) else { return Ok(()) };
    let message = format!(
        "this row has {} cells, but the board is {} wide and {} high",
        row.len(),
        size.columns,
        size.rows
    );
    Err(ParseError::new(row[0].offset, message))
}

fn number_in(cell: &Cell<'_>) -> Result<u32, ParseError> {
    cell.number.ok_or_else(|| {
        let message =
            format!("{} is no tile; write numbers, with 0 for the gap", quoted(cell.text));
        ParseError::new(cell.offset, message)
    })
}

fn read_rows(rows: &[Vec<Cell<'_>>], size: Option<Size>) -> Result<Picture, ParseError> {
    let numbers: Vec<u32> = rows.iter().flatten().map(number_in).collect::<Result<_, _>>()?;
    let size = size_of(rows, size)?;
    check_shape(rows, size)?;

    let last = numbers.len() as u32 - 1;
    let mut symbols = Vec::new();
    for (cell, number) in rows.iter().flatten().zip(numbers) {
        if number > last {
            let message = format!(
                "there is no tile {number}; they count from 1 to {last}, with 0 for the gap"
            );
            return Err(ParseError::new(cell.offset, message));
        }
        if symbols.contains(&symbol_of(number)) {
            let what = if number == 0 { "the gap".into() } else { format!("tile {number}") };
            return Err(ParseError::new(cell.offset, format_args!("{what} is there twice")));
        }
        symbols.push(symbol_of(number));
    }
    Ok(Picture { width: size.columns, cells: symbols })
}
