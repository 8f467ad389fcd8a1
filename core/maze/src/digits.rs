//! Mazes in which 1 is wall and 0 is floor.
//!
//! Some files mean the opposite. Where the zeros look like an outer wall, the plan gets a hint of
//! that, and the user is asked.

use mice_search::model::Result;

use super::border::{Rect, cell_at};
use super::legend::Legend;
use super::page::{Fit, Line, Page};
use super::plan::Plan;
use super::provenance::Provenance;
use super::table::{Table, unbracketed};
use super::two_tones::{Sample, leaves_room_for_corridors, outline_letter};
use crate::grid::{Cell, Grid};

/// The most gaps in an outline that are taken for its doors.
const MAX_DOORS: usize = 4;
/// A row with one of these is a row of blocks.
const BLOCKS: [char; 5] = ['#', '%', '*', '█', 'X'];

pub(super) fn fit(page: Page<'_>) -> Fit {
    let lines = unbracketed(page);
    if page.wall.is_none() && ends_in_digits(lines) && !has_other_floor(lines) {
        Fit::Good
    } else {
        Fit::No
    }
}

/// Whether the lowest row of the picture is of digits, and not of blocks. Only the lower half of
/// the page is looked at, since titles may hold anything.
fn ends_in_digits(lines: &[Line<'_>]) -> bool {
    for line in lines[lines.len() / 2..].iter().rev() {
        if line.text.contains(BLOCKS) {
            return false;
        }
        if line.text.contains(['0', '1']) && !line.is_prose() {
            return true;
        }
    }
    false
}

/// Whether the maze is drawn in two characters that are not 0 and 1, as with walls of 1 on blanks.
fn has_other_floor(lines: &[Line<'_>]) -> bool {
    let Some(wall) = outline_letter(lines) else { return false };
    let sample = Sample::new(lines, wall);
    let are_both_digits = matches!((wall, sample.floor()), ('0', Some('1')) | ('1', Some('0')));
    !are_both_digits && sample.is_walled_maze()
}

/// Whether one could walk from the start to a goal on the cells that were taken for wall.
fn walls_join_marks(plan: &Plan) -> bool {
    let grid = &plan.grid;
    let marks = &plan.clues.marks;
    let mut stack: Vec<_> = marks.starts.iter().map(|start| start.cell).collect();
    let mut is_seen = vec![false; grid.cells.len()];
    while let Some(cell) = stack.pop() {
        for next in grid.neighbours(cell) {
            if !grid.is_floor(next) && !is_seen[next as usize] {
                is_seen[next as usize] = true;
                stack.push(next);
            }
        }
    }
    marks.goals.iter().any(|&goal| grid.neighbours(goal).any(|next| is_seen[next as usize]))
}

/// Whether the edge is zeros, but for a few doors that avoid its corners and take at most a quarter
/// of it.
fn zeros_draw_outline(grid: &Grid) -> bool {
    let whole = Rect::whole(grid);
    let is_one = |point| !grid.is_floor(cell_at(grid, point));
    let doors = whole.gaps(is_one);
    let door_cells: usize = doors.iter().map(Vec::len).sum();
    grid.height.min(grid.width) >= 3
        && doors.len() <= MAX_DOORS
        && 4 * door_cells <= whole.ring().len()
        && !whole.corners().into_iter().any(is_one)
}

/// Whether the zeros draw an outline round corridors of ones. An open field has zeros round it too,
/// but few ones.
fn could_be_inverted(plan: &Plan) -> bool {
    let grid = &plan.grid;
    let touches_a_one = |mark| grid.neighbours(mark).any(|next| !grid.is_floor(next));
    if !zeros_draw_outline(grid) || !plan.clues.marks.cells().all(touches_a_one) {
        return false;
    }
    let inside = (grid.height as usize - 2) * (grid.width as usize - 2);
    let ones = (0..grid.cells.len() as Cell).filter(|&cell| !grid.is_floor(cell)).count();
    leaves_room_for_corridors(ones, inside) || walls_join_marks(plan)
}

pub(super) fn read(page: Page<'_>) -> Result<Plan> {
    let provenance = Provenance { opposite: Some("0"), ..Provenance::new("digits", "1") };
    let table = Table::of(unbracketed(page), Legend::Digits)?;
    let mut plan = table.read(Legend::Digits, provenance)?;
    if could_be_inverted(&plan) {
        plan.inversion_hint = Some("0 draws the outline");
    }
    Ok(plan)
}
