//! The shape of a piece, apart from where it stands.

use mice_rules::syntax::Picture;

/// One cell of a piece, counted from the piece's first cell.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    down: usize,
    right: isize,
    symbol: char,
}

/// A row or a column of the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    pub fn contains(self, cell: usize, board: &Picture) -> bool {
        let (row, column) = board.position(cell);
        self == Self::Row(row) || self == Self::Column(column)
    }
}

/// The cells of a piece in reading order, each with its symbol.
#[derive(Clone, PartialEq)]
pub(super) struct Shape(Vec<Part>);

impl Shape {
    /// A piece of one cell.
    pub fn single(symbol: char) -> Self {
        Self(vec![Part { down: 0, right: 0, symbol }])
    }

    /// The piece that these cells of a picture make. They must be in reading order.
    pub fn of(picture: &Picture, cells: &[usize]) -> Self {
        let part = |&cell: &usize| {
            let (top, left) = picture.position(cells[0]);
            let (row, column) = picture.position(cell);
            let right = column as isize - left as isize;
            Part { down: row - top, right, symbol: picture.cells[cell] }
        };
        Self(cells.iter().map(part).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = char> {
        self.0.iter().map(|part| part.symbol)
    }

    pub fn count(&self, symbol: char) -> usize {
        self.symbols().filter(|&own| own == symbol).count()
    }

    /// The line along which it lies if its first cell is `first`. Only a straight piece of several
    /// cells has one.
    pub fn line(&self, first: usize, board: &Picture) -> Option<Line> {
        let (row, column) = board.position(first);
        let is_in_one_row = self.0.iter().all(|part| part.down == 0);
        let is_in_one_column = self.0.iter().all(|part| part.right == 0);
        match (is_in_one_row, is_in_one_column) {
            (true, false) => Some(Line::Row(row)),
            (false, true) => Some(Line::Column(column)),
            _ => None,
        }
    }

    /// Whether all of it lies on the board if its first cell is `first`.
    pub fn is_on_board(&self, first: usize, board: &Picture) -> bool {
        let (row, column) = board.position(first);
        self.0.iter().all(|part| {
            let column = column.checked_add_signed(part.right);
            row + part.down < board.height() && column.is_some_and(|column| column < board.width)
        })
    }

    /// The cells that it covers, each with its symbol, where it [is on](Self::is_on_board) a board
    /// of this width.
    pub fn covered(&self, first: usize, width: usize) -> impl Iterator<Item = (usize, char)> {
        self.0.iter().map(move |part| {
            ((first + part.down * width).wrapping_add_signed(part.right), part.symbol)
        })
    }

    /// Whether the board shows this piece with its first cell at `first`.
    pub fn stands_at(&self, first: usize, board: &Picture) -> bool {
        board.cells[first] == self.0[0].symbol
            && self.is_on_board(first, board)
            && self.covered(first, board.width).all(|(cell, symbol)| board.cells[cell] == symbol)
    }
}
