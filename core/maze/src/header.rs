//! Reads a maze's *ends*, which are its start and its goal, from the lines above it.
//!
//! | lines | |
//! | --- | --- |
//! | `start 1 1`, `Exit: x=5, y=7` | *labelled*: a word names the end |
//! | `9 7`, then `1 1`, then `5 7` | *unlabelled*: bare numbers, perhaps after the size |
//!
//! Each pair of numbers becomes a [`StatedEnd`], which finds its cell.

use super::page::Line;
use super::plan::Plan;
use super::stated_end::{Order, StatedEnd};
use crate::grid::Grid;

const START_LABELS: &[&str] = &["start", "begin", "entrance", "entry", "source", "origin", "from"];
const GOAL_LABELS: &[&str] =
    &["end", "goal", "finish", "exit", "target", "destination", "dest", "to"];
/// Words that may stand between a label and its numbers.
const FILLERS: &[&str] =
    &["at", "is", "pos", "position", "point", "cell", "row", "col", "column", "r", "c", "x", "y"];
/// A longer line is a row of the maze.
const MAX_LINE_LEN: usize = 200;
/// A size and two ends take six numbers, so one more shows that a line is no header.
const MAX_NUMBERS_READ: usize = 7;

/// The numbers of a line that holds a few and nothing else.
pub(super) fn numbers(line: &Line<'_>) -> Option<Vec<usize>> {
    let parts = line.text.split([' ', '\t', ',', ';', '(', ')', 'x', '×']);
    let parts = parts.filter(|part| !part.is_empty());
    parts.take(MAX_NUMBERS_READ).map(|part| part.parse().ok()).collect()
}

/// The pair of numbers that these words begin with, unless a third follows.
fn leading_pair(words: &[&str]) -> Option<[usize; 2]> {
    let mut values = words.iter().filter(|word| !FILLERS.contains(word));
    let first = values.next()?.parse().ok()?;
    let second = values.next()?.parse().ok()?;
    let has_third = values.next().is_some_and(|word| word.parse::<usize>().is_ok());
    if has_third { None } else { Some([first, second]) }
}

/// The pair of numbers that follows one of the `labels`.
fn labelled<'a>(line: &Line<'a>, labels: &[&str]) -> Option<StatedEnd<'a>> {
    if line.text.len() > MAX_LINE_LEN {
        return None;
    }
    let text = line.text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    for (index, word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        if labels.contains(word)
            && let Some(pair) = leading_pair(rest)
        {
            let order = rest.iter().find_map(|word| Order::named_by(word));
            return Some(StatedEnd { line: *line, pair, order });
        }
    }
    None
}

pub(super) fn names_an_end(line: &Line<'_>) -> bool {
    labelled(line, START_LABELS).is_some() || labelled(line, GOAL_LABELS).is_some()
}

/// The start and the goal among lines of bare numbers: a size of up to two numbers, then two pairs.
fn unlabelled<'a>(above: &[Line<'a>], grid: &Grid) -> Option<[StatedEnd<'a>; 2]> {
    let mut values = Vec::new();
    let mut line_of_value = Vec::new();
    for line in above {
        values.extend(numbers(line).unwrap_or_default());
        line_of_value.resize(values.len(), *line);
    }

    let (size, ends) = values.split_last_chunk::<4>()?;
    let is_side = |&value: &usize| value == grid.height as usize || value == grid.width as usize;
    let is_size = size.len() <= 2 && size.iter().all(is_side);
    // Four numbers may also be a size and one end.
    let is_start_a_size = ends[..2].iter().all(is_side);
    if !is_size || is_start_a_size {
        return None;
    }
    let stated_at = |index: usize| StatedEnd {
        line: line_of_value[index],
        pair: [values[index], values[index + 1]],
        order: None,
    };
    Some([stated_at(size.len()), stated_at(size.len() + 2)])
}

/// Whether the size is given with the width first, which suggests that the ends are x and y.
fn gives_width_first(above: &[Line<'_>], grid: &Grid) -> bool {
    let words =
        above.iter().flat_map(|line| line.text.split(|letter: char| !letter.is_ascii_digit()));
    let numbers: Vec<u32> = words.filter_map(|word| word.parse().ok()).collect();
    grid.width != grid.height && numbers.windows(2).any(|pair| pair == [grid.width, grid.height])
}

/// Adds to the plan what the lines above its picture say about the ends.
pub(super) fn apply(above: &[Line<'_>], plan: &mut Plan) {
    let Plan { grid, clues, .. } = plan;
    let mut start = above.iter().rev().find_map(|line| labelled(line, START_LABELS));
    let mut goal = above.iter().rev().find_map(|line| labelled(line, GOAL_LABELS));
    if start.is_none()
        && goal.is_none()
        && !clues.has_marks()
        && let Some([first, second]) = unlabelled(above, grid)
    {
        start = Some(first);
        goal = Some(second);
    }

    // A pair is a row and a column, unless the size suggests x and y. Then either order will do, if
    // it puts both ends on floor.
    let mut orders = vec![Order::RowFirst];
    if gives_width_first(above, grid) {
        orders.push(Order::ColumnFirst);
        let puts_ends_on_floor =
            |&order: &Order| start.iter().chain(&goal).all(|end| end.floor(grid, order).is_some());
        orders.retain(puts_ends_on_floor);
    }

    let starts: Vec<_> = clues.marks.starts.iter().map(|start| start.cell).collect();
    clues.stated_start = start.and_then(|end| end.clue(grid, &orders, &starts, "--start"));
    clues.stated_goal = goal.and_then(|end| end.clue(grid, &orders, &clues.marks.goals, "--goal"));
}
