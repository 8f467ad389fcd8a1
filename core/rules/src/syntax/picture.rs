//! A rectangle of letters.

use std::fmt::{self, Display, Write};

use mice_search::model::{Error, ParseError};
use mice_search::text::{UNDECODED, grouped, offset_in};

use super::square::Square;

/// Matches any symbol.
pub const ANY: char = '?';
/// An empty cell, and the mark of a square that has none.
pub const EMPTY: char = '_';
/// Nothing but pictures and the classics give this symbol a meaning.
pub const WALL: char = '#';
/// The names of none to three quarter turns clockwise.
pub const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];
/// The change of row and column in each direction.
const OFFSETS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Whether a letter can stand in a cell of a board.
pub(super) fn is_symbol(letter: char) -> bool {
    !(letter == ANY || letter == '/' || letter.is_whitespace())
}

/// A rectangle of letters. A *cell* is an index into them, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub width: usize,
    pub cells: Vec<char>,
}

impl Picture {
    /// Rows end at a line break or `/`. Other white space is ignored.
    pub fn read(text: &str, max_cells: usize) -> Result<Self, ParseError> {
        if let Some(offset) = text.find(UNDECODED) {
            return Err(ParseError::new(offset, format_args!("`{UNDECODED}` cannot be a symbol")));
        }
        let mut cells = Vec::new();
        let mut first_width = None;
        for row in text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty()) {
            let offset = offset_in(text, row);
            let before = cells.len();
            cells.extend(row.chars().filter(|letter| !letter.is_whitespace()).take(max_cells + 1));
            if cells.len() > max_cells {
                let limit = format!("{} cells", grouped(max_cells));
                let error = Error::limit("the picture is too large", limit);
                return Err(ParseError { offset, error });
            }

            let width = cells.len() - before;
            let first = *first_width.get_or_insert(width);
            if width != first {
                let problem = format!(
                    "this row has {width} cells but the first has {first}; \
                     make all rows equally long"
                );
                return Err(ParseError::new(offset, problem));
            }
        }
        match first_width {
            Some(width) => Ok(Self { width, cells }),
            None => Err(ParseError::new(0, "the picture is empty; give it at least one cell")),
        }
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Its size in words.
    pub fn shape(&self) -> String {
        format!("{} by {}", self.height(), self.width)
    }

    pub fn is_shaped_as(&self, other: &Self) -> bool {
        (self.width, self.cells.len()) == (other.width, other.cells.len())
    }

    pub fn count(&self, letter: char) -> usize {
        self.cells.iter().filter(|&&held| held == letter).count()
    }

    /// Writes `new` wherever `old` stands.
    pub fn replace(&mut self, old: char, new: char) {
        for letter in &mut self.cells {
            if *letter == old {
                *letter = new;
            }
        }
    }

    /// A cell's row and column.
    pub fn position(&self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    pub(crate) fn square(&self, cell: usize) -> Square {
        let (row, column) = self.position(cell);
        Square { row: row as i32, column: column as i32 }
    }

    /// The cell in a row and a column, if that lies in the picture.
    pub fn cell_at(&self, (row, column): (usize, usize)) -> Option<usize> {
        let is_inside = row < self.height() && column < self.width;
        is_inside.then(|| row * self.width + column)
    }

    /// The next cell in a direction, unless that lies outside.
    pub fn neighbour(&self, cell: usize, direction: usize) -> Option<usize> {
        let (row, column) = self.position(cell);
        let (down, right) = OFFSETS[direction];
        self.cell_at((row.checked_add_signed(down)?, column.checked_add_signed(right)?))
    }

    /// The cells that can be reached from `first` over symbols that pass `test`, the nearest first.
    pub fn region(&self, first: usize, test: impl Fn(char) -> bool) -> Vec<usize> {
        let mut region = vec![first];
        let mut is_in = vec![false; self.cells.len()];
        is_in[first] = true;
        let mut head = 0;
        while let Some(&cell) = region.get(head) {
            for next in (0..4).filter_map(|direction| self.neighbour(cell, direction)) {
                if !is_in[next] && test(self.cells[next]) {
                    is_in[next] = true;
                    region.push(next);
                }
            }
            head += 1;
        }
        region
    }

    /// Where a cell lies after so many quarter turns clockwise.
    fn turned_cell(&self, cell: usize, turns: usize) -> usize {
        let (row, column) = self.position(cell);
        let height = self.height();
        let from_bottom = height - 1 - row;
        let from_right = self.width - 1 - column;
        // After an odd number of turns, a row has `height` cells.
        match turns % 4 {
            0 => cell,
            1 => column * height + from_bottom,
            2 => from_bottom * self.width + from_right,
            _ => from_right * height + row,
        }
    }

    /// The picture after so many quarter turns clockwise.
    pub fn turned(&self, turns: usize) -> Self {
        let width = if turns % 2 == 1 { self.height() } else { self.width };
        let mut cells = self.cells.clone();
        for (cell, &letter) in self.cells.iter().enumerate() {
            cells[self.turned_cell(cell, turns)] = letter;
        }
        Self { width, cells }
    }

    /// The part that is shaped as `shape` and has this top left corner, if all of it lies inside.
    pub(crate) fn part(&self, (top, left): (usize, usize), shape: &Self) -> Option<Self> {
        let mut cells = Vec::with_capacity(shape.cells.len());
        for cell in 0..shape.cells.len() {
            let (row, column) = shape.position(cell);
            let own = self.cell_at((top.checked_add(row)?, left.checked_add(column)?))?;
            cells.push(self.cells[own]);
        }
        Some(Self { width: shape.width, cells })
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &symbol) in self.cells.iter().enumerate() {
            if index > 0 && index % self.width == 0 {
                f.write_char('/')?;
            }
            f.write_char(symbol)?;
        }
        Ok(())
    }
}
