//! A maze as the search sees it: a state is a cell, and a move is a step to a neighbour.
//!
//! The grid has a byte for each cell, with a bit for each side on which that cell can be left. The
//! heuristic is the distance to the nearest goal, were there no walls.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use mice_maze::grid::{Cell, EAST, FLOOR, Grid, NORTH, SOUTH, WATER, WEST};
use mice_search::model::{Facts, Label, Move, Moves, Notation, Puzzle, State};
use mice_search::runtime::prefetch;

use super::compass::{COMPASS, Direction, Heading};
use super::instance::Maze;

/// The costs of moves in a maze with diagonals. The search adds up whole numbers, so equal costs
/// stay equal. Their ratio is a convergent of √2, which orders any two paths rightly unless one has
/// millions more diagonals.
const STRAIGHT: f64 = 2_744_210.0;
const DIAGONAL: f64 = 3_880_899.0;
/// With more goals, the heuristic aims at the box around them.
const FEW_GOALS: usize = 16;

/// The rows and columns that some goals lie within, all four included.
#[derive(Clone, Copy)]
struct Bounds {
    top: u32,
    left: u32,
    bottom: u32,
    right: u32,
}

impl Bounds {
    fn of_cell(grid: &Grid, cell: Cell) -> Self {
        let (row, column) = grid.position(cell);
        Self { top: row, left: column, bottom: row, right: column }
    }

    fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }
}

/// A maze in which only the length of a way counts. A state is a cell.
#[derive(Clone)]
pub(super) struct MazePuzzle {
    grid: Arc<Grid>,
    start: Cell,
    goals: Arc<[Cell]>,
    diagonals: bool,
}

impl MazePuzzle {
    pub fn new(maze: &Maze) -> Self {
        Self {
            grid: Arc::clone(&maze.grid),
            start: maze.start().unwrap_or(0),
            goals: maze.goals().into(),
            diagonals: maze.diagonals,
        }
    }

    /// The Manhattan distance from a cell to some bounds, or with diagonals the octile distance.
    fn distance(&self, cell: Cell, bounds: Bounds) -> f64 {
        let (row, column) = self.grid.position(cell);
        let rows = row.abs_diff(row.clamp(bounds.top, bounds.bottom));
        let columns = column.abs_diff(column.clamp(bounds.left, bounds.right));
        if !self.diagonals {
            return f64::from(rows + columns);
        }
        let diagonals = rows.min(columns);
        let straights = rows.abs_diff(columns);
        f64::from(diagonals) * DIAGONAL + f64::from(straights) * STRAIGHT
    }

    fn nearest(&self, cell: Cell, goals: &[Bounds]) -> f64 {
        goals.iter().map(|&goal| self.distance(cell, goal)).fold(f64::INFINITY, f64::min)
    }

    /// A diagonal cuts no corner: both ways round by two straight moves must be open.
    #[inline(always)]
    fn diagonal_moves(&self, cell: Cell, moves: &mut impl Moves<Self>) {
        let cells = &self.grid.cells;
        let width = self.grid.width;
        let here = cells[cell as usize];
        let diagonals = [
            (Direction::NW, NORTH, WEST),
            (Direction::SW, SOUTH, WEST),
            (Direction::SE, SOUTH, EAST),
            (Direction::NE, NORTH, EAST),
        ];
        for (direction, vertical, horizontal) in diagonals {
            let both = vertical | horizontal;
            if here & both != both {
                continue;
            }
            let sideways = |from: Cell| if horizontal == WEST { from - 1 } else { from + 1 };
            let up_or_down = if vertical == NORTH { cell - width } else { cell + width };
            let target = sideways(up_or_down);
            let is_open = if here & WATER == 0 {
                cells[up_or_down as usize] & horizontal != 0
                    && cells[sideways(cell) as usize] & vertical != 0
            } else {
                // From water, more water can be reached past a corner of land.
                cells[target as usize] & FLOOR != 0
            };
            moves.add_if(is_open, direction, target);
        }
    }

    /// Only with water are some moves one way.
    fn predecessors(&self, &cell: &Cell, add: &mut dyn FnMut(Cell)) {
        for before in COMPASS.iter().filter_map(|way| self.grid.neighbour(cell, way.offset)) {
            let listed = self.for_each_move(&before, |_, next| {
                if next == cell {
                    add(before);
                }
            });
            listed.expect("the moves of a maze never fail");
        }
    }

    pub fn describe(&self, &cell: &Cell, direction: &Direction) -> Move {
        let Heading { name, offset } = direction.heading();
        let next = self.grid.neighbour(cell, offset);
        let places = next.map(|next| (self.grid.place(cell), self.grid.place(next)));
        Move { label: Label::Compass(name), piece: None, places, cost: direction.length() }
    }
}

impl Puzzle for MazePuzzle {
    type State = Cell;
    type Move = Direction;

    fn start(&self) -> Cell {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        match *self.goals {
            [goal] => goal == *cell,
            _ => self.goals.binary_search(cell).is_ok(),
        }
    }

    #[inline(always)]
    fn moves(&self, &cell: &Cell, moves: &mut impl Moves<Self>) {
        // A cell has a bit for each side on which it can be left.
        let open = self.grid.cells[cell as usize];
        let width = self.grid.width;
        // The next layer reads the rows above and below, and a thin layer has no other work to
        // hide that wait.
        for neighbour in [cell.wrapping_sub(2 * width), cell + 2 * width] {
            prefetch(self.grid.cells.as_ptr().wrapping_add(neighbour as usize));
        }
        moves.add_if(open & NORTH != 0, Direction::N, cell.wrapping_sub(width));
        moves.add_if(open & WEST != 0, Direction::W, cell.wrapping_sub(1));
        moves.add_if(open & SOUTH != 0, Direction::S, cell + width);
        moves.add_if(open & EAST != 0, Direction::E, cell + 1);
        if self.diagonals {
            self.diagonal_moves(cell, moves);
        }
    }

    fn facts(&self) -> Facts<Self> {
        // Closeness measures to each goal. Among many, the heuristic measures to one box round all.
        let goals: Arc<[_]> =
            self.goals.iter().map(|&goal| Bounds::of_cell(&self.grid, goal)).collect();
        let targets = if goals.len() <= FEW_GOALS {
            goals.to_vec()
        } else {
            Vec::from_iter(goals.iter().copied().reduce(Bounds::union))
        };
        let step_cost = if self.diagonals { STRAIGHT } else { 1.0 };
        let mut facts = Facts::<Self>::new()
            .goals(self.goals.iter().copied())
            .ranked(self.grid.cells.len() as u64, |_, &cell| cell.into(), |_, rank| rank as Cell)
            .closeness(move |maze, &cell| maze.nearest(cell, &goals) / step_cost)
            .heuristic(move |maze, &cell| maze.nearest(cell, &targets));
        facts = if self.grid.has_water {
            facts.predecessors(Self::predecessors)
        } else {
            facts.reversible()
        };
        if self.diagonals {
            facts = facts.weighted(
                |_, _, direction| if direction.is_diagonal() { DIAGONAL } else { STRAIGHT },
            );
            facts.built_in.cost_scale = Some(DIAGONAL / SQRT_2);
        }
        facts.built_in.notation = Some(Notation {
            position: |maze, &cell| State::position(maze.grid.place(cell)),
            state_at: |maze, position| maze.grid.floor_at(*position.downcast_ref()?),
            read: |maze, text| maze.grid.read_cell(text, ""),
            describe: Self::describe,
        });
        facts
    }
}
