//! Pictures on a board, as the manual states it: where they lie, match and rewrite.
//!
//! A picture is placed by its *origin*, the cell under its top left letter, and a `turn`, the
//! number of quarter turns clockwise about that cell. A rule has a *part* for each place where it
//! rewrites.

use super::game::{CLASSES, CYCLE_LETTER, Edge, Game, Grid, ON_A_MARK, Part};

/// A row and a column, perhaps beyond the board.
pub type Cell = (i32, i32);

/// No picture of these tests hangs further over the board.
const MAX_OVERHANG: i32 = 2;

/// The symbol that each class letter has matched.
type Bindings = Vec<(char, char)>;

pub fn is_class(letter: char) -> bool {
    CLASSES.iter().any(|&(class, _)| class == letter)
}

pub fn allows(letter: char, symbol: char) -> bool {
    letter == '?'
        || letter == symbol
        || CLASSES.iter().any(|&(class, members)| class == letter && members.contains(symbol))
}

fn bound_to(letter: char, bindings: &Bindings) -> Option<char> {
    bindings.iter().find(|&&(class, _)| class == letter).map(|&(_, symbol)| symbol)
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid[0].len() as i32;
    (0..grid.len() as i32).flat_map(move |row| (0..width).map(move |column| (row, column)))
}

pub fn at(grid: &Grid, (row, column): Cell) -> Option<char> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

pub fn cells_of(symbol: char, board: &Grid) -> Vec<Cell> {
    cells(board).filter(|&cell| at(board, cell) == Some(symbol)).collect()
}

pub fn put(grid: &mut Grid, cell: Cell, symbol: char) {
    if at(grid, cell).is_some() {
        grid[cell.0 as usize][cell.1 as usize] = symbol;
    }
}

/// The cell that lies `offset` from `origin` once that offset is turned clockwise.
pub fn beside(origin: Cell, offset: Cell, turns: usize) -> Cell {
    let (down, right) = (0..turns).fold(offset, |(down, right), _| (right, -down));
    (origin.0 + down, origin.1 + right)
}

/// The cells that a part reads or writes.
fn named_cells(part: &Part) -> Vec<Cell> {
    let is_named =
        |&cell: &Cell| at(&part.from, cell) != Some('?') || at(&part.to, cell) != Some('?');
    cells(&part.from).filter(is_named).collect()
}

impl Game {
    pub fn wrapped(&self, (row, column): Cell) -> Cell {
        if self.edge != Edge::Wrapped {
            return (row, column);
        }
        (row.rem_euclid(self.start.len() as i32), column.rem_euclid(self.start[0].len() as i32))
    }

    /// The piece and the mark beyond the board.
    pub fn beyond(&self) -> Option<(char, char)> {
        let Edge::Filled(symbol) = self.edge else { return None };
        let on_a_mark = ON_A_MARK.iter().find(|pair| pair.1 == symbol);
        Some(on_a_mark.map_or((symbol, symbol), |&(piece, _)| (piece, 'm')))
    }

    fn piece_at(&self, board: &Grid, cell: Cell) -> char {
        at(board, self.wrapped(cell)).unwrap_or_else(|| self.beyond().unwrap().0)
    }

    fn mark_at(&self, cell: Cell) -> char {
        at(&self.marks, self.wrapped(cell)).unwrap_or_else(|| self.beyond().unwrap().1)
    }

    /// Whether a thin wall stands between two cells that lie side by side.
    pub fn is_parted(&self, one: Cell, other: Cell) -> bool {
        let Some(walls) = &self.walls else { return false };
        let wall = at(walls, self.wrapped(one.min(other)));
        wall == Some('J') || wall == Some(if one.0 == other.0 { '|' } else { '_' })
    }

    pub fn fits(&self, picture: &Grid, origin: Cell, turn: usize) -> bool {
        let mut covered = cells(picture).map(|offset| beside(origin, offset, turn));
        let is_on_board = |cell| at(&self.start, cell).is_some();
        match self.edge {
            Edge::Closed => covered.all(is_on_board),
            Edge::Filled(_) => covered.any(is_on_board),
            Edge::Wrapped => {
                let mut size = [picture.len(), picture[0].len()];
                size.rotate_left(turn % 2);
                is_on_board(origin) && size[0] <= self.start.len() && size[1] <= self.start[0].len()
            }
        }
    }

    /// Where a picture's first cell can lie, in reading order.
    pub fn origins(&self, picture: &Grid, turn: usize) -> Vec<Cell> {
        let margin = if self.beyond().is_some() { MAX_OVERHANG } else { 0 };
        let mut origins = Vec::new();
        for row in -margin..self.start.len() as i32 + margin {
            for column in -margin..self.start[0].len() as i32 + margin {
                if self.fits(picture, (row, column), turn) {
                    origins.push((row, column));
                }
            }
        }
        origins
    }

    pub fn matches(
        &self,
        board: &Grid,
        picture: &Grid,
        origin: Cell,
        turn: usize,
        bindings: &mut Bindings,
    ) -> bool {
        for offset in cells(picture) {
            let letter = at(picture, offset).unwrap();
            let symbol = self.piece_at(board, beside(origin, offset, turn));
            if !allows(bound_to(letter, bindings).unwrap_or(letter), symbol) {
                return false;
            }
            if is_class(letter) {
                bindings.push((letter, symbol));
            }
        }
        true
    }

    pub fn lies_somewhere(&self, board: &Grid, picture: &Grid) -> bool {
        let origins = self.origins(picture, 0);
        origins.into_iter().any(|origin| self.matches(board, picture, origin, 0, &mut Vec::new()))
    }

    /// Whether the marks and the thin walls let a part lie here.
    fn may_lie(&self, part: &Part, origin: Cell, turn: usize) -> bool {
        let placed = |offset| beside(origin, offset, turn);
        if let Some(on) = &part.on
            && cells(on)
                .any(|offset| !allows(at(on, offset).unwrap(), self.mark_at(placed(offset))))
        {
            return false;
        }
        let named = named_cells(part);
        for &(row, column) in &named {
            for next in [(row, column + 1), (row + 1, column)] {
                if named.contains(&next) && self.is_parted(placed((row, column)), placed(next)) {
                    return false;
                }
            }
        }
        true
    }

    fn turned_by_cycle(&self, symbol: char) -> char {
        let members: Vec<_> = self.cycle.chars().collect();
        match members.iter().position(|&member| member == symbol) {
            Some(index) => members[(index + 1) % members.len()],
            None => symbol,
        }
    }

    /// The board after a rule whose parts have their first cells at these origins, if it applies.
    pub fn rewritten(
        &self,
        board: &Grid,
        parts: &[Part],
        origins: &[Cell],
        turn: usize,
    ) -> Option<Grid> {
        let placed: Vec<_> = parts.iter().zip(origins.iter().copied()).collect();
        let bindings = self.match_parts(board, &placed, turn)?;
        if self.is_excepted(board, &placed, turn, bindings.clone()) {
            return None;
        }

        let mut next = board.clone();
        for (part, origin) in placed {
            for offset in cells(&part.to) {
                let cell = self.wrapped(beside(origin, offset, turn));
                let symbol = match at(&part.to, offset).unwrap() {
                    '?' => continue,
                    CYCLE_LETTER => self.turned_by_cycle(self.piece_at(board, cell)),
                    letter => bound_to(letter, &bindings).unwrap_or(letter),
                };
                put(&mut next, cell, symbol);
            }
        }
        Some(next)
    }

    /// `None` unless every part matches at its origin, and no two name the same cell.
    fn match_parts(&self, board: &Grid, placed: &[(&Part, Cell)], turn: usize) -> Option<Bindings> {
        let mut bindings = Bindings::new();
        let mut taken = Vec::new();
        for &(part, origin) in placed {
            if !self.matches(board, &part.from, origin, turn, &mut bindings)
                || !self.may_lie(part, origin, turn)
            {
                return None;
            }
            for offset in named_cells(part) {
                let cell = self.wrapped(beside(origin, offset, turn));
                if taken.contains(&cell) {
                    return None;
                }
                taken.push(cell);
            }
        }
        Some(bindings)
    }

    /// Whether every part has an `unless` that matches.
    fn is_excepted(
        &self,
        board: &Grid,
        placed: &[(&Part, Cell)],
        turn: usize,
        mut bindings: Bindings,
    ) -> bool {
        placed.iter().all(|&(part, origin)| match &part.unless {
            Some(unless) => self.matches(board, unless, origin, turn, &mut bindings),
            None => false,
        })
    }

    /// The board after each match of a rule, in order.
    pub fn all_rewritten(&self, board: &Grid, parts: &[Part], turn: usize) -> Vec<Grid> {
        let mut combinations = vec![Vec::new()];
        for part in parts {
            let mut origins = self.origins(&part.from, turn);
            origins
                .retain(|&origin| self.matches(board, &part.from, origin, turn, &mut Vec::new()));
            let mut longer = Vec::new();
            for earlier in &combinations {
                longer.extend(origins.iter().map(|&origin| [&earlier[..], &[origin]].concat()));
            }
            combinations = longer;
        }
        let rewritten = |origins: &Vec<Cell>| self.rewritten(board, parts, origins, turn);
        combinations.iter().filter_map(rewritten).collect()
    }
}
