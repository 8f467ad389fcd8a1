//! Mazes drawn with underscores and pipes. A room shares its line with the wall below it:
//!
//! ```text
//!  ___ _
//! |  _| |
//! |_   _|
//! ```

use mice_search::model::{Error, Result};

use super::axis::Axis;
use super::marks::{Mark, is_mark};
use super::page::{Fit, Line, Page, check_spacing, is_blank};
use super::plan::Plan;
use super::rooms::{Rooms, below_last_wall, misplaced, no_room, outside_walls};

fn is_drawn(line: &Line<'_>) -> bool {
    let belongs = |letter| "_|.,".contains(letter) || is_blank(letter) || is_mark(letter);
    line.text.contains(['_', '|']) && line.text.chars().all(belongs)
}

/// The index of the top wall: the line of underscores above the first pipe.
fn top(lines: &[Line<'_>]) -> Option<usize> {
    let first_pipe = lines.iter().position(|line| is_drawn(line) && line.text.contains('|'))?;
    // Rows that are open at both ends may have no pipe.
    let walls = lines[..first_pipe].iter().rev().take_while(|line| is_drawn(line)).count();
    (walls > 0).then(|| first_pipe - walls)
}

pub(super) fn fit(page: Page<'_>) -> Fit {
    if page.wall.is_some() {
        return Fit::No;
    }
    let is_foot = |line: &Line<'_>| is_drawn(line) && line.text.contains('_');
    let fit = match page.lines {
        [.., last] if is_foot(last) => Fit::Good,
        [.., before_last, _] if is_foot(before_last) => Fit::Partial,
        _ => return Fit::No,
    };
    if top(page.lines).is_some() { fit } else { Fit::No }
}

/// The axes of the rows and of the columns, if the pipes leave room between them.
fn axes(picture: &[Line<'_>]) -> Option<(Axis, Axis)> {
    let rows = (0..picture.len()).filter(|&index| picture[index].text.contains('_')).collect();
    let pipes = picture.iter().flat_map(|line| line.columns_of(|letter| letter == '|')).collect();
    let rows = Axis::covering(&rows)?;
    let columns = Axis::covering(&pipes)?;
    (columns.pitch > 1).then_some((rows, columns))
}

/// The error for a picture that has no axes.
fn misaligned(picture: &[Line<'_>]) -> Error {
    for line in picture {
        if let Some(column) = line.columns_of(|letter| letter == '|').next() {
            let message = "the pipes of this maze do not line up in columns of rooms";
            return line.place(column).error(message);
        }
    }
    no_room(&picture[0])
}

/// A mark overwrites the underscore of its room, so the wall there must be guessed. A *post* is a
/// column where pipes can stand. This says whether an underscore on a post always has a wall on
/// both sides. If so, one beside a mark shows that the mark hides a wall.
fn posts_join_walls(picture: &[Line<'_>], columns: Axis) -> bool {
    for line in &picture[1..] {
        let letters: Vec<_> = line.text.chars().skip(columns.first).collect();
        for around_post in letters.windows(3).skip(columns.pitch - 1).step_by(columns.pitch) {
            if let &[left, '_', right] = around_post
                && (is_blank(left) || is_blank(right))
            {
                return false;
            }
        }
    }
    true
}

/// Reads the walls between the rooms of a row, and its marks.
fn read_pipes_and_marks(rooms: &mut Rooms, row: usize, line: &Line<'_>) -> Result<()> {
    for (position, letter) in line.text.chars().enumerate() {
        if is_blank(letter) {
            continue;
        }
        let place = line.place(position);
        let column = rooms.columns.locate(position).ok_or_else(|| outside_walls(letter, place))?;
        let is_in_inner_wall = column.is_on_wall && !rooms.columns.is_outer_wall(column.index);
        match letter {
            '|' => rooms.close_left(row, column.index),
            '_' | '.' => {}
            ',' if column.is_on_wall => {}
            _ => match Mark::of(letter) {
                Some(mark) if !is_in_inner_wall => rooms.mark(mark, row, column.index, place),
                _ => return Err(misplaced(letter, place)),
            },
        }
    }
    Ok(())
}

/// Reads the wall above a row of rooms.
fn read_underscores(
    rooms: &mut Rooms,
    row: usize,
    line: &Line<'_>,
    posts_join_walls: bool,
) -> Result<()> {
    let columns = rooms.columns;
    let mut letters: Vec<_> = line.text.chars().collect();
    letters.resize(columns.wall(columns.rooms) + 1, ' ');
    for column in 0..columns.rooms {
        let left = columns.wall(column);
        let right = columns.wall(column + 1);
        let between = &letters[left + 1..right];
        let has_underscore = between.contains(&'_');
        let has_blank = between.iter().any(|&letter| is_blank(letter));
        if has_underscore && has_blank {
            let message = "this wall is only partly drawn; use all underscores or none";
            return Err(line.place(left + 1).error(message));
        }
        let is_joined = letters[left] == '_' || letters[right] == '_';
        let is_hidden_by_mark = !has_blank && posts_join_walls && is_joined;
        if has_underscore || is_hidden_by_mark {
            rooms.close_above(row, column);
        }
    }
    Ok(())
}

pub(super) fn read(page: Page<'_>) -> Result<Plan> {
    let (above, picture) = page.lines.split_at(top(page.lines).unwrap_or(0));
    check_spacing(picture)?;
    let (rows, columns) = axes(picture).ok_or_else(|| misaligned(picture))?;
    let mut rooms = Rooms::new(rows, columns)?;
    let posts_join_walls = posts_join_walls(picture, columns);
    for (index, line) in picture.iter().enumerate() {
        let row = rows.locate(index).ok_or_else(|| below_last_wall(line))?;
        if row.is_on_wall {
            // The line of a wall also holds the rooms above it.
            read_pipes_and_marks(&mut rooms, row.index.saturating_sub(1), line)?;
            read_underscores(&mut rooms, row.index, line, posts_join_walls)?;
        } else {
            read_pipes_and_marks(&mut rooms, row.index, line)?;
        }
    }
    // A path would overwrite the underscores, so it is drawn in a plain sketch.
    rooms.finish(above, None, "_|")
}
