//! The convex hull of a maze's walls, which tells the inside of a round maze from the page.
//!
//! In an image of such a maze, the page round it has the tone of the floor, so a way could leave by
//! one door and walk round to another. The user can say whether that is allowed, by [`Outside`].
//! If they have not, [`Hull::check_way`] fails where the answer depends on it.

use std::ops::Range;

use mice_search::model::{Error, Result};

use crate::grid::{Cell, Grid, WALL};

/// What lies round an image's maze that is not a rectangle.
#[derive(Clone, Copy, PartialEq)]
pub enum Outside {
    Wall,
    Floor,
}

impl Outside {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
        }
    }
}

/// A corner of one side of a hull.
#[derive(Clone, Copy)]
struct Vertex {
    row: i64,
    column: i64,
}

/// The left side of the hull of points that come one a row, from the top: Andrew's monotone chain.
fn left_chain(points: impl Iterator<Item = Vertex>) -> Vec<Vertex> {
    let mut chain: Vec<Vertex> = Vec::new();
    for next in points {
        while let [.., before, last] = chain[..] {
            // Compares the slopes from `before` to `last` and to `next`, without a division.
            let bulges_left = (last.column - before.column) * (next.row - before.row)
                < (next.column - before.column) * (last.row - before.row);
            if bulges_left {
                break;
            }
            chain.pop();
        }
        chain.push(next);
    }
    chain
}

/// For each row that a chain passes, the first column that is not to the left of it.
fn first_columns(chain: &[Vertex]) -> Vec<i64> {
    let mut columns = Vec::new();
    for edge in chain.windows(2) {
        let height = edge[1].row - edge[0].row;
        let shift = edge[1].column - edge[0].column;
        for down in 0..height {
            let rounded_up = (shift * down + height - 1).div_euclid(height);
            columns.push(edge[0].column + rounded_up);
        }
    }
    columns.extend(chain.last().map(|bottom| bottom.column));
    columns
}

/// The columns from the first wall of a row to its last.
fn wall_extent(cells: &[u8]) -> Option<Range<usize>> {
    let first = cells.iter().position(|&cell| cell == WALL)?;
    let last = cells.iter().rposition(|&cell| cell == WALL)?;
    Some(first..last + 1)
}

/// The cells within the smallest convex shape that holds every wall.
pub struct Hull {
    /// For each row of the grid, its columns that lie inside.
    spans: Vec<Range<usize>>,
}

impl Hull {
    /// `None` for a grid without walls.
    pub(super) fn of_walls(grid: &Grid) -> Option<Self> {
        let mut leftmost = Vec::new();
        // The right side is the left side of the mirror image.
        let mut mirrored = Vec::new();
        for (cells, row) in grid.cells.chunks(grid.width as usize).zip(0..) {
            if let Some(walled) = wall_extent(cells) {
                let last = walled.end as i64 - 1;
                leftmost.push(Vertex { row, column: walled.start as i64 });
                mirrored.push(Vertex { row, column: -last });
            }
        }

        let top = leftmost.first()?.row as usize;
        let firsts = first_columns(&left_chain(leftmost.into_iter()));
        let mirrored_lasts = first_columns(&left_chain(mirrored.into_iter()));
        let mut spans = vec![0..0; grid.height as usize];
        for (down, (first, mirrored_last)) in firsts.into_iter().zip(mirrored_lasts).enumerate() {
            let last = -mirrored_last;
            spans[top + down] = first as usize..(last + 1) as usize;
        }
        Some(Self { spans })
    }

    pub(super) fn contains(&self, grid: &Grid, cell: Cell) -> bool {
        let (row, column) = grid.position(cell);
        self.spans[row as usize].contains(&(column as usize))
    }

    /// Whether the walls enclose a maze, and are not a few obstacles in an open field: a quarter
    /// of the floor in the hull has a wall somewhere on each of its four sides.
    pub(super) fn encloses_maze(&self, grid: &Grid) -> bool {
        let rows = || grid.cells.chunks(grid.width as usize).enumerate();
        // For each column, the rows from its first wall to its last.
        let mut walled_rows = vec![0..0; grid.width as usize];
        for (row, cells) in rows() {
            for (walled, &cell) in walled_rows.iter_mut().zip(cells) {
                if cell == WALL {
                    let first = if Range::is_empty(walled) { row } else { walled.start };
                    *walled = first..row + 1;
                }
            }
        }

        let mut floor = 0;
        let mut enclosed = 0;
        for (row, cells) in rows() {
            let walled_columns = wall_extent(cells).unwrap_or(0..0);
            for column in self.spans[row].clone().filter(|&column| cells[column] != WALL) {
                floor += 1;
                if walled_columns.contains(&column) && walled_rows[column].contains(&row) {
                    enclosed += 1_usize;
                }
            }
        }
        enclosed > 0 && 4 * enclosed >= floor
    }

    /// Makes wall of all that lies outside. The grid must not be linked yet.
    pub(super) fn wall_in(&self, grid: &mut Grid) {
        for (cells, span) in grid.rows_mut().zip(&self.spans) {
            cells[..span.start].fill(WALL);
            cells[span.end..].fill(WALL);
        }
    }

    /// Fails if the ends lie inside, but every shortest way between them goes outside. The answer
    /// then depends on whether one may walk round the maze, which only the user can say.
    pub fn check_way(&self, grid: &Grid, start: Cell, goals: &[Cell]) -> Result<()> {
        let are_ends_inside = goals.iter().chain([&start]).all(|&end| self.contains(grid, end));
        if are_ends_inside && self.has_shortcut_outside(grid, start, goals) {
            return Err(Error::input(
                "the shortest way leaves the maze and goes round the outside of its walls; \
                 forbid that with --outside wall, or allow it with --outside floor",
            ));
        }
        Ok(())
    }

    /// A breadth-first search whose layers have two parts: the cells to which some shortest way
    /// stays inside, and the rest. The first part is expanded first, so it wins ties.
    fn has_shortcut_outside(&self, grid: &Grid, start: Cell, goals: &[Cell]) -> bool {
        let mut is_seen = vec![false; grid.cells.len()];
        is_seen[start as usize] = true;
        let mut by_inside = vec![start];
        let mut by_outside: Vec<Cell> = Vec::new();
        while !by_inside.is_empty() || !by_outside.is_empty() {
            if by_inside.iter().any(|cell| goals.contains(cell)) {
                return false;
            }
            if by_outside.iter().any(|cell| goals.contains(cell)) {
                return true;
            }
            let after_inside = next_layer(grid, &by_inside, &mut is_seen);
            let after_outside = next_layer(grid, &by_outside, &mut is_seen);
            (by_inside, by_outside) =
                after_inside.into_iter().partition(|&cell| self.contains(grid, cell));
            by_outside.extend(after_outside);
        }
        false
    }
}

/// The floor beside these cells that was not seen before.
fn next_layer(grid: &Grid, layer: &[Cell], is_seen: &mut [bool]) -> Vec<Cell> {
    let mut next_layer = Vec::new();
    for &cell in layer {
        for next in grid.neighbours(cell) {
            if grid.is_floor(next) && !is_seen[next as usize] {
                is_seen[next as usize] = true;
                next_layer.push(next);
            }
        }
    }
    next_layer
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::FLOOR;

    #[test]
    fn the_hull_of_four_points_is_their_diamond() {
        let mut cells = vec![FLOOR; 7 * 7];
        for (row, column) in [(1, 3), (3, 1), (3, 5), (5, 3)] {
            cells[7 * row + column] = WALL;
        }
        let hull = Hull::of_walls(&Grid::from_cells(7, 7, cells)).unwrap();
        assert_eq!(hull.spans, [0..0, 3..4, 2..5, 1..6, 2..5, 3..4, 0..0]);
    }
}
