//! Finds the cell that a pair of numbers above a maze means.
//!
//! The pair counts from 0, and is a row and a column or else x and y. It must name a floor cell in
//! exactly one of the orders that are possible. Where the maze has a mark for that end too, the two
//! must only agree.

use mice_search::model::Result;

use super::border::cell_at;
use super::page::Line;
use crate::grid::{Cell, Grid};

/// Which number of a pair comes first.
#[derive(Clone, Copy)]
pub(super) enum Order {
    RowFirst,
    ColumnFirst,
}

impl Order {
    pub fn named_by(word: &str) -> Option<Self> {
        match word {
            "x" | "col" | "column" | "c" => Some(Self::ColumnFirst),
            "y" | "row" | "r" => Some(Self::RowFirst),
            _ => None,
        }
    }
}

/// A start or a goal, as a line gives it.
#[derive(Clone, Copy)]
pub(super) struct StatedEnd<'a> {
    pub line: Line<'a>,
    pub pair: [usize; 2],
    /// Known if the line names its numbers, as in `x=3 y=1`.
    pub order: Option<Order>,
}

impl StatedEnd<'_> {
    /// The cell that it names in this order, if that is floor.
    pub fn floor(&self, grid: &Grid, order: Order) -> Option<Cell> {
        let [first, second] = self.pair;
        let (row, column) = match order {
            Order::RowFirst => (first, second),
            Order::ColumnFirst => (second, first),
        };
        if row >= grid.height as usize || column >= grid.width as usize {
            return None;
        }
        let cell = cell_at(grid, (row, column));
        grid.is_floor(cell).then_some(cell)
    }

    /// Whether it names this cell in any way of counting.
    fn could_mean(&self, grid: &Grid, cell: Cell) -> bool {
        let (row, column) = grid.position(cell);
        let row = row as usize;
        let column = column as usize;
        [[row, column], [column, row], [row + 1, column + 1], [column + 1, row + 1]]
            .contains(&self.pair)
    }

    /// `orders` are the ways to read the pair that the header as a whole allows.
    fn cell(&self, grid: &Grid, orders: &[Order], flag: &str) -> Result<Cell> {
        let orders = if self.order.is_some() { self.order.as_slice() } else { orders };
        let mut cells: Vec<_> =
            orders.iter().filter_map(|&order| self.floor(grid, order)).collect();
        cells.dedup();
        let fault = match cells[..] {
            [cell] => return Ok(cell),
            [] => "is no floor cell, as row and column counted from 0",
            _ => "could be row and column, or x and y",
        };
        let [first, second] = self.pair;
        Err(self.line.place(0).error(format_args!("{first},{second} {fault}; give {flag} ROW,COL")))
    }

    /// Its cell, if no cells are `marked` as this end. Otherwise `None` if it agrees with one of
    /// them, and an error if not. An error advises the user to give `flag`.
    pub fn clue(
        &self,
        grid: &Grid,
        orders: &[Order],
        marked: &[Cell],
        flag: &str,
    ) -> Option<Result<Cell>> {
        if marked.is_empty() {
            return Some(self.cell(grid, orders, flag));
        }
        if marked.iter().any(|&cell| self.could_mean(grid, cell)) {
            return None;
        }
        let message = format!("this line and the mark in the maze disagree; give {flag} ROW,COL");
        Some(Err(self.line.place(0).error(message)))
    }
}
