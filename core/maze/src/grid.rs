//! The cells of a maze: one byte each, which says where one can walk from it.

use mice_search::model::{Error, ParseError, Place, Result};
use mice_search::runtime::prefer_huge_pages;
use mice_search::text::{grouped, offset_in, quoted};

/// A cell's index in reading order.
pub type Cell = u32;

pub(super) const MAX_SIDE: usize = 32_768;

// The bits of a cell. A direction's bit is set where one can walk that way.
pub const NORTH: u8 = 1;
pub const WEST: u8 = 2;
pub const SOUTH: u8 = 4;
pub const EAST: u8 = 8;
/// Set for every cell that is no wall, water too.
pub const FLOOR: u8 = 16;
pub const WATER: u8 = FLOOR << 1;
/// A wall has no bit set.
pub const WALL: u8 = 0;

/// A rectangle of cells, in reading order.
#[derive(PartialEq, Eq)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    pub cells: Vec<u8>,
    pub has_water: bool,
    /// Walls lie between cells instead of filling them.
    pub has_thin_walls: bool,
}

/// Fails if a maze of this size is empty or past the limit.
pub fn check_size(height: usize, width: usize) -> Result<()> {
    if height.max(width) > MAX_SIDE {
        let size =
            format_args!("a maze of {} by {} cells is too large", grouped(height), grouped(width));
        return Err(Error::limit(size, format_args!("{} a side", grouped(MAX_SIDE))));
    }
    if height.min(width) == 0 { Err(Error::input("the maze is empty")) } else { Ok(()) }
}

/// Sets the direction bits of a row. Each cell has its neighbours to the north, west, south and
/// east at its own index in `around`.
#[inline(never)]
fn link_row(cells: &mut [u8], around: [&[u8]; 4]) {
    for (neighbours, direction) in around.into_iter().zip([NORTH, WEST, SOUTH, EAST]) {
        for (cell, &other) in cells.iter_mut().zip(neighbours) {
            // Floor can be entered from floor, but water only from water. The shift moves the bit
            // `WATER` onto `FLOOR`, so that the loop has no branch and is vectorised.
            let enters_water = (other & !*cell) >> 1;
            let is_open = *cell & other & !enters_water & FLOOR != 0;
            *cell |= u8::from(is_open).wrapping_neg() & direction;
        }
    }
}

impl Grid {
    /// All wall.
    pub fn new(height: usize, width: usize) -> Result<Self> {
        check_size(height, width)?;
        let cells = bytemuck::try_zeroed_vec(height * width)
            .map_err(|()| Error::limit("the maze does not fit", "this machine's memory"))?;
        prefer_huge_pages(&cells);
        Ok(Self::from_cells(height, width, cells))
    }

    /// The size must have passed [`check_size`].
    pub fn from_cells(height: usize, width: usize, cells: Vec<u8>) -> Self {
        Self {
            width: width as u32,
            height: height as u32,
            cells,
            has_water: false,
            has_thin_walls: false,
        }
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.cells.chunks_mut(self.width as usize)
    }

    /// Opens the way between all neighbouring floor cells.
    pub fn link(&mut self) {
        let width = self.width as usize;
        let walls = vec![WALL; width];
        // A copy of the row with a wall at each end, which gives the western and eastern
        // neighbours.
        let mut padded = vec![WALL; width + 2];
        for first in (0..self.cells.len()).step_by(width) {
            let (before, rest) = self.cells.split_at_mut(first);
            let (cells, after) = rest.split_at_mut(width);
            padded[1..=width].copy_from_slice(cells);
            let above = if first == 0 { &walls } else { &before[first - width..] };
            let below = after.get(..width).unwrap_or(&walls);
            link_row(cells, [above, &padded, below, &padded[2..]]);
        }
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.cells[cell as usize] & FLOOR != 0
    }

    pub fn is_water(&self, cell: Cell) -> bool {
        self.cells[cell as usize] & WATER != 0
    }

    /// Whether one can walk east from the cell, and south.
    pub fn passages(&self, cell: Cell) -> (bool, bool) {
        (self.cells[cell as usize] & EAST != 0, self.cells[cell as usize] & SOUTH != 0)
    }

    /// A cell's row and column.
    pub fn position(&self, cell: Cell) -> (u32, u32) {
        (cell / self.width, cell % self.width)
    }

    pub fn place(&self, cell: Cell) -> Place {
        Place::Cell(cell / self.width, cell % self.width)
    }

    /// The cell at a place, if that is floor.
    pub fn floor_at(&self, place: Place) -> Option<Cell> {
        let Place::Cell(row, column) = place else { return None };
        if row >= self.height || column >= self.width {
            return None;
        }
        let cell = row * self.width + column;
        self.is_floor(cell).then_some(cell)
    }

    /// The cell so many rows down and columns to the right, if that is on the grid.
    pub fn neighbour(&self, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let (row, column) = self.position(cell);
        let row = row.checked_add_signed(down)?;
        let column = column.checked_add_signed(right)?;
        (row < self.height && column < self.width).then(|| row * self.width + column)
    }

    /// The cells that share a side with this one, walls too.
    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let offsets = [(-1, 0), (0, -1), (1, 0), (0, 1)];
        offsets.into_iter().filter_map(move |offset| self.neighbour(cell, offset))
    }

    /// Reads `row,col`, which must be floor. `advice` follows the error for a wall.
    pub fn read_cell(&self, text: &str, advice: &str) -> Result<Cell, ParseError> {
        let (row, column) = read_pair(text)?;
        if !(0..self.height.into()).contains(&row) || !(0..self.width.into()).contains(&column) {
            let last = Place::Cell(self.height - 1, self.width - 1);
            let message = format!("{row},{column} is off the grid, which runs from 0,0 to {last}");
            return Err(ParseError::new(0, message));
        }
        let cell = row as u32 * self.width + column as u32;
        if !self.is_floor(cell) {
            return Err(ParseError::new(0, format_args!("{row},{column} is in a wall{advice}")));
        }
        Ok(cell)
    }
}

/// Two whole numbers, with any brackets and separators round them.
fn read_pair(text: &str) -> Result<(i128, i128), ParseError> {
    let malformed = |offset| {
        let found = quoted(text.trim());
        ParseError::new(offset, format!("a cell is written row,col, counted from 0, not {found}"))
    };
    let separates = |letter: char| letter.is_whitespace() || ",;()[]'\"\u{feff}".contains(letter);
    let parts: Vec<_> = text.split(separates).filter(|part| !part.is_empty()).take(3).collect();
    let [row, column] = parts[..] else { return Err(malformed(0)) };
    let number = |part: &str| part.parse().map_err(|_| malformed(offset_in(text, part)));
    Ok((number(row)?, number(column)?))
}
