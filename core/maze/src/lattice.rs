//! Mazes whose walls are drawn as `+--+` or `o---o`.
//!
//! ```text
//! +--+--+      A *post* stands wherever walls could meet.
//! |S    |      Between four posts lies a *room*, which is one cell.
//! +--+  +
//! ```
//!
//! The posts give an [`Axis`] for the rows and one for the columns. By those, each character lies
//! on a post, on a wall or in a room.

use mice_search::model::Result;

use super::axis::{Axis, Location};
use super::marks::Mark;
use super::page::{Fit, Line, MAX_TITLES, Page, check_spacing, is_blank};
use super::plan::Plan;
use super::rooms::{Rooms, below_last_wall, misplaced, no_room, outside_walls};

fn is_post(letter: char) -> bool {
    matches!(letter, '+' | 'o' | 'O')
}

fn begins_with_post(line: &Line<'_>) -> bool {
    line.text.trim_start().starts_with(is_post)
}

/// Whether a line could be the top or the bottom wall.
fn is_border(line: &Line<'_>) -> bool {
    let text = line.text.trim_start();
    text.starts_with(is_post)
        && text.ends_with(is_post)
        && text.len() >= 3
        && !line.is_prose()
        && !text.contains(['#', '|'])
}

/// The index of the picture's first line, if the picture under any titles is a lattice. That is its
/// top border, or an earlier line with walls, which is then reported as a faulty border.
fn first_line(lines: &[Line<'_>]) -> Option<usize> {
    let has_walls = |line: &Line<'_>| {
        !line.is_prose() && ["+-", "-+", "o--", "|"].iter().any(|wall| line.text.contains(wall))
    };
    let border = lines.iter().take(MAX_TITLES).position(is_border)?;
    let first = lines[..border].iter().position(has_walls).unwrap_or(border);

    let (above, picture) = lines.split_at(first);
    let is_drawn = picture.iter().take(MAX_TITLES).any(|line| line.text.contains(['-', '|']));
    let is_row_of_blocks =
        |line: &Line<'_>| line.text.starts_with('#') && !line.is_prose() && !line.has_digit();
    (is_drawn && !above.iter().any(is_row_of_blocks)).then_some(first)
}

pub(super) fn fit(page: Page<'_>) -> Fit {
    // Posts stand apart, so a row of them is a wall of blocks.
    let last_line = page.lines[page.lines.len() - 1].text;
    let is_solid = ["+++", "ooo", "OOO"].iter().any(|posts| last_line.contains(posts));
    if page.wall.is_some() || is_solid || first_line(page.lines).is_none() {
        Fit::No
    } else if page.lines.last().is_some_and(is_border) {
        Fit::Good
    } else {
        Fit::Partial
    }
}

/// The axes of the rows and of the columns.
fn axes(picture: &[Line<'_>]) -> Option<(Axis, Axis)> {
    let has_post = |line: &Line<'_>| begins_with_post(line) || line.text.contains(['+', '-']);
    let rows: Vec<_> = (0..picture.len()).filter(|&index| has_post(&picture[index])).collect();

    // Where a wall runs straight through, `|` may stand in place of a post.
    let is_upright = |letter| is_post(letter) || letter == '|';
    let walls = rows.iter().rev().map(|&index| &picture[index]);
    let fullest = walls.max_by_key(|line| line.text.matches(is_upright).count())?;
    let columns: Vec<_> = fullest.columns_of(is_upright).collect();
    Some((Axis::through(&rows)?, Axis::through(&columns)?))
}

/// A row of rooms that is open from end to end is an empty line between two lines of posts, so
/// those lines are put back.
pub(super) fn with_open_rows<'a>(
    lines: &[Line<'a>],
    has_posts: impl Fn(&Line<'_>) -> bool,
) -> Result<Vec<Line<'a>>> {
    // A file may have an empty line after every line.
    let spacing = lines.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1);
    let mut picture: Vec<Line<'_>> = Vec::new();
    for &line in lines {
        if let Some(&before) = picture.last() {
            let distance = line.number - before.number;
            if distance > 1 && has_posts(&before) && has_posts(&line) {
                let number = before.number + spacing.min(distance / 2);
                picture.push(Line { number, text: "", offset: 0 });
            }
        }
        picture.push(line);
    }
    check_spacing(&picture)?;
    Ok(picture)
}

/// Reads the line with this index in the picture. `plain` gives the `+`, `-` or `|` that a
/// character stands for.
pub(super) fn read_line(
    rooms: &mut Rooms,
    index: usize,
    line: &Line<'_>,
    plain: impl Fn(char) -> char,
) -> Result<()> {
    let row = rooms.rows.locate(index).ok_or_else(|| below_last_wall(line))?;
    let pitch = rooms.columns.pitch;
    let mut dashes_since_post = 0;
    // The padding leads to the post after the line's last character.
    let padding = std::iter::repeat_n(' ', pitch);
    for (position, letter) in line.text.chars().chain(padding).enumerate() {
        let place = line.place(position);
        let Some(column) = rooms.columns.locate(position) else {
            if is_blank(letter) {
                continue;
            }
            return Err(outside_walls(letter, place));
        };
        let stroke = plain(letter);
        if column.is_on_wall {
            if dashes_since_post != 0 && dashes_since_post != pitch - 1 {
                let message = "this wall is only partly drawn; use all dashes or none";
                return Err(line.place(position + 1 - pitch).error(message));
            }
            dashes_since_post = 0;
        } else if stroke == '-' {
            dashes_since_post += 1;
        }
        if !read_stroke(rooms, stroke, row, column) {
            let mark = Mark::of(letter).ok_or_else(|| misplaced(letter, place))?;
            if !may_hold_mark(rooms, row, column) {
                return Err(misplaced(letter, place));
            }
            rooms.mark(mark, row.index, column.index, place);
        }
    }
    Ok(())
}

/// Reads a post, a piece of wall, or floor. False if the character is none of those at this place.
#[inline]
fn read_stroke(rooms: &mut Rooms, stroke: char, row: Location, column: Location) -> bool {
    match stroke {
        '-' | '|' | '+' | 'o' | 'O' if row.is_on_wall && column.is_on_wall => {}
        '-' if row.is_on_wall => rooms.close_above(row.index, column.index),
        '|' if column.is_on_wall => rooms.close_left(row.index, column.index),
        _ => return stroke == '.' || is_blank(stroke),
    }
    true
}

/// A mark may stand in a room, or in a gap of the outer wall.
fn may_hold_mark(rooms: &Rooms, row: Location, column: Location) -> bool {
    match (row.is_on_wall, column.is_on_wall) {
        (false, false) => true,
        (true, false) => rooms.rows.is_outer_wall(row.index),
        (false, true) => rooms.columns.is_outer_wall(column.index),
        (true, true) => false,
    }
}

pub(super) fn read(page: Page<'_>) -> Result<Plan> {
    let (above, lines) = page.lines.split_at(first_line(page.lines).unwrap_or(0));
    let top = &lines[0];
    if !is_border(top) {
        return Err(top.place(0).error("the top wall must begin and end with a post, `+` or `o`"));
    }
    let picture = with_open_rows(lines, begins_with_post)?;
    let (rows, columns) = axes(&picture).ok_or_else(|| no_room(top))?;
    let mut rooms = Rooms::new(rows, columns)?;
    for (index, line) in picture.iter().enumerate() {
        read_line(&mut rooms, index, line, |letter| letter)?;
    }
    rooms.finish(above, Some(&picture), "-|")
}
