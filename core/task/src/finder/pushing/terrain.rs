//! The cells on which a piece does harm. They are found once, for the [features](super::features).
//!
//! - A piece is *stranded* if those that are packed cut it off from every target that is still
//!   open.
//! - A *doorway* is a cell on which a piece closes the way between two of its sides, or makes it
//!   long.
//! - A piece is a *hotspot* for another if, as a wall, it would keep that one from some target.

use super::blocks::Blocks;
use super::destinations::Destinations;
use super::floor::{Cell, CellMap, Floor};
use super::freeze::Pieces;
use super::problem::Problem;

/// On a larger floor, finding the hotspots would take too long.
const MAX_CELLS_FOR_HOTSPOTS: usize = 400;
/// A cell is a doorway if the way round a piece on it is longer than this.
const SHORT_DETOUR: usize = 6;

/// Where a piece is stranded once the first of these steps of the packing order is complete.
pub fn stranded_cells(problem: &Problem, steps: &[Pieces]) -> Vec<Cell> {
    let floor = &*problem.floor;
    // A piece that stays put through all these steps is as good as a wall.
    let mut walls = steps[0].clone();
    walls.retain(|cell| steps.iter().all(|step| step.contains(cell)));
    let mut places = problem.targets.clone();
    places.retain(|cell| !walls.contains(cell));

    // The walls may divide the floor, and the walker may be in any part.
    let mut is_served = floor.map(false);
    let mut blocks = Blocks::new(floor);
    for &place in &places {
        if is_served[place] {
            continue;
        }
        blocks.find(floor, &walls, place);
        let destinations = Destinations::new(&problem.backward, &blocks, &places);
        for &cell in blocks.cells() {
            is_served[cell] |= destinations.of_any_side(cell) != 0;
        }
    }
    floor.cells().filter(|&cell| !is_served[cell]).collect()
}

/// Searches breadth first from one side of the cell, and sees whether a short way reaches the
/// others.
pub fn is_doorway(floor: &Floor, cell: Cell) -> bool {
    let sides = floor.neighbours(cell);
    let mut near = vec![sides[0]];
    near.retain(|&side| side != floor.wall());
    let mut layer = 0..near.len();
    for _ in 0..SHORT_DETOUR {
        for index in layer.clone() {
            for next in floor.neighbours(near[index]) {
                if next != cell && next != floor.wall() && !near.contains(&next) {
                    near.push(next);
                }
            }
        }
        layer = layer.end..near.len();
    }
    sides.iter().any(|side| *side != floor.wall() && !near.contains(side))
}

/// For each two cells, how many of the pieces on them are a hotspot for the other: 0, 1 or 2. It is
/// empty on a large floor.
pub fn hotspots(problem: &Problem) -> Vec<CellMap<u8>> {
    let floor = &*problem.floor;
    if floor.cell_count() > MAX_CELLS_FOR_HOTSPOTS {
        return Vec::new();
    }
    let open = problem.destinations(&[], problem.inside, &problem.targets);
    let mut table = vec![floor.map(0); floor.cell_count()];
    let may_hold_a_piece = |&cell: &Cell| open.of_any_side(cell) != 0 && !problem.is_target[cell];
    for wall in floor.cells().filter(may_hold_a_piece) {
        let walled = problem.destinations(&[wall], problem.targets[0], &problem.targets);
        for cell in floor.cells().filter(may_hold_a_piece) {
            if cell != wall && walled.of_any_side(cell) != open.of_any_side(cell) {
                table[usize::from(wall)][cell] += 1;
                table[usize::from(cell)][wall] += 1;
            }
        }
    }
    table
}
