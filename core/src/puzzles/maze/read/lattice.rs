//! Mazes with drawn walls, `+--+` or `o---o`, whose cells are the rooms between them.

use super::page::{Line, check_spacing, is_blank};
use super::plan::{Mark, Marks, Plan};
use super::sketch::Sketch;
use crate::model::Result;
use crate::puzzles::maze::grid::{Cell, EAST, FLOOR, Grid, NORTH, SOUTH, WEST, check_size};

fn is_post(letter: char) -> bool {
    matches!(letter, '+' | 'o' | 'O')
}

fn is_border(line: &Line<'_>) -> bool {
    let text = line.text.trim_start();
    text.starts_with(is_post)
        && text.ends_with(is_post)
        && text.len() >= 3
        && !line.is_prose()
        && !text.contains(['#', '|'])
}

/// The index of the top border, if the picture under any titles is a lattice.
pub(super) fn first_line(lines: &[Line<'_>]) -> Option<usize> {
    let has_walls =
        |line: &Line<'_>| !line.is_prose() && ["+-", "-+", "o--", "|"].iter().any(|wall| line.text.contains(wall));
    let border = lines.iter().take(100).position(is_border)?;
    let first = lines[..border].iter().position(has_walls).unwrap_or(border);
    let is_drawn = lines[first..].iter().take(100).any(|line| line.text.contains(['-', '|']));
    (is_drawn && !lines[..first].iter().any(|line| line.text.starts_with('#') && !line.is_prose())).then_some(first)
}

/// Fails at a mark above the top wall, which is no title.
pub(super) fn check_above(titles: &[Line<'_>]) -> Result<()> {
    let is_mark = |word: &str| word.len() == 1 && word.chars().all(|letter| Mark::of(letter).is_some());
    let Some(line) = titles.iter().find(|line| line.text.split_whitespace().all(is_mark)) else { return Ok(()) };
    let column = line.text.chars().take_while(|letter| letter.is_whitespace()).count();
    Err(line.place(column).error("this mark lies outside the walls; put it in the opening, or in a room"))
}

/// Where the posts stand along one axis: the first, the distance between two, and how many rooms.
#[derive(Clone, Copy)]
struct Axis {
    first: usize,
    pitch: usize,
    rooms: usize,
}

impl Axis {
    /// Takes the commonest distance between posts, so that one stray post is the one to be reported.
    fn through(posts: &[usize]) -> Option<Self> {
        let mut gaps: Vec<_> = posts.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 1).collect();
        gaps.sort_unstable();
        let pitch = gaps.chunk_by(|left, right| left == right).rev().max_by_key(|same| same.len())?[0];
        Some(Self { first: posts[0], pitch, rooms: (posts[posts.len() - 1] - posts[0]) / pitch })
    }

    /// The index of the wall at or before a position, and whether the position is on that wall.
    fn locate(self, position: usize) -> Option<(usize, bool)> {
        let along = position.checked_sub(self.first).filter(|&along| along <= self.rooms * self.pitch)?;
        Some((along / self.pitch, along % self.pitch == 0))
    }

    fn middle(self, room: usize) -> usize {
        self.first + room * self.pitch + self.pitch / 2
    }
}

fn axes(picture: &[Line<'_>]) -> Option<(Axis, Axis)> {
    let has_post = |line: &Line<'_>| line.text.trim_start().starts_with(is_post) || line.text.contains(['+', '-']);
    let rows: Vec<_> = picture.iter().enumerate().filter(|(_, line)| has_post(line)).map(|(index, _)| index).collect();
    // Where a wall runs straight through, `|` may stand in place of a post.
    let is_upright = |letter| is_post(letter) || letter == '|';
    let fullest =
        picture.iter().rev().filter(|line| has_post(line)).max_by_key(|line| line.text.matches(is_upright).count())?;
    let columns: Vec<_> =
        fullest.text.chars().enumerate().filter(|&(_, letter)| is_upright(letter)).map(|(index, _)| index).collect();
    Some((Axis::through(&rows)?, Axis::through(&columns)?))
}

/// A row of rooms that is open from end to end is an empty line, so those are put back.
fn with_open_rows<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>> {
    let mut picture: Vec<Line<'_>> = Vec::new();
    let step = lines.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1);
    for &line in lines {
        let both_walls =
            |before: &&Line<'_>| [before.text, line.text].iter().all(|text| text.trim_start().starts_with(is_post));
        if let Some(before) = picture.last().filter(both_walls).filter(|before| line.number - before.number > 1) {
            picture.push(Line { number: before.number + step.min((line.number - before.number) / 2), text: "" });
        }
        picture.push(line);
    }
    check_spacing(&picture).map(|()| picture)
}

struct Lattice {
    grid: Grid,
    marks: Marks,
    rows: Axis,
    columns: Axis,
}

impl Lattice {
    fn room(&self, row: usize, column: usize) -> usize {
        row.min(self.rows.rooms - 1) * self.columns.rooms + column.min(self.columns.rooms - 1)
    }

    /// Closes the way through the wall above a room, or to the left of it. Either may be one past the last.
    fn close(&mut self, row: usize, column: usize, above: bool) {
        let (index, count, this, that) =
            if above { (row, self.rows.rooms, NORTH, SOUTH) } else { (column, self.columns.rooms, WEST, EAST) };
        if index < count {
            let room = self.room(row, column);
            self.grid.cells[room] &= !this;
        }
        if index > 0 {
            let room = if above { self.room(row - 1, column) } else { self.room(row, column - 1) };
            self.grid.cells[room] &= !that;
        }
    }

    fn read_line(&mut self, index: usize, line: &Line<'_>) -> Result<()> {
        let below = || line.place(0).error("this line lies below the maze's last wall, or the bottom wall is missing");
        let (row, on_row_wall) = self.rows.locate(index).ok_or_else(below)?;
        let mut dashes = 0;
        let padding = std::iter::repeat_n(' ', self.columns.pitch);
        for (position, letter) in line.text.chars().chain(padding).enumerate() {
            let place = line.place(position);
            let Some((column, on_column_wall)) = self.columns.locate(position) else {
                if is_blank(letter) {
                    continue;
                }
                return Err(place.error(format_args!("`{letter}` lies outside the walls")));
            };
            if on_column_wall
                && !matches!(self.columns.pitch - 1 - std::mem::take(&mut dashes), missing if missing == 0 || missing == self.columns.pitch - 1)
            {
                return Err(line
                    .place(position + 1 - self.columns.pitch)
                    .error("this wall is only partly drawn; use all dashes or none"));
            }
            let in_border = match (on_row_wall, on_column_wall) {
                (true, false) => row == 0 || row == self.rows.rooms,
                (false, true) => column == 0 || column == self.columns.rooms,
                _ => false,
            };
            match (letter, on_row_wall, on_column_wall, Mark::of(letter)) {
                ('-', true, false, _) => {
                    dashes += 1;
                    self.close(row, column, true);
                }
                ('|', false, true, _) => self.close(row, column, false),
                ('-' | '|' | '+' | 'o' | 'O', true, true, _) | ('.', ..) => {}
                (_, _, _, Some(mark)) if in_border || !(on_row_wall || on_column_wall) => {
                    self.marks.add(mark, self.room(row, column) as Cell, place)
                }
                _ if is_blank(letter) => {}
                _ => return Err(place.error(format_args!("`{letter}` has no meaning at this place among drawn walls"))),
            }
        }
        Ok(())
    }

    /// Walls off the border, and returns the rooms behind its openings in reading order.
    fn seal(&mut self) -> Vec<Cell> {
        let (height, width) = (self.rows.rooms, self.columns.rooms);
        let sides = (0..height).flat_map(|row| [(row, 0, WEST), (row, width - 1, EAST)]);
        let border = (0..width)
            .map(|column| (0, column, NORTH))
            .chain(sides)
            .chain((0..width).map(|column| (height - 1, column, SOUTH)));
        let open: Vec<_> = border
            .map(|(row, column, side)| (row * width + column, side))
            .filter(|&(room, side)| self.grid.cells[room] & side != 0)
            .collect();
        // Unless there are just two, openings side by side are one wide opening.
        let widens = |&(room, side): &(usize, u8)| {
            let before = room.checked_sub(if side & (NORTH | SOUTH) != 0 { 1 } else { width });
            open.len() > 2
                && before.is_some_and(|before| {
                    self.grid.cells[before] & side != 0 && (side & (WEST | EAST) != 0 || room % width > 0)
                })
        };
        let openings = open.iter().filter(|opening| !widens(opening)).map(|&(room, _)| room as Cell).collect();
        open.iter().for_each(|&(room, side)| self.grid.cells[room] &= !side);
        openings
    }
}

pub(super) fn read(lines: &[Line<'_>]) -> Result<Plan> {
    if !is_border(&lines[0]) {
        return Err(lines[0].place(0).error("the top wall must begin and end with a post, `+` or `o`"));
    }
    let picture = with_open_rows(lines)?;
    let no_room = || lines[0].place(0).error("these drawn walls enclose no room; is the bottom wall missing?");
    let (rows, columns) = axes(&picture).ok_or_else(no_room)?;
    check_size(rows.rooms, columns.rooms)?;
    let mut grid = Grid { has_thin_walls: true, ..Grid::new(rows.rooms, columns.rooms)? };
    grid.cells.fill(FLOOR | NORTH | WEST | SOUTH | EAST);
    let mut lattice = Lattice { grid, marks: Marks::default(), rows, columns };
    picture.iter().enumerate().try_for_each(|(index, line)| lattice.read_line(index, line))?;
    if let Some(place) = lattice.marks.start_on_a_goal() {
        return Err(place.error("the start and a goal lie in one room; rooms are divided by posts along the walls"));
    }
    let openings = Some(lattice.seal());
    let mut sketch = Sketch::of(&picture, &lattice.grid);
    if let Some(sketch) = &mut sketch {
        for room in 0..lattice.grid.cells.len() {
            sketch.place(room, rows.middle(room / columns.rooms), columns.middle(room % columns.rooms), 1);
        }
    }
    Ok(Plan { grid: lattice.grid, marks: lattice.marks, openings, sketch, diagonals: false })
}
