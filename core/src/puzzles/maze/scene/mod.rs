//! A maze with its path, and shading where the search went. Here is what PNG and SVG share.
//!
//! The picture is a raster of *tiles*, each of one *tone*. Where walls fill cells, a tile is a
//! cell. With thin walls, the cells are *rooms* at odd rows and columns, and the narrow tiles
//! between them are walls or passages. So two rooms side by side take three rows of five tiles.

mod png;
mod svg;

use std::ops::Range;

use mice_draw::{DrawingBudget, Point, Still};
use mice_maze::grid::Cell;
use mice_search::model::Result;
use mice_search::store::Bitmap;

use super::Maze;

/// A picture is about this many pixels across, if its cells then have from 1 to `MAX_PITCH`.
const PREFERRED_SIDE: u32 = 900;
const MAX_PITCH: u32 = 32;

/// An index into `PALETTE`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tone {
    Floor,
    Water,
    Explored,
    Path,
    Wall,
    Start,
    Goal,
}

const PALETTE: [[u8; 3]; 7] = [
    [255, 255, 255],
    [190, 230, 225],
    [158, 197, 240],
    [214, 40, 40],
    [34, 34, 34],
    [20, 150, 70],
    [250, 180, 0],
];

/// A rectangle of one tone. With thin walls, the tiles are the rooms and the strips between them.
/// Otherwise they are the cells.
#[derive(Clone, Copy)]
struct Tile {
    row: u32,
    column: u32,
}

/// A maze as a raster of tiles.
pub(crate) struct MazeView<'a> {
    maze: &'a Maze,
    path: Vec<Cell>,
    explored: Option<&'a Bitmap>,
    cell_pixels: u32,
    /// Those across a thin wall, or 0 if walls fill cells.
    wall_pixels: u32,
}

impl<'a> MazeView<'a> {
    pub fn new(maze: &'a Maze, path: Vec<Cell>, explored: Option<&'a Bitmap>) -> Self {
        let grid = &maze.grid;
        let pitch = (PREFERRED_SIDE / grid.width.max(grid.height)).clamp(1, MAX_PITCH);
        let wall_pixels = if grid.has_thin_walls { pitch.div_ceil(8) } else { 0 };
        let cell_pixels = (pitch - wall_pixels).max(1);
        Self { maze, path, explored, cell_pixels, wall_pixels }
    }

    /// How many tiles come before the cell with this index along a row or a column.
    fn tiles_before(&self, cell: u32) -> u32 {
        if self.maze.grid.has_thin_walls { 2 * cell + 1 } else { cell }
    }

    fn tile_rows(&self) -> u32 {
        self.tiles_before(self.maze.grid.height)
    }

    fn tile_columns(&self) -> u32 {
        self.tiles_before(self.maze.grid.width)
    }

    /// The pixel at which a row or column of tiles begins.
    fn edge(&self, tile: u32) -> u32 {
        if self.wall_pixels == 0 {
            return tile * self.cell_pixels;
        }
        tile / 2 * self.cell_pixels + tile.div_ceil(2) * self.wall_pixels
    }

    /// The pixels of a row or column of tiles.
    fn pixels(&self, tile: u32) -> Range<u32> {
        self.edge(tile)..self.edge(tile + 1)
    }

    fn width(&self) -> u32 {
        self.edge(self.tile_columns())
    }

    fn height(&self) -> u32 {
        self.edge(self.tile_rows())
    }

    fn tile_of(&self, cell: Cell) -> Tile {
        let (row, column) = self.maze.grid.position(cell);
        Tile { row: self.tiles_before(row), column: self.tiles_before(column) }
    }

    fn centre(&self, cell: Cell) -> Point {
        let Tile { row, column } = self.tile_of(cell);
        let half = f64::from(self.cell_pixels) / 2.0;
        (f64::from(self.edge(column)) + half, f64::from(self.edge(row)) + half)
    }

    /// The tone of a cell, under any path.
    fn ground(&self, cell: Cell) -> Tone {
        if !self.maze.grid.is_floor(cell) {
            Tone::Wall
        } else if self.explored.is_some_and(|explored| explored.contains(cell.into())) {
            Tone::Explored
        } else if self.maze.grid.is_water(cell) {
            Tone::Water
        } else {
            Tone::Floor
        }
    }

    /// The tone of a tile among thin walls. A passage is shaded only if both its rooms are.
    fn ground_among_rooms(&self, Tile { row, column }: Tile) -> Tone {
        if row == 0 || column == 0 {
            return Tone::Wall;
        }
        let grid = &self.maze.grid;
        // The room that is this tile, or else lies to the left of it or above.
        let room = (row - 1) / 2 * grid.width + (column - 1) / 2;
        let (opens_east, opens_south) = grid.passages(room);
        // A room, the strip to its right, or the strip below it. A corner is always wall.
        match (row % 2, column % 2) {
            (1, 1) => self.ground(room),
            (1, 0) if opens_east => self.ground(room).min(self.ground(room + 1)),
            (0, 1) if opens_south => self.ground(room).min(self.ground(room + grid.width)),
            _ => Tone::Wall,
        }
    }

    /// The tones of a row of tiles, under any path.
    fn ground_row(&self, row: u32) -> Vec<Tone> {
        let grid = &self.maze.grid;
        let columns = 0..self.tile_columns();
        if grid.has_thin_walls {
            columns.map(|column| self.ground_among_rooms(Tile { row, column })).collect()
        } else {
            columns.map(|column| self.ground(row * grid.width + column)).collect()
        }
    }

    /// The goals, and then the start, which is drawn over them.
    fn ends(&self) -> impl Iterator<Item = (Cell, Tone)> {
        let goals = self.maze.goals().iter().map(|&goal| (goal, Tone::Goal));
        goals.chain(self.maze.start().map(|start| (start, Tone::Start)))
    }
}

impl Still for MazeView<'_> {
    fn to_png(&self, budget: &DrawingBudget) -> Result<Vec<u8>> {
        self.png(budget)
    }

    fn to_svg(&self, title: &str, budget: &DrawingBudget) -> Result<String> {
        self.svg(title, budget)
    }
}
