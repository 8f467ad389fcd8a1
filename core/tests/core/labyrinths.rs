//! Mazes of corridors, as generators make them, for the readers' tests to write out in each form.

use fastrand::Rng;
use mice_core::{Error, Options, Reader};

use crate::reference;
use crate::support::{length, reader};

pub type Point = (usize, usize);

/// The points at this distance to the north, west, south and east. They may lie off the maze.
pub fn neighbours((row, column): Point, distance: usize) -> [Point; 4] {
    [
        (row.wrapping_sub(distance), column),
        (row, column.wrapping_sub(distance)),
        (row + distance, column),
        (row, column + distance),
    ]
}

/// What tells a reader where the ends are.
#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    /// Two gaps in the outer wall.
    Openings,
    /// `S` and `E`.
    Marks,
    /// The settings `start` and `goal`.
    Flags,
}

/// Rooms lie at odd rows and columns, and posts at even ones.
pub struct Labyrinth {
    pub walls: Vec<Vec<bool>>,
    pub ends: Ends,
    pub start: Point,
    pub goal: Point,
}

/// Some mazes for each way to give the ends.
pub fn labyrinths(ends: &[Ends]) -> impl Iterator<Item = Labyrinth> {
    ends.iter()
        .flat_map(|&ends| (0..8).map(move |seed| Labyrinth::new(&mut Rng::with_seed(seed), ends)))
}

/// The walls of a maze with so many rooms, carved by depth-first search.
fn carved(rows: usize, columns: usize, random: &mut Rng) -> Vec<Vec<bool>> {
    let mut walls = vec![vec![true; 2 * columns + 1]; 2 * rows + 1];
    let mut path: Vec<Point> = vec![(1, 1)];
    while let Some(&(row, column)) = path.last() {
        walls[row][column] = false;
        let mut unvisited = neighbours((row, column), 2).to_vec();
        unvisited.retain(|&room| has_wall(&walls, room));
        if let Some((next_row, next_column)) = random.choice(unvisited) {
            walls[row.midpoint(next_row)][column.midpoint(next_column)] = false;
            path.push((next_row, next_column));
        } else {
            path.pop();
        }
    }
    walls
}

fn has_wall(walls: &[Vec<bool>], (row, column): Point) -> bool {
    walls.get(row).and_then(|row| row.get(column)) == Some(&true)
}

impl Labyrinth {
    fn new(random: &mut Rng, ends: Ends) -> Self {
        let rows = random.usize(3..8);
        let columns = random.usize(4..9);
        let mut walls = carved(rows, columns, random);
        // Openings lie in the outer wall, and other ends in the rooms just inside it.
        let inset = usize::from(ends != Ends::Openings);
        let [start, goal] =
            [inset, 2 * rows - inset].map(|row| (row, 2 * random.usize(..columns) + 1));
        for (row, column) in [start, goal] {
            walls[row][column] = false;
        }
        Self { walls, ends, start, goal }
    }

    pub fn size(&self) -> Point {
        (self.walls.len(), self.walls[0].len())
    }

    pub fn is_wall(&self, point: Point) -> bool {
        has_wall(&self.walls, point)
    }

    /// The distance from the start to the goal, by a plain search.
    pub fn distance(&self) -> u64 {
        let (height, width) = self.size();
        let is_floor = |&point: &Point| point.0 < height && point.1 < width && !self.is_wall(point);
        let order = reference::visit(self.start, |&point| {
            neighbours(point, 1).into_iter().filter(is_floor).collect()
        });
        order.iter().find(|visit| visit.state == self.goal).unwrap().depth as u64
    }

    /// Each cell as a square of `scale` cells a side. An end lies at its top left, or in the
    /// outermost row.
    pub fn scaled(&self, scale: usize) -> Self {
        let (height, width) = self.size();
        let row = |row| {
            (0..width * scale).map(|column| self.is_wall((row / scale, column / scale))).collect()
        };
        let end = |(row, column): Point| {
            (row * scale + if row == height - 1 { scale - 1 } else { 0 }, column * scale)
        };
        Self {
            walls: (0..height * scale).map(row).collect(),
            start: end(self.start),
            goal: end(self.goal),
            ..*self
        }
    }

    /// The letter that marks a cell, if the ends are marked.
    pub fn mark(&self, point: Point) -> Option<&'static str> {
        match self.ends {
            Ends::Marks if point == self.start => Some("S"),
            Ends::Marks if point == self.goal => Some("E"),
            _ => None,
        }
    }

    /// A line for each row, with the text that `cell` gives for each point.
    pub fn drawn(&self, cell: impl Fn(Point) -> String, between: &str) -> String {
        let (height, width) = self.size();
        let row = |row| {
            (0..width).map(|column| cell((row, column))).collect::<Vec<_>>().join(between) + "\n"
        };
        (0..height).map(row).collect()
    }

    pub fn text(&self, wall: &str, floor: &str, between: &str) -> String {
        let cell =
            |point| self.mark(point).unwrap_or(if self.is_wall(point) { wall } else { floor });
        self.drawn(|point| format!("{:1$}", cell(point), floor.chars().count()), between)
    }

    /// A reader that is given the ends if nothing else tells them. `place` says where a cell lies
    /// in the file.
    pub fn reader_at(&self, place: impl Fn(Point) -> Point) -> Reader {
        let [start, goal] = [self.start, self.goal].map(|end| format!("{:?}", place(end)));
        if self.ends == Ends::Flags {
            reader(&[("start", &start), ("goal", &goal)])
        } else {
            Reader::new()
        }
    }

    pub fn reader(&self) -> Reader {
        self.reader_at(|point| point)
    }
}

/// The length of the shortest way through the maze in a file.
pub fn way_through(reader: &Reader, file: impl AsRef<[u8]>) -> Result<Option<u64>, Error> {
    reader.bytes(file.as_ref()).map(|puzzle| length(&puzzle, &Options::new().threads(1)))
}
