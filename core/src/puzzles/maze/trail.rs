//! An answer that is drawn into the maze's own text, as marks on the cells of its way.

use std::collections::BTreeSet;

use mice_maze::Sketch;
use mice_maze::grid::Cell;

use super::compass::{COMPASS, Heading};
use super::instance::Maze;
use crate::puzzles::notation::Trail;
use crate::puzzles::written_move::WrittenMove;

/// The trail on the first lines of `text`, if those are the maze with some of its cells marked.
pub(super) fn read_trail(maze: &Maze, text: &str) -> Option<Trail> {
    let sketch = maze.sketch.as_deref()?;
    let lines = sketch.lines().len();
    let mut drawn = Vec::new();
    for (line, original) in text.lines().zip(sketch.lines()) {
        if !is_copy(line, original) {
            return None;
        }
        drawn.push(Vec::from_iter(line.chars()));
    }
    if drawn.len() < lines {
        return None;
    }
    let marked = marked_cells(maze, sketch, &drawn);
    let on_floor = marked.iter().filter(|&&cell| maze.grid.is_floor(cell)).count();
    // With no marks, or with half of them on walls, this is no trail.
    if 2 * on_floor <= marked.len() {
        return None;
    }
    Some(Trail { lines, moves: walk(maze, marked) })
}

/// Whether a line could be the maze's own with marks in it: it is as long, but for blanks at the
/// end, and still has something of the original.
fn is_copy(line: &str, original: &str) -> bool {
    let length = |text: &str| text.chars().count();
    let line = line.trim_end();
    let is_as_long = (length(original.trim_end())..=length(original)).contains(&length(line));
    let keeps_some = line.chars().zip(original.chars()).any(|(new, old)| new == old);
    let is_all_alike = original.chars().all(|letter| original.starts_with(letter));
    is_as_long && (keeps_some || is_all_alike)
}

/// The cells on which something new is written, but for the start.
fn marked_cells(maze: &Maze, sketch: &Sketch, drawn: &[Vec<char>]) -> BTreeSet<Cell> {
    let original: Vec<Vec<char>> =
        sketch.lines().iter().map(|line| line.chars().collect()).collect();
    let mut marked = BTreeSet::new();
    for cell in 0..maze.grid.width * maze.grid.height {
        let (line, mut columns) = sketch.written_at(cell);
        let is_marked = columns.any(|column| {
            let new = drawn[line].get(column);
            new != original[line].get(column) && new.is_some_and(|mark| !mark.is_whitespace())
        });
        if is_marked && maze.start() != Some(cell) {
            marked.insert(cell);
        }
    }
    marked
}

/// A step that a walk could take next.
struct Step {
    name: &'static str,
    to: Cell,
}

fn steps_from(maze: &Maze, cell: Cell) -> impl Iterator<Item = Step> {
    let directions = if maze.diagonals { &COMPASS[..] } else { &COMPASS[..4] };
    directions.iter().filter_map(move |&Heading { name, offset }| {
        Some(Step { name, to: maze.grid.neighbour(cell, offset)? })
    })
}

/// Whether a straight step is free of walls.
fn is_open(maze: &Maze, from: Cell, to: Cell) -> bool {
    let (east, south) = maze.grid.passages(from.min(to));
    let (from_row, from_column) = maze.grid.position(from);
    let (to_row, to_column) = maze.grid.position(to);
    (east && from_row == to_row) || (south && from_column == to_column)
}

fn is_goal(maze: &Maze, cell: Cell) -> bool {
    maze.goals().binary_search(&cell).is_ok()
}

/// The best step onto a marked cell.
///
/// A step through a wall comes last, and the judge of the answer then says why it is illegal. A
/// goal comes next to last, as it ends the way. Among the rest Warnsdorff's rule decides: take the
/// cell with the fewest ways on.
fn next_step(maze: &Maze, from: Cell, marked: &BTreeSet<Cell>) -> Option<Step> {
    let onto_marks = |cell| steps_from(maze, cell).filter(|step| marked.contains(&step.to));
    onto_marks(from).min_by_key(|step| {
        let is_through_wall = !is_open(maze, from, step.to);
        (is_through_wall, is_goal(maze, step.to), onto_marks(step.to).count())
    })
}

/// A step onto a neighbouring goal, if possible one that no wall bars.
fn step_onto_goal(maze: &Maze, from: Cell) -> Option<Step> {
    let steps = steps_from(maze, from).filter(|step| is_goal(maze, step.to));
    steps.min_by_key(|step| !is_open(maze, from, step.to))
}

/// Walks from the start over every marked cell, and then onto a goal that is next to the last.
fn walk(maze: &Maze, mut marked: BTreeSet<Cell>) -> Result<Vec<WrittenMove>, String> {
    let mut cell = maze.start().ok_or("the maze has no start")?;
    let mut moves = Vec::new();
    while let Some(step) = next_step(maze, cell, &marked) {
        marked.remove(&step.to);
        moves.push(WrittenMove::Named(step.name.to_owned()));
        cell = step.to;
    }
    if let Some(&stray) = marked.first() {
        let end = maze.grid.place(cell);
        let stray = maze.grid.place(stray);
        return Err(format!(
            "this trail is not one way: it ends at {end}, but {stray} is marked too"
        ));
    }
    if !is_goal(maze, cell)
        && let Some(step) = step_onto_goal(maze, cell)
    {
        moves.push(WrittenMove::Named(step.name.to_owned()));
    }
    Ok(moves)
}
